package diff

import (
	"iter"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/sat"
)

// shortList is the most steps of a decision that are compared all at once.
const shortList = 32

// allOutcomes returns the ways in which the versions of a decision differ, up to maxOutcomes.
func (d *decisionDiff) allOutcomes() (found []outcome) {
	seen := map[pair[int]]bool{}
	for o := range d.searchAll() {
		if !seen[o.choices] {
			seen[o.choices] = true
			found = append(found, o)
		}
		if len(found) == maxOutcomes {
			break
		}
	}
	slices.SortStableFunc(found, inOrderOfNewChoices)
	return found
}

// searchAll yields every outcome, some of them more than once. The versions can part only where an edited step
// holds. In a long list, each edit that few steps can hold with is solved among those, which keeps the work linear.
func (d *decisionDiff) searchAll() iter.Seq[outcome] {
	return func(yield func(outcome) bool) {
		everything := both(d.steps, allChoices)
		edited := editedConds(d.steps)
		if edited == nil || len(d.steps.old)+len(d.steps.new) <= 2*shortList {
			d.searchRegion(model.True, everything, yield)
			return
		}
		sieves := both(d.steps, func(steps []step) *model.Sieve { return model.NewSieve(condsOf(steps)) })
		var crowded []*model.Cond
		done := map[string]bool{}
		for _, where := range edited {
			if done[where.String()] {
				continue
			}
			done[where.String()] = true
			old, oldAreFew := sieves.old.Rivals(where, len(d.steps.old), sat.MaxRivals)
			new, newAreFew := sieves.new.Rivals(where, len(d.steps.new), sat.MaxRivals)
			if !oldAreFew || !newAreFew {
				crowded = append(crowded, where)
			} else if !d.searchRegion(where, pair[[]int]{old, new}, yield) {
				return
			}
		}
		if crowded != nil && d.searchEdges(sieves, yield) {
			d.searchRegion(model.Or(crowded...), everything, yield)
		}
	}
}

// searchRegion yields the outcomes where a condition holds, given the steps that each version can take there.
// It stops, and returns false, when yield does.
func (d *decisionDiff) searchRegion(where *model.Cond, choices pair[[]int], yield func(outcome) bool) bool {
	own := pair[[]step]{pick(d.steps.old, choices.old), pick(d.steps.new, choices.new)}
	for _, o := range d.solve(own, where, d.inputs.areRows()) {
		o.choices = pair[int]{choices.old[o.choices.old], choices.new[o.choices.new]}
		if !yield(o) {
			return false
		}
	}
	return true
}

// searchEdges yields the outcomes that are quick to find: where a case decides in one version, and fails in the other.
// If most cases were edited, these are enough to report, and spare a search of the whole list for each.
func (d *decisionDiff) searchEdges(sieves pair[*model.Sieve], yield func(outcome) bool) bool {
	lists := both(sieves, func(sieve *model.Sieve) *sat.List { return sat.NewList(d.budget, sieve) })
	tryEdge := func(list *sat.List, i int, inOther *model.Cond) bool {
		goal := []*model.Cond{list.Conds[i], model.Not(inOther), d.inputs.areRows()}
		witness, _ := list.Narrow(i, goal...).Try(goal...)
		if witness == nil {
			return true
		}
		choices := both(sieves, func(sieve *model.Sieve) int { return sieve.First(0, witness.Values()) })
		isSame := d.steps.old[choices.old].class == d.steps.new[choices.new].class
		return isSame || yield(outcome{choices, witness})
	}
	for i := range d.decisions.new.Cases {
		j := caseIndex(d.funcs.old, d.decisions.new.CaseRow(i).Key)
		if j < 0 {
			continue
		}
		old, new := d.steps.old[j].when, d.steps.new[i].when
		if old.String() == new.String() {
			continue
		}
		if !tryEdge(lists.new, i, old) || !tryEdge(lists.old, j, new) {
			return false
		}
	}
	return true
}

// allChoices returns the index of each step.
func allChoices(steps []step) (choices []int) {
	for i := range steps {
		choices = append(choices, i)
	}
	return choices
}
