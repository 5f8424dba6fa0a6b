package importer

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/importer/c"
	"github.com/rulec/rulec/gen/internal/model"
)

// addFields makes a field of each member that some row has.
func (g *gperfImport) addFields() {
	var names []string
	byName := map[string][]*c.Member{} // one for each row; nil where the row lacks the member
	for i, members := range g.rowMembers {
		for _, m := range members {
			if byName[m.Name] == nil {
				names = append(names, m.Name)
				byName[m.Name] = make([]*c.Member, len(g.rowMembers))
			}
			byName[m.Name][i] = &m
		}
	}
	for _, name := range names {
		f := g.makeField(strings.ReplaceAll(name, ".", "_"), byName[name])
		g.table.fields = append(g.table.fields, f)
	}
}

// makeField makes a field of what each row has for one member. All the values must get one type, so they are
// converted as one run, and then dealt out to the rows again.
func (g *gperfImport) makeField(name string, members []*c.Member) field {
	first := slices.IndexFunc(members, func(m *c.Member) bool { return m != nil })
	declared := members[first]
	written, counts := g.flatten(members)

	values := constantsOf(written, declared)
	switch {
	case values == nil:
		values = g.keepAsText(name, written)
	case declared.UndeclaredType != "" && slices.ContainsFunc(values, hasType[model.Int]):
		isGiven := func(v c.Value) bool { return v.Text != "" }
		g.note(firstPos(written, isGiven), "this file does not declare %s, so the field %s has its numbers as written",
			declared.UndeclaredType, diag.Quote(name))
	}

	if declared.IsList {
		return field{name: name, typ: "[]" + scalarType(values), values: splitLists(values, counts)}
	}
	f := field{name: name, typ: scalarType(values), values: make([]model.Value, len(members))}
	for i, count := range counts {
		if count > 0 {
			f.values[i] = values[0]
			values = values[count:]
		}
	}
	return f
}

// flatten returns the values of one member in all the rows, and how many of them each row has.
func (g *gperfImport) flatten(members []*c.Member) (written []c.Value, counts []int) {
	counts = make([]int, len(members))
	for i, m := range members {
		switch {
		case m != nil:
			written = append(written, m.Values...)
			counts[i] = len(m.Values)
		case !g.rowType.HasMembers():
			// This line is shorter than others, and C fills in zeros for what it leaves out.
			written = append(written, c.Value{IsNull: true})
			counts[i] = 1
		}
	}
	return written, counts
}

// firstPos returns the position of the first value that matches, or else that of the first of all.
func firstPos(values []c.Value, matches func(c.Value) bool) diag.Pos {
	if i := slices.IndexFunc(values, matches); i >= 0 {
		return values[i].Pos
	}
	return values[0].Pos
}

func hasType[T model.Value](v model.Value) bool {
	_, ok := v.(T)
	return ok
}

// isExpression reports whether a value depends on more than literals.
func isExpression(v c.Value) bool { return v.Constant == nil && !v.IsNull }

// constantsOf converts the values of a member to one type. It returns nil if any is an expression, or no type fits all.
//
// A null pointer becomes the zero of that type. But if the member also holds "", a null pointer becomes nil, so that
// the two can still be told apart. That is not possible in a list.
func constantsOf(written []c.Value, declared *c.Member) []model.Value {
	if slices.ContainsFunc(written, isExpression) {
		return nil
	}
	values := make([]model.Value, len(written))
	for i, v := range written {
		values[i] = v.Constant
	}
	zero := widestZero(values)
	hasEmptyString := slices.Contains(values, model.Value(model.String("")))
	keepsNull := hasEmptyString && !declared.IsList
	for i, v := range values {
		values[i] = widen(v, zero)
		if values[i] == nil && !keepsNull {
			values[i] = zero
		}
	}
	if scalarType(values) == "" {
		return nil
	}
	return values
}

// widestZero returns the zero of the widest type among the values.
// Their types can differ only if the file does not declare that of the member.
func widestZero(values []model.Value) model.Value {
	switch {
	case slices.ContainsFunc(values, hasType[model.String]):
		return model.String("")
	case slices.ContainsFunc(values, hasType[model.Float]):
		return model.Float(0)
	case slices.ContainsFunc(values, hasType[model.Int]):
		return model.IntOf(0)
	case slices.ContainsFunc(values, hasType[model.Bool]):
		return model.Bool(false)
	}
	return model.String("") // all are null
}

// widen converts an integer or a boolean to the type of zero, if C would. Among strings, 0 is the null pointer and
// becomes nil. Any other value is returned as it is.
func widen(v, zero model.Value) model.Value {
	if !hasType[model.Int](v) && !hasType[model.Bool](v) {
		return v
	}
	n := model.Number(v)
	switch zero.(type) {
	case model.Int:
		return n
	case model.Float:
		x, _ := n.Big().Float64()
		return model.Float(x)
	case model.String:
		if n == model.IntOf(0) {
			return nil
		}
	}
	return v
}

// keepAsText returns the C source of each value, with a note. A value that is null or left out becomes "".
func (g *gperfImport) keepAsText(name string, written []c.Value) []model.Value {
	g.note(firstPos(written, isExpression),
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
