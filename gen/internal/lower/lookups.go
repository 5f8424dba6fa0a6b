package lower

import (
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

// These are shorthands for the lookups and columns of the model.

// addExactIndex adds an index that compares the given parameters exactly, letter case included.
func addExactIndex(lookup *model.Lookup, params ...int) *model.Index {
	const ignoreCase = false
	return lookup.AddIndex(ignoreCase, params...)
}

// soleParam is the index of the parameter of a lookup that has only one.
const soleParam = 0

// textEntry returns an entry for a lookup that takes one string.
func textEntry(text string, pos diag.Pos) model.Entry {
	return model.Entry{Args: []model.Value{model.String(text)}, Pos: pos}
}

// entryText returns the key of an entry of a lookup that takes one string.
func entryText(entry model.Entry) string { return model.Plain(entry.Args[soleParam]) }

// findText returns the entry for a text in a lookup that takes one string, or model.MissEntry.
func findText(lookup *model.Lookup, text string) int {
	return lookup.Find([]model.Value{model.String(text)})
}

// newResultColumn returns an optional column for the entries of a lookup. So far it has only the cell of the miss.
func newResultColumn(name string, t *model.Type) *model.Column {
	column := &model.Column{Name: name, Type: t, Optional: true}
	column.Append(model.Fixed(nil))
	return column
}

// columnOf returns a column that has one value for each item, the same in every dialect.
func columnOf[T any](t *model.Type, items []T, value func(T) model.Value) *model.Column {
	column := &model.Column{Type: t}
	column.Grow(len(items))
	for _, item := range items {
		column.Append(model.Fixed(value(item)))
	}
	return column
}

// listColumn returns a column whose cells are the given lists.
func listColumn(item *model.Type, lists []model.List) *model.Column {
	return columnOf(model.SeqOf(item), lists, func(l model.List) model.Value { return l })
}

// compareRows orders two rows of one table as the table does.
func compareRows(x, y model.Value) int { return x.(*model.Row).Index - y.(*model.Row).Index }
