package golang

import (
	"go/constant"
	"go/types"
	"math"
	"unicode/utf8"

	"github.com/rulec/rulec/gen/internal/model"
)

// A Type is a Go type that constants can have: a boolean, an integer, a float or a string.
type Type struct {
	Name  string // as `bind` writes it: int, Kind or go/token.Token
	Basic string // the predeclared type behind it; empty if its package is missing

	kind types.BasicKind
	// home is the path of the package in which `bind` looks for the constants of this type. That is the type's own
	// package or, for a predeclared type, the one being imported. If it is empty, no constant can be named.
	home string
}

// typeOf returns nil for a type that no constant of a table can have.
// A type that `bind` cannot name, such as a local or generic one, is replaced by the predeclared type behind it.
func (p *Package) typeOf(t types.Type) *Type {
	basic, isBasic := t.Underlying().(*types.Basic)
	if !isBasic || basic.Info()&types.IsConstType == 0 || basic.Info()&types.IsComplex != 0 {
		return nil
	}
	basic = types.Default(basic).(*types.Basic)
	result := &Type{Name: basic.Name(), kind: basic.Kind(), home: p.types.Path()}
	if !p.imports.isMissing(t) {
		result.Basic = types.Typ[basic.Kind()].Name() // uint8 for byte, and int32 for rune
	}

	declared, isDeclared := t.(declaredType)
	if !isDeclared || !isGlobal(declared.Obj()) || declared.TypeArgs().Len() > 0 {
		return result
	}
	object := declared.Obj()
	switch {
	case object.Pkg() == p.types:
		result.Name = object.Name()
	case object.Exported():
		result.home = object.Pkg().Path()
		result.Name = result.home + "." + object.Name()
	}
	return result
}

// A declaredType is a *types.Named or a *types.Alias.
type declaredType interface {
	Obj() *types.TypeName
	TypeArgs() *types.TypeList
}

func (p *Package) predeclared(kind types.BasicKind) *Type { return p.typeOf(types.Typ[kind]) }

// IsString reports whether the values of t are text.
func (t *Type) IsString() bool { return t.kind == types.String }

// IsInteger reports whether the values of t are integers. A type from a missing package is assumed to be one.
func (t *Type) IsInteger() bool { return types.Typ[t.kind].Info()&types.IsInteger != 0 }

// IsDeclared reports whether some package declares t, which int and string are not.
func (t *Type) IsDeclared() bool { return types.Universe.Lookup(t.Name) == nil }

// canBeKey reports whether t can be the type of a table's keys. It may be nil.
func (t *Type) canBeKey() bool { return t != nil && (t.IsString() || t.IsInteger()) }

func (t *Type) zero() Constant {
	switch {
	case t.IsString():
		return Constant{Value: model.String("")}
	case t.IsInteger():
		return Constant{Value: model.IntOf(0)}
	case t.kind == types.Bool:
		return Constant{Value: model.Bool(false)}
	}
	return Constant{Value: model.Float(0)}
}

// convert returns a constant as a value of t, or nil if rules cannot hold it.
func (t *Type) convert(v constant.Value) model.Value {
	switch {
	case v == nil:
		return nil
	case v.Kind() == constant.String && t.IsString() && utf8.ValidString(constant.StringVal(v)):
		return model.String(constant.StringVal(v))
	case v.Kind() == constant.Bool && t.kind == types.Bool:
		return model.Bool(constant.BoolVal(v))
	case t.IsInteger():
		return integerOf(v)
	case t.kind == types.Float32 || t.kind == types.Float64:
		return floatOf(v, t.kind)
	}
	return nil
}

// integerOf returns nil unless v is an integer that fits in an int64 or a uint64.
func integerOf(v constant.Value) model.Value {
	v = constant.ToInt(v)
	if v.Kind() != constant.Int {
		return nil
	}
	if n, fits := constant.Int64Val(v); fits {
		return model.IntOf(n)
	}
	if n, fits := constant.Uint64Val(v); fits {
		return model.UintOf(n)
	}
	return nil
}

// floatOf rounds v to a float32 or a float64. It returns nil unless the result is a finite number.
func floatOf(v constant.Value, kind types.BasicKind) model.Value {
	v = constant.ToFloat(v)
	if v.Kind() != constant.Float {
		return nil
	}
	f, _ := constant.Float64Val(v)
	if kind == types.Float32 {
		narrow, _ := constant.Float32Val(v)
		f = float64(narrow)
	}
	if math.IsInf(f, 0) {
		return nil
	}
	return model.Float(f)
}
