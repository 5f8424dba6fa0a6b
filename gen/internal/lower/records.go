package lower

import (
	"cmp"
	"slices"

	"github.com/rulec/rulec/gen/internal/expr"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// records is an enum whose rows can have fields: the main type of a table, a keyword set or an attribute set.
type records struct {
	*enum
	spec         *spec.RecordSettings
	ownKeys      []string    // the built-in keys of a row that no field may be named after
	allKeys      []string    // all the built-in keys of a row, to suggest for a misspelt one
	rowSpecs     []*spec.Row // what the author wrote for each row
	fields       []*field
	fieldsByName map[string]*field // nil until readFields has run
}

// newRecords declares the main type of a definition whose rows are written as R.
// Unless the definition has a `doc`, the type's comment is its name followed by usualDoc.
func newRecords[R any](d *definition, s *spec.Records[R], usualDoc string, rowCount int) *records {
	owner := d.declareMainType()
	e := d.declareEnum(owner, cmp.Or(d.Doc, d.Go+" "+usualDoc), rowCount)
	e.constantNames = d.readNamePattern(s.Names, e.constantNames)
	e.Reserved = e.numbers.reserve(s.Reserved)
	r := &records{enum: e, spec: &s.RecordSettings, ownKeys: spec.ReservedKeys[R](), allKeys: spec.AllKeys[R]()}
	d.records[e.Enum] = r
	d.Table = e.Enum
	return r
}

// addRecord adds a row, and keeps what was written for it until the fields are lowered.
func (r *records) addRecord(entry *load.Node, s *spec.Row) {
	r.rowSpecs = append(r.rowSpecs, s)
	r.addRow(entry, s)
}

// lowerFields lowers the keys `fields`, `asserts`, `indexes`, `ranges` and `bind`.
func (r *records) lowerFields() {
	r.readFields()
	for _, given := range r.rowSpecs {
		r.checkKeys(given)
	}
	for _, f := range r.fields {
		if f.typ != nil {
			r.addAccessor(f)
		}
	}
	for _, entry := range r.spec.Asserts {
		r.checkAssertion(entry.Node)
	}
	for _, entry := range r.spec.Indexes {
		r.addIndexFunc(entry)
	}
	for _, entry := range r.spec.Ranges {
		r.addRangeTest(entry)
	}
	r.offerBindFuncs()
}

// checkKeys reports the keys of a row that are neither built in nor fields.
func (r *records) checkKeys(row *spec.Row) {
	for _, entry := range row.Values {
		useKey(r.def.errs, entry.KeyPos(), entry.Key, r.spec.Fields)
		if r.fieldsByName[entry.Key] != nil {
			continue
		}
		known := concat(slices.Values(r.allKeys), r.spec.Fields.Keys)
		report := r.def.errs.Unknown(entry.KeyPos(), "key or field", entry.Key, known)
		// No field holds a table. More likely the row is called a.b, which TOML reads as b within a.
		if entry.Kind == load.Table {
			report.Fix("put the row's key in quotes, if it has a dot in it")
		}
	}
}

// forRow runs work, and has its errors name the row. It is for reading text that many rows share.
func (r reader) forRow(row *model.Row, work func()) {
	r.errs.WithNote(work, row.Pos, "for the row %s", row.Key)
}

// addAccessor works out a field for every row, and adds the functions that read it.
func (r *records) addAccessor(f *field) {
	method := f.spec.Go.Or(Camel(f.name))
	authorDoc := ""
	if f.spec.Doc.Node != nil {
		authorDoc = "\n\n" + f.spec.Doc.Text
	}
	if f.typ == model.CondType {
		doc := "reports whether the condition " + model.TOMLKey(f.name) + " of v holds."
		r.addConditionAccessor(f, method, doc+authorDoc)
		return
	}

	column := columnOf(f.typ, r.Rows, func(row *model.Row) model.Value { return r.valueOf(f, row) })
	column.Optional = f.isOptional()
	doc := "returns the field " + model.TOMLKey(f.name) + " of v."
	if f.closure != nil {
		column.Written = f.closure.written
		doc += "\nIt has all that the rows in it have too, each once, in the order of the table."
	}
	r.addDeclaredField(f.name, method, doc+authorDoc, column, f.pos, entryOrigin{f.node})
}

// addConditionAccessor is addAccessor for a condition. Its value depends on the dialect, so it is read by a method
// of Dialect, whose name is that of the definition followed by the suffix.
func (r *records) addConditionAccessor(f *field, suffix, doc string) {
	name := r.def.deriveName("", suffix)
	column := &model.Column{Name: name, Type: model.BoolType}
	for _, row := range r.Rows {
		when, _ := r.valueOf(f, row).(*model.Cond)
		column.Append(model.Truth(cmp.Or(when, model.False), row.Pos))
	}
	accessor := &model.Func{
		Name:    name,
		Doc:     doc,
		Dialect: true,
		Params:  params(param("v", r.Type)),
		Results: results(model.BoolType),
		Body:    model.Read{Column: column, Field: f.name},
		Pos:     f.pos,
	}
	r.Fields = append(r.Fields, &model.Field{Name: f.name, Column: column, Condition: true, Accessor: accessor})
	r.def.addDeclaredFunc(accessor, suffixOrigin{entryOrigin: entryOrigin{f.node}, suffix: suffix})
}

// addRangeTest lowers an entry of `ranges` to a method such as IsLiteral.
func (r *records) addRangeTest(entry spec.Entry[[]spec.String]) {
	rows := r.readRange(entry)
	if rows == nil {
		return
	}
	first := rows[0].(*model.Row)
	last := rows[len(rows)-1].(*model.Row)
	within := columnOf(model.BoolType, r.Rows, func(row *model.Row) model.Value {
		return model.Bool(first.Index <= row.Index && row.Index <= last.Index)
	})
	name := "Is" + Camel(entry.Key)
	doc := "reports whether v is one of the rows from " + first.String() + " to " + last.String() + "."
	r.addDeclaredField(name, name, doc, within, entry.KeyPos(), adviceOrigin("rename the range"))
}

// readRange returns the rows of ["first", "last"] or "first..last", or nil after an error.
func (r *records) readRange(entry spec.Entry[[]spec.String]) model.List {
	d := r.def
	ends := entry.Spec
	switch {
	case len(ends) == 2:
		first := d.rowNamed(r.Enum, ends[0])
		last := d.rowNamed(r.Enum, ends[1])
		return expr.Between(first, last, entry.Pos(), d.errs)
	case len(ends) == 1 && expr.IsRange(r.Enum, ends[0].Text):
		return d.rowsNamed(r.Enum, ends[0].Text, ends[0].Pos())
	}
	d.errs.Errorf(entry.Pos(), "a range has two rows, not %d", len(ends)).Fix(`write ["first", "last"]`)
	return nil
}
