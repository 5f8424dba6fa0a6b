package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// readField returns the body of a function that reads a field of the row which is its first argument.
func (b *funcBuilder) readField(read model.Read) block {
	e, c := b.params[0].Type.Enum, read.Column
	switch read.Part {
	case model.Whole:
		if c.Listed != nil {
			return b.isListed(c.Listed)
		}
		if c.Type.Kind == model.KindList {
			return b.yieldListField(e, c)
		}
		return b.readScalarField(e, read)
	case model.Length:
		return block{gofile.Return(b.length(b.storedList(e, c)))}
	case model.Item:
		stored := b.storedList(e, c).Index(b.args[1])
		return block{gofile.Return(b.listItem(e, c, stored))}
	case model.Admits:
		return b.admitsSubject(e, c)
	}
	panic("rulec: unknown part of a cell")
}

// isListed returns the body of a function that reports whether its argument is one of a few rows.
//
//	switch v {
//	case OpLoad, OpStore:
//		return true
//	}
//	return false
func (b *funcBuilder) isListed(listed *model.Listing) block {
	v := b.args[0]
	var rows []expr
	for _, row := range listed.Rows {
		rows = append(rows, b.row(row))
	}
	returnFalse := gofile.Return(b.predeclared("false"))
	switch len(rows) {
	case 0:
		return block{returnFalse}
	case 1:
		return block{gofile.Return(v.Op("==", rows[0]))}
	}
	returnTrue := gofile.Return(b.predeclared("true"))
	return block{jen.Switch(v).Block(gofile.Case(rows, returnTrue)), returnFalse}
}

// readScalarField returns the body of a function that returns a field which is not a list.
func (b *funcBuilder) readScalarField(e *model.Enum, read model.Read) block {
	c := read.Column
	var miss block
	switch {
	case c.Type.Kind == model.KindForeign && read.Miss == nil:
		miss = b.returnHostZero(c.Type)
	case c.Optional:
		miss = block{gofile.Return(b.value(c.Type, read.Miss), b.predeclared("false"))}
	default:
		miss = block{gofile.Return(b.value(c.Type, read.Miss))}
	}
	found := func(row record) block { return b.returnCells(row, b.rowTablesOf(e).fields, c) }
	if c.Varies() {
		return b.ifRowIn(b.rowTablesOf(e).conditions, e, found, miss...)
	}
	return b.ifRow(e, found, miss...)
}

// yieldListField returns the body of a function that yields the items of a list field.
func (b *funcBuilder) yieldListField(e *model.Enum, c *model.Column) block {
	itemOf := func(stored expr) expr { return b.listItem(e, c, stored) }
	return b.yieldItems(c.Type.Elem, b.storedList(e, c), itemOf)
}

// yieldItems returns the body of a function that yields the items of a slice, each passed through convert.
// The slice is looked up inside the iterator, which keeps the function small enough to inline, and so off the heap.
//
//	return func(yield func(string) bool) {
//		for _, item := range opUses(v) {
//			if !yield(item) {
//				return
//			}
//		}
//	}
func (b *funcBuilder) yieldItems(elem *model.Type, slice expr, convert func(item expr) expr) block {
	return b.returnIterator(elem, func(yield expr) block {
		item := b.local("item")
		return block{gofile.Range(item, slice, yieldOrStop(yield, convert(item)))}
	})
}

// storedList returns a list field of the function's first argument, as the slice that the table keeps.
func (b *funcBuilder) storedList(e *model.Enum, c *model.Column) expr {
	return b.listFunc(e, c).Call(b.args[0])
}

// listItem turns an item of such a slice into the value that it stands for.
func (b *funcBuilder) listItem(e *model.Enum, c *model.Column, stored expr) expr {
	if len(e.Rows) == 0 {
		return stored
	}
	tables := b.rowTablesOf(e)
	return tables.fixed.fromStored(tables.fields[c].value, stored)
}

// listFunc returns the private function that gives a list field of a row as a slice, and declares it on first use.
func (d *definition) listFunc(e *model.Enum, c *model.Column) expr {
	funcs := d.enums[e].listFuncs
	if isSet(funcs[c]) {
		return funcs[c]
	}
	b := d.newFunc(param("v", e.Type))
	result := storedType(c.Type)
	body := block{gofile.Return(d.predeclared("nil"))}
	if len(e.Rows) > 0 {
		tables := d.rowTablesOf(e)
		name := tables.fields[c].value
		if tables.fixed.arrayColumns[name].asFloatBits {
			result = model.SliceOf(model.Uint64Type)
		}
		returnList := func(row record) block { return block{gofile.Return(row.stored(name))} }
		body = b.ifRow(e, returnList, body...)
	}
	const doc = "returns that list of v, or nil if v is no row."
	funcs[c] = b.declarePrivate(c.Name, doc, []*model.Type{result}, body)
	return funcs[c]
}
