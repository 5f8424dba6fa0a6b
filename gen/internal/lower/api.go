package lower

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/spec"
)

// An api is the settings of one section: [package], or a definition.
type api struct {
	spec.Settings
	section string // as in its header: package, or table.Color
	outer   *api   // that of the package, which has the say where a definition's has none
}

// An partOwner is what has parts: the package, a definition, or one of a definition's secondary types.
type partOwner struct {
	api       *api
	parts     []*spec.Part // of the package or the definition, and so with those of its secondary types
	secondary *part        // the type that this owner is, if it is one
	goName    string       // what {Name} stands for
	pos       diag.Pos
}

// A part is a spec.Part of one owner, with all that `api` says of it.
type part struct {
	*spec.Part
	owner   *partOwner
	name    string
	pos     diag.Pos      // where it gets its name
	renamed *spec.Setting // what gives it that name, if anything does
	leftOut diag.Pos      // where it is left out, or nowhere if it is generated
}

func (p *part) kept() bool { return p.leftOut.File == nil }

// address returns the key by which `api` reaches p alone.
func (p *part) address() string {
	if p.owner.secondary == nil {
		return p.Key
	}
	return p.owner.secondary.Key + "." + p.Key
}

// resolvePart works out one of o's parts, given the name that it has unless it is renamed.
func (o *partOwner) resolvePart(key, usualName string) *part {
	parts := o.parts
	if o.secondary != nil {
		parts = o.secondary.Parts
	}
	p := &part{Part: spec.FindPart(parts, key), owner: o, name: usualName, pos: o.pos}
	p.settlePresence()
	p.settleName()
	return p
}

func (p *part) settlePresence() {
	setting := p.presenceSetting()
	switch {
	case setting == nil && p.Presence == spec.OnRequest:
		p.leftOut = p.owner.pos
	case setting == nil || setting.Keep || p.Presence == spec.Always:
	case setting.Key == spec.Unlisted && p.neededBy() != nil: // a list holds what its parts need
	default:
		p.leftOut = setting.Pos
	}
}

// presenceSetting returns the narrowest setting that says whether p is generated, or nil.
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

// typeSetting returns what a says of all the parts of p's secondary type, as Status = false does, or nil.
func (p *part) typeSetting(a *api) *spec.Setting {
	if p.owner.secondary == nil {
		return nil
	}
	setting := a.Get(p.owner.secondary.Key)
	if setting == nil || setting.Name != "" || setting.Keep && p.Presence == spec.OnRequest {
		return nil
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

func (p *part) settleName() {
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

// nameSetting returns the setting of a that renames p, if one does, and what goes after the name that it gives.
func (p *part) nameSetting(a *api) (_ *spec.Setting, suffix string) {
	renames := func(s *spec.Setting) bool { return s != nil && s.Name != "" }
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

// takesSharedName reports whether a rename that names no type reaches p, a part of a secondary type.
// A pattern reaches every type. One name is for one type: the definition's own if that has such a part.
func (p *part) takesSharedName(setting *spec.Setting) bool {
	if p.Presence == spec.Basic {
		return false
	}
	return hasPlaceholder(setting) || spec.FindPart(p.owner.parts, p.Key) == nil
}

func hasPlaceholder(setting *spec.Setting) bool {
	return strings.Contains(setting.Name, spec.NamePlaceholder)
}

// changedLine returns the settings that one file gives, with a change in place of the setting that has its key.
func (a *api) changedLine(file *diag.File, change *spec.Setting) spec.Settings {
	var changed spec.Settings
	for _, setting := range a.Settings {
		if setting.Key == change.Key && setting.Pos.File == file {
			changed = append(changed, change)
		} else if setting.Pos.File == file {
			changed = append(changed, setting)
		}
	}
	if !slices.Contains(changed, change) {
		changed = append(changed, change)
	}
	return changed
}
