package lower

import (
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/spec"
)

// A lineage works out entries that extend each other: classes or profiles.
type lineage[T any] struct {
	errs       *diag.List
	noun       string
	canExtend  func(spec.Parent) bool                     // reports an entry that is unknown, or has the wrong arguments
	ownKeys    func(spec.Parent) (keys *T, reusable bool) // an entry's own keys, or nil after an error
	parents    func(*T) []spec.Parent
	onResolved func(*T) // is called once on each result

	resolving map[string]bool
	resolved  map[string]inherited[T] // the entries that are the same whoever extends them
}

// inherited is an entry with all that it extends filled in.
type inherited[T any] struct {
	keys     *T   // nil if the entry itself is faulty
	complete bool // nothing that it extends was faulty either
}

func newLineage[T any](errs *diag.List, what string) *lineage[T] {
	return &lineage[T]{
		errs:       errs,
		noun:       what,
		onResolved: func(*T) {},
		resolving:  map[string]bool{},
		resolved:   map[string]inherited[T]{},
	}
}

func (l *lineage[T]) resolve(parent spec.Parent) inherited[T] {
	key := parent.Name.Text
	if l.resolving[key] {
		l.errs.Errorf(parent.Name.Pos(), "the %s %s extends itself", l.noun, diag.Quote(key)).Fix("break the cycle")
		return inherited[T]{}
	}
	if !l.canExtend(parent) {
		return inherited[T]{}
	}
	if whole, ok := l.resolved[key]; ok {
		return whole
	}
	own, reusable := l.ownKeys(parent)
	if own == nil {
		return inherited[T]{}
	}
	l.resolving[key] = true
	whole := l.extend(own)
	delete(l.resolving, key)
	l.onResolved(whole.keys)
	if reusable {
		l.resolved[key] = whole
	}
	return whole
}

// extend returns own on top of its parents, each on top of the one before.
func (l *lineage[T]) extend(own *T) inherited[T] {
	whole := inherited[T]{new(T), true}
	for _, parent := range l.parents(own) {
		from := l.resolve(parent)
		if from.keys != nil {
			spec.Inherit(whole.keys, from.keys)
		}
		whole.complete = whole.complete && from.complete
	}
	spec.Inherit(whole.keys, own)
	return whole
}

// profileLineage returns the lineage of the given profiles.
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
		}
		return byKey[name.Text] != nil
	}
	l.ownKeys = func(parent spec.Parent) (*spec.Profile, bool) { return byKey[parent.Name.Text], true }
	l.parents = func(profile *spec.Profile) (parents []spec.Parent) {
		for _, name := range profile.Extends {
			parents = append(parents, spec.Parent{Name: name})
		}
		return parents
	}
	return l
}

// rejectKeys reports each of the keys that is given, though it means nothing where it stands.
func (r reader) rejectKeys(where, fix string, keys ...*load.Node) {
	for _, key := range keys {
		if key != nil {
			r.errs.Errorf(key.KeyPos(), "%s cannot have %s", where, diag.Quote(key.Key)).Fix("%s", fix)
		}
	}
}
