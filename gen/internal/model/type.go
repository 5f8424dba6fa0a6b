package model

import (
	"math"
	"math/bits"
	"path"
)

// A Kind is a family of types whose values the model represents in the same way.
type Kind uint8

// The kinds. Each comment starts with the type of Value that represents the kind.
const (
	KindBool    Kind = iota // Bool
	KindInt                 // Int
	KindFloat               // Float
	KindString              // String, for []byte as well as string
	KindRow                 // *Row, for an enum; or an Int, for a number that is not one of its rows
	KindFlags               // Flags
	KindList                // List
	KindStruct              // Record
	KindError               // String, the message; or nil for no error
	KindForeign             // String, a Go constant expression; the type is declared outside the rules
	KindParsed              // String, the text that a kernel parses into a value, such as a selector
	KindSQL                 // SQL
	KindCond                // *Cond, for a condition field until it is lowered to a column of booleans
	KindScore               // Score
	KindDialect             // MadeDialect
)

// A Type is a Go type that generated code uses. Which fields are set depends on its Kind.
type Type struct {
	Kind   Kind
	Name   string // its name in Go, without a package; empty for a list
	Import string // the import path of its package, if it comes from another

	Min, Max Int   // the range of an integer type, or of the integer type that underlies an enum
	Radix    Radix // how to write an integer, or the integers in a list

	Enum    *Enum    // for KindRow
	Flags   *FlagSet // for KindFlags
	Parsing Parsing  // for those two kinds

	Elem *Type // the type of a list's items
	Seq  bool  // Go has the list as an iter.Seq, and not as a slice

	Fields []*Var // the fields of a struct
	Doc    string // the comment of a struct that is in Definition.Structs

	// Literals is for a foreign type. It maps the exact value of each literal in the rules to the first way in
	// which they write it, so that '+' and 43 become the same Value.
	Literals map[string]string
}

// The predeclared types.
var (
	BoolType   = &Type{Kind: KindBool, Name: "bool"}
	FloatType  = &Type{Kind: KindFloat, Name: "float64"}
	StringType = &Type{Kind: KindString, Name: "string"}
	BytesType  = &Type{Kind: KindString, Name: "[]byte"}
	ScoreType  = &Type{Kind: KindScore, Name: "*big.Int"}
	ErrorType  = &Type{Kind: KindError, Name: "error"}
	CondType   = &Type{Kind: KindCond, Name: "condition"}
	Int64Type  = signed("int64", math.MaxInt64)
	Uint64Type = unsigned("uint64", math.MaxUint64)

	// MatrixCellType is the type of a matrix's cells, in the encoding of its kernel.
	MatrixCellType = unsigned("uint32", math.MaxUint32)

	// IntType and UintType are for values that the rules give. They have 32 bits of range,
	// so that a table means the same on every machine.
	IntType  = signed("int", math.MaxInt32)
	UintType = unsigned("uint", math.MaxUint32)

	// IntArgType and UintArgType are the same Go types, for values that a caller gives.
	// They have 64 bits of range, as they do on most machines.
	IntArgType  = signed("int", math.MaxInt64)
	UintArgType = unsigned("uint", math.MaxUint64)

	// IntTypes lists the integer types. Those with a size in their name come first, from the smallest up.
	IntTypes = []*Type{
		unsigned("uint8", math.MaxUint8), signed("int8", math.MaxInt8),
		unsigned("uint16", math.MaxUint16), signed("int16", math.MaxInt16),
		unsigned("uint32", math.MaxUint32), signed("int32", math.MaxInt32),
		Uint64Type, Int64Type,
		IntType, UintType,
		unsigned("byte", math.MaxUint8), signed("rune", math.MaxInt32),
	}
)

func signed(name string, most int64) *Type {
	return &Type{Kind: KindInt, Name: name, Min: IntOf(-most - 1), Max: IntOf(most)}
}

func unsigned(name string, most uint64) *Type {
	return &Type{Kind: KindInt, Name: name, Max: UintOf(most)}
}

// SmallestInt returns the smallest integer type that holds both least and most, or nil.
func SmallestInt(least, most Int) *Type {
	for _, t := range IntTypes {
		if t.Holds(least) && t.Holds(most) {
			return t
		}
	}
	return nil
}

// DefaultInt is like SmallestInt, but chooses the type that underlies an enum or a flag set. It never chooses a type
// of one byte, because Go's libraries treat a slice of such values as raw bytes.
func DefaultInt(least, most Int) *Type {
	for _, t := range IntTypes {
		if t.Max.Bits() > math.MaxUint8 && t.Holds(least) && t.Holds(most) {
			return t
		}
	}
	return nil
}

// DialectType returns the type of a pointer to the dialect type of the given name.
func DialectType(name string) *Type { return &Type{Kind: KindDialect, Name: "*" + name} }

// SliceOf returns the type []elem.
func SliceOf(elem *Type) *Type { return &Type{Kind: KindList, Elem: elem, Radix: elem.Radix} }

// SeqOf returns the type iter.Seq[elem].
func SeqOf(elem *Type) *Type { return &Type{Kind: KindList, Elem: elem, Radix: elem.Radix, Seq: true} }

// Holds reports whether i is in the range of an integer or enum type.
func (t *Type) Holds(i Int) bool { return t.Min.Compare(i) <= 0 && i.Compare(t.Max) <= 0 }

// Signed reports whether t is an integer type that has negative values. An enum never counts as signed.
func (t *Type) Signed() bool { return t.Kind == KindInt && t.Min.negative }

// Bits returns the width in bits of an integer or enum type, including the sign bit if it is Signed.
func (t *Type) Bits() int {
	if t.Signed() {
		return bits.Len64(t.Max.bits) + 1
	}
	return bits.Len64(t.Max.bits)
}

// isInteger reports whether t is the integer type of the given name, in any radix.
func (t *Type) isInteger(name string) bool { return t.Kind == KindInt && t.Name == name }

// AsArgument returns t with the range of the values that a caller can pass.
// That widens int and uint to 64 bits, and leaves any other type, or nil, as it is.
func (t *Type) AsArgument() *Type {
	switch {
	case t == nil:
		return nil
	case t.isInteger("int"):
		return IntArgType.WithRadix(t.Radix)
	case t.isInteger("uint"):
		return UintArgType.WithRadix(t.Radix)
	}
	return t
}

// IsText reports whether rules and queries write the values of t as strings.
func (t *Type) IsText() bool {
	return t.Kind == KindString || t.Kind == KindForeign || t.Kind == KindParsed
}

// String returns t as Go spells it.
func (t *Type) String() string {
	switch {
	case t.Seq:
		return "iter.Seq[" + t.Elem.String() + "]"
	case t.Kind == KindList:
		return "[]" + t.Elem.String()
	case t.Import != "":
		return path.Base(t.Import) + "." + t.Name
	}
	return t.Name
}

// Zero returns Go's zero value of t.
func (t *Type) Zero() Value {
	switch t.Kind {
	case KindBool:
		return Bool(false)
	case KindInt:
		return Int{}
	case KindFloat:
		return Float(0)
	case KindRow:
		return t.Enum.Numbered(Int{})
	case KindFlags:
		return t.Flags.Of()
	case KindList:
		return List(nil)
	case KindStruct:
		r := Record{Type: t, Values: make([]Value, len(t.Fields))}
		for i, field := range t.Fields {
			r.Values[i] = field.Type.Zero()
		}
		return r
	case KindError:
		return nil
	case KindSQL:
		return SQL{}
	case KindCond:
		return False
	case KindScore:
		return RuledOut
	case KindDialect:
		return MadeDialect{}
	}
	return String("")
}
