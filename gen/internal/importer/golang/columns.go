package golang

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A sourceValue is what the source says about one value of a table: an expression, zeroValue or absentValue.
type sourceValue struct {
	expr     ast.Expr
	isAbsent bool
}

var (
	// zeroValue is a value that the source leaves out, so that Go makes it zero.
	zeroValue = sourceValue{}
	// absentValue is one that is not known, or that would lie behind a nil pointer.
	absentValue = sourceValue{isAbsent: true}
)

// isGiven reports whether the source has an expression for a value, and that is not nil.
func (p *Package) isGiven(v sourceValue) bool { return v.expr != nil && !p.evaluate(v.expr).IsNil() }

// A component is the whole value of all the entries of a table, or one field of that at any depth.
type component struct {
	name   string // as for a Column
	depth  int    // how many structs are around it
	typ    types.Type
	values []sourceValue // one for each entry
	Access
}

// maxDepth limits the nesting of structs, which pointers can make endless.
const maxDepth = 4

// columnsOf takes a component of a table apart into columns, and notes whatever it has to leave out.
func (p *Package) columnsOf(table *Table, c component) []*Column {
	typ := c.typ.Underlying()
	if pointer, isPointer := typ.(*types.Pointer); isPointer {
		if fields, isStruct := pointer.Elem().Underlying().(*types.Struct); isStruct {
			return p.columnsOfStruct(table, p.dereference(c), fields)
		}
	}
	var column *Column
	switch typ := typ.(type) {
	case *types.Struct:
		return p.columnsOfStruct(table, c, typ)
	case *types.Slice:
		column = p.listColumn(table, c, typ.Elem(), 0)
	case *types.Array:
		column = p.listColumn(table, c, typ.Elem(), typ.Len())
	default:
		column = p.constantColumn(table, c)
	}
	if column == nil {
		return nil
	}
	return []*Column{column}
}

// dereference returns what a component of pointers points to. Behind a nil pointer, the value is absent.
func (p *Package) dereference(c component) component {
	c.Pointers = append(slices.Clone(c.Pointers), c.Path)
	c.values = slices.Clone(c.values)
	for i, v := range c.values {
		if !p.isGiven(v) {
			c.values[i] = absentValue
		}
	}
	return c
}

// columnsOfStruct returns the columns of each field that this package can read.
// An inner struct that no entry gives a value has none.
func (p *Package) columnsOfStruct(table *Table, c component, fields *types.Struct) []*Column {
	if c.depth > 0 && !slices.ContainsFunc(c.values, p.isGiven) {
		return nil
	}
	if c.depth >= maxDepth {
		p.noteLeftOut(table, c, "it is nested too deeply")
		return nil
	}
	if fields.NumFields() == 0 {
		return nil
	}

	literals := make([]*ast.CompositeLit, len(c.values))
	var unread []ast.Expr
	for i, v := range c.values {
		if v.expr == nil {
			continue
		}
		literals[i] = p.unchangedLiteralOf(v.expr)
		if literals[i] == nil {
			unread = append(unread, v.expr)
		}
	}
	p.noteUnread(table, c, unread)
	if c.isAllUnread(unread) {
		return nil
	}

	var columns []*Column
	for index := range fields.NumFields() {
		field := fields.Field(index)
		isVisible := field.Exported() || field.Pkg() == p.types
		if isVisible && field.Name() != "_" {
			inner := c.field(field, index, literals)
			columns = append(columns, p.columnsOf(table, inner)...)
		}
	}
	return columns
}

// field returns the component for the field at an index of the struct c. Literals has the literal of each value of c,
// or nil where there is none.
func (c component) field(field *types.Var, index int, literals []*ast.CompositeLit) component {
	inner := component{name: field.Name(), depth: c.depth + 1, typ: field.Type(), Access: c.Access}
	inner.Path += "." + field.Name()
	if c.name != "" {
		inner.name = c.name + "_" + field.Name()
	}
	for i, outer := range c.values {
		v := absentValue
		if literals[i] != nil {
			v = fieldValue(literals[i], index, field.Name())
		} else if outer == zeroValue {
			v = zeroValue
		}
		inner.values = append(inner.values, v)
	}
	return inner
}

// fieldValue returns what the literal of a struct gives a field, by its position or by its name.
func fieldValue(literal *ast.CompositeLit, index int, name string) sourceValue {
	for i, element := range literal.Elts {
		pair, isKeyed := element.(*ast.KeyValueExpr)
		if !isKeyed && i == index {
			return sourceValue{expr: element}
		}
		if isKeyed && types.ExprString(pair.Key) == name {
			return sourceValue{expr: pair.Value}
		}
	}
	return zeroValue
}

// newColumn returns a column whose cells are all nil. If rules cannot hold the items, it notes that and returns nil.
func (p *Package) newColumn(table *Table, c component, itemType types.Type) *Column {
	t := p.typeOf(itemType)
	if t == nil {
		typeName := types.TypeString(c.typ, (*types.Package).Name)
		p.noteLeftOut(table, c, "rules cannot hold its type, "+typeName)
		return nil
	}
	return &Column{Name: c.name, Type: t, Cells: make([]*Cell, len(c.values)), Access: c.Access}
}

// constantColumn reads a component of plain values. It returns nil if it has to leave out all of them.
func (p *Package) constantColumn(table *Table, c component) *Column {
	column := p.newColumn(table, c, c.typ)
	if column == nil {
		return nil
	}
	var unread []ast.Expr
	for i, v := range c.values {
		if v.isAbsent {
			continue
		}
		if item, isConstant := p.constantOrZero(v.expr, column.Type); isConstant {
			column.Cells[i] = &Cell{Items: []Constant{item}}
		} else {
			unread = append(unread, v.expr)
		}
	}
	p.noteUnread(table, c, unread)
	if c.isAllUnread(unread) {
		return nil
	}
	return column
}

// constantOrZero is like constantOf, but takes nil for an expression that the source leaves out.
func (p *Package) constantOrZero(e ast.Expr, t *Type) (Constant, bool) {
	if e == nil {
		return t.zero(), true
	}
	return p.constantOf(e, t)
}

// isAllUnread reports whether c has expressions, and all of them are among those that could not be read.
func (c component) isAllUnread(unread []ast.Expr) bool {
	written := 0
	for _, v := range c.values {
		if v.expr != nil {
			written++
		}
	}
	return written > 0 && len(unread) == written
}

// noteUnread warns of each expression of a component that could not be read, or only once if that is true of all.
func (p *Package) noteUnread(table *Table, c component, unread []ast.Expr) {
	if c.isAllUnread(unread) {
		p.noteLeftOut(table, c, "it is never a constant that rules can hold")
		return
	}
	for _, e := range unread {
		table.IsPartial = true
		p.note(p.at(e.Pos()), "%s is left out here: %s is no constant that rules can hold",
			c.describe(table), diag.Quote(types.ExprString(e)))
	}
}

// noteLeftOut warns, at its first value, that a whole component is left out.
// It says nothing if no entry gives the component a value, as nothing is lost then.
func (p *Package) noteLeftOut(table *Table, c component, why string) {
	first := slices.IndexFunc(c.values, p.isGiven)
	if first < 0 {
		return
	}
	table.IsPartial = true
	p.note(p.at(c.values[first].expr.Pos()), "%s is left out: %s", c.describe(table), why)
}

func (c component) describe(table *Table) string {
	if c.name == "" {
		return "the value of " + table.Name
	}
	return "the field " + c.name + " of " + table.Name
}
