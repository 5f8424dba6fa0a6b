package model

import "github.com/rulec/rulec/gen/internal/diag"

// A Var is something whose value is known only at run time: an option, a parameter of a function,
// or a field of a struct, such as an input of a decision table.
type Var struct {
	Name string // its name in the rules, or the Go name of a parameter
	Go   string // the name of its field in Go
	Doc  string
	Type *Type
	Pos  diag.Pos
	// Index is its place among the fields of its struct or, for a derived option, in Package.Derived.
	Index int

	Option bool // it is an option, so the dialect gives its value
	Lazy   bool // it is an input that Go holds as a func() bool, to be called only if its value is needed

	DerivedFrom *Cond // for a derived option, the condition that gives its value; otherwise nil
	Requires    *Cond // what must hold whenever the option is not zero, or nil
}

func (v *Var) String() string { return v.Name }

// Valid returns the condition that the option v is zero or has what it requires.
func (v *Var) Valid() *Cond {
	if v.Requires == nil {
		return True
	}
	return Or(Equals(v, v.Type.Zero()), v.Requires)
}

// RequiresMessage returns the error message for options under which [Var.Valid] does not hold.
func (v *Var) RequiresMessage() string {
	return "option " + v.Name + " requires " + v.Requires.String()
}
