package model

import (
	"math"
	"path"
)

// A Kind is a family of types that share a representation.
type Kind uint8

// The kinds, each with the Value that stands for it.
const (
	KindBool    Kind = iota // Bool
	KindInt                 // Int
	KindFloat               // Float
	KindString              // String
	KindRow                 // *Row, or an Int that is no row
	KindFlags               // Flags
	KindList                // List
	KindStruct              // Record
	KindError               // String, or nil for none
	KindForeign             // String: a constant expression of Go, whose names rulec cannot see
	KindParsed              // String: text that a kernel parses into a value of this type
	KindSQL                 // SQL
	KindCond                // *Cond: the type of a condition field before it is a column
	KindScore               // Score
	KindDialect             // MadeDialect
)

// A Type is a Go type that generated code uses.
type Type struct {
	Kind     Kind
	Name     string // in Go; empty for a list
	Import   string // the package of a foreign type, if it has one
	Min, Max Int
	Radix    Radix // of an integer, or of a list of them
	Enum     *Enum
	Flags    *FlagSet
	Elem     *Type
	Seq      bool // a list that Go sees as an iter.Seq
	Fields   []*Var
	Doc      string  // the comment of one of a definition's Structs
	Parsing  Parsing // of an enum or a flag set
	// Literals holds, for each value of a foreign type that the rules write without a name, how they first write it.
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
	CellType   = unsigned("uint32", math.MaxUint32) // of a matrix, in its kernel's encoding
	CondType   = &Type{Kind: KindCond, Name: "condition"}
	// IntType and UintType are for values that the rules give. They have 32 bits of range,
	// so that a table means the same on every machine.
	IntType    = signed("int", math.MaxInt32)
	UintType   = unsigned("uint", math.MaxUint32)
	Int64Type  = signed("int64", math.MaxInt64)
	Uint64Type = unsigned("uint64", math.MaxUint64)
	// IntArgType and UintArgType are the same Go types, for values that a caller gives.
	// They have 64 bits of range, as they do on most machines.
	IntArgType  = signed("int", math.MaxInt64)
	UintArgType = unsigned("uint", math.MaxUint64)

	// IntTypes lists the integer types, the sized ones from the smallest up.
	IntTypes = []*Type{
		unsigned("uint8", math.MaxUint8), signed("int8", math.MaxInt8),
		unsigned("uint16", math.MaxUint16), signed("int16", math.MaxInt16),
		unsigned("uint32", math.MaxUint32), signed("int32", math.MaxInt32), Uint64Type, Int64Type,
		IntType, UintType, unsigned("byte", math.MaxUint8), signed("rune", math.MaxInt32),
	}
)

func signed(name string, most int64) *Type {
	return &Type{Kind: KindInt, Name: name, Min: IntOf(-most - 1), Max: IntOf(most)}
}

func unsigned(name string, most uint64) *Type {
	return &Type{Kind: KindInt, Name: name, Max: UintOf(most)}
}

// SmallestInt returns the smallest integer type that holds both ends, or nil.
func SmallestInt(least, most Int) *Type {
	for _, t := range IntTypes {
		if t.Holds(least) && t.Holds(most) {
			return t
		}
	}
	return nil
}

// DefaultInt is SmallestInt for the type behind an enum or a flag set. That is never
// one byte wide, as Go's libraries take a slice of such values for bytes.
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

// AsArgument returns t with the range of all that a caller can pass as one.
// That is t itself, but for int and uint. A nil t stays nil.
func (t *Type) AsArgument() *Type {
	switch {
	case t == nil || t.Kind != KindInt:
	case t.Name == IntType.Name:
		return IntArgType.In(t.Radix)
	case t.Name == UintType.Name:
		return UintArgType.In(t.Radix)
	}
	return t
}

// IsText reports whether the values of t are Strings.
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
		r := Record{t, make([]Value, len(t.Fields))}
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
