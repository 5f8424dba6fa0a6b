package emit

import (
	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// cellColumns names the one or two columns of a table that hold a model.Column.
type cellColumns struct {
	value string
	// present is a column of bools that says which records have a value. It is "" if the
	// model.Column is not optional, or if it holds rows and 0 can stand for "none".
	present string
}

// storeColumn returns the columns of a table in which record i holds cell i of c, and their names.
func storeColumn(c *model.Column, name string, names fieldNames) ([]column, cellColumns) {
	return storeCells(c, name, names, func(record int) int { return record })
}

// storeCells is like storeColumn, but a record holds the cell whose index is cellOf(record).
// If c is too short to have that cell, the record has no value.
func storeCells(c *model.Column, name string, names fieldNames, cellOf func(record int) int) ([]column, cellColumns) {
	cell := func(record int) model.Cell {
		if cellOf(record) >= c.Len() {
			return model.Cell{}
		}
		return c.Cell(cellOf(record))
	}
	newColumn := func(name string, t *model.Type, convert func(model.Value) model.Value) column {
		stored := column{name: names.add(name), typ: t}
		if c.Varies() {
			stored.cell = func(record int) model.Cell { return cell(record).Map(convert) }
		} else {
			stored.value = func(record int) model.Value { return convert(cell(record).Else) }
		}
		return stored
	}

	value := newColumn(name, c.Type, func(v model.Value) model.Value { return v })
	if !c.Optional || zeroIsNoRow(c.Type) {
		return []column{value}, cellColumns{value: value.name}
	}
	isPresent := func(v model.Value) model.Value { return model.Bool(v != nil) }
	present := newColumn("has"+chars.UpperFirst(name), model.BoolType, isPresent)
	return []column{value, present}, cellColumns{value: value.name, present: present.name}
}

// storedColumns says where a table keeps each of some model.Columns.
type storedColumns map[*model.Column]cellColumns

// returnCells returns the statements that end a function with a record's cell in each of some columns.
// The cell of an optional column is followed by a bool that says whether it has a value.
//
//	row := opRows[i].inverse
//	return row, row != 0
func (b *funcBuilder) returnCells(r record, stored storedColumns, columns ...*model.Column) (body block) {
	var results []expr
	for _, c := range columns {
		value := r.get(stored[c].value)
		switch {
		case !c.Optional:
			results = append(results, value)
		case stored[c].present != "":
			results = append(results, value, r.get(stored[c].present))
		default:
			row := b.local("row")
			body = append(body, gofile.Define(row, value))
			results = append(results, row, row.Op("!=", zero))
		}
	}
	return append(body, gofile.Return(results...))
}
