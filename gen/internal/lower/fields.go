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
	faulty       bool        // a misspelt key may be its default
	defaultValue model.Value
	formula      *expr.Expr
	closure      *closure // if it is transitive
	// Fields are computed from each other, across tables too, so each is worked out on demand.
	values []model.Value
	states []progress
}

// readFields reads the declarations of the fields, unless that has been done.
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
		before := r.def.errs.Errors()
		r.readFormat(f)
		r.readSource(f)
		r.readTransitive(f)
		if r.def.errs.Errors() > before {
			f.typ = nil
		}
	}
}

func (r *records) readFormat(f *field) {
	format := f.spec.Format
	item := f.typ
	if item.Kind == model.KindList {
		item = item.Elem
	}
	if item.Kind != model.KindInt {
		r.def.rejectKeys("a field that holds no integers", "remove it", format.Node)
	} else if format.Or("decimal") != "decimal" {
		f.typ = f.typ.In(model.Radix(format.Text))
	}
}

// readSource reads where the value comes from that a row does not give.
func (r *records) readSource(f *field) {
	d, s := r.def, f.spec
	alwaysHasValue := f.typ.Kind == model.KindList || f.typ == model.CondType || s.Default.Node != nil
	switch {
	case slices.Contains(r.ownKeys, f.name):
		d.errs.Errorf(f.pos, "a field cannot be called %s, which is a key of every row", diag.Quote(f.name)).
			Fix("rename it; `go` can still name its method")
	case s.Optional.Or(false) && alwaysHasValue:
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
