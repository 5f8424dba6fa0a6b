package emit

import (
	"fmt"
	"go/types"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
)

// typeName returns t as Go spells it outside a function's body.
func typeName(t *model.Type) string {
	switch {
	case t.Seq:
		return qualified("iter", "Seq") + "[" + typeName(t.Elem) + "]"
	case t.Kind == model.KindList:
		return "[]" + typeName(t.Elem)
	case t.Import != "":
		return qualified(t.Import, t.Name)
	}
	return t.Name
}

// typ is typeName for inside a body, where a local variable could hide the name.
func (f *file) typ(t *model.Type) string {
	declared := t.Enum != nil || t.Flags != nil || t.Kind == model.KindForeign && t.Import == "" && types.Universe.Lookup(t.Name) == nil
	if !declared || !isLocal(t.Name) && !f.params[t.Name] {
		return typeName(t)
	}
	return f.alias("type", t.Name)
}

// alias returns another name for a type or a constant that a local variable could hide.
func (f *file) alias(keyword, name string) string {
	if f.aliases[name] == "" {
		f.aliases[name] = f.helper(name + "Alias")
		f.printf("\n%s %s = %s\n", keyword, f.aliases[name], name)
	}
	return f.aliases[name]
}

func (f *file) constant(name string) string {
	if isLocal(name) || f.params[name] {
		return f.alias("const", name)
	}
	return name
}

var cellMarks = map[model.Int]string{
	model.UintOf(kernel.MatrixUnranked): "rulecMatrixUnranked", model.UintOf(kernel.MatrixNotViable): "rulecMatrixNotViable",
}

// literal returns a constant of type t. A nil value is zero.
func (f *file) literal(t *model.Type, v model.Value) string {
	switch v := v.(type) {
	case nil:
		if t.Kind == model.KindForeign {
			return "*new(" + f.typ(t) + ")"
		}
		return f.literal(t, t.Zero())
	case model.String:
		switch {
		case t.Kind != model.KindForeign:
			return strconv.Quote(string(v))
		case t.Import != "":
			return foreign(t, v)
		}
		return f.constant(string(v))
	case model.Int:
		if mark := cellMarks[v]; mark != "" && t == model.CellType {
			return mark
		}
	case model.Float:
		return strconv.FormatFloat(float64(v), 'g', -1, 64)
	case *model.Row:
		if v.Go != "" {
			return f.constant(v.Go)
		}
		return v.Number.String()
	case model.Flags:
		return f.flags(v)
	case model.Record:
		return f.typ(t) + f.fieldValues(v)
	}
	return v.String()
}

// foreign returns a constant of the host program.
func foreign(t *model.Type, name model.Value) string {
	return typeName(&model.Type{Name: model.Plain(name), Import: t.Import})
}

// fieldValues returns the braces of a struct literal.
func (f *file) fieldValues(r model.Record) string {
	var fields []string
	for _, s := range r.Settings() {
		fields = append(fields, s.Field.Go+": "+f.literal(s.Field.Type, s.Value))
	}
	if line := strings.Join(fields, ", "); len(line) < 120 {
		return "{" + line + "}"
	}
	return "{\n" + strings.Join(fields, ",\n") + ",\n}"
}

// flags names a value where it can. The names of wide flags are variables, which tables must not depend on.
func (f *file) flags(v model.Flags) string {
	if v.Set.Wide {
		return "(" + f.typ(v.Set.Type) + wideFlags(v) + ")" // it may stand in the header of an if
	}
	for _, group := range v.Set.Groups {
		if group.Value == v && group.Go != "" && len(v.Members()) > 1 {
			return f.constant(group.Go)
		}
	}
	return union(v, f.constant)
}

// union writes narrow flags by the names of their members.
func union(v model.Flags, constant func(name string) string) string {
	var names []string
	for _, i := range v.Members() {
		if v.Set.Members[i].Go == "" {
			return fmt.Sprintf("%#x", v.Words()[0])
		}
		names = append(names, constant(v.Set.Members[i].Go))
	}
	if names == nil {
		return "0"
	}
	var lines []string
	for line := range slices.Chunk(names, 5) {
		lines = append(lines, strings.Join(line, " | "))
	}
	return strings.Join(lines, " |\n")
}

func wideFlags(v model.Flags) string {
	var words []string
	for i, word := range v.Words() {
		if word != 0 {
			words = append(words, fmt.Sprintf("%d: %#x", i, word))
		}
	}
	return fmt.Sprintf("{[%d]uint64{%s}}", len(v.Words()), strings.Join(words, ", "))
}

// hasLiteral reports whether Go has a constant for v, which it has not for some floats.
func hasLiteral(v model.Value) bool {
	x, isFloat := v.(model.Float)
	return !isFloat || x-x == 0 && (x != 0 || !math.Signbit(float64(x)))
}

// variable returns the way to an option, or what input makes of any other variable.
func variable(v *model.Var, input func(*model.Var) string) string {
	switch {
	case v.Is != nil:
		return "d.derived." + v.Go
	case v.Option:
		return "d.options." + v.Go
	}
	return input(v)
}

// cond returns c in Go.
func (f *file) cond(c *model.Cond, input func(*model.Var) string) string {
	return c.Format(func(operand *model.Cond) string { return f.cond(operand, input) }, func(atom *model.Cond, negated bool) string {
		left, not := variable(atom.Var, input), model.Bang(negated)
		if other, ok := atom.Value.(*model.Var); ok {
			return left + atom.Op.Symbol(negated) + variable(other, input)
		}
		if atom.Op == model.OpVar {
			return not + left
		}
		switch right := f.literal(atom.Var.Type, atom.Value); atom.Op {
		case model.OpPrefix:
			return not + qualified("strings", "HasPrefix") + "(" + left + ", " + right + ")"
		case model.OpSuffix:
			return not + qualified("strings", "HasSuffix") + "(" + left + ", " + right + ")"
		case model.OpHas:
			return not + left + ".Has(" + right + ")"
		default:
			return left + atom.Op.Symbol(negated) + right
		}
	})
}

// wrap lays out the items of a list literal, several to a line.
func wrap(items []string) string {
	const width = 100
	var out strings.Builder
	column := 0
	for _, item := range items {
		if column > 0 && column+len(item) > width {
			out.WriteString("\n")
			column = 0
		}
		out.WriteString(item + ", ")
		column += len(item) + 2
	}
	if column == out.Len() {
		return "{" + strings.TrimSuffix(out.String(), ", ") + "}"
	}
	return "{\n" + out.String() + "\n}"
}
