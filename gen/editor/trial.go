package editor

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// A trial is the result of running the compiler on rules that have the caret in them.
type trial struct {
	cursor *cursor // nil if the caret is in no key or value
	misses []miss
	pkg    *model.Package
}

// A miss is one failed attempt of the compiler to resolve the name at the cursor.
type miss struct {
	word      span     // the name, with the caret in it
	known     []string // the names that would have been valid
	isOperand bool     // the name is an operand in an expression, so that a function would be valid too
}

// runTrial compiles the package in dir, one of whose files has the caret at p.
// It calls prepare for each file before the compiler sees it.
func (w *Workspace) runTrial(dir, path string, p Position, prepare func(*file)) trial {
	var t trial
	visit := func(f *file) {
		prepare(f)
		if f.path != path {
			return
		}
		t.cursor = findCursor(f, p)
		if t.cursor != nil && !t.cursor.isInExample() {
			t.cursor.repair()
			addStandIns(f)
		}
	}
	var errs diag.List
	source := w.readRules(dir, visit, &errs)
	if t.cursor == nil {
		return t
	}
	t.pkg = lowerPartial(source, &errs)
	resolveExamples(source, t.pkg, &errs)
	for _, d := range errs.Sorted() {
		if m, ok := t.cursor.missIn(d); ok {
			t.misses = append(t.misses, m)
		}
	}
	return t
}

// missIn returns the miss that a diagnostic reports, if that is about the name at the cursor.
func (c *cursor) missIn(d *diag.Diagnostic) (miss, bool) {
	typed, _, hasCaret := strings.Cut(d.Name, caret)
	start := c.caretAt - len(typed)
	if !hasCaret || start < 0 || !strings.HasPrefix(c.Text[start:], d.Name) {
		return miss{}, false
	}
	// An error in an expression points at the name itself, whereas others point at the string's opening quote.
	isInExpression := !c.IsKey && c.Quotes() != "" && d.Pos.Offset == c.Offset(start)
	isField := strings.HasSuffix(c.Text[:start], ".")
	m := miss{
		word:      span{start: start, end: start + len(d.Name)},
		known:     slices.Collect(d.Known),
		isOperand: isInExpression && !isField,
	}
	return m, true
}

// dropRowLists speeds up a trial by emptying the arrays in every row that does not hold the caret. Those are most of
// the compiler's work, and seldom affect what can stand at the cursor. trial.needsRowLists tells when they might.
func dropRowLists(f *file) {
	for kind, section := range spec.Sections() {
		for _, definition := range entriesOf(f.Root.Get(kind)) {
			for _, rowsKey := range section.Rows {
				for _, row := range entriesOf(definition.Get(rowsKey)) {
					dropListsOf(row)
				}
			}
		}
	}
}

// keepRowLists is the alternative to dropRowLists, which leaves the file as it is.
func keepRowLists(*file) {}

// essentialLists are never emptied. They decide which rows there are, which keys those have, and how they are spelled.
var essentialLists = []string{loopKey, "extends", "aliases"}

func dropListsOf(row *load.Node) {
	if holdsCaret(row) {
		return
	}
	if row.Kind != load.Table { // such a value is short for a row with one list, so make it an empty row
		*row = *load.KeyAt(row.Key, row.KeyPos())
	}
	for _, item := range row.Items {
		if item.Kind == load.Array && !slices.Contains(essentialLists, item.Key) {
			item.Items = nil
		}
	}
}

// needsRowLists reports whether the valid names at the cursor may come from what dropRowLists has removed.
func (t trial) needsRowLists() bool {
	// The compiler looks up the fields of the rows in a list only if that list has rows.
	if t.misses == nil {
		return t.cursor.isAfterDot()
	}
	// The spellings and the arguments of attributes are declared in lists.
	for _, def := range t.pkg.Definitions {
		if t.expectsRowOf(def.Spellings) || t.expectsRowOf(def.Args) {
			return true
		}
	}
	return false
}

// expectsRowOf reports whether the compiler has looked for the name at the cursor in an enum, which may be nil.
func (t trial) expectsRowOf(enum *model.Enum) bool {
	if enum == nil {
		return false
	}
	keys := slices.Collect(enum.Keys())
	return slices.ContainsFunc(t.misses, func(m miss) bool { return slices.Equal(m.known, keys) })
}
