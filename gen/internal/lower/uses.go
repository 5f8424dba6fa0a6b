package lower

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// Editors learn about names from the diag.List. Wherever a name is resolved, errs.RecordUse notes what it stands for,
// or errs.Unknown records what could stand in its place. This file has the uses that take more than a line to record.

// useType records a use of t, unless t is predeclared or nil.
func (b *builder) useType(at diag.Pos, name string, t *model.Type) {
	if t == nil || !b.errs.KeepsUses() {
		return
	}
	for _, def := range b.pkg.Definitions {
		if slices.Contains(def.Enums, t.Enum) || slices.Contains(def.FlagSets, t.Flags) {
			b.errs.RecordUse(at, name, def.Pos)
		}
	}
}

// useKey records a use of the entry with the given name, if there is one.
func useKey[T any](errs *diag.List, at diag.Pos, name string, entries spec.Named[T]) {
	if !errs.KeepsUses() { // spare the linear search
		return
	}
	if entry := entries.Get(name); entry != nil {
		errs.RecordUse(at, name, entry.KeyPos())
	}
}

// useFlag records a use of the member or the group with the given key, if there is one.
func (r reader) useFlag(at diag.Pos, key string, set *model.FlagSet) {
	if flag := set.Named(key); flag != nil {
		r.errs.RecordUse(at, key, flag.Pos)
	}
}

// useText records a use of each declared string that equals name.
func (r reader) useText(name spec.String, declared []spec.String) {
	for _, item := range declared {
		if item.Text == name.Text {
			r.errs.RecordUse(name.Pos(), name.Text, item.Pos())
		}
	}
}

// useSpelling records a use of a lookup's entry, if text is spelled exactly like its key.
func (r reader) useSpelling(at diag.Pos, text string, lookup *model.Lookup) {
	if !r.errs.KeepsUses() {
		return
	}
	entry := lookup.Entries[findText(lookup, text)]
	if len(entry.Args) == 1 && entry.Args[0] == model.String(text) {
		r.errs.RecordUse(at, text, entry.Pos)
	}
}

// ResolveExample resolves the names in an example, for an editor. Unlike a compilation, it goes on after a fault,
// and accepts a model that has faults of its own.
func ResolveExample(pkg *model.Package, s spec.Example, errs *diag.List) {
	r := reader{errs}
	if s.Call.Node == nil {
		return
	}
	f := r.funcNamed(pkg, s.Call.Node)
	if f == nil {
		return
	}
	// The author may not have typed all the arguments yet. The others get a value that names nothing.
	args := make([]spec.Value, len(f.Params))
	typed := copy(args, s.Args)
	for i := typed; i < len(args); i++ {
		args[i].Node = load.KeyAt("", s.Call.Pos())
	}
	s.Args = args
	r.readCall(pkg, &s)
	r.readExpectation(&model.Example{Call: model.Call{Func: f}}, &s)

	probe, isLookup := f.Body.(model.Probe)
	takesOneString := len(f.Params) == 1 && f.Params[0].Type.Kind == model.KindString
	if isLookup && takesOneString && args[0].Kind == load.String {
		r.resolveSpelling(args[0].Node, probe.Lookup)
	}
}

// resolveSpelling treats the text that an example looks up as a name, so that an editor can follow and complete it.
// An example may well look up an unknown text, so the error for that is not a real fault.
func (r reader) resolveSpelling(text *load.Node, lookup *model.Lookup) {
	if findText(lookup, text.Text) != model.MissEntry {
		r.useSpelling(text.Pos(), text.Text, lookup)
		return
	}
	isDerived := func(e model.Entry) bool { return e.Derived }
	written := slices.DeleteFunc(slices.Clone(lookup.KeyEntries()), isDerived)
	r.errs.Unknown(text.Pos(), "spelling", text.Text, model.Names(written, entryText))
}
