// Package diff finds what differs between two versions of a rule package, as a Go program that calls the generated
// code would see it. [Packages] compares two models, and [Print] writes the changes.
//
// The versions are matched as that program would match them: declarations by their Go names, and rows and flags by
// their keys. Most answers depend on the dialect, so most comparisons come down to one question for the SAT solver:
// under which options do these two cells have different values?
//
// Read the files in this order:
//
//   - pair.go has the type that holds one thing in both versions. All other files use it.
//   - diff.go walks the definitions, and functions.go picks the comparison that suits each function.
//   - change.go describes a difference, fold.go merges similar ones, limit.go cuts long lists, and print.go
//     writes them.
//   - cells.go compares two cells. It relies on solver.go, for which variables.go, vocabulary.go and row_space.go
//     restate the conditions of both versions over the same variables.
//   - version.go runs a call in both versions, to confirm a witness.
//
// Each of the other files compares the one thing that it is named after.
package diff

import (
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/sat"
)

// Packages returns the changes from one version to another.
// The list is incomplete if the budget runs out, so the caller must check that.
func Packages(before, after *model.Package, budget *sat.Budget) []*Change {
	packages := pairOf(before, after)
	c := newComparison(packages, budget)
	changes := inDefinition("package", packageChanges(packages, budget)...)
	goName := func(def *model.Definition) string { return def.Go }
	for _, defs := range match(pairOf(before.Definitions, after.Definitions), goName) {
		changes = append(changes, c.compareDefinitions(defs)...)
	}
	return changes
}

// A comparison holds the state that all the definitions of a package share: the two versions, and the solver.
type comparison struct {
	pair[*version]
	*solver
}

func newComparison(packages pair[*model.Package], budget *sat.Budget) *comparison {
	return &comparison{pair: both(packages, newVersion), solver: newSolver(packages, budget)}
}

// compareDefinitions returns the changes of one definition, which either version may lack.
func (c *comparison) compareDefinitions(defs pair[*model.Definition]) []*Change {
	if defs.old == nil {
		return inDefinition(defs.new.Name, addition(defs.new.Go, defs.new.Kind))
	}
	if defs.new == nil {
		return inDefinition(defs.old.Name, removal(defs.old.Go, defs.old.Kind))
	}

	d := c.newDiffer(defs)
	for _, f := range d.sharedFuncs {
		d.compareFunctions(f)
	}
	for _, enums := range shared(pairOf(defs.old.Enums, defs.new.Enums), enumName) {
		d.compareEnums(enums)
	}
	for _, sets := range shared(pairOf(defs.old.FlagSets, defs.new.FlagSets), flagSetName) {
		d.compareFlagSets(sets)
	}
	for _, structs := range shared(pairOf(defs.old.Structs, defs.new.Structs), (*model.Type).String) {
		d.compareStructs(structs)
	}
	d.compareAPI(defs)
	return inDefinition(defs.new.Name, foldSimilar(d.changes)...)
}

// A differ collects the changes between the two versions of one definition.
type differ struct {
	*comparison
	sharedFuncs []pair[*model.Func] // the functions that both versions generate
	changes     []*Change

	// Several functions often read the same data. These fields record what has been compared so far,
	// so that one edit of the rules is reported once.
	comparedColumns map[pair[*model.Column]]bool
	comparedKeyEnds map[model.Form]bool     // has Scanning and Matching
	comparedTexts   map[*model.Type]bool    // has the new enum types whose method String has been compared
	changedKeys     map[lookupKey]keyChange // has the first change that was found for each key of a lookup
}

func (c *comparison) newDiffer(defs pair[*model.Definition]) *differ {
	return &differ{
		comparison:      c,
		sharedFuncs:     shared(pairOf(defs.old.Funcs, defs.new.Funcs), (*model.Func).CallName),
		comparedColumns: map[pair[*model.Column]]bool{},
		comparedKeyEnds: map[model.Form]bool{},
		comparedTexts:   map[*model.Type]bool{},
		changedKeys:     map[lookupKey]keyChange{},
	}
}

func (d *differ) add(c *Change) { d.changes = append(d.changes, c) }

// findFunc returns the first of the functions that both versions generate which passes a test.
func (d *differ) findFunc(test func(pair[*model.Func]) bool) (f pair[*model.Func], found bool) {
	for _, f := range d.sharedFuncs {
		if test(f) {
			return f, true
		}
	}
	return f, false
}
