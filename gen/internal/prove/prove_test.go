package prove_test

import (
	"context"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/lower"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/prove"
	"github.com/rulec/rulec/gen/internal/spec"
)

// modelOf lowers a rule package of one file, in the directory "p".
func modelOf(t *testing.T, rules string) *model.Package {
	t.Helper()
	var errs diag.List
	files := fstest.MapFS{"p/rulec.toml": {Data: []byte(rules)}}
	source := spec.Read(load.OpenFS(files, "p"), &errs)
	if source == nil {
		t.Fatal(errs.Sorted()[0].Message)
	}
	pkg := lower.Package(source, "/p", load.Host{}, &errs)
	if errs.ErrorCount() > 0 {
		t.Fatal(errs.Sorted()[0].Message)
	}
	return pkg
}

// findings proves a package, and returns each message followed by its witness, if it has one.
func findings(pkg *model.Package) (lines []string) {
	var errs diag.List
	prove.Package(context.Background(), pkg, &errs)
	for _, d := range errs.Sorted() {
		lines = append(lines, d.Message)
		if d.Witness != "" {
			lines = append(lines, d.Witness)
		}
	}
	return lines
}

func TestDecisions(t *testing.T) {
	const header = "[rules.Size]\ninputs = { n = 'int' }\n"
	for name, c := range map[string]struct {
		rules string
		want  []string
	}{
		"sound": {
			rules: `cases = { a.when = "n < 10", b.when = "n >= 10" }`,
		},
		"not covered": {
			rules: `cases = { a.when = "n < 10", b.when = "n > 10" }`,
			want:  []string{"no case of Size covers the input { n = 10 }", "rulec query p Size '{ n = 10 }' --explain"},
		},
		"hidden": {
			rules: `cases = { a.when = "n < 5", b.when = "n > 3", c.when = "n > 0" }`,
			want:  []string{`the case "c" is hidden by "a", "b"`, "rulec query p Size '{ n = 1 }' --explain"},
		},
		"impossible": {
			rules: `cases = { a.when = "n > 3 && n < 4", b = {} }`,
			want:  []string{`the case "a" can never match`},
		},
		"overlapping": {
			rules: `match = "unique"
				cases = { a.when = "n < 10", b.when = "n > 6" }`,
			want: []string{`the cases "a" and "b" overlap`, "rulec query p Size '{ n = 7 }' --explain"},
		},
		"all may overlap and leave gaps": {
			rules: `match = "all"
				cases = { a.when = "n < 10", b.when = "n < 5" }`,
		},
	} {
		if got := findings(modelOf(t, header+c.rules)); !slices.Equal(got, c.want) {
			t.Errorf("%s:\ngot  %q\nwant %q", name, got, c.want)
		}
	}
}

func TestClaimsAndExamples(t *testing.T) {
	const header = "options = { A = 'bool', B = { type = 'bool', requires = 'A' } }\n"
	for name, c := range map[string]struct {
		rules string
		want  []string
	}{
		"a row in no dialect": {
			rules: `table.Op.rows.x.when = "B && !A"`,
			want:  []string{`the row "x" exists in no dialect`},
		},
		"an alias that requires keeps apart": {
			rules: `table.Op.rows = { x = { when = "!A", aliases = ["z"] }, y = { when = "B", aliases = ["z"] } }`,
		},
		"an ambiguous alias": {
			rules: `table.Op.rows = { x = { when = "A", aliases = ["z"] }, y = { when = "!B", aliases = ["z"] } }`,
			want:  []string{`the spelling "z" is given twice`, "rulec query p LookupOp z --explain --set A=true"},
		},
		"a true example": {
			rules: `table.Op.rows.x.when = "B"
				examples.e = { call = "LookupOp", args = ["x"], found = false }`,
		},
		"a false example": {
			rules: `table.Op.rows.x.when = "B"
				examples.e = { call = "LookupOp", args = ["x"], want = "x" }`,
			want: []string{`the example "e" is false: LookupOp returns 0, false`, "rulec query p LookupOp x --explain"},
		},
	} {
		if got := findings(modelOf(t, header+c.rules)); !slices.Equal(got, c.want) {
			t.Errorf("%s:\ngot  %q\nwant %q", name, got, c.want)
		}
	}
}

// Without the budget, the solver calls everything impossible. That must not be reported as a fault of the rules.
func TestRunningOutOfBudgetIsTheOnlyFinding(t *testing.T) {
	pkg := modelOf(t, `
		rules.First  = { inputs.n = "int", cases = { a.when = "n < 10", b = {} } }
		rules.Second = { inputs.n = "int", cases = { a.when = "n < 10", b = {} } }`)
	pkg.ProofBudget = 1
	want := []string{"not proved: the budget of 1ns ran out here"}
	if got := findings(pkg); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
