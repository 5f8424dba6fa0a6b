package model

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A Func is a function or a method that the rules define.
type Func struct {
	Name string // its name in Go
	Doc  string // its comment, which continues a sentence that starts with Name

	// In Go it is a plain function, unless one of the next three gives it a receiver.
	Method  bool // the receiver is Params[0]
	Setter  bool // the receiver is a pointer, through which it stores Results[0], as UnmarshalText does
	Dialect bool // the receiver is a pointer to the package's dialect type

	DialectName string // the Go name of the dialect type, if Dialect is set
	Params      []*Var
	Results     []*Type
	Body        Body
	Pos         diag.Pos
	LeftOutAt   diag.Pos // where `api` leaves it out; zero if it is generated
}

// Generated reports whether f is in the output.
func (f *Func) Generated() bool { return f.LeftOutAt.File == nil }

// CallName returns the name by which examples and queries call f: "Type.Name" for a method or a setter,
// and "Name" for a function or a method of the dialect.
func (f *Func) CallName() string {
	switch {
	case f.Method:
		return f.Params[0].Type.Name + "." + f.Name
	case f.Setter:
		return f.Results[0].Name + "." + f.Name
	}
	return f.Name
}

// Signature returns the Go declaration of f without its body. It calls spell for the text of each type.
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
		receiver = "(" + params[0] + ") "
		params = params[1:]
	case f.Setter:
		receiver = "(v *" + results[0] + ") "
		results = results[1:]
	}
	result := strings.Join(results, ", ")
	if len(results) > 1 {
		result = "(" + result + ")"
	}
	return "func " + receiver + f.Name + "(" + strings.Join(params, ", ") + ") " + result
}

// A Body describes, as data, what a Func does. Package eval runs it, and package emit writes it as Go.
// It is one of the types below, and a test makes every switch over a Body name them all.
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

// A Builtin is a body that needs no data of its own: the types in the signature say all that there is to know.
type Builtin string

// The builtins.
const (
	EnumString  Builtin = "enum.string"  // the text of a row
	EnumValid   Builtin = "enum.valid"   // whether a number is a row
	EnumMarshal Builtin = "enum.marshal" // the key of a row, for MarshalText
	EnumValues  Builtin = "enum.values"  // all rows, in order
	EnumValue   Builtin = "enum.value"   // the key of a row, for a database

	Suggest  Builtin = "type.suggest" // the row or flag whose spelling is nearest to a text
	TypeName Builtin = "type.name"    // the Go name of the receiver's type

	FlagsString    Builtin = "flags.string"    // the keys of the members, as in "read|write"
	FlagsMarshal   Builtin = "flags.marshal"   // that text, for MarshalText
	FlagsParse     Builtin = "flags.parse"     // the flags that such a text stands for
	FlagsUnmarshal Builtin = "flags.unmarshal" // the same, for UnmarshalText
	FlagsScan      Builtin = "flags.scan"      // the flags that a text or a number from a database stands for
	FlagsValue     Builtin = "flags.value"     // the text, for a database
	FlagsMembers   Builtin = "flags.members"   // each member by itself
	FlagsEnable    Builtin = "flags.enable"    // see Flags.Enable
	FlagsDisable   Builtin = "flags.disable"   // see Flags.Disable
	FlagsApply     Builtin = "flags.apply"     // the flags after changes such as "+a,-b"
	FlagsHas       Builtin = "flags.has"       // whether the receiver has all members of the argument
	FlagsHasAny    Builtin = "flags.hasAny"    // whether it has any of them
	FlagsUnion     Builtin = "flags.union"     // see Flags.Union
	FlagsIntersect Builtin = "flags.intersect" // see Flags.Intersect
	FlagsWithout   Builtin = "flags.without"   // see Flags.Without

	DialectNew     Builtin = "dialect.new"     // the dialect for some options, or an error
	DialectProfile Builtin = "dialect.profile" // the options of the profile with a given name
)

// A Read is the body of a field's accessor. Its first argument is a row, and it returns that row's cell in a column.
type Read struct {
	Column *Column
	Field  string // the name of the field in rules and dumps
	Part   ReadPart
	Miss   Value // the result for a number that is not a row; nil for the zero value
}

// A ReadPart says what a Read returns of its cell.
type ReadPart uint8

// The parts. All but Whole are for a cell that is a list.
const (
	Whole  ReadPart = iota // the value itself
	Length                 // how many items the list has
	Item                   // the item whose index is the second argument
	Admits                 // whether the list admits the second argument; see Admit
)

// Admit reports whether a list allows an item. An empty list allows every item, and any other those that it holds.
func Admit(list List, item Value) bool { return len(list) == 0 || slices.Contains(list, item) }
