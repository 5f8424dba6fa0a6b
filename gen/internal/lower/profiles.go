package lower

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// lowerProfiles works out the options of each profile.
func (b *builder) lowerProfiles(entries spec.Named[spec.Profile]) {
	profiles := profileLineage(b.errs, entries)
	for _, entry := range entries {
		whole := profiles.resolveEntry(entry.Node).keys
		if whole == nil {
			continue
		}
		b.pkg.Profiles = append(b.pkg.Profiles, &model.Profile{
			Name:    entry.Key,
			Doc:     entry.Spec.Doc.Or(""),
			Options: b.profileOptions(whole.Set),
			Pos:     entry.KeyPos(),
		})
	}
}

// profileOptions returns the options that a profile sets. Flags among them include all that they imply.
func (b *builder) profileOptions(set spec.Named[spec.Value]) model.Record {
	// An option with a faulty type is not a field of Options, so setting it would give a second error.
	setsFaultyOption := func(entry spec.Entry[spec.Value]) bool {
		o := b.options[entry.Key]
		return o != nil && o.Type == nil
	}
	set = slices.DeleteFunc(slices.Clone(set), setsFaultyOption)
	options := b.setOptions(b.pkg, b.pkg.Options.Zero().(model.Record), set)
	for i, value := range options.Values {
		options.Values[i] = model.Closed(value)
	}
	return options
}

// profileLineage returns the lineage that resolves `extends` among the given profiles.
func profileLineage(errs *diag.List, entries spec.Named[spec.Profile]) *lineage[spec.Profile] {
	byKey := map[string]*spec.Profile{}
	for i := range entries {
		byKey[entries[i].Key] = &entries[i].Spec
	}
	l := newLineage[spec.Profile](errs, "profile")
	l.canExtend = func(parent spec.Parent) bool {
		name := parent.Name
		useKey(errs, name.Pos(), name.Text, entries)
		if byKey[name.Text] == nil {
			errs.Unknown(name.Pos(), l.noun, name.Text, entries.Keys)
			return false
		}
		return true
	}
	l.ownKeys = func(parent spec.Parent) (_ *spec.Profile, reusable bool) { return byKey[parent.Name.Text], true }
	l.parents = func(profile *spec.Profile) (parents []spec.Parent) {
		for _, name := range profile.Extends {
			parents = append(parents, spec.Parent{Name: name})
		}
		return parents
	}
	return l
}

// setOptions returns a copy of base in which some options are set.
func (r reader) setOptions(pkg *model.Package, base model.Record, set spec.Named[spec.Value]) model.Record {
	base.Values = slices.Clone(base.Values)
	for _, entry := range set {
		option := r.settableOption(pkg, entry.Node)
		if option == nil {
			continue
		}
		value := r.readAppended(entry.Spec, option.Type, nil, r.readArgument)
		if value != nil {
			base.Values[option.Index] = value
		}
	}
	return base
}

// settableOption returns the field of Options that the key of an entry names, or nil after an error.
func (r reader) settableOption(pkg *model.Package, entry *load.Node) *model.Var {
	option := varNamed(pkg.Options.Fields, entry.Key)
	switch {
	case option != nil:
		r.errs.RecordUse(entry.KeyPos(), entry.Key, option.Pos)
	case varNamed(pkg.Derived, entry.Key) != nil:
		r.errs.Errorf(entry.KeyPos(), "the option %s is derived and cannot be set", diag.Quote(entry.Key)).
			Fix("set the options that it is derived from")
	default:
		r.errs.Unknown(entry.KeyPos(), "option", entry.Key, model.Names(pkg.Options.Fields, (*model.Var).String))
	}
	return option
}
