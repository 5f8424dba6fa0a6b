package sat

import (
	"iter"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// A Region is a part of the inputs of a decision, with a solver for the cases that can hold in it.
type Region struct {
	*Solver
	Inside Lit   // the input is in the region
	Cases  []int // indexes of the decision's cases
	Holds  []Lit // for each of Cases
	// Reached[i] says that the input is in the region and no case before Cases[i] holds.
	// One more at the end says that none does.
	Reached []Lit
}

// Regions yields regions that together cover all inputs of d. With a pivot there is
// one for each of its constants, so that the work stays linear in the number of cases.
func Regions(budget *Budget, d *model.Decision) iter.Seq[*Region] {
	return func(yield func(*Region) bool) {
		var pinned []*model.Cond
		for _, value := range d.Pivots {
			pinned = append(pinned, model.Equals(d.Pivot, value))
			if !yield(newRegion(budget, d, pinned[len(pinned)-1], d.Buckets[value])) {
				return
			}
		}
		yield(newRegion(budget, d, model.Not(model.Or(pinned...)), slices.Collect(d.Candidates(func(*model.Var) model.Value { return nil }))))
	}
}

func newRegion(budget *Budget, d *model.Decision, inside *model.Cond, cases []int) *Region {
	conds := []*model.Cond{inside}
	for _, i := range cases {
		conds = append(conds, d.Cases[i].When)
	}
	r := &Region{Solver: New(budget, conds...), Cases: cases}
	r.Inside = r.Lit(inside)
	for _, c := range conds[1:] {
		r.Holds = append(r.Holds, r.Lit(c))
	}
	r.Reached = r.Chain(r.Inside, r.Holds)
	return r
}

// Chain returns, for each i up to len(holds), the literal that given holds and none of holds[:i] does.
func (s *Solver) Chain(given Lit, holds []Lit) []Lit {
	reached := []Lit{given}
	for i, lit := range holds {
		reached = append(reached, s.And(reached[i], lit.Not()))
	}
	return reached
}

// Cell returns, for each choice of a cell and then for its Else, the literal that the cell takes it.
func (s *Solver) Cell(cell model.Cell) (taken []Lit) {
	var holds []Lit
	for _, choice := range cell.Choices {
		holds = append(holds, s.Lit(choice.When))
	}
	taken = s.Chain(s.truth, holds)
	for i, lit := range holds {
		taken[i] = s.And(taken[i], lit)
	}
	return taken
}
