package lower

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/expr"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
)

// This file evaluates the expressions over the fields of a row: computed fields and assertions.

// builtinFields are the names that an expression can read of any row, besides the declared fields.
var builtinFields = []string{"key", "number"}

// compute returns the value of a computed field for a row, or nil if that is absent or faulty.
func (r *records) compute(f *field, row *model.Row) (value model.Value) {
	d := r.def
	at := f.spec.Is.Pos()
	d.forRow(row, func() {
		result := r.evaluate(f.formula, row, f.typ)
		if result.value == nil {
			if result.absent != "" && !f.isOptional() {
				r.reportAbsent(f, result.absent)
			}
			return
		}
		if _, isList := result.value.(model.List); !isList && f.typ.Kind == model.KindList {
			result.value = model.List{result.value} // a list of one item needs no brackets
		}
		value = d.convert(result.value, f.typ, at)
	})
	return value
}

// reportAbsent reports that the computed field f reads an optional field which the current row lacks.
func (r *records) reportAbsent(f *field, absent string) {
	e := r.def.errs.Errorf(f.spec.Is.Pos(), "this needs the optional field %s", diag.Quote(absent))
	if f.canBeOptional() {
		e.Fix("make %s optional too", diag.Quote(f.name))
	} else {
		e.Fix("give %s a `default` in place of `optional`", diag.Quote(absent))
	}
}

// checkAssertion reports each row for which an entry of `asserts` is false.
// A row passes if it lacks an optional field that the assertion reads.
func (r *records) checkAssertion(entry *load.Node) {
	d := r.def
	assertion := d.parseExpr(entry)
	for _, row := range r.Rows {
		var result evaluation
		d.forRow(row, func() {
			result = r.evaluate(assertion, row, model.BoolType)
			result.value = d.convert(result.value, model.BoolType, entry.Pos())
		})
		if result.value != model.Bool(false) {
			continue
		}
		message := diag.Quote(row.Key) + " breaks the assertion " + diag.Quote(entry.Key)
		if len(result.reads) > 0 {
			message += ", with " + result.showReads(row)
		}
		d.errs.Errorf(row.Pos, "%s", message).Note(entry.Pos(), "asserted here").Fix("correct the row or the assertion")
	}
}

// An evaluation is the result of an expression for one row.
type evaluation struct {
	value  model.Value // nil after an error, or if the expression needs an optional field that is absent
	absent string      // the name of such a field
	reads  []fieldRead // to show in the message of a failed assertion
}

// A fieldRead is a value that an expression has read from a field of some row.
type fieldRead struct {
	row   *model.Row
	name  string
	value model.Value
	radix model.Radix
}

// evaluate works out an expression for a row. The result is meant to have the type t, but is not converted to it.
// Only a condition can read the options.
func (r *records) evaluate(e *expr.Expr, row *model.Row, t *model.Type) evaluation {
	var result evaluation
	readField := func(of *model.Row, name string, pos diag.Pos) model.Value {
		return result.readField(r.def.builder, of, name, pos)
	}
	seesOptions := t == model.CondType
	options := r.def.optionScope()

	names := concat(r.spec.Fields.Keys, slices.Values(builtinFields))
	scope := expr.Scope{What: "field", Names: names, Field: readField, Want: t}
	scope.Value = func(name string, pos diag.Pos) (model.Value, bool) {
		switch {
		case r.fieldsByName[name] != nil || slices.Contains(builtinFields, name):
			return readField(row, name, pos), true
		case seesOptions:
			return options.Value(name, pos)
		}
		return nil, false
	}
	if seesOptions {
		scope.What = "field or option"
		scope.Names = concat(scope.Names, options.Names)
	}
	result.value = e.Value(scope)
	return result
}

// readField returns row.name, and records that it was read or that it is absent.
func (e *evaluation) readField(b *builder, row *model.Row, name string, pos diag.Pos) model.Value {
	errorsBefore := b.errs.ErrorCount()
	value := b.fieldOf(row, name, pos)
	declared := b.declaredField(row.Enum, name)
	if value == nil {
		if b.errs.ErrorCount() == errorsBefore && declared.isOptional() {
			e.absent = name
		}
		return nil
	}
	read := fieldRead{row: row, name: name, value: value}
	if declared != nil {
		read.radix = declared.typ.Radix
	}
	e.reads = append(e.reads, read)
	return value
}

// showReads lists the fields that were read, each once. Those of other rows than the given one
// have their row in front: bits = 12, "sub".bits = 8.
func (e *evaluation) showReads(row *model.Row) string {
	var shown []string
	for _, read := range e.reads {
		text := fmt.Sprintf("%s = %s", model.TOMLKey(read.name), diag.Shorten(read.radix.Show(read.value)))
		if read.row != row {
			text = diag.Quote(read.row.Key) + "." + text
		}
		if !slices.Contains(shown, text) {
			shown = append(shown, text)
		}
	}
	return strings.Join(shown, ", ")
}

// fieldOf returns row.name for any expression, as expr.Scope.Field does. The row may be one of any enum.
func (b *builder) fieldOf(row *model.Row, name string, pos diag.Pos) model.Value {
	known := slices.Values(builtinFields)
	if r := b.records[row.Enum]; r != nil {
		useKey(b.errs, pos, name, r.spec.Fields)
		r.readFields()
		if f := r.fieldsByName[name]; f != nil {
			return r.valueOf(f, row)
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

// declaredField returns the entry of an enum's `fields` with the given name, or nil.
func (b *builder) declaredField(e *model.Enum, name string) *field {
	if r := b.records[e]; r != nil {
		return r.fieldsByName[name]
	}
	return nil
}
