package diff

import (
	"cmp"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// A declaration is something that a program can name.
type declaration struct {
	name, what string
	pinned     string // what else the author has promised about it
	actual     string // what that is now, promised or not
}

// declarations lists the API of a definition. The numbers and the integer types
// that rulec chooses are no part of it: they follow the order and the count of the rows.
func (d *differ) declarations(pkg *model.Package, def *model.Definition) (all []declaration) {
	promise := func(pinned bool, actual string) (string, string) {
		if pinned {
			return actual, actual
		}
		return "", actual
	}
	for _, e := range def.Enums {
		t := declaration{name: e.Type.Name, what: "type"}
		t.pinned, t.actual = promise(e.Pinned, e.Underlying.Name)
		all = append(all, t)
		for _, row := range e.Rows {
			r := declaration{name: cmp.Or(row.Go, e.Name+" "+row.Key), what: "row " + row.String()}
			r.pinned, r.actual = promise(row.Pinned, "number "+row.Number.String())
			all = append(all, r)
		}
	}
	for _, set := range def.FlagSets {
		what := "flag"
		if set.Wide {
			what = "wide flag"
		}
		all = append(all, declaration{name: set.Type.Name, what: what + "s"})
		for flag := range set.All() {
			all = append(all, declaration{name: cmp.Or(flag.Go, set.Name+" "+flag.Key), what: what + " " + model.String(flag.Key).String()})
		}
	}
	for _, t := range def.Structs {
		for _, field := range t.Fields {
			what := field.Type.String()
			if field.Lazy {
				what = "func() bool"
			}
			all = append(all, declaration{name: t.Name + "." + field.Go, what: what})
		}
	}
	for _, f := range def.Funcs {
		nameless := *f
		nameless.Params = nil
		for _, p := range f.Params {
			nameless.Params = append(nameless.Params, &model.Var{Name: "_", Type: p.Type})
		}
		all = append(all, declaration{name: f.Call(), what: nameless.Signature((*model.Type).String)})
	}
	for _, profile := range pkg.Profiles {
		if def.Kind == "options" {
			all = append(all, declaration{name: "profile " + profile.Name, what: "profile"})
		}
	}
	return all
}

func (d *differ) api(old, new *model.Definition) {
	before, was := d.declarations(d.old, old), map[string]declaration{}
	for _, decl := range before {
		was[decl.name] = decl
	}
	for _, is := range d.declarations(d.new, new) {
		switch decl, existed := was[is.name]; {
		case !existed:
			d.add(&Change{Subject: is.name, Old: "none", New: is.what})
		case decl.what != is.what:
			d.add(&Change{Subject: is.name, Old: decl.what, New: is.what, Breaking: true})
		case decl.actual != is.actual && decl.pinned+is.pinned != "":
			d.add(&Change{Subject: is.name, Old: decl.actual, New: is.actual, Breaking: decl.pinned != ""})
		}
		delete(was, is.name)
	}
	for _, decl := range slices.DeleteFunc(before, func(decl declaration) bool { return was[decl.name].name == "" }) {
		d.add(&Change{Subject: decl.name, Old: decl.what, New: "none", Breaking: true})
	}
}
