package lower

import (
	"maps"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// An enum is a model.Enum that is taking on rows.
type enum struct {
	*model.Enum
	d     *definition
	names pattern
	next  model.Int
	full  bool // there is no next number
}

// enum declares the enum whose name is that of the definition plus suffix.
func (d *definition) enum(suffix, doc string, rows int) *enum {
	e := &enum{Enum: model.NewEnum(d.Name+suffix, d.Go+suffix, rows), d: d, next: model.IntOf(1)}
	e.Doc, e.names = doc, pattern(e.Type.Name+"{Key}")
	d.names.claim(e.Type.Name, d.Pos)
	d.types[e.Name], d.Enums = e.Type, append(d.Enums, e.Enum)
	return e
}

// row adds the row whose key is that of n.
func (e *enum) row(n *load.Node, s *spec.Row) *model.Row {
	row := &model.Row{Key: n.Key, Text: s.Text.Or(n.Key), Doc: s.Doc.Or(""), Number: e.next, Pos: n.KeyPos()}
	row.Go = e.d.names.constant(e.names, n.Key, s.Go, row.Pos)
	at := row.Pos
	if s.Number.Node != nil {
		anyInt := &model.Type{Kind: model.KindInt, Min: model.Int64Type.Min, Max: model.Uint64Type.Max}
		if number, ok := e.d.integer(s.Number.Node, anyInt); ok {
			row.Number, row.Pinned, e.full, at = number, true, false, s.Number.Pos()
		}
	}
	if other, taken := e.Numbered(row.Number).(*model.Row); e.full {
		e.d.errs.Errorf(at, "no number is left for %s", diag.Quote(row.Key)).Fix("give it a `number`")
	} else if taken {
		e.d.errs.Errorf(at, "%s has the number %v, and so has %s", diag.Quote(row.Key), row.Number, diag.Quote(other.Key)).
			Note(other.Pos, "the other row").Fix("give one another `number`, or make it an alias")
	}
	e.Add(row)
	next, ok := row.Number.Add(1)
	e.next, e.full = next, !ok
	return row
}

// plainRow adds a row that has no keys but those of about.
func (e *enum) plainRow(n *load.Node, about spec.About) *model.Row {
	return e.row(n, &spec.Row{About: about})
}

// close settles the integer type, and adds the functions that every enum has.
func (e *enum) close(pinned spec.String) {
	d, t := e.d, e.Type
	if len(e.Rows) > spec.MaxRows {
		d.errs.Errorf(d.Pos, "%s has %d rows; the limit is %d", e.Name, len(e.Rows), spec.MaxRows).Fix("split it")
	}
	if e.Underlying = model.SmallestInt(e.Bounds()); pinned.Node != nil {
		e.pin(pinned)
	} else if e.Underlying == nil {
		d.errs.Errorf(d.Pos, "no integer type holds all the numbers of %s", e.Name).Fix("keep them within int64, or within uint64")
	}
	if e.Underlying == nil {
		e.Underlying = model.Int64Type
	}
	t.Min, t.Max, e.Count = e.Underlying.Min, e.Underlying.Max, derive("Num", t.Name, "")
	d.names.claim(e.Count, d.Pos)

	receiver := params(param("v", t))
	d.add(&model.Func{Name: "String", Doc: "returns the text of v, or its number if it is no row.",
		Method: true, Params: receiver, Results: results(model.StringType), Body: model.EnumString})
	d.add(&model.Func{Name: "IsValid", Doc: "reports whether v is a row.",
		Method: true, Params: receiver, Results: results(model.BoolType), Body: model.EnumValid})
	d.add(&model.Func{Name: t.Name + "Values", Doc: "yields every " + t.Name + ", in the order of the rules.",
		Results: results(model.SeqOf(t)), Body: model.EnumValues})
}

func (e *enum) pin(name spec.String) {
	e.Underlying, e.Pinned = predeclared[name.Text], true
	if e.Underlying == nil || e.Underlying.Kind != model.KindInt {
		integers := maps.Clone(predeclared)
		maps.DeleteFunc(integers, func(_ string, t *model.Type) bool { return t.Kind != model.KindInt })
		e.d.errs.Unknown(name.Pos(), "integer type", name.Text, maps.Keys(integers))
		e.Underlying = nil
	} else if i := slices.IndexFunc(e.Rows, func(r *model.Row) bool { return !e.Underlying.Holds(r.Number) }); i >= 0 {
		e.d.errs.Errorf(e.Rows[i].Pos, "the number of %s, %v, does not fit %s", diag.Quote(e.Rows[i].Key), e.Rows[i].Number, name.Text).
			Note(name.Pos(), "the type is set here").Fix("choose a wider `type`, or remove it")
	}
}

// closePlain is close for an enum that has no lookup of its own.
func (e *enum) closePlain() *model.Enum {
	e.close(spec.String{})
	e.d.newWords(e.Enum, spec.Spelling{}).marshal()
	return e.Enum
}

// read adds the method that returns a column's cell for a row of e, and for a list also its Len and At.
func (d *definition) read(e *model.Enum, name, field, doc string, column *model.Column, pos diag.Pos) {
	column.Name = e.Type.Name + name
	method := func(name, doc string, part model.Part, out []*model.Type, more ...*model.Var) {
		d.add(&model.Func{Name: name, Doc: doc, Method: true, Params: append(params(param("v", e.Type)), more...),
			Results: out, Body: model.Read{Column: column, Field: field, Part: part}, Pos: pos})
	}
	method(name, doc, model.Whole, resultsOf(column))
	if column.Type.Kind == model.KindList {
		method(name+"Len", "returns the number of items that "+name+" yields.", model.Length, results(model.IntType))
		method(name+"At", "returns item i of "+name+". It panics if i is out of range.", model.Item, results(column.Type.Elem), param("i", model.IntType))
	}
}

func resultsOf(columns ...*model.Column) (types []*model.Type) {
	for _, column := range columns {
		if types = append(types, column.Type); column.Optional {
			types = append(types, model.BoolType)
		}
	}
	return types
}

// columnOf returns the column that has a fixed value for each item.
func columnOf[T any](t *model.Type, items []T, value func(T) model.Value) *model.Column {
	column := &model.Column{Type: t}
	for _, item := range items {
		column.Append(model.Fixed(value(item)))
	}
	return column
}
