package plan

import (
	"fmt"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// A Step of a decision tree tests one case, or switches on a variable. If it
// reaches no result, the next step follows. So no case is tested out of order,
// and lazy inputs are called just as if the cases were read one by one.
type Step struct {
	Case int
	When *model.Cond // what is left to test of the case

	On       *model.Var // if set, the step is a switch
	Branches []Branch
}

// A Branch is what to do for some values of a variable.
type Branch struct {
	Values []model.Value
	Steps  []Step
}

// maxSwitchDepth keeps the tree linear in size, since a case that lists several values can be in several branches.
const maxSwitchDepth = 3

// Tree plans a decision.
func Tree(d *model.Decision) []Step {
	tests := make([]Step, len(d.Cases))
	for i, c := range d.Cases {
		tests[i] = Step{Case: i, When: c.When}
	}
	return group(tests, maxSwitchDepth)
}

// group turns each run of tests that pin one variable into a switch.
func group(tests []Step, depth int) (steps []Step) {
	for len(tests) > 0 {
		var on *model.Var
		longest := 1
		for _, v := range tests[0].When.Pinned() {
			run := 1
			for run < len(tests) && depth > 0 && pins(tests[run], v) {
				run++
			}
			if run > longest {
				on, longest = v, run
			}
		}
		if on != nil {
			steps = append(steps, Step{On: on, Branches: branches(tests[:longest], on, depth-1)})
		} else if steps = append(steps, tests[0]); tests[0].When == model.True {
			break
		}
		tests = tests[longest:]
	}
	return steps
}

func pins(test Step, v *model.Var) bool {
	values, _ := test.When.Pin(v)
	return values != nil
}

func branches(tests []Step, on *model.Var, depth int) (branches []Branch) {
	var order []model.Value
	left := map[model.Value][]Step{}
	for _, test := range tests {
		values, term := test.When.Pin(on)
		test.When = model.And(slices.Delete(slices.Clone(test.When.Operands(model.OpAnd)), term, term+1)...)
		for _, value := range values {
			if left[value] == nil {
				order = append(order, value)
			}
			left[value] = append(left[value], test)
		}
	}
	alike := map[string]int{} // values with the same cases share a branch
	for _, value := range order {
		var cases []byte
		for _, test := range left[value] {
			cases = fmt.Appendln(cases, test.Case)
		}
		if i, ok := alike[string(cases)]; ok {
			branches[i].Values = append(branches[i].Values, value)
		} else {
			alike[string(cases)], branches = len(branches), append(branches, Branch{[]model.Value{value}, group(left[value], depth)})
		}
	}
	return branches
}
