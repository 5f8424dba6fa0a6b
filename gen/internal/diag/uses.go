package diag

import (
	"iter"
	"maps"
)

// A Use is a name in the rules that has been resolved to its declaration.
// An editor follows uses to go to a definition and to find references.
type Use struct {
	Name string
	// At is the place of the name, or the start of the key or string that holds it.
	At Pos
	// Declared is the place of the key that declares the name, or that the name is derived from.
	// The zero Pos leaves it to the editor to take the nearest declaration of that name.
	Declared Pos
}

// KeepUses turns on the recording of uses. It is off by default, as only editors need them.
func (l *List) KeepUses() { l.uses = map[Use]struct{}{} }

// KeepsUses reports whether uses are recorded. If not, a caller can skip the work of finding them.
func (l *List) KeepsUses() bool { return l.uses != nil }

// RecordUse records a name that has been resolved, if uses are recorded. Unknown is for a name that has not.
func (l *List) RecordUse(at Pos, name string, declared Pos) {
	if l.KeepsUses() {
		l.uses[Use{Name: name, At: at, Declared: declared}] = struct{}{}
	}
}

// Uses yields each recorded use once, in no order.
func (l *List) Uses() iter.Seq[Use] { return maps.Keys(l.uses) }
