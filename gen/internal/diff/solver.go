package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/sat"
)

// A solver finds the options, and the inputs, under which the two versions of a cell have different values.
type solver struct {
	*vocabulary
	budget  *sat.Budget
	options *variables
	solved  map[string][]outcome // by the text of the branches of both cells
}

func newSolver(packages pair[*model.Package], budget *sat.Budget) *solver {
	voc := newVocabulary(packages)
	options := voc.declare("", pairOf(packages.old.Options, packages.new.Options))
	return &solver{vocabulary: voc, budget: budget, options: options, solved: map[string][]outcome{}}
}

// A branch is a choice of a cell as the solver sees it. The last branch of a cell is its Else, and always holds.
type branch struct {
	when    *model.Cond // restated in terms of stand-ins
	valueID int         // is equal for branches, of either version, whose values mean the same
}

func (b branch) String() string { return fmt.Sprint(b.valueID, " if ", b.when) }

// branchesOf returns the branches of the two versions of a cell.
func (s *solver) branchesOf(cells pair[model.Cell]) pair[[]branch] {
	valueIDs := map[string]int{}
	return both(cells, func(cell model.Cell) (branches []branch) {
		for i, when := range append(cell.Conds(), model.True) {
			value := canonical(cell.Value(i))
			if _, known := valueIDs[value]; !known {
				valueIDs[value] = len(valueIDs)
			}
			branches = append(branches, branch{when: s.restate(when), valueID: valueIDs[value]})
		}
		return branches
	})
}

func condsOf(branches []branch) []*model.Cond {
	conds := make([]*model.Cond, len(branches))
	for i, b := range branches {
		conds[i] = b.when
	}
	return conds
}

// An outcome is one way in which two cells differ: a branch of each, whose values are not the same.
type outcome struct {
	choices pair[int]   // the indexes of the branches
	witness sat.Witness // the least under which the cells take them
}

// values returns the values that the cells have in this outcome.
func (o outcome) values(cells pair[model.Cell]) pair[model.Value] {
	return pairOf(cells.old.Value(o.choices.old), cells.new.Value(o.choices.new))
}

// cellsDiffer reports whether two cells have different values in some dialect.
func (s *solver) cellsDiffer(cells pair[model.Cell]) bool { return len(s.outcomes(cells)) > 0 }

// outcomes returns the ways in which two cells differ, up to one more than maxListed.
// The cells must depend on the options alone.
func (s *solver) outcomes(cells pair[model.Cell]) []outcome {
	if len(cells.old.Choices) == 0 && len(cells.new.Choices) == 0 {
		if same(cells.old.Else, cells.new.Else) {
			return nil
		}
		return []outcome{{}} // the only branch of each cell, under zero options
	}
	// Most cells choose by the same conditions as many others, so one answer of the solver serves them all.
	branches := s.branchesOf(cells)
	lines := texts(slices.Concat(branches.old, branches.new), branch.String)
	key := strings.Join(lines, "\n") + fmt.Sprint(len(branches.old))
	if _, known := s.solved[key]; !known {
		s.solved[key] = s.solve(branches, model.True, model.True)
	}
	return s.solved[key]
}

// solve returns the outcomes of two lists of branches within the region where a condition holds,
// up to one more than maxListed. Each witness also meets the preferred condition, if its outcome allows that.
func (s *solver) solve(branches pair[[]branch], region, preferred *model.Cond) (found []outcome) {
	edited := editedConds(branches)
	if edited == nil {
		return nil
	}
	conds := both(branches, condsOf)
	allConds := slices.Concat([]*model.Cond{region}, conds.old, conds.new, []*model.Cond{preferred})
	problem := sat.New(s.budget, allConds...)
	taken := both(conds, func(conds []*model.Cond) []sat.Lit { return takenLits(problem, conds) })

	// The versions can differ only where an edited branch holds.
	// Telling the solver so spares it a proof for each of the other branches.
	someEditHolds := problem.Or(problem.Lits(edited...)...)
	goal := []sat.Lit{problem.Lit(region), someEditHolds, valuesDifferLit(problem, branches, taken)}

	findAllWhere := func(cond *model.Cond) {
		for len(found) <= maxListed {
			witness := problem.Least(append(goal, problem.Lit(cond))...)
			if witness == nil || s.budget.Spent() {
				return
			}
			choices := choicesUnder(witness, conds)
			found = append(found, outcome{choices: choices, witness: witness})
			// The next witness must take another pair of branches.
			takesBoth := problem.And(taken.old[choices.old], taken.new[choices.new])
			goal = append(goal, takesBoth.Not())
		}
	}
	findAllWhere(preferred)
	if preferred != model.True {
		findAllWhere(model.True)
	}
	sortListed(found)
	return found
}

// choicesUnder returns, for each version, the index of the first condition that a witness meets.
func choicesUnder(witness sat.Witness, conds pair[[]*model.Cond]) pair[int] {
	values := witness.Values()
	holds := func(c *model.Cond) bool { return c.Holds(values) }
	return pairOf(slices.IndexFunc(conds.old, holds), slices.IndexFunc(conds.new, holds))
}

// editedConds returns the conditions of the branches that were added, removed, changed or moved. Like a textual diff,
// it takes out a subsequence that the lists have in common. That need not be the longest, as any will do.
func editedConds(branches pair[[]branch]) (edited []*model.Cond) {
	oldIndexes := map[string]int{}
	for i, b := range branches.old {
		oldIndexes[b.String()] = i
	}
	nextOld := 0 // the first old branch that is not yet known to be kept or edited
	for _, b := range branches.new {
		oldIndex, isInOld := oldIndexes[b.String()]
		if !isInOld || oldIndex < nextOld {
			edited = append(edited, b.when)
			continue
		}
		edited = append(edited, condsOf(branches.old[nextOld:oldIndex])...)
		nextOld = oldIndex + 1
	}
	return append(edited, condsOf(branches.old[nextOld:])...)
}

// takenLits returns, for each condition, a literal that is true if that condition is the first to hold.
func takenLits(problem *sat.Solver, conds []*model.Cond) []sat.Lit {
	holds := problem.Lits(conds...)
	reached := problem.Chain(holds)
	taken := make([]sat.Lit, len(conds))
	for i := range conds {
		taken[i] = problem.And(reached[i], holds[i])
	}
	return taken
}

// valuesDifferLit returns a literal that is true if the two versions take branches that have different values.
func valuesDifferLit(problem *sat.Solver, branches pair[[]branch], taken pair[[]sat.Lit]) sat.Lit {
	oldByValue := map[int][]sat.Lit{}
	for i, b := range branches.old {
		oldByValue[b.valueID] = append(oldByValue[b.valueID], taken.old[i])
	}
	var differences []sat.Lit
	for i, b := range branches.new {
		oldAgrees := problem.Or(oldByValue[b.valueID]...)
		differences = append(differences, problem.And(taken.new[i], oldAgrees.Not()))
	}
	return problem.Or(differences...)
}
