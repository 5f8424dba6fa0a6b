package golang

import (
	"go/ast"
	"go/types"

	"github.com/rulec/rulec/gen/internal/model"
)

// maxList is the most items that one cell may have. A short literal such as {1e9: 1} can stand for a huge array.
const maxList = 4096

// listColumn reads a component of slices, or of arrays whose length is minLength. If any of the lists cannot be read
// it returns nil, because a row of the rules has no way to lack a list.
func (p *Package) listColumn(table *Table, c component, itemType types.Type, minLength int64) *Column {
	column := p.newColumn(table, c, itemType)
	if column == nil {
		return nil
	}
	column.IsList = true
	for i, v := range c.values {
		if v.isAbsent {
			continue
		}
		column.Cells[i] = p.listCell(v, column.Type, minLength)
		if column.Cells[i] == nil {
			c.values = c.values[i:] // so that the note points at this value
			p.noteLeftOut(table, c, "this is no short list of constants")
			return nil
		}
	}
	return column
}

// listCell reads one list, and fills its gaps with zeros as Go does.
// It returns nil unless that is a list of at most maxList constants.
func (p *Package) listCell(v sourceValue, itemType *Type, minLength int64) *Cell {
	if minLength < 0 || minLength > maxList {
		return nil
	}
	items := make([]ast.Expr, minLength)
	if p.isGiven(v) {
		literal := p.unchangedLiteralOf(v.expr)
		if literal == nil {
			return p.bytesCell(v.expr)
		}
		for _, e := range p.elementsOf(literal) {
			if e.index < 0 || e.index >= maxList {
				return nil
			}
			for int64(len(items)) <= e.index {
				items = append(items, nil)
			}
			items[e.index] = e.value
		}
	}
	cell := &Cell{}
	for _, item := range items {
		c, isConstant := p.constantOrZero(item, itemType)
		if !isConstant {
			return nil
		}
		cell.Items = append(cell.Items, c)
	}
	return cell
}

// bytesCell reads []byte("text"), and returns nil for anything else.
func (p *Package) bytesCell(e ast.Expr) *Cell {
	call, isCall := e.(*ast.CallExpr)
	if !isCall || len(call.Args) != 1 || types.ExprString(call.Fun) != "[]byte" {
		return nil
	}
	text, isText := p.valueOf(call.Args[0], p.predeclared(types.String)).(model.String)
	if !isText {
		return nil
	}
	cell := &Cell{}
	for _, b := range []byte(text) {
		cell.Items = append(cell.Items, Constant{Value: model.IntOf(int(b))})
	}
	return cell
}
