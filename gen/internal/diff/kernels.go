package diff

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/sat"
	"github.com/rulec/rulec/gen/internal/suite"
)

func (d *differ) matrix(old, new *model.Func, was, is model.MatrixCall) {
	switch is.Op {
	case model.MatrixDistance:
		cell := func(f *model.Func, m model.MatrixCall, args []model.Value) model.Cell {
			args = translate(args, f)
			from, isLine := args[0].(*model.Row)
			if to, isColumn := args[1].(*model.Row); isLine && isColumn {
				return m.Cells.Cell(m.Place(from, to)).Map(model.Distance)
			}
			return model.Fixed(model.Distance(model.UintOf(kernel.MatrixNotViable)))
		}
		for _, from := range is.From.Rows {
			for _, to := range is.To.Rows {
				args := []model.Value{from, to}
				d.cells(subject{name: from.Key + " to " + to.Key}, old, new, args, cell(old, was, args), cell(new, is, args))
			}
		}
	case model.MatrixBest:
		for _, c := range []*Change{
			{Subject: "ties", Old: model.Ties[was.Shape.Ties], New: model.Ties[is.Shape.Ties]},
			{Subject: "combine", Old: was.Combine(), New: is.Combine()},
		} {
			if c.Old != c.New {
				d.search(d.add(c), old, new, suite.MatrixCalls(is.Matrix), sat.Witness{})
			}
		}
	}
}

// search gives a change the first of some calls that the two versions answer differently, if there is one.
func (d *differ) search(c *Change, old, new *model.Func, calls [][]model.Value, w sat.Witness) {
	for _, args := range calls {
		before := model.Call{Func: old, Args: translate(args, old), Options: w.Record(d.old.Options)}
		after := model.Call{Func: new, Args: translate(args, new), Options: w.Record(d.new.Options)}
		if c.Witness == "" && answer(d.old, before) != answer(d.new, after) {
			d.replay(c, before, after, w)
		}
	}
}

// A setting is one thing that a variant system tells its kernel.
type setting struct {
	path []string
	cell model.Cell
}

// settings flattens the data of the kernel, so that no key of it can be left out of the comparison.
func settings(v *model.Variants, data reflect.Value, path []string) (all []setting) {
	leaf := func(cell model.Cell) []setting { return []setting{{slices.Clone(path), cell}} }
	switch value := data.Interface().(type) {
	case kernel.VariantGate:
		return leaf(v.Gates.Cell(int(value)))
	case kernel.VariantTakes:
		return leaf(model.Fixed(model.String(model.Takes[value])))
	case []string:
		return leaf(model.Fixed(model.String(fmt.Sprint(slices.Sorted(slices.Values(value))))))
	}
	switch data.Kind() {
	case reflect.Struct:
		for i := range data.NumField() {
			if name := data.Type().Field(i).Name; name != "Name" {
				all = append(all, settings(v, data.Field(i), append(path, strings.ToLower(name)))...)
			}
		}
	case reflect.Slice:
		var names []string
		for _, item := range data.Seq2() {
			names = append(names, item.FieldByName("Name").String())
			all = append(all, settings(v, item, append(path, names[len(names)-1]))...)
		}
		if last := path[len(path)-1]; last != "sets" && last != "traits" { // their order is the canonical one
			slices.Sort(names)
		}
		all = append(all, leaf(model.Fixed(model.String(fmt.Sprint(names))))...)
	default:
		return leaf(model.Fixed(model.String(fmt.Sprint(data))))
	}
	return all
}

func (d *differ) variants(was, is model.VariantCall) {
	before := settings(was.Variants, reflect.ValueOf(was.System), nil)
	for _, after := range settings(is.Variants, reflect.ValueOf(is.System), nil) {
		i := slices.IndexFunc(before, func(s setting) bool { return slices.Equal(s.path, after.path) })
		if i < 0 {
			continue // the list that it is in has changed
		}
		for _, o := range d.outcomes(before[i].cell, after.cell) {
			c := d.add(&Change{Subject: strings.Join(after.path, "."), Old: model.Plain(before[i].cell.Value(o.old)), New: model.Plain(after.cell.Value(o.new))})
			for f := range d.new.Funcs() {
				if call, ok := f.Body.(model.VariantCall); ok && call.Variants == is.Variants && d.old.Func(f.Call()) != nil {
					old := d.old.Func(f.Call())
					d.search(c, old, f, mentioning(after.path, append(suite.VariantCalls(f), suite.VariantCalls(old)...)), o.witness)
				}
			}
		}
	}
}

// mentioning keeps the calls that name each set, trait, clause and directive on a path.
func mentioning(path []string, calls [][]model.Value) [][]model.Value {
	return slices.DeleteFunc(calls, func(args []model.Value) bool {
		text := model.List(args).String()
		for i := 1; i < len(path); i += 2 {
			if !strings.Contains(text, path[i]) {
				return true
			}
		}
		return false
	})
}
