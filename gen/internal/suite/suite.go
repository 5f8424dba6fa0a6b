// Package suite chooses the calls that generated tests make, and asks the interpreter what they should return.
// [Of] returns them as a [Suite], which package emit prints as Go.
//
// The calls that are chosen for one row do not depend on the other rows. So a new row adds a few calls to the
// generated tests and moves none, which keeps their diffs small.
//
// Read the files in this order:
//
//   - suite.go has the types of the result.
//   - checks.go groups the functions of a definition into checks, and picks the way to fill each with cases.
//   - cases.go runs a call in the interpreter, and files it under the dialects in which it gives those results.
//   - dialects.go chooses the dialects to try a call in, with help from sides.go.
//   - samples.go has the helpers that pick a few of many values, and that make near misses.
//
// Each of the other files chooses the arguments for one kind of function.
package suite

import (
	"maps"
	"slices"

	"github.com/rulec/rulec/gen/internal/eval"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/sat"
)

// A Suite is the tests of a package.
type Suite struct {
	Checks   map[*model.Definition][]*Check
	Examples []*Check   // one for each function that the author gave examples of
	Dialects []*Dialect // all that the checks use, sorted by name
}

// A Check is one generated test: some functions that take the same arguments, and the cases to call them with.
type Check struct {
	Kind   Kind
	Name   string // the Go name of the type or the function that it tests
	Params []*model.Var
	Funcs  []*model.Func // each case has the results of all of these
	// Others holds functions that have no results in the cases, as the test can derive those. The Kind says how.
	Others []*model.Func
	Groups []*Group
}

// A Kind says what a test does with the cases of a Check, besides calling its Funcs.
type Kind uint8

// The kinds of check.
const (
	// Calls does nothing more, and has no Others.
	Calls Kind = iota
	// Rows has a case for each row of its parameter's type, in order, and then for some numbers that are no row.
	// Its Others are the function that yields the rows, and the Len and At functions of each list among its Funcs.
	Rows
	// Words has a case for each key of a lookup. Its Others are the forms of that lookup: for a string, for bytes and
	// so on. The first of its Funcs is the form for a string, even if the API lacks it, and has the results of all.
	Words
	// Subjects has one function among its Others, which says whether a row admits an item. The argument of a case is a
	// list of rows that admit the same items. Its results are a list of items, and a bool that is false if the rows
	// admit just those items, and true if they admit all except those.
	Subjects
	// Lexing has a Scan or a Match as its one function. Its Others hold the second form, if the API has both the
	// form for strings and the form for bytes. Each case starts at offset 0.
	Lexing
)

// A Group is the cases of a Check that hold in the same dialects.
type Group struct {
	Dialects []*Dialect // nil if the functions do not depend on the dialect
	Only64   bool       // the cases or the dialects have an integer that needs a 64-bit machine
	Cases    []Case
}

// A Case is the arguments of a call, and its expected results.
type Case struct {
	Name    string // of the example, if the case is one
	Args    []model.Value
	Results []model.Value // those of each function in turn
	// Detail is something more to check, which the results do not show:
	//
	//   - for a decision, the list of the lazy inputs that it calls;
	//   - for a decoder, the bits of the word that can each be flipped without changing its row;
	//   - for the parser of selectors, whether the selector is dynamic;
	//   - for Resolve, the reasons of the choice, from eval.Dialect.Reasons.
	Detail model.Value
}

// A Dialect is a setting of the options that tests run in.
type Dialect struct {
	*eval.Dialect
	Name   string
	only64 bool // the value of an option needs a 64-bit machine
}

// The names of the two dialects that a program can have without calling NewDialect. Both behave as zero options do.
const (
	NilDialect  = "a nil Dialect"
	ZeroDialect = "a zero Dialect"
)

// Of returns the tests of a package that has passed its proofs.
// They are incomplete if the budget runs out, so the caller must check that.
func Of(pkg *model.Package, budget *sat.Budget) *Suite {
	dialects := newDialectPool(pkg, budget)
	s := &Suite{Checks: map[*model.Definition][]*Check{}, Examples: exampleChecks(dialects)}
	for _, def := range pkg.Definitions {
		for _, check := range checksOf(def) {
			b := newBuilder(check, dialects)
			b.fill()
			b.finish()
			if len(check.Groups) > 0 {
				s.Checks[def] = append(s.Checks[def], check)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(dialects.used)) {
		s.Dialects = append(s.Dialects, dialects.used[name])
	}
	return s
}

// exampleChecks returns a check for each function that has examples, with a case for each example.
func exampleChecks(dialects *dialectPool) (checks []*Check) {
	builders := map[*model.Func]*builder{}
	for _, example := range dialects.pkg.Examples {
		fn := example.Call.Func
		if builders[fn] == nil {
			check := &Check{Name: checkName(fn), Params: fn.Params, Funcs: []*model.Func{fn}}
			checks = append(checks, check)
			builders[fn] = newBuilder(check, dialects)
		}
		builders[fn].addNamed(example.Name, example.Call.Args, dialects.withOptions(example.Call.Options))
	}
	for _, check := range checks {
		builders[check.Funcs[0]].finish()
	}
	return slices.DeleteFunc(checks, func(check *Check) bool { return len(check.Groups) == 0 })
}
