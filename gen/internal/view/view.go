// Package view shows a model as plain data. `rulec dump` prints that as JSON,
// templates see the same, and the Markdown reference is made from it.
// docs/dump.md describes each field.
package view

import (
	"encoding/json"
	"math"
	"path/filepath"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// Version changes when a field is removed or changes its meaning.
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
	Requires string `json:"requires,omitempty"`
	Is       string `json:"is,omitempty"`
	Lazy     bool   `json:"lazy,omitempty"`

	Format     model.Radix `json:"format,omitempty"`
	Transitive bool        `json:"transitive,omitempty"`
}

// A Profile lists the options that it sets to something other than zero.
type Profile struct {
	Name    string           `json:"name"`
	Doc     string           `json:"doc"`
	Options map[string]Value `json:"options"`
}

// A Definition has whichever parts its kind makes.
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

	source *model.Definition // names the role of each table
}

// A Function is a generated function.
type Function struct {
	Call      string `json:"call"`
	Signature string `json:"signature"`
	Doc       string `json:"doc"`
}

// A Value is a constant, or nil for an absent one.
type Value struct{ model.Value }

// MarshalJSON writes a row as its key, flags as an array of keys, and a float that JSON lacks as TOML's word for it.
func (v Value) MarshalJSON() ([]byte, error) {
	switch value := v.Value.(type) {
	case nil:
		return []byte("null"), nil
	case model.Bool, model.Int, model.MadeDialect:
		return []byte(value.String()), nil
	case model.Float:
		if x := float64(value); !math.IsInf(x, 0) && !math.IsNaN(x) {
			return json.Marshal(x)
		}
	case model.Flags:
		return json.Marshal(append([]string{}, value.Keys()...))
	case model.List:
		return json.Marshal(each(value, func(item model.Value) Value { return Value{item} }))
	case model.Record:
		return json.Marshal(fieldsOf(value))
	}
	return json.Marshal(model.Plain(v.Value))
}

// each maps a list. Its result is never nil, so that JSON has an array.
func each[T, V any](items []T, f func(T) V) []V {
	out := make([]V, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}

func fieldsOf(r model.Record) map[string]Value {
	fields := map[string]Value{}
	for i, field := range r.Type.Fields {
		if fields[field.Name] = (Value{r.Values[i]}); field.Type.Kind == model.KindRow && r.Values[i] == (model.Int{}) {
			fields[field.Name] = Value{}
		}
	}
	return fields
}

func condition(c *model.Cond) string {
	if c == nil {
		return ""
	}
	return c.String()
}

func variable(v *model.Var) Variable {
	return Variable{
		Name:     v.Name,
		Go:       v.Go,
		Type:     v.Type.String(),
		Doc:      v.Doc,
		Requires: condition(v.Requires),
		Is:       condition(v.Is),
		Lazy:     v.Lazy,
	}
}

// Of returns the view of a package.
func Of(pkg *model.Package) *Package {
	p := &Package{Version: Version, Name: pkg.Name, Options: []Variable{}, Definitions: []Definition{}}
	if pkg.Options != nil {
		p.Options = append(each(pkg.Options.Fields, variable), each(pkg.Derived, variable)...)
	}
	p.Profiles = each(pkg.Profiles, func(profile *model.Profile) Profile {
		set := map[string]Value{}
		for _, setting := range profile.Options.Settings() {
			set[setting.Field.Name] = Value{setting.Value}
		}
		return Profile{profile.Name, profile.Doc, set}
	})
	for _, def := range pkg.Definitions {
		if def.Kind != "options" {
			p.Definitions = append(p.Definitions, definition(pkg, def))
		}
	}
	return p
}

func definition(pkg *model.Package, def *model.Definition) Definition {
	d := Definition{
		Kind:      def.Kind,
		Name:      def.Name,
		Go:        def.Go,
		Doc:       def.Doc,
		File:      filepath.Base(def.Pos.File.Name),
		Tables:    each(def.Enums, table),
		Flags:     each(def.FlagSets, flagSet),
		Words:     words(pkg, def.Words),
		Functions: each(def.Funcs, function),
		source:    def,
	}
	switch {
	case def.Subjects != nil:
		addWithin(d.table(def.Subjects.Enum), def.Subjects)
	case def.Matrix != nil:
		d.Matrix = matrix(def.Matrix)
	case def.Rules != nil:
		d.Rules = rules(def.Rules)
	case def.Variants != nil:
		d.Variants = variants(def.Variants)
	case def.Encoding != nil:
		d.Encoding = encoding(def.Encoding)
	}
	return d
}

func function(f *model.Func) Function {
	return Function{f.Call(), f.Signature((*model.Type).String), f.Doc}
}

// table returns the view of one of the definition's enums.
func (d Definition) table(e *model.Enum) Table { return d.Tables[slices.Index(d.source.Enums, e)] }

// JSON returns the view as indented JSON.
func (p *Package) JSON() ([]byte, error) { return json.MarshalIndent(p, "", "  ") }
