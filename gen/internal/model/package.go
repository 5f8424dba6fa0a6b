package model

import (
	"iter"
	"time"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A Package is the model of one rule package, merged with the packages that it includes.
type Package struct {
	Name    string // the name of the generated Go package
	Dir     string // the directory of the rules, as the user named it
	Out     string // the output directory: a clean path with slashes, relative to Dir
	Header  string // the author's text for the top of each Go file, as it was written
	Build   string // the expression for each Go file's go:build line, as gofmt writes it, or ""
	GoMinor int    // the generated code is for Go 1.GoMinor

	// The options. If the package has none, these fields are zero.
	Options     *Type  // the struct that has a field for each option that a program sets
	Derived     []*Var // the options that are computed from others, each listed after those that it reads
	DialectName string // the Go name of the type Dialect
	NewDialect  *Func  // the function that makes a dialect from a value of Options
	Profiles    []*Profile

	Definitions []*Definition

	// What package prove checks. See claims.go.
	Examples    []*Example
	Possible    []Possible
	Exclusive   []Exclusive
	Shared      []Shared
	ProofBudget time.Duration // how much work the SAT solver may do

	// MatrixNames maps "Rank", "Unranked", "ErrAmbiguous" and "ErrNoMatch" to their Go names.
	// All matrices share these declarations, so it is nil if there is no matrix.
	MatrixNames map[string]string

	// The next three functions say whether a Go name is in use. They take a package-level name, or a method or a
	// field in the form "Type.Name". The host is the hand-written Go package that the output joins.

	// Generated reports whether the rules generate the name.
	Generated func(name string) bool
	// HandWritten reports whether the host declares the name, and where.
	HandWritten func(name string) (diag.Pos, bool)
	// Taken reports whether the name is generated, is hand-written, or is that of a package which the host imports.
	Taken func(name string) bool
}

// DefaultProofBudget is the ProofBudget of a package that sets none.
const DefaultProofBudget = time.Minute

// A Profile is a dialect with a name: one value for each option.
type Profile struct {
	Name, Doc string
	Options   Record // a value of Package.Options
	Pos       diag.Pos
}

// A Definition holds the types and functions that one table, flag set, keyword set and so on gives rise to.
type Definition struct {
	Kind string // the name of its TOML section, such as "table" or "matrix"
	Name string // its name in the rules
	Go   string // its name in Go, from which the names of its types and functions are formed
	Doc  string
	Pos  diag.Pos

	Enums    []*Enum
	FlagSets []*FlagSet
	Structs  []*Type
	Funcs    []*Func // the functions that are generated
	LeftOut  []*Func // the functions that `api` leaves out, which proofs and their witnesses may still call
	Roles
}

// Funcs yields every generated function of p.
func (p *Package) Funcs() iter.Seq[*Func] {
	return func(yield func(*Func) bool) {
		for _, def := range p.Definitions {
			for _, f := range def.Funcs {
				if !yield(f) {
					return
				}
			}
		}
	}
}

// Func returns the generated function whose [Func.CallName] is the given name, or nil.
func (p *Package) Func(call string) *Func {
	for f := range p.Funcs() {
		if f.CallName() == call {
			return f
		}
	}
	return nil
}

// LeftOutFunc is like [Package.Func], but searches the functions that are not generated.
func (p *Package) LeftOutFunc(call string) *Func {
	for _, def := range p.Definitions {
		for _, f := range def.LeftOut {
			if f.CallName() == call {
				return f
			}
		}
	}
	return nil
}

// Profile returns the profile of the given name, or nil.
func (p *Package) Profile(name string) *Profile {
	for _, profile := range p.Profiles {
		if profile.Name == name {
			return profile
		}
	}
	return nil
}
