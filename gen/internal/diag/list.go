package diag

import (
	"fmt"
	"iter"
	"slices"
)

// Severity says whether a diagnostic stops the run.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// A Diagnostic is one error or warning, with advice on how to fix it.
type Diagnostic struct {
	Pos      Pos
	Severity Severity
	Message  string
	Notes    []Note
	Witness  string // a command that shows the fault
	Remedy   string // what to do about it, as Fix sets it

	// Only List.Unknown sets these.
	Name       string           // the name that was not found
	Known      iter.Seq[string] // the names that could stand in its place
	Suggestion string           // the nearest of those, if any is near
}

// A Note points at another place that takes part in a fault.
type Note struct {
	Pos     Pos
	Message string
}

// Fix sets the advice on what to do about d, in place of any earlier advice. It returns d.
func (d *Diagnostic) Fix(format string, args ...any) *Diagnostic {
	d.Remedy = fmt.Sprintf(format, args...)
	return d
}

// Note adds a related place to d, unless pos is the zero Pos. It returns d.
func (d *Diagnostic) Note(pos Pos, format string, args ...any) *Diagnostic {
	if pos.File != nil {
		d.Notes = append(d.Notes, Note{Pos: pos, Message: fmt.Sprintf(format, args...)})
	}
	return d
}

// A List collects the diagnostics of a run. The zero List is empty and ready to use.
type List struct {
	items      []*Diagnostic
	messagesAt map[Pos][]string // the messages of items, by position
	errors     int              // see ErrorCount

	compared int              // how many known names Unknown has looked at; see maxCompared
	uses     map[Use]struct{} // nil unless KeepUses has been called

	removalOf        map[string]Removal // by the name that was removed
	firstRemovalFrom map[string]Removal // by the definition that had the name
}

// maxPerPlace bounds the messages at one place. One line of a loop can make a million rows, all faulty.
const maxPerPlace = 5

// Errorf reports an error.
func (l *List) Errorf(pos Pos, format string, args ...any) *Diagnostic {
	return l.Add(&Diagnostic{Pos: pos, Severity: Error, Message: fmt.Sprintf(format, args...)})
}

// Warnf reports a warning.
func (l *List) Warnf(pos Pos, format string, args ...any) *Diagnostic {
	return l.Add(&Diagnostic{Pos: pos, Severity: Warning, Message: fmt.Sprintf(format, args...)})
}

// Add reports d and returns it. If the same message, or too many others, have been reported
// at its position, d is not kept, though an error still counts in ErrorCount.
func (l *List) Add(d *Diagnostic) *Diagnostic {
	if d.Severity == Error {
		l.errors++
	}
	earlier := l.messagesAt[d.Pos]
	isCrowded := d.Pos.File != nil && len(earlier) >= maxPerPlace
	if isCrowded || slices.Contains(earlier, d.Message) {
		return d
	}
	if l.messagesAt == nil {
		l.messagesAt = map[Pos][]string{}
	}
	l.messagesAt[d.Pos] = append(earlier, d.Message)
	l.items = append(l.items, d)
	return d
}

// WithNote runs work, and gives context to the diagnostics that it reports: each that has no note gets one at pos.
// The note is format with the quoted name for its one %s, as in "for the row %s".
func (l *List) WithNote(work func(), pos Pos, format, name string) {
	before := len(l.items)
	work()
	for _, d := range l.items[before:] {
		if len(d.Notes) == 0 {
			d.Note(pos, format, Quote(name))
		}
	}
}

// ErrorCount returns how many errors have been reported, repeats included.
func (l *List) ErrorCount() int { return l.errors }

// Sorted returns the diagnostics in file order.
func (l *List) Sorted() []*Diagnostic {
	byPlace := func(a, b *Diagnostic) int { return a.Pos.Compare(b.Pos) }
	return slices.SortedStableFunc(slices.Values(l.items), byPlace)
}
