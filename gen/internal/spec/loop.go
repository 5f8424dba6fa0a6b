package spec

import (
	"reflect"
	"regexp"
	"slices"
	"strconv"

	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
)

// A row with the key `for` stands for many rows. This one makes v0.8, v0.16, v1.8 and v1.16:
//
//	"v{n}.{bits}" = { for = { n = "0..1", bits = [8, 16] } }
//
// Its loop has two axes, n and bits, and four steps. A loop over an array of tables has one axis.

// MaxRows limits the rows of a table, the rows that all loops make, and the cells of a matrix.
const MaxRows = load.MaxItems

const loopKey = "for"

func hasLoop(row *load.Node) bool { return row.Get(loopKey) != nil }

// variables holds the values of loop variables and parameters, by name.
type variables map[string]model.Value

// An axis is one dimension of a loop. A faulty axis is empty, so that its loop makes no rows.
type axis struct {
	length int
	bind   func(i int, vars variables) // sets its variables to their values at index i
}

// A step is one round of a loop.
type step struct {
	axes   []axis
	number int // from 0
}

// bind sets the variables of the loop. The last axis changes fastest, as in nested loops.
func (s step) bind(vars variables) {
	number := s.number
	for _, a := range slices.Backward(s.axes) {
		a.bind(number%a.length, vars)
		number /= a.length
	}
}

// An origin says where a row or a class came from. Each `append` to the entry adds to its lists.
type origin struct {
	steps   []step        // for a row, the steps of the loops that made it
	sources []classSource // for a class, its text in each file

	// LacksClass is set, once classes are applied, on a row that extends one which is unknown or in a cycle.
	LacksClass bool
}

// asOrigin lets originOf reach the origin of any type that embeds one.
func (o *origin) asOrigin() *origin { return o }

// originOf returns the origin that a row embeds, or nil if it is of a type that cannot loop.
func originOf(row reflect.Value) *origin {
	if embedder, ok := row.Addr().Interface().(interface{ asOrigin() *origin }); ok {
		return embedder.asOrigin()
	}
	return nil
}

// Looped reports whether a loop made the row.
func (l *Loop) Looped() bool { return len(l.steps) > 0 }

// expandLoops replaces each row that has a loop by the rows that the loop makes.
func (d *decoder) expandLoops(rows []*load.Node) (expanded []rawEntry) {
	// All loops are counted before any is run, so that too many rows cost no time.
	axesOfRow := make([][]axis, len(rows))
	for i, row := range rows {
		loop := row.Get(loopKey)
		if loop == nil {
			continue
		}
		axesOfRow[i] = d.axesOf(loop)
		d.loopRows += countSteps(axesOfRow[i])
		if d.loopRows > MaxRows {
			d.errs.Errorf(loop.KeyPos(), "the loops up to here make more than the limit of %d rows", MaxRows).
				Fix("make the lists and ranges smaller")
			return nil
		}
	}
	for i, row := range rows {
		if hasLoop(row) {
			expanded = append(expanded, d.runLoop(row, axesOfRow[i])...)
		} else {
			expanded = append(expanded, rawEntry{Node: row})
		}
	}
	return expanded
}

// countSteps returns the number of steps of a loop, or MaxRows+1 if it has more than MaxRows.
func countSteps(axes []axis) int {
	count := int64(1)
	for _, a := range axes {
		count = min(count*int64(a.length), MaxRows+1)
	}
	return int(count)
}

// runLoop returns the rows that one loop makes. It stops at the first that is faulty.
func (d *decoder) runLoop(row *load.Node, axes []axis) []rawEntry {
	template := row.Copy()
	template.Items = slices.DeleteFunc(template.Items, func(item *load.Node) bool { return item.Key == loopKey })

	f := newFiller(d.errs)
	errorsBefore := d.errs.ErrorCount()
	steps := make([]step, countSteps(axes)) // one allocation, of which each row keeps a slice
	made := make([]rawEntry, 0, len(steps))
	for i := range steps {
		steps[i] = step{axes: axes, number: i}
		ownSteps := steps[i : i+1]
		f.bindSteps(ownSteps)
		filled := fill(template, f.rowText)
		if d.errs.ErrorCount() > errorsBefore {
			break
		}
		made = append(made, rawEntry{Node: filled, steps: ownSteps})
	}
	return made
}

