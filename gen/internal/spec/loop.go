package spec

import (
	"maps"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/expr"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
)

// MaxRows limits the rows of a table, the rows that all loops make, and the cells of a matrix.
const MaxRows = load.MaxItems

const loopKey = "for"

// An axis is one dimension of a loop. Its bind sets the variables for step i.
type axis struct {
	steps int
	bind  func(i int, vars map[string]model.Value)
}

// expand replaces each row that has a loop by the rows that it makes.
func (d *Decoder) expand(rows []*load.Node) (expanded []*load.Node) {
	loops, counts := make([][]axis, len(rows)), make([]int, len(rows))
	for i, row := range rows {
		loop := row.Get(loopKey)
		if loop == nil {
			continue
		}
		loops[i], counts[i] = d.axes(loop), 1
		for _, a := range loops[i] {
			counts[i] = int(min(int64(counts[i])*int64(a.steps), MaxRows+1))
		}
		if d.rows += counts[i]; d.rows > MaxRows {
			d.Errs.Errorf(loop.KeyPos(), "the loops up to here make more than the limit of %d rows", MaxRows).Fix("make the lists and ranges smaller")
			return nil
		}
	}
	for i, row := range rows {
		if counts[i] == 0 && row.Get(loopKey) == nil {
			expanded = append(expanded, row)
		}
		f := filler{errs: d.Errs, vars: map[string]model.Value{}, parsed: map[diag.Pos]*expr.Expr{}}
		for step, before := 0, d.Errs.Errors(); step < counts[i] && d.Errs.Errors() == before; step++ {
			// The last variable changes fastest, as in nested loops.
			clear(f.vars)
			for a, rest := len(loops[i])-1, step; a >= 0; a, rest = a-1, rest/loops[i][a].steps {
				loops[i][a].bind(rest%loops[i][a].steps, f.vars)
			}
			if made := f.fill(row, row.Get(loopKey)); d.Errs.Errors() == before {
				expanded = append(expanded, made)
			}
		}
	}
	return expanded
}

var numberRange = regexp.MustCompile(`^\s*(-?\d{1,18})\s*\.\.\s*(-?\d{1,18})\s*$`)

// axes reads a loop. One that is faulty has an axis of no steps.
func (d *Decoder) axes(loop *load.Node) (axes []axis) {
	refuse := func(n *load.Node) []axis {
		d.Errs.Errorf(n.Pos(), "cannot loop over this").Fix(`write { n = [8, 16] }, { n = "0..31" } or [{ a = 1 }, { a = 2 }]`)
		return []axis{{}}
	}
	if loop.Kind == load.Array {
		for _, item := range loop.Items {
			if item.Kind != load.Table {
				return refuse(item)
			}
		}
		return []axis{{len(loop.Items), func(i int, vars map[string]model.Value) {
			for _, variable := range loop.Items[i].Items {
				vars[variable.Key] = Untyped(variable)
			}
		}}}
	}
	if loop.Kind != load.Table {
		return refuse(loop)
	}
	for _, variable := range loop.Items {
		if variable.Kind == load.Array {
			axes = append(axes, axis{len(variable.Items), func(i int, vars map[string]model.Value) {
				vars[variable.Key] = Untyped(variable.Items[i])
			}})
			continue
		}
		ends := numberRange.FindStringSubmatch(variable.Text)
		if ends == nil {
			return refuse(variable)
		}
		first, _ := strconv.ParseInt(ends[1], 10, 64)
		last, _ := strconv.ParseInt(ends[2], 10, 64)
		if last < first {
			d.Errs.Errorf(variable.Pos(), "this range runs backwards").Fix(`write "%d..%d", or list the numbers`, last, first)
			return []axis{{}}
		}
		axes = append(axes, axis{int(min(last-first, MaxRows)) + 1, func(i int, vars map[string]model.Value) {
			vars[variable.Key] = model.IntOf(first + int64(i))
		}})
	}
	return axes
}

// Untyped returns the value that a node has where no type is declared.
func Untyped(n *load.Node) model.Value {
	switch n.Kind {
	case load.Integer:
		return model.IntOf(n.Int)
	case load.Float:
		return model.Float(n.Float)
	case load.Bool:
		return model.Bool(n.Bool)
	case load.Array, load.Table:
		record := model.Record{Type: &model.Type{Kind: model.KindStruct}}
		for _, item := range n.Items {
			record.Type.Fields = append(record.Type.Fields, &model.Var{Name: item.Key, Type: model.StringType})
			record.Values = append(record.Values, Untyped(item))
		}
		if n.Kind == load.Array {
			return model.List(record.Values)
		}
		return record
	}
	return model.String(n.Text)
}

// A filler fills in the {expressions} of one looping row.
type filler struct {
	errs   *diag.List
	vars   map[string]model.Value
	parsed map[diag.Pos]*expr.Expr
}

// fill returns a copy of n, without the item omit, in which all braces are filled in.
func (f *filler) fill(n, omit *load.Node) *load.Node {
	made := n.Copy()
	made.Key, _ = f.text(n.Key, func(int) diag.Pos { return n.KeyPos() })
	made.Items = made.Items[:0]
	for _, item := range n.Items {
		if item != omit {
			made.Items = append(made.Items, f.fill(item, nil))
		}
	}
	if n.Kind == load.String {
		var whole model.Value
		made.Text, whole = f.text(n.Text, n.PosIn)
		retype(made, whole)
	}
	return made
}

// retype gives a string that was one {expression} the type of that expression.
func retype(n *load.Node, value model.Value) {
	switch value := value.(type) {
	case model.Bool:
		n.Kind, n.Bool = load.Bool, bool(value)
	case model.Float:
		n.Kind, n.Float = load.Float, float64(value)
	case model.Int:
		if value.Compare(model.UintOf(math.MaxInt64)) <= 0 {
			n.Kind, n.Int = load.Integer, int64(value.Bits())
		}
	case model.List:
		blank := n.Copy()
		n.Kind, n.Text = load.Array, ""
		for _, v := range value {
			item := blank.Copy()
			item.Text = model.Plain(v)
			retype(item, v)
			n.Items = append(n.Items, item)
		}
	}
}

// text fills in a string. If that is one {expression}, it also returns its value.
func (f *filler) text(text string, pos func(int) diag.Pos) (string, model.Value) {
	if !strings.ContainsAny(text, "{}") {
		return text, nil
	}
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case (c == '{' || c == '}') && i+1 < len(text) && text[i+1] == c:
			out.WriteByte(c)
			i++
		case c == '{':
			source, _, closed := strings.Cut(text[i+1:], "}")
			if !closed {
				f.errs.Errorf(pos(i), "this brace is not closed").Fix("close it, or write {{ for a brace")
				return "", nil
			}
			value := f.evaluate(source, i+1, pos)
			if len(source)+2 == len(text) {
				return model.Plain(value), value
			}
			out.WriteString(model.Plain(value))
			i += len(source) + 1
		default:
			out.WriteByte(c)
		}
	}
	return out.String(), nil
}

func (f *filler) evaluate(source string, start int, pos func(int) diag.Pos) model.Value {
	id := pos(0)
	id.Offset += start // positions inside a key or an escaped string are all one, so they cannot tell expressions apart
	e, known := f.parsed[id]
	if !known {
		e = expr.Parse(source, func(offset int) diag.Pos { return pos(start + offset) }, f.errs)
		f.parsed[id] = e
	}
	return e.Value(expr.Scope{What: "loop variable", Names: maps.Keys(f.vars), Value: func(name string, _ diag.Pos) (model.Value, bool) {
		value, ok := f.vars[name]
		return value, ok
	}})
}
