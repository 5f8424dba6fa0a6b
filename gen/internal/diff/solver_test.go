package diff

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/sat"
)

// testPackage returns a package that has nothing but the integer options X and Y.
func testPackage() *model.Package {
	return &model.Package{Options: &model.Type{Kind: model.KindStruct, Fields: []*model.Var{
		{Name: "X", Go: "X", Type: model.IntType, Index: 0, Option: true},
		{Name: "Y", Go: "Y", Type: model.IntType, Index: 1, Option: true},
	}}}
}

// A below is a choice that gives a value if an option is less than a bound.
type below struct {
	bound int
	value string
}

func cellOf(option *model.Var, choices []below) model.Cell {
	cell := model.Fixed(model.String("else"))
	for _, c := range choices {
		when := model.Atom(model.OpLess, option, model.IntOf(c.bound))
		cell.Choices = append(cell.Choices, model.Choice{When: when, Value: model.String(c.value)})
	}
	return cell
}

func TestOutcomes(t *testing.T) {
	tests := []struct {
		name          string
		before, after []below
		want          []string
	}{
		{name: "no edit", before: []below{{5, "a"}}, after: []below{{5, "a"}}},
		{name: "a choice is split in two", before: []below{{5, "a"}}, after: []below{{2, "a"}, {5, "a"}}},
		{name: "an unreachable choice is added", before: []below{{5, "a"}}, after: []below{{5, "a"}, {3, "b"}}},
		{
			name:   "a bound moves",
			before: []below{{5, "a"}},
			after:  []below{{8, "a"}},
			want:   []string{`{ X = 5 }: "else" -> "a"`},
		},
		{
			name:   "a choice is added over two others",
			before: []below{{5, "a"}},
			after:  []below{{8, "b"}, {5, "a"}},
			want:   []string{`{ X = 5 }: "else" -> "b"`, `{}: "a" -> "b"`},
		},
	}
	for _, test := range tests {
		packages := pairOf(testPackage(), testPackage())
		s := newSolver(packages, &sat.Budget{Left: time.Minute})
		x := both(packages, func(pkg *model.Package) *model.Var { return pkg.Options.Fields[0] })
		cells := pairOf(cellOf(x.old, test.before), cellOf(x.new, test.after))
		var got []string
		for _, o := range s.outcomes(cells) {
			values := o.values(cells)
			got = append(got, fmt.Sprintf("%v: %v -> %v", s.options.records(o.witness).new, values.old, values.new))
		}
		slices.Sort(got)
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestEditedConds(t *testing.T) {
	// Each letter stands for a branch whose condition is a variable of that name.
	branchesOf := func(letters string) (branches []branch) {
		for _, letter := range letters {
			v := &model.Var{Name: string(letter), Type: model.BoolType}
			branches = append(branches, branch{when: model.Atom(model.OpVar, v, nil)})
		}
		return branches
	}
	tests := []struct{ before, after, want string }{
		{before: "abc", after: "abc", want: "[]"},
		{before: "ac", after: "abc", want: "[b]"},
		{before: "abc", after: "ab", want: "[c]"},
		{before: "abc", after: "axc", want: "[x b]"},
		{before: "abc", after: "bac", want: "[a a]"},
	}
	for _, test := range tests {
		got := fmt.Sprint(editedConds(both(pairOf(test.before, test.after), branchesOf)))
		if got != test.want {
			t.Errorf("from %s to %s: got %s, want %s", test.before, test.after, got, test.want)
		}
	}
}
