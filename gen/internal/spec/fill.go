package spec

import (
	"maps"
	"math"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/expr"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
)

// A textFunc fills in the braces of a string. pos gives the place in the rules of a byte of that string.
// If the whole string is one {expression}, it also returns the value of that expression.
type textFunc func(text string, pos func(offset int) diag.Pos) (filled string, whole model.Value)

// fill returns a deep copy of n in which each key and each string has been through fillText.
func fill(n *load.Node, fillText textFunc) *load.Node {
	filled := n.Copy()
	filled.Key, _ = fillText(n.Key, func(int) diag.Pos { return n.KeyPos() })
	for i, item := range n.Items {
		filled.Items[i] = fill(item, fillText)
	}
	if n.Kind == load.String {
		var whole model.Value
		filled.Text, whole = fillText(n.Text, n.PosIn)
		retype(filled, whole)
	}
	return filled
}

// retype gives a string that was one {expression} the type of its value, so that "{n + 1}" becomes an integer.
// A scalar keeps its text too. For a nil value, or one that TOML has no type for, n stays a string.
func retype(n *load.Node, value model.Value) {
	switch value := value.(type) {
	case model.Bool:
		n.Kind = load.Bool
		n.Bool = bool(value)
	case model.Float:
		n.Kind = load.Float
		n.Float = float64(value)
	case model.Int:
		if value.Compare(model.UintOf(math.MaxInt64)) <= 0 {
			n.Kind = load.Integer
			n.Int = int64(value.Bits())
		}
	case model.List:
		template := n.Copy() // each item starts as a string at the place of n
		n.Kind = load.Array
		n.Text = ""
		for _, itemValue := range value {
			item := template.Copy()
			item.Text = model.Plain(itemValue)
			retype(item, itemValue)
			n.Items = append(n.Items, item)
		}
	}
}

// A filler evaluates the {expressions} of a row or a class, for one setting of the variables after another.
type filler struct {
	errs     *diag.List
	vars     variables
	params   []param                // of the class that is being filled in, if any
	formulas map[formulaID]*formula // so that each is parsed once, and not at every step
}

// A formula is what stands between two braces.
type formula struct {
	source string
	pos    func(offset int) diag.Pos // the place in the rules of a byte of source
	expr   *expr.Expr                // nil if source is not an expression
	names  []string                  // that expr reads
}

// A formulaID identifies a formula. Its position alone would not, as all bytes of a key have the same position.
type formulaID struct {
	textPos diag.Pos // of the key or string that holds it
	offset  int      // within that
}

func newFiller(errs *diag.List) *filler {
	return &filler{errs: errs, vars: variables{}, formulas: map[formulaID]*formula{}}
}

// bindSteps sets the loop variables for the given steps, and forgets all other variables.
func (f *filler) bindSteps(steps []step) {
	clear(f.vars)
	for _, s := range steps {
		s.bind(f.vars)
	}
}

// parse returns the formula for source, which starts at the given offset of a string. It reports no errors.
func (f *filler) parse(source string, offset int, textPos func(int) diag.Pos) *formula {
	id := formulaID{textPos: textPos(0), offset: offset}
	if known := f.formulas[id]; known != nil {
		return known
	}
	parsed := &formula{source: source, pos: func(i int) diag.Pos { return textPos(offset + i) }}
	if expr.IsExpression(source) {
		parsed.expr = expr.Parse(source, parsed.pos, f.errs)
		parsed.names = parsed.expr.Names()
	}
	f.formulas[id] = parsed
	return parsed
}

// canEvaluate reports whether x is an expression that reads only variables that are set.
func (f *filler) canEvaluate(x *formula) bool {
	for _, name := range x.names {
		if f.vars[name] == nil {
			return false
		}
	}
	return x.expr != nil
}

// evaluate returns the value of x, or nil after reporting an error.
func (f *filler) evaluate(x *formula) model.Value {
	scope := expr.Scope{What: "loop variable", Names: maps.Keys(f.vars)}
	if len(f.params) > 0 {
		scope.What = "parameter"
	}
	scope.Value = func(name string, at diag.Pos) (model.Value, bool) {
		recordParamUse(f.errs, at, name, f.params)
		value, known := f.vars[name]
		return value, known
	}
	if f.canEvaluate(x) {
		return x.expr.Value(scope)
	}

	// The braces may well be meant as text, so report only the first error, and say how to escape them.
	var faults diag.List
	value := expr.Parse(x.source, x.pos, &faults).Value(scope)
	if faults.ErrorCount() > 0 {
		first := faults.Sorted()[0]
		first.Fix("%s (or write {{ and }} for braces that are text)", first.Remedy)
		f.errs.Add(first)
	}
	return value
}

// rowText is the textFunc of a row that has a loop. {{ and }} stand for braces, and any other { starts an expression.
func (f *filler) rowText(text string, pos func(int) diag.Pos) (string, model.Value) {
	if !strings.ContainsAny(text, "{}") {
		return text, nil
	}
	var out strings.Builder
	for i := 0; i < len(text); {
		rest := text[i:]
		switch {
		case strings.HasPrefix(rest, "{{"), strings.HasPrefix(rest, "}}"):
			out.WriteByte(rest[0])
			i += len("{{")
		case rest[0] == '{':
			source, _, isClosed := strings.Cut(rest[1:], "}")
			if !isClosed {
				f.errs.Errorf(pos(i), "this brace is not closed").Fix("close it, or write {{ for a brace")
				return "", nil
			}
			value := f.evaluate(f.parse(source, i+1, pos))
			size := len(source) + len("{}")
			if size == len(text) {
				return model.Plain(value), value
			}
			out.WriteString(model.Plain(value))
			i += size
		default:
			out.WriteByte(rest[0])
			i++
		}
	}
	return out.String(), nil
}
