package golang

import (
	"go/ast"
	"go/types"

	"github.com/rulec/rulec/gen/internal/model"
)

// A tableLiteral is the literal of a map, an array or a slice that is to be imported.
type tableLiteral struct {
	name      *ast.Ident // the variable or function that the user named
	node      *ast.CompositeLit
	variables []types.Object // those that hold the literal, through which code can change it
	testExpr  string         // the Go expression by which a test can reach it; empty if there is none
}

// An element is one entry of a composite literal, or a statement m[key] = value that adds one.
type element struct {
	node  ast.Node
	key   ast.Expr // nil if it has none
	value ast.Expr
	index int64 // in an array or a slice; negative if it is not known
}

const unknownIndex = -1

// elementsOf returns the elements of a literal. One without a key has the index after that of the one before.
func (p *Package) elementsOf(literal *ast.CompositeLit) []element {
	var elements []element
	next := int64(0)
	for _, node := range literal.Elts {
		e := element{node: node, value: node, index: next}
		if pair, isKeyed := node.(*ast.KeyValueExpr); isKeyed {
			e = element{node: node, key: pair.Key, value: pair.Value, index: p.indexOf(pair.Key)}
		}
		elements = append(elements, e)
		next = unknownIndex
		if e.index >= 0 {
			next = e.index + 1
		}
	}
	return elements
}

func (p *Package) indexOf(key ast.Expr) int64 {
	index, isKnown := p.valueOf(key, p.predeclared(types.Int)).(model.Int)
	if !isKnown {
		return unknownIndex
	}
	return int64(index.Bits())
}

// literalType returns the underlying type of a literal, or nil if that is not known.
func (p *Package) literalType(literal *ast.CompositeLit) types.Type {
	t := p.info.Types[literal].Type
	if t == nil {
		t = p.info.Types[literal.Type].Type // the checker has never seen a literal that stands for make
	}
	if t == nil {
		return nil
	}
	return t.Underlying()
}

// elementType returns the type of the values of a map, an array or a slice, and nil for any other literal.
func (p *Package) elementType(literal *ast.CompositeLit) types.Type {
	if t, hasElements := p.literalType(literal).(interface{ Elem() types.Type }); hasElements {
		return t.Elem()
	}
	// The checker gives an array no type if its length is a constant that is missing.
	if array, isArray := literal.Type.(*ast.ArrayType); isArray {
		return p.evaluate(array.Elt).Type
	}
	return nil
}

// isCollection reports whether a literal, which may be nil, is that of a map, an array or a slice.
func (p *Package) isCollection(literal *ast.CompositeLit) bool {
	return literal != nil && p.elementType(literal) != nil
}

// isTable reports whether a literal is a collection that is not empty.
func (p *Package) isTable(literal *ast.CompositeLit) bool {
	return literal != nil && len(literal.Elts) > 0 && p.isCollection(literal)
}

// readLiteral makes a table of a literal and, for a map, of the entries that code adds to it at once.
func (p *Package) readLiteral(source tableLiteral) Definition {
	literal := source.node
	if err := p.syntaxErrorIn(literal); err != nil {
		p.reportSyntax(err)
		return nil
	}
	t := &Table{Name: source.name.Name, Pos: p.at(source.name.Pos()), Comment: p.commentAbove(source.name)}

	elements := p.elementsOf(literal)
	var additions []element
	if mapType, isMap := p.literalType(literal).(*types.Map); isMap {
		t.ForTest.IsMap = true
		t.KeyType = p.typeOf(mapType.Key())
		if !t.KeyType.canBeKey() {
			p.errs.Errorf(t.Pos, "the keys of %s are neither strings nor integers", t.Name).
				Fix("make it a slice of structs, import that, and add `indexes` for the keys")
			return nil
		}
		additions = p.additionsTo(source.variables)
	} else {
		t.KeyType = p.indexType(literal, elements)
	}

	values := p.readEntries(t, literal, append(elements, additions...))
	if len(t.Entries) == 0 {
		fault := p.errs.Errorf(t.Pos, "the source gives %s no entry with a constant key", t.Name)
		p.explainComputed(fault, source.variables...)
		return nil
	}
	t.Columns = p.columnsOf(t, component{typ: p.elementType(literal), values: values})
	if t.isSet() {
		t.Columns = nil // the lookup's own result says whether a key is there
	}

	p.noteChanges(source, additions)
	p.noteUnlessPortable("table", literal.Pos())
	p.reachLiteral(&t.ForTest, source, additions)
	return t
}

// isSet reports whether t is a map whose every value is true.
func (t *Table) isSet() bool {
	if !t.ForTest.IsMap || len(t.Columns) != 1 {
		return false
	}
	column := t.Columns[0]
	isTrue := func(cell *Cell) bool { return cell != nil && cell.Items[0].Value == model.Bool(true) }
	return column.Name == "" && !column.IsList && every(column.Cells, isTrue)
}

// readEntries fills t.Entries from the elements, and returns the value of each entry.
func (p *Package) readEntries(t *Table, literal *ast.CompositeLit, elements []element) []sourceValue {
	var values []sourceValue
	indexNames := p.constantsByValue(t.KeyType)
	entryOfKey := map[string]int{}
	previousEnd := literal.Lbrace
	for _, e := range elements {
		comments := p.commentsOf(e.node, previousEnd)
		previousEnd = e.node.End()
		key, isKnown := p.readElementKey(e, t, indexNames)
		if !isKnown {
			continue
		}
		if earlier, isRepeated := entryOfKey[key.Identity()]; isRepeated {
			values[earlier] = sourceValue{expr: e.value} // a later assignment replaces the value
			continue
		}
		entryOfKey[key.Identity()] = len(t.Entries)
		t.Entries = append(t.Entries, Entry{Key: key, Comments: comments})
		values = append(values, sourceValue{expr: e.value})
	}
	return values
}

// readElementKey is like readKey. An element without a key has its index, under the name that indexNames gives it.
func (p *Package) readElementKey(e element, t *Table, indexNames map[model.Value]string) (Constant, bool) {
	if e.key != nil {
		return p.readKey(e.key, t)
	}
	pos := p.at(e.node.Pos())
	if e.index < 0 || t.ForTest.IsMap {
		p.note(pos, "this entry of %s is left out: its index is not known", t.Name)
		return Constant{}, false
	}
	index := model.IntOf(e.index)
	return Constant{Pos: pos, Value: index, Name: indexNames[index]}, true
}
