package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// rowTables is the tables that have a record for each row of an enum. A table that no function needs is nil.
type rowTables struct {
	fixed      *table // the columns that are the same in every dialect
	conditions *table // the others, which are kept apart because each Dialect has a copy

	// The names of some columns of fixed, or "" for those that it lacks.
	textColumn string // what String returns
	keyColumn  string // the same as textColumn, if each row's key is its text
	rowColumn  string // the row itself, for iterating over rows whose numbers have gaps

	fields      storedColumns // where the author's fields are
	subjectSets *table        // for the spellings of attributes: see declareSubjectSets
}

// rowTablesOf returns the tables of an enum, which must have rows, and declares them on first use.
// They have only the columns that the definition's functions read.
func (d *definition) rowTablesOf(e *model.Enum) *rowTables {
	data := d.enums[e]
	if data.tables != nil {
		return data.tables
	}
	tables := &rowTables{fields: storedColumns{}}
	names := fieldNames{}
	builtinColumns := d.builtinColumns(e, tables, names)
	fixedFields, conditionFields := d.fieldColumns(e, tables, names)

	spec := tableSpec{
		records:    len(e.Rows),
		packed:     len(e.Rows) > plan.MaxReadable,
		label:      func(i int) string { return e.Rows[i].Key },
		addressing: d.byRow(e),
	}
	if conditionFields != nil {
		spec.stem = e.Type.Name + "Conditions"
		spec.doc = "holds the conditions of each " + e.Type.Name + "."
		spec.columns = conditionFields
		tables.conditions = d.declareTable(spec)
	}
	if builtinColumns != nil || fixedFields != nil {
		spec.stem = e.Type.Name + "Rows"
		spec.doc = "holds the rows of " + e.Type.Name + ", in order."
		spec.columns = slices.Concat(builtinColumns, fixedFields)
		if builtinColumns != nil && !spec.packed {
			spec.label = nil // each line names its row already
		}
		tables.fixed = d.declareTable(spec)
	}
	data.tables = tables
	return tables
}

// builtinColumns returns the columns that String, MarshalText and the like read, and notes their names in tables.
func (d *definition) builtinColumns(e *model.Enum, tables *rowTables, names fieldNames) (columns []column) {
	add := func(name string, t *model.Type, ofRow func(*model.Row) model.Value) string {
		value := func(i int) model.Value { return ofRow(e.Rows[i]) }
		columns = append(columns, column{name: names.add(name), typ: t, value: value})
		return name
	}
	textOf := func(row *model.Row) model.Value { return model.String(row.Text) }
	keyOf := func(row *model.Row) model.Value { return model.String(row.Key) }
	keyDiffers := func(row *model.Row) bool { return row.Key != row.Text }

	if d.hasBuiltin(e.Type, model.EnumString) {
		tables.textColumn = add("text", model.StringType, textOf)
	}
	errorsListKeys := d.countParsers(e.Type) > 0 && e.Type.Choices() != nil
	if errorsListKeys || d.hasBuiltin(e.Type, model.EnumMarshal, model.EnumValue) {
		tables.keyColumn = tables.textColumn
		if tables.textColumn == "" || slices.ContainsFunc(e.Rows, keyDiffers) {
			tables.keyColumn = add("key", model.StringType, keyOf)
		}
	}
	if d.hasBuiltin(e.Type, model.EnumValues) && !e.Consecutive() {
		tables.rowColumn = add("row", e.Type, func(row *model.Row) model.Value { return row })
	}
	return columns
}

// fieldColumns returns the columns for the fields that the definition's functions read, and notes their names in
// tables. The conditions are those that depend on the dialect.
func (d *definition) fieldColumns(e *model.Enum, tables *rowTables, names fieldNames) (fixed, conditions []column) {
	for _, fn := range d.def.Funcs {
		read, isRead := fn.Body.(model.Read)
		if !isRead || fn.Params[0].Type != e.Type {
			continue
		}
		_, isStored := tables.fields[read.Column]
		needsNoTable := read.Column.Listed != nil // see isListed
		if isStored || needsNoTable {
			continue
		}

		name := slug(read.Field)
		if fn.Method && read.Part == model.Whole {
			name = fn.Name
		}
		source := read.Column
		if read.Part == model.Admits {
			tables.subjectSets, source = d.declareSubjectSets(read.Column)
		}
		columns, stored := storeColumn(source, asIdentifier(name), names)
		tables.fields[read.Column] = stored
		if read.Column.Varies() {
			conditions = append(conditions, columns...)
		} else {
			fixed = append(fixed, columns...)
		}
	}
	return fixed, conditions
}

// builtinFunc returns the definition's function that is the given builtin of type t, or nil if the API has none.
func (d *definition) builtinFunc(t *model.Type, builtin model.Builtin) *model.Func {
	for _, fn := range d.def.Funcs {
		if fn.Body != builtin {
			continue
		}
		isMethodOfT := fn.Method && fn.Params[0].Type == t
		returnsT := fn.Results[0] == t || fn.Results[0].Elem == t
		if isMethodOfT || returnsT {
			return fn
		}
	}
	return nil
}

// hasBuiltin reports whether the API has any of some builtins of type t.
func (d *definition) hasBuiltin(t *model.Type, builtins ...model.Builtin) bool {
	return slices.ContainsFunc(builtins, func(builtin model.Builtin) bool { return d.builtinFunc(t, builtin) != nil })
}

// ifRow returns the body of a function whose first argument may or may not be a row of e.
// then is given the record of that row in the table of fixed columns. It is not called if e has no rows.
//
//	if i := uint64(v) - 1; i < uint64(len(opRows)) {
//		then
//	}
//	otherwise
func (b *funcBuilder) ifRow(e *model.Enum, then func(row record) block, otherwise ...jen.Code) block {
	if len(e.Rows) == 0 {
		return otherwise
	}
	return b.ifRowIn(b.rowTablesOf(e).fixed, e, then, otherwise...)
}

// ifRowIn is like ifRow, for either table of an enum that has rows.
func (b *funcBuilder) ifRowIn(t *table, e *model.Enum, then func(row record) block, otherwise ...jen.Code) block {
	i := b.local("i")
	inRange := i.Op("<", t.count())
	defineIndex := gofile.Define(i, b.rowIndex(e, b.args[0]))
	row := t.inDialectOf(b).at(i)
	found := jen.If(defineIndex, inRange).Block(then(row)...)
	return append(block{found}, otherwise...)
}
