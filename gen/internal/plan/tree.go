package plan

import (
	"fmt"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// A Step is one statement of a decision tree: either the test of one case, or a switch on a variable.
// Unless a step returns a result, the next one follows. So no case is tested out of order,
// and lazy inputs are called just as they would be if the cases were tested one by one.
type Step struct {
	// These are for a test.
	Case int         // the index of the case
	When *model.Cond // the part of its condition that the switches around the step have not tested

	// These are for a switch.
	On       *model.Var // nil for a test
	Branches []Branch
}

// A Branch of a switch holds the steps for some values of the variable.
type Branch struct {
	Values []model.Value
	Steps  []Step
}

// maxSwitchDepth limits the nesting of switches. A case that lists several
// values can be in several branches, so without a limit the tree could grow exponentially.
const maxSwitchDepth = 3

// Tree plans the code of a decision table. Neighbouring cases that compare one variable with constants become a switch.
// For example, the cases `a == 1 && x`, `a == 2` and `a == 1 && y` give one switch on a.
// Its branch for 1 tests x and then y, and its branch for 2 has nothing left to test.
func Tree(d *model.Decision) []Step {
	tests := make([]Step, len(d.Cases))
	for i, c := range d.Cases {
		tests[i] = Step{Case: i, When: c.When}
	}
	p := treePlanner{firstWins: d.Match != model.MatchAll}
	return p.steps(tests, maxSwitchDepth)
}

type treePlanner struct {
	firstWins bool // nothing is tested after a case that has matched
}

// steps returns some tests with each run that pins one variable turned into a switch; see [model.Cond.Pin].
func (p treePlanner) steps(tests []Step, depthLeft int) (steps []Step) {
	for len(tests) > 0 {
		on, length := longestRun(tests, depthLeft)
		if on != nil {
			steps = append(steps, Step{On: on, Branches: p.branches(tests[:length], on, depthLeft-1)})
		} else {
			steps = append(steps, tests[0])
		}
		if p.firstWins && tests[0].When == model.True {
			break // the rest cannot be reached
		}
		tests = tests[length:]
	}
	return steps
}

// longestRun returns the variable that is pinned by the longest run of tests at the start of the list, and the length
// of that run. If no run is longer than one test, or no depth is left for a switch, it returns nil and 1.
func longestRun(tests []Step, depthLeft int) (on *model.Var, length int) {
	length = 1
	if depthLeft == 0 {
		return nil, length
	}
	for _, v := range tests[0].When.Pinned() {
		run := 1
		for run < len(tests) && pins(tests[run], v) {
			run++
		}
		if run > length {
			on, length = v, run
		}
	}
	return on, length
}

func pins(test Step, v *model.Var) bool {
	values, _ := test.When.Pin(v)
	return values != nil
}

// branches returns the branches of a switch on a variable that all the tests pin.
// Values that lead to the same cases share a branch.
func (p treePlanner) branches(tests []Step, on *model.Var, depthLeft int) (branches []Branch) {
	values, testsByValue := splitByValue(tests, on)
	branchByCases := map[string]int{}
	for _, value := range values {
		cases := casesKey(testsByValue[value])
		i, known := branchByCases[cases]
		if !known {
			i = len(branches)
			branchByCases[cases] = i
			branches = append(branches, Branch{Steps: p.steps(testsByValue[value], depthLeft)})
		}
		branches[i].Values = append(branches[i].Values, value)
	}
	return branches
}

// splitByValue returns the values to which some tests pin a variable, in the order of their
// first use. For each value it returns the tests that allow it, without the term that pins the variable.
func splitByValue(tests []Step, on *model.Var) (values []model.Value, testsByValue map[model.Value][]Step) {
	testsByValue = map[model.Value][]Step{}
	for _, test := range tests {
		allowed, pinning := test.When.Pin(on)
		terms := test.When.Operands(model.OpAnd)
		otherTerms := slices.Concat(terms[:pinning], terms[pinning+1:])
		rest := Step{Case: test.Case, When: model.And(otherTerms...)}
		for _, value := range allowed {
			if testsByValue[value] == nil {
				values = append(values, value)
			}
			testsByValue[value] = append(testsByValue[value], rest)
		}
	}
	return values, testsByValue
}

// casesKey returns a map key that is the same for tests of the same cases.
func casesKey(tests []Step) string {
	var key []byte
	for _, test := range tests {
		key = fmt.Appendln(key, test.Case)
	}
	return string(key)
}
