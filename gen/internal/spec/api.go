package spec

import (
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
)

// An API is the key `api`: a table that sets some parts, or a list of those to keep.
type API struct {
	*load.Node
	earlier  *API // what the files before gave
	override bool // its definition has `override = true`
}

func (*API) tomlKinds() []load.Kind { return nil }

// merge adds what a later file gives. Whether the two clash depends on the parts, so Settings checks that.
func (a *API) merge(later API, p policy) {
	if a.Node != nil {
		earlier := *a
		later.earlier = &earlier
	}
	later.override = p == replace
	*a = later
}

// A Setting is what `api` says of one part.
type Setting struct {
	Key  string // such as "String" or "Status.String", or Unlisted
	Keep bool
	Name string // the new name or its pattern, if it is renamed
	Pos  diag.Pos
}

// Unlisted is the key of a setting that stands for all the parts that a list does not name.
// So api = ["String"] gives two settings: Unlisted, which is not kept, and then String, which is.
const Unlisted = "*"

// Settings is all that one `api` says, with each key at most once.
type Settings []*Setting

// Get returns the setting with the given key, or nil.
func (s Settings) Get(key string) *Setting {
	for _, setting := range s {
		if setting.Key == key {
			return setting
		}
	}
	return nil
}

// Settings decodes a, which stands in the given section: "package", or a kind of definition such as "table".
// It reports each faulty setting, and leaves it out.
func (a API) Settings(section string, errs *diag.List) Settings {
	if a.Node == nil {
		return nil
	}
	r := apiReader{errs: errs, parts: partsByAddress(PartsOf(section)), override: a.override}
	if a.earlier != nil {
		r.settings = a.earlier.Settings(section, errs)
	}
	switch a.Kind {
	case load.Table:
		r.table("", a.Node)
	case load.Array, load.String:
		r.add(&Setting{Key: Unlisted, Keep: false, Pos: a.Pos()})
		r.list("", a.Node)
	default:
		errs.Errorf(a.Pos(), "expected a table or a list of parts, found %v", a.Kind).
			Fix(`write { String = false } to leave one out, ["String"] to keep one alone, or [] to keep none`)
	}
	return r.settings
}

// An apiReader adds the `api` of one file to the settings of those before.
type apiReader struct {
	errs     *diag.List
	parts    map[string]*Part // see partsByAddress
	override bool
	settings Settings
}

// list reads a list of the parts to keep, such as ["Lookup", { String = "Name" }].
// The prefix is "" for the parts of the definition, and as in "Status." for those of a secondary type.
func (r *apiReader) list(prefix string, n *load.Node) {
	for _, item := range ItemsOf(n) {
		switch item.Kind {
		case load.Table:
			r.table(prefix, item)
		case load.String:
			key := prefix + item.Text
			part := r.findPart(key, item.Pos())
			if part != nil {
				r.add(&Setting{Key: key, Keep: true, Pos: item.Pos()})
			}
		default:
			r.errs.Errorf(item.Pos(), "expected the name of a part, found %v", item.Kind).
				Fix(`write it as a string, such as "String"`)
		}
	}
}

// table reads a table of parts, such as { String = false }. The prefix is as for list.
func (r *apiReader) table(prefix string, n *load.Node) {
	for _, item := range n.Items {
		key := prefix + item.Key
		part := r.findPart(key, item.KeyPos())
		if part != nil {
			r.entry(key, part, item)
		}
	}
}

// entry reads the value n that a table gives one part.
func (r *apiReader) entry(key string, part *Part, n *load.Node) {
	hasParts := part.Parts != nil
	// On a secondary type, which always stays, false leaves out the parts of that type.
	mayBeFalse := part.Presence != Always || hasParts
	switch {
	case n.Kind == load.Table && hasParts:
		r.table(key+".", n)
	case n.Kind == load.Array && hasParts:
		r.add(&Setting{Key: key, Keep: false, Pos: n.KeyPos()}) // as Unlisted, for the parts of this type
		r.list(key+".", n)
	case n.Kind == load.Bool && !n.Bool && !mayBeFalse:
		r.errs.Errorf(n.Pos(), "the part %s cannot be left out", key).Fix("give it another name, in a string")
	case n.Kind == load.Bool:
		r.add(&Setting{Key: key, Keep: n.Bool, Pos: n.KeyPos()})
	case n.Kind == load.String:
		r.rename(key, part, n)
	default:
		r.errs.Errorf(n.Pos(), "expected a boolean or a name, found %v", n.Kind).
			Fix("write false to leave %s out, true to keep it, or its new name in a string", key)
	}
}

