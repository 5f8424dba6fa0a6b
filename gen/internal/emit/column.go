package emit

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
)

// column returns the way to read a column, from a Dialect d if it varies.
func (f *file) column(c *model.Column) array {
	if f.arrays[c] != nil {
		return f.arrays[c]
	}
	if !c.Varies() {
		f.arrays[c] = f.array(c.Name, c.Type, c.Values())
		return f.arrays[c]
	}
	// Where many cells are the same, the dialect works each out once.
	type identity struct {
		choices   string
		otherwise model.Value
	}
	distinct, shared, seen := &model.Column{Name: c.Name, Type: c.Type}, make([]int, c.Len()), map[identity]int{}
	for i := range c.Len() {
		cell := c.Cell(i)
		id := identity{cell.Signature(), cell.Else}
		for _, choice := range cell.Choices {
			id.choices += model.Show(choice.Value) + "\n"
		}
		if _, known := seen[id]; !known {
			seen[id] = distinct.Len()
			distinct.Append(cell)
		}
		shared[i] = seen[id]
	}
	place := func(i string) string { return i }
	if 4*distinct.Len() <= c.Len() {
		place = f.numbers(c.Name+"Cells", shared)
	} else {
		distinct = c
	}
	field := f.dialectField(distinct)
	f.arrays[c] = func(i string) string { return field + "[" + place(i) + "]" }
	return f.arrays[c]
}

// slice returns a column as a slice, for a kernel.
func (f *file) slice(c *model.Column) string {
	if f.arrays[c] == nil {
		var name string
		if c.Varies() {
			name = f.dialectField(c)
		} else {
			name = f.literalArray(c.Name, c.Type, c.Values())
		}
		f.arrays[c] = func(i string) string { return name + "[" + i + "]" }
	}
	return f.arrays[c](":")
}

// A patch sets some cells if a condition holds.
type patch struct {
	when   *model.Cond
	cells  []int
	values []model.Value
}

// dialectField gives Dialect an array for a column, writes the method that fills it, and returns the way to it.
func (f *file) dialectField(c *model.Column) string {
	name := f.helper(c.Name)
	field, method := "d."+name, f.helper(c.Name+"Fill")
	f.fields, f.fills = append(f.fields, fmt.Sprintf("%s [%d]%s", name, c.Len(), typeName(c.Type))), append(f.fills, method)

	var body strings.Builder
	if slices.ContainsFunc(c.Values(), func(v model.Value) bool { return v != nil && v != c.Type.Zero() }) {
		if c.Len() <= maxLiteral {
			fmt.Fprintf(&body, "%s = %s\n", field, f.literalArray(c.Name+"Base", c.Type, c.Values()))
		} else {
			fmt.Fprintf(&body, "for i := range uint(%d) {\n%s[i] = %s\n}\n", c.Len(), field, f.array(c.Name+"Base", c.Type, c.Values())("i"))
		}
	}
	for _, p := range patches(c) {
		fmt.Fprintf(&body, "if %s {\n", f.cond(p.when, nil))
		if len(p.cells) > maxLiteral/4 {
			cell, value := f.numbers(c.Name+"Changed", p.cells), f.array(c.Name+"Changes", c.Type, p.values)
			fmt.Fprintf(&body, "for i := range uint(%d) {\n%s[%s] = %s\n}\n", len(p.cells), field, cell("i"), value("i"))
		} else {
			for i, cell := range p.cells {
				body.WriteString(field + "[" + strconv.Itoa(cell) + "] = " + f.literal(c.Type, p.values[i]) + "\n")
			}
		}
		body.WriteString("}\n")
	}
	f.printf("\n// %s works out %s. Of two conditions that set one cell, the later wins.\nfunc (d *Dialect) %[1]s() {\n%[3]s}\n", method, name, body.String())
	return field
}

// patches groups the choices of a column by condition, with each cell's first choice last.
func patches(c *model.Column) (list []*patch) {
	byRank := map[int][]*patch{}
	type group struct {
		rank int
		when string
	}
	groups := map[group]*patch{}
	for i := range c.Len() {
		for rank, choice := range c.Cell(i).Choices {
			g := group{rank, choice.When.String()}
			if groups[g] == nil {
				groups[g] = &patch{when: choice.When}
				byRank[rank] = append(byRank[rank], groups[g])
			}
			groups[g].cells, groups[g].values = append(groups[g].cells, i), append(groups[g].values, choice.Value)
		}
	}
	for _, rank := range slices.Backward(slices.Sorted(maps.Keys(byRank))) {
		list = append(list, byRank[rank]...)
	}
	return list
}

// A result returns the statements that end a function with the cell at index i.
type result func(i string) string

// result returns the way to return a cell of c, and for an optional column whether it is there.
func (f *file) result(c *model.Column) result {
	if f.results[c] != nil {
		return f.results[c]
	}
	var r result
	switch {
	case c.Type.Kind == model.KindList:
		list := f.list(c)
		r = func(i string) string { return list.seq(f, i) }
	case !c.Optional:
		r = func(i string) string { return "return " + f.column(c)(i) }
	case !holdsZero(c):
		r = func(i string) string {
			return fmt.Sprintf("row := %s\nreturn row, row != %s", f.column(c)(i), f.literal(c.Type, nil))
		}
	default:
		present := c.Map(c.Name+"Present", model.BoolType, func(v model.Value) model.Value { return model.Bool(v != nil) })
		r = func(i string) string { return "return " + f.column(c)(i) + ", " + f.column(present)(i) }
	}
	f.results[c] = r
	return r
}

// holdsZero reports whether a cell that is there could be taken for one that is not.
func holdsZero(c *model.Column) bool {
	zero := c.Type.Zero()
	for i := range c.Len() {
		cell := c.Cell(i)
		for j := range len(cell.Choices) + 1 {
			if cell.Value(j) == zero {
				return true
			}
		}
	}
	return false
}

// A list is a column of lists: all their items in one array, and where each list starts.
type list struct {
	elem         *model.Type
	items, start array
}

func (f *file) list(c *model.Column) list {
	if _, written := f.lists[c]; !written {
		var items []model.Value
		starts := []int{0}
		for _, v := range c.Values() {
			cell, _ := v.(model.List)
			items = append(items, cell...)
			starts = append(starts, len(items))
		}
		if items == nil {
			items = []model.Value{nil} // Go refuses to index an empty array
		}
		f.lists[c] = list{c.Type.Elem, f.array(c.Name, c.Type.Elem, items), f.numbers(c.Name+"Starts", starts)}
	}
	return f.lists[c]
}

func (l list) seq(f *file, i string) string {
	return expand("list.seq", with{"Elem": f.typ(l.elem), "Start": l.start(i), "End": l.start(i + "+1"), "Item": l.items("j")})
}

func (f *file) read(fn *model.Func, r model.Read) string {
	e, c := fn.Params[0].Type.Enum, r.Column
	data := with{"Position": f.position(e, "v"), "Count": strconv.Itoa(len(e.Rows))}
	if c.Type.Kind == model.KindList {
		l := f.list(c)
		data["Elem"], data["Start"], data["End"], data["Item"] = f.typ(l.elem), l.start("p"), l.start("p+1"), l.items("j")
		return expand([]string{"list.all", "list.len", "list.at", "list.admits"}[r.Part], data)
	}
	if data["Miss"] = f.literal(c.Type, r.Miss); c.Optional {
		data["Miss"] += ", false"
	}
	if len(e.Rows) == 0 {
		return "return " + data["Miss"]
	}
	data["Return"] = f.result(c)("p")
	return expand("read", data)
}
