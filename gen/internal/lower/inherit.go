package lower

import (
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/spec"
)

// A lineage resolves `extends` among entries of the type T, which are classes or profiles.
// Whoever makes one sets the four functions.
type lineage[T any] struct {
	errs *diag.List
	noun string // what messages call an entry

	// canExtend returns false, after an error, if the parent is unknown or is given the wrong arguments.
	canExtend func(spec.Parent) bool
	// ownKeys returns the keys that an entry gives itself, or nil after an error.
	// They are reusable if they are the same whoever extends the entry.
	ownKeys func(spec.Parent) (keys *T, reusable bool)
	// parents returns what an entry extends.
	parents func(*T) []spec.Parent
	// onResolved may change a resolved entry before anything inherits from it. By default it does nothing.
	onResolved func(*T)

	resolving map[string]bool         // the entries that are being resolved, to catch a cycle
	resolved  map[string]inherited[T] // the reusable results
}

// inherited is an entry with the keys of all its ancestors filled in.
type inherited[T any] struct {
	keys     *T   // nil if the entry itself is faulty
	complete bool // no ancestor was left out for a fault
}

func newLineage[T any](errs *diag.List, noun string) *lineage[T] {
	return &lineage[T]{
		errs:       errs,
		noun:       noun,
		onResolved: func(*T) {},
		resolving:  map[string]bool{},
		resolved:   map[string]inherited[T]{},
	}
}

// resolveEntry is resolve for an entry itself, rather than for a mention of it in `extends`.
func (l *lineage[T]) resolveEntry(entry *load.Node) inherited[T] {
	return l.resolve(spec.Parent{Name: keyAsString(entry)})
}

// keyAsString returns the key of an entry as if it were a string value written at the same place.
func keyAsString(entry *load.Node) spec.String { return spec.String{Node: entry.AsValue()} }

// resolve returns the entry that parent names, with all that it inherits.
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

// extend merges the parents of own in their order, and then own itself. Later keys override earlier ones.
func (l *lineage[T]) extend(own *T) inherited[T] {
	whole := inherited[T]{keys: new(T), complete: true}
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
