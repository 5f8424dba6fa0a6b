package lower

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/expr"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// A field is an entry of `fields`.
type field struct {
	name         string
	spec         spec.Field
	pos          diag.Pos
	node         *load.Node
	typ          *model.Type // nil after an error
	faulty       bool        // it has a key with an error, which may be a misspelt `default`
	defaultValue model.Value // for a row that gives none; may be nil
	formula      *expr.Expr  // the key `is` of a computed field
	closure      *closure    // of a transitive field

	// A field may be computed from others, even those of another table, so each row's value is worked out on demand.
	values []model.Value // by row
	states []progress    // by row
}

func (f *field) isOptional() bool { return f.spec.Optional.Or(false) }

// readFields reads the declarations of the fields. It does so only once: an expression
// in another definition may need them before this one has its turn.
func (r *records) readFields() {
	if r.fieldsByName != nil {
		return
	}
	r.fieldsByName = map[string]*field{}
	for _, entry := range r.spec.Fields {
		f := &field{
			name:   entry.Key,
			spec:   entry.Spec,
			pos:    entry.KeyPos(),
			node:   entry.Node,
			typ:    r.def.typeNamed(entry.Spec.Type),
			faulty: entry.Faulty,
			values: make([]model.Value, len(r.Rows)),
			states: make([]progress, len(r.Rows)),
		}
		r.fields = append(r.fields, f)
		r.fieldsByName[f.name] = f
		if f.typ == nil {
			continue
		}
		errorsBefore := r.def.errs.ErrorCount()
		r.readFormat(f)
		r.readSource(f)
		r.readTransitive(f)
		if r.def.errs.ErrorCount() > errorsBefore {
			f.typ = nil
		}
	}
}

// readFormat reads the key `format`, which gives the radix that a field's integers are shown in.
func (r *records) readFormat(f *field) {
	format := f.spec.Format
	item := f.typ
	if item.Kind == model.KindList {
		item = item.Elem
	}
	if item.Kind != model.KindInt {
		r.def.rejectKeys("a field that holds no integers", "remove it", format.Node)
	} else if format.Or("decimal") != "decimal" {
		f.typ = f.typ.WithRadix(model.Radix(format.Text))
	}
}

// canBeOptional reports whether a row could lack f. A list is empty instead, and a condition is false.
func (f *field) canBeOptional() bool {
	return f.typ.Kind != model.KindList && f.typ != model.CondType && f.spec.Default.Node == nil
}

// readSource reads the keys that say what a row has if it does not set the field: `optional`, `is` and `default`.
func (r *records) readSource(f *field) {
	d := r.def
	s := f.spec
	switch {
	case slices.Contains(r.ownKeys, f.name):
		d.errs.Errorf(f.pos, "a field cannot be called %s, which is a key of every row", diag.Quote(f.name)).
			Fix("rename it; `go` can still name its method")
	case f.isOptional() && !f.canBeOptional():
		d.errs.Errorf(s.Optional.KeyPos(), "a list, a condition or a field with a default always has a value").
			Fix("remove `optional`")
	case s.Is.Node != nil:
		d.rejectKeys("a computed field", "remove it or `is`", s.Default.Node)
		f.formula = d.parseExpr(s.Is.Node)
	case s.Default.Node != nil:
		f.defaultValue = d.readAppended(s.Default, f.typ, nil, r.readFieldValue)
	case f.typ.Kind == model.KindList:
		f.defaultValue = model.List(nil)
	}
}

func (r *records) readTransitive(f *field) {
	if !f.spec.Transitive.Or(false) {
		return
	}
	if f.typ.Elem != r.Type {
		r.def.errs.Errorf(f.spec.Transitive.KeyPos(), "only a list of rows of its own table can be transitive").
			Fix("give it the type %q, or remove `transitive`", "[]"+r.Name)
		return
	}
	f.closure = newClosure(r, f)
}

// readFieldValue is readValue, but also reads conditions.
func (r *records) readFieldValue(n *load.Node, t *model.Type) model.Value {
	if t == model.CondType {
		return r.def.readCond(n)
	}
	return r.def.readValue(n, t)
}

// valueOf returns the value that a row has for a field, or nil if that is absent or faulty.
func (r *records) valueOf(f *field, row *model.Row) model.Value {
	if f.typ == nil {
		return nil
	}
	i := row.Index
	switch f.states[i] {
	case inProgress:
		r.def.errs.Errorf(f.pos, "the field %s is computed from itself", diag.Quote(f.name)).Fix("break the cycle")
	case notStarted:
		f.states[i] = inProgress
		value := r.resolveValue(f, row)
		if direct, isList := value.(model.List); isList && f.closure != nil {
			value = f.closure.reachableFrom(row, direct)
		}
		f.values[i] = value
		f.states[i] = finished
	}
	return f.values[i]
}

// resolveValue returns the value that a row gives for a field, or else the computed or the default one.
func (r *records) resolveValue(f *field, row *model.Row) model.Value {
	errs := r.def.errs
	rowSpec := r.rowSpecs[row.Index]
	given := rowSpec.Values.Get(f.name)
	switch {
	case given != nil && f.formula != nil:
		errs.Errorf(given.KeyPos(), "the field %s is computed, so a row cannot set it", diag.Quote(f.name)).
			Note(f.pos, "declared here").Fix("remove this key")
	case given != nil:
		return r.readGiven(f, row, given.Spec)
	case f.formula != nil:
		return r.compute(f, row)
	case f.defaultValue != nil || f.isOptional():
		return f.defaultValue
	case !f.faulty && !r.hasUnknownName(rowSpec):
		errs.Errorf(row.Pos, "%s has no value for the field %s", diag.Quote(row.Key), diag.Quote(f.name)).
			Fix("give it one, or give the field a `default` or make it `optional`")
	}
	return nil
}

// readGiven reads the value that a row gives for a field. If the row passes arguments to a class, an error may point
// into that class, so it also says which row's arguments caused it.
func (r *records) readGiven(f *field, row *model.Row, given spec.Value) (value model.Value) {
	read := func() { value = r.def.readAppended(given, f.typ, f.defaultValue, r.readFieldValue) }
	hasArgs := func(parent spec.Names) bool { return parent.Kind == load.Table }
	if slices.ContainsFunc(r.rowSpecs[row.Index].Extends, hasArgs) {
		r.def.forRow(row, read)
	} else {
		read()
	}
	return value
}

// hasUnknownName reports whether a row, or a class that it extends, names an unknown key or class.
// If such a row lacks a value, that is most likely why, so it needs no second error.
func (r *records) hasUnknownName(row *spec.Row) bool {
	unknown := func(entry spec.Entry[spec.Value]) bool { return r.fieldsByName[entry.Key] == nil }
	return row.LacksClass || slices.ContainsFunc(row.Values, unknown)
}
