package importer

import (
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/importer/c"
	"github.com/rulec/rulec/gen/internal/model"
)

// makeFields makes a field of each member that some row has.
func (g *gperf) makeFields() {
	var order []string
	byName := map[string][]*c.Member{} // for each row; nil where it lacks the member
	for i, members := range g.members {
		for _, m := range members {
			if byName[m.Name] == nil {
				order = append(order, m.Name)
				byName[m.Name] = make([]*c.Member, len(g.members))
			}
			byName[m.Name][i] = &m
		}
	}
	for _, name := range order {
		g.table.fields = append(g.table.fields, g.makeField(strings.ReplaceAll(name, ".", "_"), byName[name]))
	}
}

func (g *gperf) makeField(name string, members []*c.Member) field {
	declared := members[slices.IndexFunc(members, func(m *c.Member) bool { return m != nil })]
	var written []c.Value
	lengths := make([]int, len(members))
	for i, m := range members {
		switch {
		case m != nil:
			written = append(written, m.Values...)
			lengths[i] = len(m.Values)
		case !g.rowType.HasMembers():
			// The line is shorter than others, and C fills in what it leaves out.
			written = append(written, c.Value{IsNull: true})
			lengths[i] = 1
		}
	}

	values := constants(written, !declared.IsList)
	switch {
	case values == nil:
		values = g.texts(name, written)
	case declared.UndeclaredType != "" && slices.ContainsFunc(values, isInteger):
		g.note(firstGiven(written), "this file does not declare %s, so the field %s has its numbers as written",
			declared.UndeclaredType, diag.Quote(name))
	}
	lists := regroup(values, lengths)
	if declared.IsList {
		return field{name: name, typ: "[]" + scalarType(values), values: lists}
	}
	f := field{name: name, typ: scalarType(values), values: make([]model.Value, len(members))}
	for i, list := range lists {
		if lengths[i] > 0 {
			f.values[i] = list.(model.List)[0]
		}
	}
	return f
}

func isInteger(v model.Value) bool {
	_, isInt := v.(model.Int)
	return isInt
}

func firstGiven(written []c.Value) diag.Pos {
	first := slices.IndexFunc(written, func(v c.Value) bool { return v.Text != "" })
	return written[max(first, 0)].Pos
}

func isExpression(v c.Value) bool { return v.Constant == nil && !v.IsNull }

// constants returns the values in one type, or nil if they have none.
// A null string is an empty one, unless that would confuse the two and it may be absent instead.
func constants(written []c.Value, mayBeAbsent bool) []model.Value {
	if slices.ContainsFunc(written, isExpression) {
		return nil
	}
	values := make([]model.Value, len(written))
	for i, v := range written {
		values[i] = v.Constant
	}
	zero := zeroOf(values)
	nullIsAbsent := mayBeAbsent && slices.Contains(values, model.Value(model.String("")))
	for i, v := range values {
		values[i] = widened(v, zero)
		if values[i] == nil && !nullIsAbsent {
			values[i] = zero
		}
	}
	if scalarType(values) == "" {
		return nil
	}
	return values
}

// zeroOf returns the zero of the widest type among the values. They differ only where C's type is not known.
func zeroOf(values []model.Value) model.Value {
	for _, zero := range []model.Value{model.String(""), model.Float(0), model.Int{}, model.Bool(false)} {
		sameType := func(v model.Value) bool { return reflect.TypeOf(v) == reflect.TypeOf(zero) }
		if slices.ContainsFunc(values, sameType) {
			return zero
		}
	}
	return model.String("")
}

// widened returns v in the type of zero, if C would convert it. It returns nil for a null pointer.
func widened(v, zero model.Value) model.Value {
	switch v.(type) {
	case model.Int, model.Bool:
		n := model.Number(v)
		switch zero.(type) {
		case model.Int:
			return n
		case model.Float:
			x, _ := n.Big().Float64()
			return model.Float(x)
		case model.String:
			if n == (model.Int{}) {
				return nil
			}
		}
	}
	return v
}

// texts returns the C of each value, and the empty text for one that is null or left out.
func (g *gperf) texts(name string, written []c.Value) []model.Value {
	first := max(slices.IndexFunc(written, isExpression), 0)
	g.note(written[first].Pos,
		"the field %s holds C expressions, which are kept as their text; for constants of your own, see `bind`",
		diag.Quote(name))
	values := make([]model.Value, len(written))
	for i, v := range written {
		values[i] = model.String(v.Text)
		if v.IsNull {
			values[i] = model.String("")
		}
		if !utf8.ValidString(v.Text) {
			g.errs.Errorf(v.Pos, "this value is not UTF-8").Fix("save the file as UTF-8, or write the bytes as escapes")
		}
	}
	return values
}
