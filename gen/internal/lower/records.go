package lower

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/expr"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// records is an enum whose rows have fields: what tables, keywords and attributes share.
type records struct {
	*enum
	spec         *spec.Schema
	ownKeys      []string    // of a row, which no field may take
	allKeys      []string    // of a row
	rowSpecs     []*spec.Row // for each row
	fields       []*field
	fieldsByName map[string]*field // nil until the fields are prepared
}

func newRecords[R any](d *definition, s *spec.Records[R], doc string, rows int) *records {
	e := d.declareEnum(d.declareMainType(), cmp.Or(d.Doc, d.Go+" "+doc), rows)
	e.constantNames = d.readNamePattern(s.Names, e.constantNames)
	e.Reserved = e.numbers.reserve(s.Reserved)
	r := &records{enum: e, spec: &s.Schema, ownKeys: spec.OwnKeys[R](), allKeys: spec.AllKeys[R]()}
	d.records[e.Enum] = r
	d.Table = e.Enum
	return r
}

func (r *records) addRecord(n *load.Node, s *spec.Row) *model.Row {
	r.rowSpecs = append(r.rowSpecs, s)
	return r.addRow(n, s)
}

// lowerFields lowers all that depends on the fields.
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

// checkKeys reports the keys of a row that are neither its own nor fields.
func (r *records) checkKeys(row *spec.Row) {
	for _, entry := range row.Values {
		useKey(r.def.errs, entry.KeyPos(), entry.Key, r.spec.Fields)
		if r.fieldsByName[entry.Key] != nil {
			continue
		}
		known := concat(slices.Values(r.allKeys), r.spec.Fields.Keys)
		d := r.def.errs.Unknown(entry.KeyPos(), "key or field", entry.Key, known)
		if entry.Kind == load.Table { // no field is
			d.Fix("put the row's key in quotes, if it has a dot in it")
		}
	}
}

func (r *records) readFieldValue(n *load.Node, t *model.Type) model.Value {
	if t == model.CondType {
		return r.def.readCond(n)
	}
	return r.def.readValue(n, t)
}

// valueOf returns a field of a row, or nil if that is absent or faulty.
func (r *records) valueOf(f *field, row *model.Row) model.Value {
	i := row.Index
	switch {
	case f.typ == nil:
	case f.states[i] == inProgress:
		r.def.errs.Errorf(f.pos, "the field %s is computed from itself", diag.Quote(f.name)).Fix("break the cycle")
	case f.states[i] == notStarted:
		f.states[i] = inProgress
		value := r.resolveValue(f, row)
		if named, isList := value.(model.List); isList && f.closure != nil {
			value = f.closure.reachableFrom(row, named)
		}
		f.values[i] = value
		f.states[i] = finished
	}
	return f.values[i]
}

func (r *records) resolveValue(f *field, row *model.Row) model.Value {
	errs, keys := r.def.errs, r.rowSpecs[row.Index]
	switch given := keys.Values.Get(f.name); {
	case given != nil && f.formula != nil:
		errs.Errorf(given.KeyPos(), "the field %s is computed, so a row cannot set it", diag.Quote(f.name)).
			Note(f.pos, "declared here").Fix("remove this key")
	case given != nil:
		return r.readGiven(f, row, given.Spec)
	case f.formula != nil:
		return r.compute(f, row)
	case f.defaultValue != nil || f.spec.Optional.Or(false):
		return f.defaultValue
	case !f.faulty && !r.hasUnknownName(keys):
		errs.Errorf(row.Pos, "%s has no value for the field %s", diag.Quote(row.Key), diag.Quote(f.name)).
			Fix("give it one, or give the field a `default` or make it `optional`")
	}
	return nil
}

// readGiven reads the value that a row has for a field. If arguments made that, its place is in
// the class, which says nothing of whose they were.
func (r *records) readGiven(f *field, row *model.Row, given spec.Value) (value model.Value) {
	read := func() { value = r.def.readAppended(given, f.typ, f.defaultValue, r.readFieldValue) }
	hasArgs := func(parent spec.Names) bool { return parent.Kind == load.Table }
	if slices.ContainsFunc(r.rowSpecs[row.Index].Extends, hasArgs) {
		r.def.errs.During(read, row.Pos, "for the row %s", row.Key)
	} else {
		read()
	}
	return value
}

// hasUnknownName reports whether a row or one of its classes has an unknown key or class.
// That error is enough, as it is most likely why the row lacks a field.
func (r *records) hasUnknownName(row *spec.Row) bool {
	unknown := func(entry spec.Entry[spec.Value]) bool { return r.fieldsByName[entry.Key] == nil }
	return row.LacksClass || slices.ContainsFunc(row.Values, unknown)
}

func (r *records) compute(f *field, row *model.Row) (value model.Value) {
	d := r.def
	d.errs.During(func() {
		result := r.evaluate(f.formula, row, f.typ)
		if _, isList := result.value.(model.List); !isList && result.value != nil && f.typ.Kind == model.KindList {
			result.value = model.List{result.value} // one item may stand alone
		}
		value = d.convert(result.value, f.typ, f.spec.Is.Pos())
		if result.value == nil && result.absent != "" && !f.spec.Optional.Or(false) {
			d.errs.Errorf(f.spec.Is.Pos(), "this needs the optional field %s", diag.Quote(result.absent)).
				Fix("make %s optional too", diag.Quote(f.name))
		}
	}, row.Pos, "for the row %s", row.Key)
	return value
}

// An evaluation is what an expression over the fields of a row came to.
type evaluation struct {
	value  model.Value // nil if it is faulty or misses a field
	absent string      // an optional field that it missed
	read   []fieldRead
}

