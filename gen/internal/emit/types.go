package emit

import (
	"go/types"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// firstGoWithIterators is the minor version of Go that brought package iter.
const firstGoWithIterators = 23

// anyText is the type parameter of a private function that takes a string or a []byte alike.
var anyText = &model.Type{Kind: model.KindString, Name: "S"}

func isPredeclared(name string) bool { return types.Universe.Lookup(name) != nil }

// typeOf returns a type as Go spells it.
func (f *file) typeOf(t *model.Type) expr {
	switch {
	case t.Seq:
		return f.iteratorType(t.Elem)
	case t.Kind == model.KindList:
		return sliceType(f.typeOf(t.Elem))
	case t == model.ScannedType:
		return gofile.Name(t.Name)
	case t == model.StoredType:
		return f.Standard(t.Import, t.Name)
	case t == anyText:
		return f.scope.Local(t.Name)
	case t == model.BytesType:
		return sliceType(f.predeclared("byte"))
	case t.Import != "":
		return f.Imported(t.Import, t.Name)
	case t.Kind == model.KindForeign && f.pkg.Taken(t.Name):
		return gofile.Name(t.Name) // the host's own type, even if it is named like one of Go's
	case isPredeclared(t.Name) && !f.pkg.Generated(t.Name):
		return f.predeclared(t.Name)
	}
	return gofile.Name(t.Name)
}

// iteratorType returns iter.Seq[Item] or, for an older Go, func(yield func(Item) bool).
func (f *file) iteratorType(item *model.Type) expr {
	if f.pkg.GoMinor >= firstGoWithIterators {
		return f.Standard("iter", "Seq").Index(f.typeOf(item))
	}
	return expr{Code: jen.Func().Params(f.yieldParam(gofile.Name("yield"), item))}
}

// yieldParam returns the parameter of an iterator: name func(Item) bool.
func (f *file) yieldParam(name expr, item *model.Type) jen.Code {
	return jen.Add(name).Func().Params(f.typeOf(item)).Add(f.predeclared("bool"))
}

// as converts x from one type to another, unless they are the same.
func (f *file) as(to, from *model.Type, x expr) expr {
	if to == from {
		return x
	}
	return f.typeOf(to).Call(x)
}

// storedType returns the type in which a table keeps values of type t: a slice for an iterator, and otherwise t.
func storedType(t *model.Type) *model.Type {
	if t.Seq {
		return model.SliceOf(t.Elem)
	}
	return t
}

// smallestUnsigned returns the smallest type that holds the numbers from 0 to n.
func smallestUnsigned(n int) *model.Type { return model.SmallestInt(model.Int{}, model.IntOf(n)) }

// zeroIsNoRow reports whether t is an enum in which no row is numbered 0, so that 0 can mean "none".
func zeroIsNoRow(t *model.Type) bool { return t.Kind == model.KindRow && t.Zero() == model.Int{} }

// declareStruct declares a public struct type, such as the options or the inputs of a decision.
func (d *definition) declareStruct(t *model.Type) {
	var fields []jen.Code
	for _, field := range t.Fields {
		line := jen.Id(field.Go)
		doc := field.Doc
		if field.Lazy {
			line.Func().Params().Add(d.predeclared("bool"))
			doc += "\n" + field.Go + " is called at most once, and only if it is reached. Nil is false."
		} else {
			line.Add(d.typeOf(field.Type))
		}
		fields = append(fields, gofile.Commented(1, doc, line))
	}
	d.api.Add(t.Doc, jen.Type().Id(t.Name).Struct(fields...))
}
