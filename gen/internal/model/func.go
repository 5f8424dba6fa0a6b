package model

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A Func is a function or a method that the rules define.
type Func struct {
	Name        string
	Doc         string
	Method      bool   // its first parameter is the receiver
	Setter      bool   // Go has it store its first result through a pointer receiver, as UnmarshalText does
	Dialect     bool   // it is a method of the package's dialect type
	DialectName string // the name of that type, if it is
	Params      []*Var
	Results     []*Type
	Body        Body
	Pos         diag.Pos
	LeftOut     diag.Pos // where `api` leaves it out, if it does
}

// Generated reports whether f is in the output.
func (f *Func) Generated() bool { return f.LeftOut.File == nil }

// Call returns the name that examples and queries know f by: Name, or Type.Name.
func (f *Func) Call() string {
	switch {
	case f.Method:
		return f.Params[0].Type.Name + "." + f.Name
	case f.Setter:
		return f.Results[0].Name + "." + f.Name
	}
	return f.Name
}

// Signature returns the Go declaration of f, given how to write a type.
func (f *Func) Signature(spell func(*Type) string) string {
	var params, results []string
	for _, p := range f.Params {
		params = append(params, p.Name+" "+spell(p.Type))
	}
	for _, t := range f.Results {
		results = append(results, spell(t))
	}
	receiver := ""
	switch {
	case f.Dialect:
		receiver = "(d *" + f.DialectName + ") "
	case f.Method:
		receiver, params = "("+params[0]+") ", params[1:]
	case f.Setter:
		receiver, results = "(v *"+results[0]+") ", results[1:]
	}
	result := strings.Join(results, ", ")
	if len(results) > 1 {
		result = "(" + result + ")"
	}
	return "func " + receiver + f.Name + "(" + strings.Join(params, ", ") + ") " + result
}

// A Body is what a Func does: a Builtin, Read, Probe, BoundLookup, *Decision, MatrixCall, VariantCall,
// Decode or Encode.
type Body interface{ isBody() }

func (Builtin) isBody()     {}
func (Read) isBody()        {}
func (Probe) isBody()       {}
func (BoundLookup) isBody() {}
func (*Decision) isBody()   {}
func (MatrixCall) isBody()  {}
func (VariantCall) isBody() {}
func (Decode) isBody()      {}
func (Encode) isBody()      {}

// A Builtin is a function that follows from the types in its signature alone.
type Builtin string

// The builtins.
const (
	EnumString     Builtin = "enum.string"
	EnumValid      Builtin = "enum.valid"
	EnumMarshal    Builtin = "enum.marshal"
	EnumValues     Builtin = "enum.values"
	EnumValue      Builtin = "enum.value"
	Suggest        Builtin = "type.suggest"
	TypeName       Builtin = "type.name"
	FlagsString    Builtin = "flags.string"
	FlagsMarshal   Builtin = "flags.marshal"
	FlagsParse     Builtin = "flags.parse"
	FlagsUnmarshal Builtin = "flags.unmarshal"
	FlagsScan      Builtin = "flags.scan"
	FlagsValue     Builtin = "flags.value"
	FlagsMembers   Builtin = "flags.members"
	FlagsEnable    Builtin = "flags.enable"
	FlagsDisable   Builtin = "flags.disable"
	FlagsApply     Builtin = "flags.apply"
	FlagsHas       Builtin = "flags.has"
	FlagsHasAny    Builtin = "flags.hasAny"
	FlagsUnion     Builtin = "flags.union"
	FlagsIntersect Builtin = "flags.intersect"
	FlagsWithout   Builtin = "flags.without"
	DialectNew     Builtin = "dialect.new"
	DialectProfile Builtin = "dialect.profile"
)

// A Read returns the cell of the row that is its first argument.
type Read struct {
	Column *Column
	Field  string // the name that rules and dumps know the column by
	Part   Part
	Miss   Value // the result for what is no row, unless that is zero
}

// A Part is what a Read takes from its cell.
type Part uint8

// The parts. All but Whole are for lists.
const (
	Whole  Part = iota
	Length      // how many items it has
	Item        // the item whose index is the second argument
	Admits      // whether it is empty or holds the second argument
)

// Admit is the test of the part Admits.
func Admit(list List, item Value) bool { return len(list) == 0 || slices.Contains(list, item) }

// A Probe returns the cells of the entry that a lookup finds.
type Probe struct {
	Lookup  *Lookup
	Columns []*Column
	Form    Form
	Reading Reading
	Word    *ByteSet // for the form Scanning, the bytes of a word
	Prefix  *Prefix  // for the form Matching
}

// A Form is the way a Probe of one string is given that string.
type Form uint8

// The forms. All but General are tuned for a lexer's inner loop.
const (
	General Form = iota
	OfString
	OfBytes
	InString // src[start:end]
	InBytes
	// The last two take a source, as a string or as bytes, and an offset. They return a row, an end and a bool.
	Scanning // the word at the offset
	Matching // the longest key at the offset
)
