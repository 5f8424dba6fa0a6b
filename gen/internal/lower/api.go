package lower

import (
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/spec"
)

// An api holds the `api` settings of one section: [package], or a definition.
type api struct {
	spec.Settings
	section string // as written in its header: package, or table.Color
	outer   *api   // for a definition, the settings of [package], which apply where its own say nothing
}

// A partOwner is something that has parts: the package, a definition, or one of a definition's secondary types.
type partOwner struct {
	api       *api
	parts     []*spec.Part // all those of the package or the definition, even if the owner is a secondary type
	secondary *part        // the secondary type that this owner is, or nil
	goName    string       // what {Name} stands for in a new name
	pos       diag.Pos
}

// A part is a spec.Part of one owner, after the settings of `api` have been applied to it.
type part struct {
	*spec.Part
	owner   *partOwner
	name    string        // in Go
	pos     diag.Pos      // the place of the setting that renames it, or else that of its owner
	renamed *spec.Setting // the setting that renames it, or nil
	leftOut diag.Pos      // the place that leaves it out, or the zero Pos if it is generated
}

// resolvePart applies the settings of `api` to the part of o with the given key.
func (o *partOwner) resolvePart(key, usualName string) *part {
	parts := o.parts
	if o.secondary != nil {
		parts = o.secondary.Parts
	}
	p := &part{Part: spec.FindPart(parts, key), owner: o, name: usualName, pos: o.pos}
	p.resolvePresence()
	p.resolveName()
	return p
}

// kept reports whether p is generated.
func (p *part) kept() bool { return p.leftOut.File == nil }

// keep has p generated, whatever the settings say.
func (p *part) keep() { p.leftOut = diag.Pos{} }

// keepUnlessRefused has p generated unless a setting turns it off. Being absent from a list does not count as that.
// It is for a part that comes with another, as ErrInvalid comes with Parse.
func (p *part) keepUnlessRefused() {
	if setting := p.presenceSetting(); setting == nil || setting.Key == spec.Unlisted {
		p.keep()
	}
}

// address returns the key of `api` that means p and no other part, such as String or Status.String.
func (p *part) address() string { return p.owner.addressOf(p.Key) }

// addressOf is address for the part of o with the given key.
func (o *partOwner) addressOf(key string) string {
	if o.secondary == nil {
		return key
	}
	return o.secondary.Key + "." + key
}

// resolvePresence decides whether p is left out.
func (p *part) resolvePresence() {
	setting := p.presenceSetting()
	if setting == nil {
		if p.Presence == spec.OnRequest {
			p.leftOut = p.owner.pos
		}
		return
	}
	if setting.Keep || p.Presence == spec.Always {
		return
	}
	// A list need not name the parts that the listed ones depend on.
	isImplied := setting.Key == spec.Unlisted && p.neededBy() != nil
	if !isImplied {
		p.leftOut = setting.Pos
	}
}

// presenceSetting returns the most specific setting that says whether p is generated, or nil. For the method String
// of the type Status it tries Status.String, Status, String and then any list: first in the definition, then in
// [package]. A basic part answers to its address alone.
func (p *part) presenceSetting() *spec.Setting {
	for a := p.owner.api; a != nil; a = a.outer {
		if setting := a.Get(p.address()); setting != nil {
			return setting
		}
		if p.Presence == spec.Basic {
			continue
		}
		if setting := p.typeSetting(a); setting != nil {
			return setting
		}
		if setting := a.Get(p.Key); setting != nil {
			return setting
		}
		if setting := a.Get(spec.Unlisted); setting != nil {
			return setting
		}
	}
	return nil
}

// typeSetting returns the setting of a that covers all the parts of p's secondary type, such as Status = false, or nil.
func (p *part) typeSetting(a *api) *spec.Setting {
	if p.owner.secondary == nil {
		return nil
	}
	setting := a.Get(p.owner.secondary.Key)
	if setting == nil || renames(setting) {
		return nil
	}
	if setting.Keep && p.Presence == spec.OnRequest {
		return nil // such a part must be asked for by its own name
	}
	return setting
}

// neededBy returns a generated part that takes the result of p, or nil.
func (p *part) neededBy() *part {
	for _, key := range p.NeededBy {
		if user := p.owner.resolvePart(key, ""); user.kept() {
			return user
		}
	}
	return nil
}

// resolveName renames p if the definition does or, failing that, if [package] does.
func (p *part) resolveName() {
	for a := p.owner.api; a != nil; a = a.outer {
		setting, suffix := p.nameSetting(a)
		if setting == nil {
			continue
		}
		p.name = setting.Name + suffix
		if before, after, isPattern := strings.Cut(p.name, spec.NamePlaceholder); isPattern {
			p.name = deriveName(before, p.owner.goName, after)
		}
		p.renamed = setting
		p.pos = setting.Pos
		return
	}
}

// nameSetting returns the setting of a that renames p, or nil. If p is a form of the renamed part, it also returns
// what to append to the new name: under Lookup = "Find", LookupAt has the suffix "At" and becomes FindAt.
func (p *part) nameSetting(a *api) (_ *spec.Setting, suffix string) {
	if setting := a.Get(p.address()); renames(setting) {
		return setting, ""
	}
	if setting := a.Get(p.Key); renames(setting) && p.takesSharedName(setting) {
		return setting, ""
	}
	if setting := a.Get(p.FormOf); renames(setting) {
		return setting, strings.TrimPrefix(p.Key, p.FormOf)
	}
	return nil, ""
}

// takesSharedName reports whether a rename that names no type applies to p, which is a part of a secondary type.
// A pattern such as Values = "All{Name}" applies to every type. A plain name can serve only one, so it applies
// to a secondary type only if the definition itself has no such part.
func (p *part) takesSharedName(setting *spec.Setting) bool {
	if p.Presence == spec.Basic {
		return false
	}
	return hasPlaceholder(setting) || spec.FindPart(p.owner.parts, p.Key) == nil
}

// renames reports whether a setting, which may be nil, gives a new name.
func renames(setting *spec.Setting) bool { return setting != nil && setting.Name != "" }

// hasPlaceholder reports whether the new name that a setting gives contains {Name}.
func hasPlaceholder(setting *spec.Setting) bool {
	return strings.Contains(setting.Name, spec.NamePlaceholder)
}
