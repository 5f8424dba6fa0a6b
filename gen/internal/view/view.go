// Package view turns a model into plain data, which [Of] returns as a [Package]. That data has three uses:
// `rulec dump` prints it as JSON, an author's templates run over that JSON, and the Markdown reference is made from it.
//
// Users depend on the JSON names of the fields. docs/dump.md describes each of them.
//
// Read the files in this order:
//
//   - view.go has the top of the data, and value.go its constants. The data of each kind of definition is in tables.go,
//     matrix.go, rules.go, variants.go and encoding.go.
//   - template.go runs templates.
//   - reference.go lays out the reference, with a file reference_*.go for each kind.
//     They write through markdown.go and mermaid.go, which escape the author's text.
package view

import (
	"encoding/json"
	"path/filepath"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// Version is the version of the dump. It changes when a field is removed or changes its meaning.
const Version = 1

// A Package is the whole view.
type Package struct {
	Version     int          `json:"version"`
	Name        string       `json:"package"`
	Options     []Variable   `json:"options"`
	Profiles    []Profile    `json:"profiles"`
	Definitions []Definition `json:"definitions"`
}

// A Variable is an option, a field, an input or an output.
type Variable struct {
	Name     string `json:"name"`
	Go       string `json:"go"`
	Type     string `json:"type"`
	Doc      string `json:"doc"`
	Requires string `json:"requires,omitempty"` // what must hold unless the option is zero
	Is       string `json:"is,omitempty"`       // the condition that a derived option stands for
	Lazy     bool   `json:"lazy,omitempty"`     // the input is a func() bool

	// These are for a field of a table.
	Format     model.Radix `json:"format,omitempty"`
	Transitive bool        `json:"transitive,omitempty"`
}

// A Profile lists the options that it sets to something other than zero.
type Profile struct {
	Name    string           `json:"name"`
	Doc     string           `json:"doc"`
	Options map[string]Value `json:"options"`
}

// A Definition is one table, flag set, matrix and so on. The parts that its kind does not have are empty or nil.
type Definition struct {
	Kind      string     `json:"kind"`
	Name      string     `json:"name"`
	Go        string     `json:"go"`
	Doc       string     `json:"doc"`
	File      string     `json:"file"`
	Tables    []Table    `json:"tables"`
	Flags     []FlagSet  `json:"flags"`
	Words     []Word     `json:"words"`
	Matrix    *Matrix    `json:"matrix"`
	Rules     *Rules     `json:"rules"`
	Variants  *Variants  `json:"variants"`
	Encoding  *Encoding  `json:"encoding"`
	Functions []Function `json:"functions"`

	source *model.Definition // tells the reference what each of the Tables is for
}

// A Function is a generated function.
type Function struct {
	Call      string `json:"call"` // its name in examples and queries
	Signature string `json:"signature"`
	Doc       string `json:"doc"`
}

// Of returns the view of a package.
func Of(pkg *model.Package) *Package {
	p := &Package{
		Version:     Version,
		Name:        pkg.Name,
		Options:     []Variable{},
		Profiles:    each(pkg.Profiles, profileOf),
		Definitions: []Definition{},
	}
	if pkg.Options != nil {
		p.Options = each(slices.Concat(pkg.Options.Fields, pkg.Derived), variableOf)
	}
	for _, def := range pkg.Definitions {
		if def.Kind != "options" { // the options have fields of their own
			p.Definitions = append(p.Definitions, definitionOf(pkg, def))
		}
	}
	return p
}

// JSON returns the view as indented JSON.
func (p *Package) JSON() ([]byte, error) { return json.MarshalIndent(p, "", "  ") }

func variableOf(v *model.Var) Variable {
	variable := Variable{Name: v.Name, Go: v.Go, Type: v.Type.String(), Doc: v.Doc, Lazy: v.Lazy}
	if v.Requires != nil {
		variable.Requires = v.Requires.String()
	}
	if v.DerivedFrom != nil {
		variable.Is = v.DerivedFrom.String()
	}
	return variable
}

func profileOf(profile *model.Profile) Profile {
	options := map[string]Value{}
	for _, setting := range profile.Options.Settings() {
		options[setting.Field.Name] = Value{setting.Value}
	}
	return Profile{Name: profile.Name, Doc: profile.Doc, Options: options}
}

// definitionOf returns the parts that every definition has, and those of its own kind.
func definitionOf(pkg *model.Package, def *model.Definition) Definition {
	d := Definition{
		Kind:      def.Kind,
		Name:      def.Name,
		Go:        def.Go,
		Doc:       def.Doc,
		File:      filepath.Base(def.Pos.File.Name),
		Tables:    each(def.Enums, tableOf),
		Flags:     each(def.FlagSets, flagSetOf),
		Words:     wordsOf(pkg, def.Words),
		Functions: each(def.Funcs, functionOf),
		source:    def,
	}
	switch {
	case def.Subjects != nil:
		rows := d.table(def.Subjects.Enum).Rows
		for i, wider := range def.Subjects.Within {
			rows[i].Within = each(wider, model.Plain)
		}
	case def.Matrix != nil:
		d.Matrix = matrixOf(def.Matrix)
	case def.Rules != nil:
		d.Rules = rulesOf(def.Rules)
	case def.Variants != nil:
		d.Variants = variantsOf(def.Variants)
	case def.Encoding != nil:
		d.Encoding = encodingOf(def.Encoding)
	}
	return d
}

// table returns the view of one of the definition's enums.
func (d Definition) table(e *model.Enum) Table { return d.Tables[slices.Index(d.source.Enums, e)] }

func functionOf(f *model.Func) Function {
	return Function{Call: f.CallName(), Signature: f.Signature((*model.Type).String), Doc: f.Doc}
}

// each returns f of each item. The result is never nil, so that JSON has an empty array and not null.
func each[T, V any](items []T, f func(T) V) []V {
	results := make([]V, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
