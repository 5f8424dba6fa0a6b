package editor

import (
	"fmt"
	"iter"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

// A Kind says what sort of thing a name stands for, so that an editor can choose an icon.
type Kind int

// The kinds.
const (
	Entry    Kind = iota // a name of no other kind, such as that of a class, a profile or an example
	Key                  // a key of the rule format
	Value                // a value that the rule format defines, such as true, uint8 or first
	Type                 // a definition, such as a table
	Row                  // a row or a flag
	Field                // a field of a row, or an input or output of rules
	Option               // an option of the dialect
	Function             // a generated function, or a function of the expression language
)

// A declaration describes something in the model that has a name in the rules.
type declaration struct {
	name     string
	pos      diag.Pos
	kind     Kind
	category string // in words, such as "row of Color"
	doc      string

	// goCode returns its declaration in Go. It is nil, or returns "", if there is none.
	// It is a function because a package can have many thousands of declarations, of which few are ever shown.
	goCode func() string
}

// declarations yields all that pkg declares, in an order that does not depend on the names.
func declarations(pkg *model.Package) iter.Seq[declaration] {
	return func(yield func(declaration) bool) {
		w := &declarationWalker{yield: yield}
		for _, def := range pkg.Definitions {
			w.definition(def)
		}
		for _, opt := range pkg.Derived {
			w.add(declaration{name: opt.Name, pos: opt.Pos, kind: Option, category: "derived option", doc: opt.Doc})
		}
		for _, profile := range pkg.Profiles {
			w.add(declaration{name: profile.Name, pos: profile.Pos, kind: Entry, category: "profile", doc: profile.Doc})
		}
	}
}

// A declarationWalker passes the declarations in each part of the model to yield, until that returns false.
type declarationWalker struct {
	yield   func(declaration) bool
	stopped bool
}

func (w *declarationWalker) add(d declaration) {
	if !w.stopped {
		w.stopped = !w.yield(d)
	}
}

func (w *declarationWalker) definition(def *model.Definition) {
	for _, enum := range def.Enums {
		w.enum(def, enum)
	}
	for _, set := range def.FlagSets {
		w.flagSet(def, set)
	}
	for _, t := range def.Structs {
		w.fields(t)
	}
	for _, f := range def.Funcs {
		w.add(declaration{
			name:     f.CallName(),
			pos:      f.Pos,
			kind:     Function,
			category: "function",
			doc:      f.Name + " " + f.Doc,
			goCode:   func() string { return f.Signature((*model.Type).String) },
		})
	}
}

func (w *declarationWalker) enum(def *model.Definition, enum *model.Enum) {
	goCode := func() string { return fmt.Sprintf("type %v %v", enum.Type, enum.Underlying) }
	w.add(declaration{name: enum.Name, pos: def.Pos, kind: Type, category: def.Kind, doc: enum.Doc, goCode: goCode})
	category := "row of " + enum.Name
	for _, row := range enum.Rows {
		goCode := func() string { return rowInGo(enum, row) }
		w.add(declaration{name: row.Key, pos: row.Pos, kind: Row, category: category, doc: row.Doc, goCode: goCode})
	}
}

func (w *declarationWalker) flagSet(def *model.Definition, set *model.FlagSet) {
	goCode := func() string { return flagSetInGo(set) }
	w.add(declaration{name: set.Name, pos: def.Pos, kind: Type, category: def.Kind, doc: set.Doc, goCode: goCode})
	category := "flag of " + set.Name
	for flag := range set.All() {
		doc := strings.TrimSpace(flag.Doc + "\n\n" + flag.Effect)
		goCode := func() string { return flagInGo(set, flag) }
		w.add(declaration{name: flag.Key, pos: flag.Pos, kind: Row, category: category, doc: doc, goCode: goCode})
	}
}

func (w *declarationWalker) fields(t *model.Type) {
	for _, field := range t.Fields {
		goCode := func() string {
			if field.Lazy {
				return fmt.Sprintf("%s.%s func() bool", t.Name, field.Go)
			}
			return fmt.Sprintf("%s.%s %v", t.Name, field.Go, field.Type)
		}
		d := declaration{name: field.Name, pos: field.Pos, doc: field.Doc, goCode: goCode}
		if field.Option {
			d.kind = Option
			d.category = "option"
		} else {
			d.kind = Field
			d.category = "field of " + t.Name
		}
		w.add(d)
	}
}

func rowInGo(enum *model.Enum, row *model.Row) string {
	if row.Go == "" {
		return ""
	}
	return fmt.Sprintf("const %s %v = %v", row.Go, enum.Type, row.Number)
}

func flagSetInGo(set *model.FlagSet) string {
	if set.Wide {
		return fmt.Sprintf("type %v struct{ ... }", set.Type)
	}
	return fmt.Sprintf("type %v %v", set.Type, set.Underlying)
}

func flagInGo(set *model.FlagSet, flag *model.Flag) string {
	switch {
	case flag.Go == "":
		return ""
	case set.Wide:
		return fmt.Sprintf("var %s %v", flag.Go, set.Type)
	}
	return fmt.Sprintf("const %s %v = %#x", flag.Go, set.Type, flag.Value.Words()[0])
}