// axesOf reads the value of `for`.
func (d *decoder) axesOf(loop *load.Node) (axes []axis) {
	switch loop.Kind {
	case load.Array:
		return []axis{d.axisOfTables(loop.Items)}
	case load.Table:
		for _, variable := range loop.Items {
			axes = append(axes, d.axisOfVariable(variable))
		}
		return axes
	}
	return []axis{d.faultyAxis(loop)}
}

// faultyAxis reports that n cannot be looped over, and returns an empty axis.
func (d *decoder) faultyAxis(n *load.Node) axis {
	d.errs.Errorf(n.Pos(), "cannot loop over this").
		Fix(`write { n = [8, 16] }, { n = "0..31" } or [{ a = 1 }, { a = 2 }]`)
	return axis{}
}

// axisOfTables reads [{ a = 1, b = 2 }, { a = 3, b = 4 }], in which each table has the variables of one step.
func (d *decoder) axisOfTables(tables []*load.Node) axis {
	for _, table := range tables {
		if table.Kind != load.Table {
			return d.faultyAxis(table)
		}
	}
	bind := func(i int, vars variables) {
		for _, variable := range tables[i].Items {
			vars[variable.Key] = Untyped(variable)
		}
	}
	return axis{length: len(tables), bind: bind}
}

// axisOfVariable reads n = [8, 16] or n = "0..31".
func (d *decoder) axisOfVariable(variable *load.Node) axis {
	if variable.Kind == load.String {
		return d.axisOfRange(variable)
	}
	values := ItemsOf(variable)
	bind := func(i int, vars variables) { vars[variable.Key] = Untyped(values[i]) }
	return axis{length: len(values), bind: bind}
}

// numberRange matches "first..last". With at most 18 digits each, both ends and their difference fit an int64.
var numberRange = regexp.MustCompile(`^\s*(-?\d{1,18})\s*\.\.\s*(-?\d{1,18})\s*$`)

func (d *decoder) axisOfRange(variable *load.Node) axis {
	ends := numberRange.FindStringSubmatch(variable.Text)
	if ends == nil {
		return d.faultyAxis(variable)
	}
	first, _ := strconv.ParseInt(ends[1], 10, 64)
	last, _ := strconv.ParseInt(ends[2], 10, 64)
	if last < first {
		d.errs.Errorf(variable.Pos(), "this range runs backwards").
			Fix(`write "%d..%d", or list the numbers`, last, first)
		return axis{}
	}
	length := min(last-first+1, MaxRows+1) // enough to be refused, and sure to fit an int
	bind := func(i int, vars variables) { vars[variable.Key] = model.IntOf(first + int64(i)) }
	return axis{length: int(length), bind: bind}
}

// Untyped returns the value that a node has where no type is declared, as for a loop variable.
func Untyped(n *load.Node) model.Value {
	switch n.Kind {
	case load.Integer:
		return model.IntOf(n.Int)
	case load.Float:
		return model.Float(n.Float)
	case load.Bool:
		return model.Bool(n.Bool)
	case load.Array:
		var list model.List
		for _, item := range n.Items {
			list = append(list, Untyped(item))
		}
		return list
	case load.Table:
		// Each field must have some type. Its value keeps its own, which is the one that expressions go by.
		record := model.Record{Type: &model.Type{Kind: model.KindStruct}}
		for _, item := range n.Items {
			record.Type.Fields = append(record.Type.Fields, &model.Var{Name: item.Key, Type: model.StringType})
			record.Values = append(record.Values, Untyped(item))
		}
		return record
	}
	return model.String(n.Text)
}