// A fieldRead is the value of one field of one row.
type fieldRead struct {
	row   *model.Row
	name  string
	value model.Value
	radix model.Radix
}

// evaluate works out an expression over the fields of a row, for a value of type t.
func (r *records) evaluate(e *expr.Expr, row *model.Row, t *model.Type) evaluation {
	withOptions := t == model.CondType
	var result evaluation
	fieldOf := func(owner *model.Row, name string, pos diag.Pos) model.Value {
		before := r.def.errs.Errors()
		v := r.def.fieldOf(owner, name, pos)
		if v != nil {
			result.read = append(result.read, fieldRead{owner, name, v, r.def.radixOf(owner.Enum, name)})
		} else if r.def.errs.Errors() == before && r.def.records[owner.Enum].fieldsByName[name].spec.Optional.Or(false) {
			result.absent = name
		}
		return v
	}
	options := r.def.optionScope()
	names := concat(r.spec.Fields.Keys, slices.Values([]string{"key", "number"}))
	scope := expr.Scope{What: "field", Names: names, Field: fieldOf, Want: t}
	scope.Value = func(name string, pos diag.Pos) (model.Value, bool) {
		switch {
		case r.fieldsByName[name] != nil || name == "key" || name == "number":
			return fieldOf(row, name, pos), true
		case withOptions:
			return options.Value(name, pos)
		}
		return nil, false
	}
	if withOptions {
		scope.What = "field or option"
		scope.Names = concat(scope.Names, options.Names)
	}
	result.value = e.Value(scope)
	return result
}

// values lists the fields that were read for a row, each once: `bits = 12, "sub".bits = 8`.
func (e evaluation) values(row *model.Row) string {
	var parts []string
	for _, read := range e.read {
		part := fmt.Sprintf("%s = %s", model.TOMLKey(read.name), diag.Shorten(read.radix.Show(read.value)))
		if read.row != row {
			part = diag.Quote(read.row.Key) + "." + part
		}
		if !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, ", ")
}

// fieldOf returns row.name for an expression.
func (b *builder) fieldOf(row *model.Row, name string, pos diag.Pos) model.Value {
	known := slices.Values([]string{"key", "number"})
	if r := b.records[row.Enum]; r != nil {
		useKey(b.errs, pos, name, r.spec.Fields)
		r.readFields()
		if r.fieldsByName[name] != nil {
			return r.valueOf(r.fieldsByName[name], row)
		}
		known = concat(known, r.spec.Fields.Keys)
	}
	switch name {
	case "key":
		return model.String(row.Key)
	case "number":
		return row.Number
	}
	b.errs.Unknown(pos, "field", name, known)
	return nil
}

// radixOf returns the radix of a field that has given a value.
func (b *builder) radixOf(e *model.Enum, name string) model.Radix {
	if r := b.records[e]; r != nil && r.fieldsByName[name] != nil {
		return r.fieldsByName[name].typ.Radix
	}
	return ""
}

func (r *records) addAccessor(f *field) {
	method := f.spec.Go.Or(Camel(f.name))
	doc := ""
	if f.spec.Doc.Node != nil {
		doc = "\n\n" + f.spec.Doc.Text
	}
	if f.typ == model.CondType {
		r.addConditionAccessor(f, method, "reports whether the condition "+model.TOMLKey(f.name)+" of v holds."+doc)
		return
	}
	column := columnOf(f.typ, r.Rows, func(row *model.Row) model.Value { return r.valueOf(f, row) })
	column.Optional = f.spec.Optional.Or(false)
	if f.closure != nil {
		column.Written = f.closure.written
		doc = "\nIt has all that the rows in it have too, each once, in the order of the table." + doc
	}
	r.addDeclaredField(f.name, method, "returns the field "+model.TOMLKey(f.name)+" of v."+doc, column, f.pos, entryOrigin{f.node})
}

// addConditionAccessor adds a field whose value depends on the dialect, and the function that reads it.
func (r *records) addConditionAccessor(f *field, method, doc string) {
	name := r.def.deriveName("", method)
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
	r.def.addDeclaredFunc(accessor, suffixOrigin{entryOrigin{f.node}, method})
}

// checkAssertion holds for a row that lacks an optional field which it reads.
func (r *records) checkAssertion(n *load.Node) {
	d, e := r.def, r.def.parseExpr(n)
	for _, row := range r.Rows {
		var result evaluation
		d.errs.During(func() {
			result = r.evaluate(e, row, model.BoolType)
			result.value = d.convert(result.value, model.BoolType, n.Pos())
		}, row.Pos, "for the row %s", row.Key)
		if result.value != model.Bool(false) {
			continue
		}
		message := diag.Quote(row.Key) + " breaks the assertion " + diag.Quote(n.Key)
		if len(result.read) > 0 {
			message += ", with " + result.values(row)
		}
		d.errs.Errorf(row.Pos, "%s", message).Note(n.Pos(), "asserted here").Fix("correct the row or the assertion")
	}
}

// addRangeTest adds the method that tests for a range of rows.
func (r *records) addRangeTest(entry spec.Entry[[]spec.String]) {
	d := r.def
	var rows model.List
	switch ends := entry.Spec; {
	case len(ends) == 2:
		rows = expr.Between(d.rowNamed(r.Enum, ends[0]), d.rowNamed(r.Enum, ends[1]), entry.Pos(), d.errs)
	case len(ends) == 1 && expr.IsRange(r.Enum, ends[0].Text):
		rows = d.rowsNamed(r.Enum, ends[0].Text, ends[0].Pos())
	default:
		d.errs.Errorf(entry.Pos(), "a range has two rows, not %d", len(ends)).Fix(`write ["first", "last"]`)
	}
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
