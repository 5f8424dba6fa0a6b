package diff

import (
	"iter"

	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/sat"
)

// maxSolvedAtOnce is the most branches, of both versions together, that go to the solver as a single problem.
const maxSolvedAtOnce = 64

// allOutcomes returns the ways in which the versions of a decision differ, up to one more than maxListed.
func (d *decisionDiffer) allOutcomes() (found []outcome) {
	seen := map[pair[int]]bool{}
	for o := range d.searchOutcomes() {
		if !seen[o.choices] {
			seen[o.choices] = true
			found = append(found, o)
		}
		if len(found) > maxListed {
			break
		}
	}
	sortListed(found)
	return found
}

// searchOutcomes yields every outcome, some of them more than once.
func (d *decisionDiffer) searchOutcomes() iter.Seq[outcome] {
	return func(yield func(outcome) bool) {
		edited := editedConds(d.branches)
		isShort := len(d.branches.old)+len(d.branches.new) <= maxSolvedAtOnce
		if edited == nil || isShort {
			d.searchRegion(model.True, both(d.branches, allIndexes), yield)
		} else {
			d.searchLongList(edited, yield)
		}
	}
}

// searchLongList yields the outcomes of a long decision, given the conditions of its edited branches.
//
// The versions can differ only where one of those conditions holds. Most of them overlap with few other branches,
// so each is solved as a small problem of its own, and the work stays linear in the length of the list.
// The edits that overlap with many branches are solved together at the end.
func (d *decisionDiffer) searchLongList(edited []*model.Cond, yield func(outcome) bool) {
	sieves := both(d.branches, func(branches []branch) *model.Sieve { return model.NewSieve(condsOf(branches)) })
	var broadEdits []*model.Cond
	searched := map[string]bool{}
	for _, region := range edited {
		if searched[region.String()] {
			continue
		}
		searched[region.String()] = true
		oldRivals, oldAreFew := sieves.old.Rivals(region, len(d.branches.old), sat.MaxRivals)
		newRivals, newAreFew := sieves.new.Rivals(region, len(d.branches.new), sat.MaxRivals)
		if !oldAreFew || !newAreFew {
			broadEdits = append(broadEdits, region)
			continue
		}
		wantsMore := d.searchRegion(region, pairOf(oldRivals, newRivals), yield)
		if !wantsMore {
			return
		}
	}
	if broadEdits == nil {
		return
	}
	wantsMore := d.searchMovedBounds(sieves, yield)
	if wantsMore {
		d.searchRegion(model.Or(broadEdits...), both(d.branches, allIndexes), yield)
	}
}

// searchRegion yields the outcomes where a condition holds, given the indexes of the branches that each version can
// take there. It stops, and returns false, when yield returns false.
func (d *decisionDiffer) searchRegion(region *model.Cond, indexes pair[[]int], yield func(outcome) bool) bool {
	branches := pairOf(pick(d.branches.old, indexes.old), pick(d.branches.new, indexes.new))
	for _, o := range d.solve(branches, region, d.inputs.areRows()) {
		o.choices = pairOf(indexes.old[o.choices.old], indexes.new[o.choices.new])
		if !yield(o) {
			return false
		}
	}
	return true
}

// searchMovedBounds yields outcomes that are quick to find: inputs that a case decides in one version, and does not
// match in the other. If most cases were edited, these fill the report, and the slow search of the whole list is not
// needed. It stops, and returns false, when yield returns false.
func (d *decisionDiffer) searchMovedBounds(sieves pair[*model.Sieve], yield func(outcome) bool) bool {
	lists := both(sieves, func(sieve *model.Sieve) *sat.List { return sat.NewList(d.budget, sieve) })
	for _, rows := range sharedRows(both(d.funcs, caseEnum)) {
		when := pairOf(d.branches.old[rows.old.Index].when, d.branches.new[rows.new.Index].when)
		if when.old.String() == when.new.String() {
			continue
		}
		gained, found := d.outcomeOutside(when.old, lists.new, rows.new.Index, sieves)
		if found && !yield(gained) {
			return false
		}
		lost, found := d.outcomeOutside(when.new, lists.old, rows.old.Index, sieves)
		if found && !yield(lost) {
			return false
		}
	}
	return true
}

// outcomeOutside makes one quick try to find an outcome in which case i of a list decides, and a condition fails.
func (d *decisionDiffer) outcomeOutside(
	cond *model.Cond, list *sat.List, i int, sieves pair[*model.Sieve],
) (o outcome, found bool) {
	goal := []*model.Cond{list.Conds[i], model.Not(cond), d.inputs.areRows()}
	witness, _ := list.Narrow(i, goal...).Try(goal...)
	if witness == nil {
		return outcome{}, false
	}
	choices := both(sieves, func(sieve *model.Sieve) int { return sieve.First(0, witness.Values()) })
	valuesDiffer := d.branches.old[choices.old].valueID != d.branches.new[choices.new].valueID
	return outcome{choices: choices, witness: witness}, valuesDiffer
}

// allIndexes returns the index of each branch.
func allIndexes(branches []branch) (indexes []int) {
	for i := range branches {
		indexes = append(indexes, i)
	}
	return indexes
}
