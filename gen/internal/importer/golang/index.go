package golang

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// indexType returns the type of the indexes of an array or a slice. That is the type of the keys in its literal, or
// else the one that code indexes it with, or else int if it has keys at all. It returns nil for a plain list.
func (p *Package) indexType(literal *ast.CompositeLit, elements []element) *Type {
	keyType, isMixed := p.typeOfKeys(elements)
	if keyType != nil {
		if !isMixed && keyType.holdsIndexes(elements) {
			return keyType
		}
		unnamed := p.predeclared(types.Int)
		unnamed.home = "" // the keys are no constants of the type int, so `bind` can only have their values
		return unnamed
	}
	if used := p.usedIndexType(literal); used != nil && used.holdsIndexes(elements) {
		return used
	}
	if slices.ContainsFunc(elements, func(e element) bool { return e.key != nil }) {
		return p.predeclared(types.Int)
	}
	return nil
}

// typeOfKeys returns the type of the keys that have one of their own, or nil, and whether they have several types.
func (p *Package) typeOfKeys(elements []element) (keyType *Type, isMixed bool) {
	for _, e := range elements {
		if e.key == nil {
			continue
		}
		t := p.ownIntegerType(e.key)
		if t == nil {
			continue
		}
		if keyType != nil && *t != *keyType {
			isMixed = true
		}
		keyType = t
	}
	return keyType, isMixed
}

// ownIntegerType returns the integer type of an index, or nil if it has none of its own, as with 3 or 'a'.
func (p *Package) ownIntegerType(index ast.Expr) *Type {
	typ := p.evaluate(index).Type
	// The checker gives an untyped index the type int, so only the declaration of a name can show a real int.
	if object := p.info.Uses[lastName(index)]; object != nil {
		typ = object.Type()
	} else if typ == types.Typ[types.Int] {
		return nil
	}
	if typ == nil || isUntyped(typ) {
		return nil
	}
	if t := p.typeOf(typ); t != nil && t.IsInteger() {
		return t
	}
	return nil
}

// holdsIndexes reports whether the integer type t is wide enough for the index of every element.
func (t *Type) holdsIndexes(elements []element) bool {
	basic := types.Typ[t.kind]
	valueBits := 8 * types.SizesFor("gc", "amd64").Sizeof(basic)
	if basic.Info()&types.IsUnsigned == 0 {
		valueBits-- // for the sign
	}
	isTooLarge := func(e element) bool { return e.index>>valueBits > 0 }
	return !slices.ContainsFunc(elements, isTooLarge)
}

// usedIndexType returns the declared type that code indexes a literal with, as in names[kind] or names[int(kind)].
// It returns nil if there is none.
func (p *Package) usedIndexType(literal *ast.CompositeLit) *Type {
	for _, use := range p.uses.indexExprs {
		index := use.Index
		if call, isCall := index.(*ast.CallExpr); isCall && p.calleeName(call) == "int" && len(call.Args) == 1 {
			index = call.Args[0]
		}
		indexed, _ := p.literalOf(use.X)
		if indexed != literal || lastName(index) == nil { // names[kind-1] does not count
			continue
		}
		if t := p.ownIntegerType(index); t != nil && t.IsDeclared() {
			return t
		}
	}
	return nil
}

// constantsByValue returns, for each value of a declared type, the name of the first constant that has it.
// It leaves out the constants that generated code could not use in every build.
func (p *Package) constantsByValue(t *Type) map[model.Value]string {
	if t == nil || !t.IsDeclared() {
		return nil
	}
	home := p.types
	if t.home != home.Path() {
		home = p.imports.packages[t.home]
	}
	if home == nil {
		return nil
	}
	names := map[model.Value]string{}
	for _, object := range constantsIn(home) {
		own := p.typeOf(object.Type())
		hasType := own != nil && own.Name == t.Name
		isVisible := home == p.types || object.Exported()
		if !hasType || !isVisible || !p.isPortable(object.Pos()) {
			continue
		}
		value := t.convert(object.Val())
		if names[value] == "" {
			names[value] = object.Name()
		}
	}
	return names
}

// constantsIn returns the top-level constants of a package, in the order of the source.
func constantsIn(pkg *types.Package) []*types.Const {
	var constants []*types.Const
	for _, name := range pkg.Scope().Names() {
		if object, isConstant := pkg.Scope().Lookup(name).(*types.Const); isConstant {
			constants = append(constants, object)
		}
	}
	slices.SortFunc(constants, func(a, b *types.Const) int { return cmp.Compare(a.Pos(), b.Pos()) })
	return constants
}
