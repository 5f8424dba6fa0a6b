package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
)

// count returns the number of records, as a uint64 or an untyped constant.
func (t *table) count() expr {
	if !isSet(t.array) {
		return gofile.Int(t.records)
	}
	return t.convert("uint64", t.length(t.array))
}

// forEach returns a loop in which i is the index of each record.
func (t *table) forEach(i expr, body ...jen.Code) jen.Code {
	if !isSet(t.array) {
		return jen.For(gofile.Define(i, zero), i.Op("<", t.count()), increment(i)).Block(body...)
	}
	return forIndex(i, t.array, body...)
}

// inDialectOf returns the copy of the table in a function's Dialect, such as d.keywordEntries.
// A table that does not depend on the dialect has no copies, and is returned as it is.
func (t *table) inDialectOf(b *funcBuilder) *table {
	if t.dialectField == "" {
		return t
	}
	copied := *t
	copied.array = b.readDialect().Dot(t.dialectField)
	return &copied
}

// A record builds the expressions that read the fields of one record of a table.
type record struct {
	table      *table
	item       expr                     // the item of the array, or a pointer to it
	readPacked func(column string) expr // reads a packed column
}

// at returns the record with the given index, which must be in range. Reading a field gives opRows[i].code.
func (t *table) at(index expr) record {
	return record{
		table:      t,
		item:       t.array.Index(index),
		readPacked: func(column string) expr { return t.packed.fieldAt(index, column) },
	}
}

// bind is like at, for a record from which several fields are read. It also returns a statement that puts the record
// in a variable, so that the index is checked only once. Either all of the table's columns must be packed, or none.
//
//	slot := &keywordSlots[i]
func (t *table) bind(variable, index expr) (r record, define jen.Code) {
	r = record{table: t, item: variable}
	if t.packed == nil {
		return r, gofile.Define(variable, addressOf(t.array.Index(index)))
	}
	r.readPacked = func(column string) expr { return t.packed.fieldIn(variable, column) }
	return r, gofile.Define(variable, t.packed.recordBytes(index))
}

// get returns the value of a field that is not a list.
func (r record) get(column string) expr { return r.table.fromStored(column, r.stored(column)) }

// stored returns a field in the form in which the table keeps it. Pass each item of a list through fromStored.
func (r record) stored(column string) expr {
	c, isInArray := r.table.arrayColumns[column]
	switch {
	case !isInArray:
		return r.readPacked(column)
	case c.isOnlyColumn:
		return r.item
	}
	return r.item.Dot(column)
}

// fromStored turns a stored value of a column into the value that it stands for. They differ only for some floats.
func (t *table) fromStored(column string, stored expr) expr {
	if t.arrayColumns[column].asFloatBits {
		return t.Standard("math", "Float64frombits").Call(stored)
	}
	return stored
}
