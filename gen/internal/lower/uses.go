package lower

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// Wherever a name is resolved, errs.Use tells an editor what it stands for, and errs.Unknown what could stand there.
// This file has the uses that take more than a line to tell.

// useType notes a use of t, unless that is predeclared or nil.
func (b *builder) useType(at diag.Pos, name string, t *model.Type) {
	if t == nil || !b.errs.RecordsUses() {
		return
	}
	for _, def := range b.pkg.Definitions {
		if slices.Contains(def.Enums, t.Enum) || slices.Contains(def.FlagSets, t.Flags) {
			b.errs.Use(at, name, def.Pos)
		}
	}
}

// useKey notes that a key or string names one of some entries, if it does.
func useKey[T any](errs *diag.List, at diag.Pos, name string, entries spec.Named[T]) {
	if !errs.RecordsUses() { // the search takes time
		return
	}
	if entry := entries.Get(name); entry != nil {
		errs.Use(at, name, entry.KeyPos())
	}
}

// useFlag notes that a key names a member or a group of a set, if it does.
func (r reader) useFlag(at diag.Pos, key string, set *model.FlagSet) {
	if flag := set.Named(key); flag != nil {
		r.errs.Use(at, key, flag.Pos)
	}
}

// useText notes that a string names one of those that a list declares, if it does.
func (r reader) useText(name spec.String, declared []spec.String) {
	for _, item := range declared {
		if item.Text == name.Text {
			r.errs.Use(name.Pos(), name.Text, item.Pos())
		}
	}
}

// useSpelling notes that a text is one of the keys of a lookup, if it is.
func (r reader) useSpelling(at diag.Pos, text string, lookup *model.Lookup) {
	if !r.errs.RecordsUses() {
		return
	}
	entry := lookup.Entries[lookup.Find([]model.Value{model.String(text)})]
	if len(entry.Args) == 1 && entry.Args[0] == model.String(text) {
		r.errs.Use(at, text, entry.Pos)
	}
}

// useWord notes that a text is a word of the named keyword set, if it is.
func (b *builder) useWord(at diag.Pos, text, keywords string) {
	if set := b.keywordSets[keywords]; set != nil {
		b.useSpelling(at, text, set.Lookup)
	}
}

// ResolveExample resolves the names in an example for an editor. Unlike a compilation it goes
// on after a fault, and takes a model that has faults of its own.
func ResolveExample(pkg *model.Package, s spec.Example, errs *diag.List) {
	r := reader{errs}
	if s.Call.Node == nil {
		return
	}
	f := r.funcNamed(pkg, s.Call.Node)
	if f == nil {
		return
	}
	// The arguments that are still to be typed get a value that names nothing.
	args := make([]spec.Value, len(f.Params))
	for i := copy(args, s.Args); i < len(args); i++ {
		args[i].Node = load.KeyAt("", s.Call.Pos())
	}
	s.Args = args
	r.readCall(pkg, &s)
	r.readExpectation(&model.Example{Call: model.Call{Func: f}}, &s)

	probe, isLookup := f.Body.(model.Probe)
	if isLookup && len(args) == 1 && args[0].Kind == load.String && f.Params[0].Type.Kind == model.KindString {
		r.resolveSpelling(args[0].Node, probe.Lookup)
	}
}

// resolveSpelling takes the text that an example looks up for a name. It need not be one, so this is no real fault.
func (r reader) resolveSpelling(text *load.Node, lookup *model.Lookup) {
	if lookup.Find([]model.Value{model.String(text.Text)}) > 0 {
		r.useSpelling(text.Pos(), text.Text, lookup)
		return
	}
	written := slices.DeleteFunc(slices.Clone(lookup.Entries[1:]), func(e model.Entry) bool { return e.Derived })
	spelling := func(e model.Entry) string { return model.Plain(e.Args[0]) }
	r.errs.Unknown(text.Pos(), "spelling", text.Text, model.Names(written, spelling))
}
