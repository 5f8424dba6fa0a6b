package lower

import (
	"cmp"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// A definition is a model.Definition that is being built. Each kind is lowered by one of its methods.
type definition struct {
	*builder
	*model.Definition
	mainOwner *partOwner  // owns the parts that belong to no secondary type
	givenGo   spec.String // the key `go`
	names     *namespace  // that of the package, unless declareType has replaced it
}

// newDefinition reads the keys that all kinds share: `go`, `doc` and `api`.
func (b *builder) newDefinition(kind string, entry *load.Node, s *spec.Definition) *definition {
	def := &model.Definition{
		Kind: kind,
		Name: entry.Key,
		Go:   s.Go.Or(definitionName(entry.Key)),
		Doc:  s.Doc.Or(""),
		Pos:  entry.KeyPos(),
	}
	settings := &api{
		Settings: s.API.Settings(kind, b.errs),
		section:  kind + "." + model.TOMLKey(entry.Key),
		outer:    b.api,
	}
	return &definition{
		builder:    b,
		Definition: def,
		mainOwner:  &partOwner{api: settings, parts: spec.PartsOf(kind), goName: def.Go, pos: def.Pos},
		givenGo:    s.Go,
		names:      b.names,
	}
}

// packageOwner returns the owner of the parts that a package has only once, such as Dialect.
// Errors about those parts point at pos, which is the place of whatever needs them.
func (b *builder) packageOwner(pos diag.Pos) *partOwner {
	return &partOwner{api: b.api, parts: spec.SharedParts, pos: pos}
}

// deriveName puts the definition's Go name between a prefix and a suffix, as in LookupOpAt.
// The result is exported only if the definition is.
func (d *definition) deriveName(prefix, suffix string) string {
	return deriveName(prefix, d.Go, suffix)
}

// withAuthorDoc appends the definition's `doc` to the comment of its main function.
func (d *definition) withAuthorDoc(doc string) string { return strings.TrimSpace(doc + "\n\n" + d.Doc) }

// takeName takes a Go name that only the definition's `go` can change.
func (d *definition) takeName(name string) {
	d.names.take(nameRequest{name: name, pos: d.Pos, origin: d})
}

// takePartName takes the name of a part that is a type, a constant or a variable, unless the part is left out.
func (d *definition) takePartName(p *part) {
	if p.kept() {
		d.names.take(nameRequest{name: p.name, pos: p.pos, origin: p})
	}
}

// declareMainType names the type that has the definition's own name, and returns the owner of its parts.
func (d *definition) declareMainType() *partOwner {
	d.takeName(d.Go)
	d.declareType(d.Go)
	return d.mainOwner
}

// declareSecondaryType names a type that comes with the definition, such as Status, and returns the owner of its parts.
func (d *definition) declareSecondaryType(key string) *partOwner {
	main := d.mainOwner
	p := main.resolvePart(key, d.Go+key)
	d.takePartName(p)
	d.declareType(p.name)
	return &partOwner{api: main.api, parts: main.parts, secondary: p, goName: p.name, pos: d.Pos}
}

// declareType records the Go name of a type. If another type has that name, the names of its constants and functions
// would all clash too. To keep to one error, the definition then goes on in an empty namespace that reports nothing.
func (d *definition) declareType(name string) {
	if d.goTypes[name] {
		d.names = newNamespace(load.Host{}, new(diag.List))
	}
	d.goTypes[name] = true
}

// ruleName returns the name by which rules refer to the type of o, such as WordStatus.
// Neither `go` nor `api` changes it.
func (d *definition) ruleName(o *partOwner) string {
	if o.secondary == nil {
		return d.Name
	}
	return d.Name + o.secondary.Key
}

// offer adds f as the part of o with the given key. The settings of `api` may rename f or leave it out.
func (d *definition) offer(o *partOwner, key string, f *model.Func) *part {
	p := o.resolvePart(key, f.Name)
	d.addPart(p, f)
	return p
}

// withhold stands in for offer where o cannot have some parts of its kind, as a table without `scan` cannot have Scan.
// It is an error if the definition's own `api` asks for one of them by name. The `api` of [package] may do so,
// since it is meant for the definitions that have the part.
//
// The message is the key of the part followed by the reason. The fix says how to get the part, or what to use instead.
func (d *definition) withhold(o *partOwner, keys []string, reason, fix string) {
	for _, key := range keys {
		setting := cmp.Or(o.api.Get(o.addressOf(key)), o.api.Get(key))
		if setting == nil || !setting.Keep {
			continue
		}
		withdraw := "remove it from `api`"
		if d.src.IsIncluded(setting.Pos.File) {
			w := fixWriter{src: d.src}
			withdraw = w.setAPI(o.api, &spec.Setting{Key: setting.Key, Keep: false})
		}
		d.errs.Errorf(setting.Pos, "%s %s", key, reason).Fix("%s, or %s", fix, withdraw)
	}
}

// addPart is offer for a part that has been resolved already. It gives f the name of p.
func (d *definition) addPart(p *part, f *model.Func) {
	f.Name = p.name
	d.addFuncOfPart(p, f)
}

// addFuncOfPart adds f, which has its final name, as one of the functions that make up p.
func (d *definition) addFuncOfPart(p *part, f *model.Func) {
	if f.Pos.File == nil {
		f.Pos = d.Pos
	}
	f.LeftOutAt = p.leftOut
	namedAt := f.Pos
	if p.renamed != nil {
		namedAt = p.pos
	}
	d.addFunc(f, namedAt, p)

	if user := p.neededBy(); user != nil && !p.kept() {
		const message = "the part %s of %s cannot be left out, as %s takes its result"
		d.errs.Errorf(p.leftOut, message, p.Key, d.Name, user.Key).
			Fix("keep it, under another name if need be, or leave out each of %s", strings.Join(p.NeededBy, ", "))
	}
}

// addDeclaredFunc adds a function that the author has declared, such as an index or the accessor of a field.
// It is not a part, so `api` has no effect on it.
func (d *definition) addDeclaredFunc(f *model.Func, from origin) { d.addFunc(f, f.Pos, from) }

// addFunc makes f one of the definition's functions, and takes its name unless it is left out.
// In a package without options, a method of the dialect becomes a plain function.
func (d *definition) addFunc(f *model.Func, namedAt diag.Pos, from origin) {
	if d.pkg.Options == nil {
		f.Dialect = false
	}
	request := nameRequest{name: f.Name, pos: namedAt, origin: from}
	switch {
	case f.Dialect:
		f.DialectName = d.pkg.DialectName
		request.memberOf = f.DialectName
	case f.Method:
		request.memberOf = f.Params[0].Type.Name
	case f.Setter:
		request.memberOf = f.Results[0].Name
	}
	if !f.Generated() {
		d.LeftOut = append(d.LeftOut, f)
		return
	}
	d.Funcs = append(d.Funcs, f)
	hasName := d.names.take(request)
	if hasName && f.Dialect {
		d.names.takeCallName(request)
	}
}
