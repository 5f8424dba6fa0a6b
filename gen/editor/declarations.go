package editor

import (
	"fmt"
	"iter"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

// A Kind is a family of names, for an editor to choose an icon by.
type Kind int

// The kinds.
const (
	Entry    Kind = iota // any other name that an author gives: a class, a profile, an example
	Key                  // a key of the rule format
	Value                // a word of the rule format: true, uint8, first
	Type                 // a definition
	Row                  // a row or a flag
	Field                // of a row, or an input or output of rules
	Option               // of the dialect
	Function             // one that is generated, or one of the expression language
)

// A declaration is something in the model that has a name in the rules.
type declaration struct {
	name string
	pos  diag.Pos
	kind Kind
	what string // as in "row of Color"
	doc  string
	code func() string // how Go declares it; nil or "" if it does not
}

// declarations yields all that pkg declares, in an order that does not depend on names.
func declarations(pkg *model.Package) iter.Seq[declaration] {
	return func(yield func(declaration) bool) {
		isWanted := true
		add := adder(func(d declaration) { isWanted = isWanted && yield(d) })
		for _, def := range pkg.Definitions {
			add.definition(def)
		}
		for _, option := range pkg.Derived {
			add(declaration{name: option.Name, pos: option.Pos, kind: Option, what: "derived option", doc: option.Doc})
		}
		for _, profile := range pkg.Profiles {
			add(declaration{name: profile.Name, pos: profile.Pos, what: "profile", doc: profile.Doc})
		}
	}
}

type adder func(declaration)

func (add adder) definition(def *model.Definition) {
	for _, enum := range def.Enums {
		add.enum(def, enum)
	}
	for _, set := range def.FlagSets {
		add.flagSet(def, set)
	}
	for _, t := range def.Structs {
		add.fields(t)
	}
	for _, f := range def.Funcs {
		code := func() string { return f.Signature((*model.Type).String) }
		add(declaration{f.Call(), f.Pos, Function, "function", f.Name + " " + f.Doc, code})
	}
}

func (add adder) enum(def *model.Definition, enum *model.Enum) {
	code := func() string { return fmt.Sprintf("type %v %v", enum.Type, enum.Underlying) }
	add(declaration{enum.Name, def.Pos, Type, def.Kind, enum.Doc, code})
	what := "row of " + enum.Name
	for _, row := range enum.Rows {
		code := func() string {
			if row.Go == "" {
				return ""
			}
			return fmt.Sprintf("const %s %v = %v", row.Go, enum.Type, row.Number)
		}
		add(declaration{row.Key, row.Pos, Row, what, row.Doc, code})
	}
}

func (add adder) flagSet(def *model.Definition, set *model.FlagSet) {
	code := func() string {
		if set.Wide {
			return fmt.Sprintf("type %v struct{ ... }", set.Type)
		}
		return fmt.Sprintf("type %v %v", set.Type, set.Underlying)
	}
	add(declaration{set.Name, def.Pos, Type, def.Kind, set.Doc, code})
	what := "flag of " + set.Name
	for flag := range set.All() {
		code := func() string {
			if flag.Go == "" {
				return ""
			}
			if set.Wide {
				return fmt.Sprintf("var %s %v", flag.Go, set.Type)
			}
			return fmt.Sprintf("const %s %v = %#x", flag.Go, set.Type, flag.Value.Words()[0])
		}
		add(declaration{flag.Key, flag.Pos, Row, what, strings.TrimSpace(flag.Doc + "\n\n" + flag.Effect), code})
	}
}

func (add adder) fields(t *model.Type) {
	for _, field := range t.Fields {
		code := func() string {
			if field.Lazy {
				return fmt.Sprintf("%s.%s func() bool", t.Name, field.Go)
			}
			return fmt.Sprintf("%s.%s %v", t.Name, field.Go, field.Type)
		}
		d := declaration{field.Name, field.Pos, Field, "field of " + t.Name, field.Doc, code}
		if field.Option {
			d.kind = Option
			d.what = "option"
		}
		add(d)
	}
}
