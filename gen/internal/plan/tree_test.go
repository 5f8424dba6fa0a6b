package plan

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rulec/rulec/gen/internal/model"
)

var inputs = []*model.Var{
	{Name: "a", Type: model.IntType, Index: 0},
	{Name: "b", Type: model.IntType, Index: 1},
}

// is returns the condition that the input with the given index equals n.
func is(input, n int) *model.Cond { return model.Equals(inputs[input], model.IntOf(n)) }

func decisionOf(conditions ...*model.Cond) *model.Decision {
	d := &model.Decision{}
	for _, when := range conditions {
		d.Cases = append(d.Cases, model.Choice{When: when})
	}
	return d
}

// follow returns the case that some steps reach, or -1.
func follow(steps []Step, valueOf func(*model.Var) model.Value) int {
	for _, step := range steps {
		if step.On == nil && step.When.Holds(valueOf) {
			return step.Case
		}
		for _, branch := range step.Branches {
			if !slices.Contains(branch.Values, valueOf(step.On)) {
				continue
			}
			if reached := follow(branch.Steps, valueOf); reached >= 0 {
				return reached
			}
		}
	}
	return -1
}

func TestTreeReachesTheFirstCaseThatHolds(t *testing.T) {
	const values = 4
	random := rand.New(rand.NewPCG(1, 2))
	term := func(input int) *model.Cond {
		one := is(input, random.IntN(values))
		other := is(input, random.IntN(values))
		terms := []*model.Cond{one, one, model.Or(one, other), model.Not(one), model.True}
		return terms[random.IntN(len(terms))]
	}
	for range 500 {
		var conditions []*model.Cond
		for range 1 + random.IntN(8) {
			conditions = append(conditions, model.And(term(0), term(1)))
		}
		steps := Tree(decisionOf(conditions...))
		for n := range values * values {
			in := []int{n / values, n % values}
			valueOf := func(v *model.Var) model.Value { return model.IntOf(in[v.Index]) }
			want := slices.IndexFunc(conditions, func(when *model.Cond) bool { return when.Holds(valueOf) })
			if got := follow(steps, valueOf); got != want {
				t.Fatalf("for %v, the tree of %v reaches case %d, not %d", in, conditions, got, want)
			}
		}
	}
}

func TestCasesThatPinAnInputShareASwitch(t *testing.T) {
	steps := Tree(decisionOf(model.Or(is(0, 1), is(0, 2)), model.And(is(0, 3), is(1, 0)), model.True, is(1, 1)))
	if len(steps) != 2 || steps[0].On != inputs[0] || steps[1].Case != 2 {
		t.Fatalf("want a switch and then the case that always holds, got %+v", steps)
	}
	branches := steps[0].Branches
	if len(branches) != 2 || len(branches[0].Values) != 2 || branches[1].Steps[0].When.String() != "b == 0" {
		t.Errorf("the branches are %+v", branches)
	}
}
