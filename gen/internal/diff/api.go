package diff

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// A declaration is something that a program can name: a type, a constant, a variable, a field or a function.
// If it changes in any way, the program may stop compiling.
type declaration struct {
	name string // in Go
	what string // such as `row "add"`, or the signature of a function
	// owner is the type that a constant or an error belongs to. It is reported only if nothing else has changed.
	owner string
}

// compareAPI reports the declarations that were added, removed or changed.
func (d *differ) compareAPI(defs pair[*model.Definition]) {
	name := func(decl *declaration) string { return decl.name }
	for _, decls := range match(both(defs, declarations), name) {
		switch {
		case decls.old == nil:
			d.add(addition(decls.new.name, decls.new.what))
		case decls.new == nil:
			d.add(removal(decls.old.name, decls.old.what))
		case decls.old.what != decls.new.what:
			d.add(breakingChange(decls.new.name, decls.old.what, decls.new.what))
		case decls.old.owner != decls.new.owner:
			d.add(breakingChange(decls.new.name, decls.old.owner, decls.new.owner))
		}
	}
}

// declarations lists the API of a definition.
func declarations(def *model.Definition) (all []*declaration) {
	declare := func(decl declaration) {
		if decl.name != "" { // what is not generated has no name
			all = append(all, &decl)
		}
	}
	for _, e := range def.Enums {
		typeName := e.Type.Name
		declare(declaration{name: typeName, what: "type"})
		declare(declaration{name: e.Type.Parsing.Err, what: "error", owner: typeName})
		declare(declaration{name: e.Count, what: "the number of rows", owner: typeName})
		for _, row := range e.Rows {
			declare(declaration{name: row.Go, what: describeRow(row), owner: typeName})
		}
	}
	for _, set := range def.FlagSets {
		typeName := set.Type.Name
		declare(declaration{name: typeName, what: flagNoun(set) + "s"})
		declare(declaration{name: set.Type.Parsing.Err, what: "error", owner: typeName})
		for flag := range set.All() {
			declare(declaration{name: flag.Go, what: describeFlag(flag), owner: typeName})
		}
	}
	for _, t := range def.Structs {
		declare(declaration{name: t.Name, what: "struct"})
		for _, field := range t.Fields {
			declare(declaration{name: t.Name + "." + field.Go, what: fieldType(field)})
		}
	}
	for _, f := range def.Funcs {
		declare(declaration{name: f.CallName(), what: signature(f)})
	}
	return all
}

func describeRow(row *model.Row) string { return "row " + row.String() }

func describeFlag(flag *model.Flag) string { return flagNoun(flag.Value.Set) + " " + quoted(flag.Key) }

// flagNoun tells wide flags from others, as they are structs and have no operators such as |.
func flagNoun(set *model.FlagSet) string {
	if set.Wide {
		return "wide flag"
	}
	return "flag"
}

func fieldType(field *model.Var) string {
	if field.Lazy {
		return "func() bool"
	}
	return goType(field.Type)
}

// signature returns the declaration of a function without the names of its parameters, which no caller depends on.
func signature(f *model.Func) string {
	nameless := *f
	nameless.Params = nil
	for _, p := range f.Params {
		nameless.Params = append(nameless.Params, &model.Var{Name: "_", Type: p.Type})
	}
	return nameless.Signature(goType)
}

// goType returns a name that two types share only if they are identical in Go.
func goType(t *model.Type) string {
	switch {
	case t.Seq:
		return "iter.Seq[" + goType(t.Elem) + "]"
	case t.Kind == model.KindList:
		return "[]" + goType(t.Elem)
	case t.Import != "":
		return t.Import + "." + t.Name
	case t.Name == "byte":
		return "uint8"
	case t.Name == "rune":
		return "int32"
	}
	return t.Name
}

// compareStructs reports what compareAPI cannot see field by field: another order of the fields,
// and a struct that can no longer be compared with ==.
func (d *differ) compareStructs(structs pair[*model.Type]) {
	name := structs.new.Name
	fieldNames := both(structs, func(t *model.Type) []string {
		return texts(t.Fields, func(field *model.Var) string { return field.Go })
	})
	if c := orderChange(name, fieldNames); c != nil {
		d.add(c)
	}
	if hasLazyField(structs.new) && !hasLazyField(structs.old) {
		d.add(breakingChange(name, "comparable", "not comparable, as it has a lazy input"))
	}
}

func hasLazyField(t *model.Type) bool {
	return slices.ContainsFunc(t.Fields, func(field *model.Var) bool { return field.Lazy })
}
