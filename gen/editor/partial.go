package editor

import (
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/lower"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// This file runs the compiler on rules that may be faulty or unfinished, for the sake of the names that it resolves.

// lowerPartial returns as much of a model as the rules allow, and leaves out their examples. A nil source gives an
// empty model. The names that the compiler resolves, and those that it cannot, end up in errs.
func lowerPartial(source *spec.Source, errs *diag.List) *model.Package {
	if source == nil {
		return new(model.Package)
	}
	rules := *source.File
	rules.Examples = nil
	withoutExamples := *source
	withoutExamples.File = &rules
	const outputDir = "/draft" // any directory whose name is valid for a Go package
	return lower.Package(&withoutExamples, outputDir, load.Host{}, errs)
}

// resolveExamples does for the names in the examples what lowerPartial does for all others. The source may be nil.
func resolveExamples(source *spec.Source, pkg *model.Package, errs *diag.List) {
	if source == nil {
		return
	}
	for _, example := range source.Examples {
		lower.ResolveExample(pkg, example.Spec, errs)
	}
}

// standInPrefix starts the key of each row that addStandIns makes.
const standInPrefix = "RulecStandIn"

// addStandIns adds made-up rows to each definition of a file: an empty one, and a copy of each class.
//
// The compiler reads a class, a computed field or an assertion only for a row that needs it. With these rows it reads
// them all, and so resolves their names even if the author has written no such row yet.
func addStandIns(f *file) {
	for kind, section := range spec.Sections() {
		if section.Classes == "" {
			continue
		}
		for _, definition := range entriesOf(f.Root.Get(kind)) {
			addStandInsTo(definition, section)
		}
	}
}

func addStandInsTo(definition *load.Node, section spec.Section) {
	if definition.Kind != load.Table {
		return
	}
	// The rows may be written as an array of keys, so copy them to a new table that can hold the others too.
	rows := load.KeyAt(section.Extends, definition.KeyPos())
	for _, row := range entriesOf(definition.Get(section.Extends)) {
		rows.Set(row)
	}
	rows.Set(load.KeyAt(standInPrefix, definition.KeyPos()))
	for _, class := range entriesOf(definition.Get(section.Classes)) {
		row := class.Copy()
		row.Key = standInPrefix + class.Key
		rows.Set(row)
	}
	definition.Set(rows)
}

// entriesOf returns the entries of a table, or those that an array of keys is short for. A nil node has none.
func entriesOf(n *load.Node) (entries []*load.Node) {
	switch {
	case n == nil:
		return nil
	case n.Kind == load.Table:
		return n.Items
	}
	for _, item := range spec.ItemsOf(n) {
		if item.Kind == load.String {
			entries = append(entries, item.AsKey())
		}
	}
	return entries
}