// rename reads the string n as the new name of a part.
func (r *apiReader) rename(key string, part *Part, n *load.Node) {
	sample := n.Text // a name that the pattern could give
	fix := "write an identifier"
	if !slices.Contains(SharedParts, part) {
		sample = strings.Replace(sample, NamePlaceholder, "X", 1)
		fix += ", in which " + NamePlaceholder + " may stand for the type or the definition"
	}
	switch {
	case part.Fixed:
		r.errs.Errorf(n.Pos(), "the part %s cannot be renamed, as Go's libraries call it by name", key).
			Fix("write false to leave it out")
	case !chars.IsIdentifier(sample) || sample == "_":
		r.errs.Errorf(n.Pos(), "%s cannot be a Go name", diag.Quote(n.Text)).Fix("%s", fix)
	default:
		r.add(&Setting{Key: key, Keep: true, Name: n.Text, Pos: n.KeyPos()})
	}
}

// NamePlaceholder stands in a new name for the Go name of the type or the definition that has the part.
const NamePlaceholder = "{Name}"

// findPart returns the part that has a key, or nil after reporting that none does.
func (r *apiReader) findPart(key string, pos diag.Pos) *Part {
	if part := r.parts[key]; part != nil {
		return part
	}
	d := r.errs.Unknown(pos, "part", key, maps.Keys(r.parts))
	switch {
	case FindPart(SharedParts, key) != nil:
		d.Fix("set it in the `api` of [package]")
	case key == "MarshalText" || key == "UnmarshalText":
		d.Fix(`write "Text", which stands for both methods`)
	}
	return nil
}

// add adds a setting in place of the earlier ones that it overlaps.
// A list decides on every part, so Unlisted overlaps all that came before it.
func (r *apiReader) add(later *Setting) {
	overlaps := func(s *Setting) bool { return s.Key == later.Key || later.Key == Unlisted }
	if i := slices.IndexFunc(r.settings, overlaps); i >= 0 {
		r.checkRepeat(r.settings[i], later)
	}
	r.settings = append(slices.DeleteFunc(r.settings, overlaps), later)
}

// checkRepeat reports two settings that overlap, unless the later is in another file and has `override`.
func (r *apiReader) checkRepeat(first, later *Setting) {
	fix := "remove one"
	if first.Pos.File != later.Pos.File {
		if r.override {
			return
		}
		fix += ", or put `override = true` in the later definition"
	}
	what := "the part " + later.Key
	if later.Key == Unlisted {
		what = `"api"`
	}
	r.errs.Errorf(later.Pos, "%s is set twice", what).Note(first.Pos, "first set here").Fix("%s", fix)
}

// String returns s in TOML, as the value of `api`.
func (s Settings) String() string {
	isList := s.Get(Unlisted) != nil
	var items []string
	for _, setting := range s {
		if setting.Key == Unlisted {
			continue
		}
		switch {
		case !isList:
			items = append(items, setting.pair())
		case setting.Keep && setting.Name == "":
			items = append(items, model.String(setting.Key).String())
		default:
			items = append(items, "{ "+setting.pair()+" }")
		}
	}
	if isList {
		return "[" + strings.Join(items, ", ") + "]"
	}
	return "{ " + strings.Join(items, ", ") + " }"
}

// pair returns s as `key = value`.
func (s *Setting) pair() string {
	var value model.Value = model.Bool(s.Keep)
	if s.Name != "" {
		value = model.String(s.Name)
	}
	return model.TOMLKey(s.Key) + " = " + value.String()
}
