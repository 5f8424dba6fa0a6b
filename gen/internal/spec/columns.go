package spec

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/load"
)

// Some keys of a row, such as `remove`, yield to a column of the same name: if a table declares a field
// called remove, then `remove = true` in its rows sets that field. Any file may declare the field, even one
// that comes after the rows, so the names of all columns are gathered before any file is decoded.
//
// Only the columns of a file's own package, and of those that it includes, count for that file.
// So a package means the same whether it is read alone or included by another.

// A definitionID names a definition as its header does: [section.name].
type definitionID struct{ section, name string }

// gatherColumns records the columns that a file declares. root is nil for a file that could not be parsed.
func (d *decoder) gatherColumns(root *load.Node) {
	for _, section := range shapeFor[File]().fieldsWith(roleDefinitions) {
		columns := section.elem.byRole[roleColumns]
		if columns == nil {
			continue
		}
		for _, definition := range entriesOf(root.Get(section.key)) {
			id := definitionID{section: section.key, name: definition.Key}
			declared := entriesOf(definition.Get(columns.key))
			d.allColumns[id] = append(d.allColumns[id], declared...)
		}
	}
}

// columnsOf returns the names of the columns of a definition that count for the current file.
func (d *decoder) columnsOf(id definitionID) (names []string) {
	for _, column := range d.allColumns[id] {
		if d.layer.has(column.KeyPos().File) {
			names = append(names, column.Key)
		}
	}
	return names
}

// yieldsToColumn reports whether, in the current definition, the key of f sets a column instead of f.
func (d *decoder) yieldsToColumn(f *field) bool {
	return f.is(roleYields) && slices.Contains(d.columns, f.key)
}
