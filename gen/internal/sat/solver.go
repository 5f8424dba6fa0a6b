// Package sat decides exactly whether conditions of the model can hold together, and finds values for which they do.
// It considers only options that satisfy their `requires`.
//
// It works by translation to the SAT solver gini, which knows only booleans. An integer or a string can be translated
// because only a few of its values matter: for n < 10 and n == 3, it is enough to try 0, 3, 10 and their neighbours.
//
// A typical use is
//
//	solver := sat.New(budget, a, b)
//	witness := solver.Least(solver.Lit(a), solver.Lit(b)) // nil if a and b never hold together
//
// Read the files in this order:
//
//   - solver.go: making a [Solver], and asking it questions
//   - variables.go, domain.go and domain_strings.go: the variables, and the values that each ranges over
//   - ladder.go and formula.go: how values and conditions become clauses
//   - witness.go and least.go: from a solution back to values, and to the simplest such values
//   - list.go: questions about long lists of conditions, for which one big solver would be slow
//   - budget.go: the limit on the work of all solvers
package sat

import (
	"slices"

	"github.com/go-air/gini"
	"github.com/go-air/gini/z"

	"github.com/rulec/rulec/gen/internal/model"
)

// A Lit is a literal: a boolean of one Solver, or its opposite. [Solver.Lit] gives the one for a condition.
type Lit = z.Lit

// A Solver answers questions about the atoms of a fixed set of conditions.
type Solver struct {
	g      *gini.Gini
	meter  *meter
	always Lit // a literal that is always true

	// The variables that the conditions test; see variables.go.
	variables []*variable // in the order of their first use
	byID      map[variableID]*variable
	seen      map[*model.Var]bool // those that addVariable has been given
	ladders   []*ladder           // of all the variables, in the same order

	obeysRequires bool          // options must satisfy their `requires`
	requirements  []*model.Cond // what that asks of the options among the variables

	// The literals that have been made, so that none is made twice; see formula.go.
	condLits map[*model.Cond]Lit
	atomLits map[atomKey]Lit
	andLits  map[string]Lit // by the operands
}

// New returns a solver for the given conditions, and for any others that are built from their atoms.
func New(budget *Budget, conds ...*model.Cond) *Solver {
	s := &Solver{obeysRequires: true}
	s.init(budget, conds)
	return s
}

// Unconstrained is like New, but the solver lets options break their `requires`.
func Unconstrained(budget *Budget, conds ...*model.Cond) *Solver {
	s := &Solver{obeysRequires: false}
	s.init(budget, conds)
	return s
}

// init finds the variables of some conditions, and gives each its domain.
// The conditions themselves are translated later, as Lit is asked for them.
func (s *Solver) init(budget *Budget, conds []*model.Cond) {
	s.byID = map[variableID]*variable{}
	s.seen = map[*model.Var]bool{}
	s.condLits = map[*model.Cond]Lit{}
	s.atomLits = map[atomKey]Lit{}
	s.andLits = map[string]Lit{}
	for _, c := range conds {
		c.Atoms(s.addAtom)
	}

	expectedLits := 4*len(s.variables) + 2*len(conds) + 8 // only a hint for gini's allocations
	s.g = gini.NewV(expectedLits)
	s.meter = newMeter(s.g, budget)
	s.always = s.g.Lit()
	s.addClause(s.always)

	for _, v := range s.variables {
		s.chooseDomain(v)
	}
	for _, requirement := range s.requirements {
		s.addClause(s.Lit(requirement))
	}
}

// Possible reports whether all of lits can hold together. Once the budget is spent, it always reports false.
func (s *Solver) Possible(lits ...Lit) bool {
	if s.meter.budget.Spent() {
		return false
	}
	s.g.Assume(lits...)
	return s.meter.solve()
}

// maxMinimised is the most suspects that blame tries to reduce further. Each one costs a search.
const maxMinimised = 16

// blame explains why given and suspects cannot all hold together. It returns the indexes of some suspects that are
// enough to make given impossible. If there are at most maxMinimised of these, none of them could be left out.
func (s *Solver) blame(given, suspects []Lit) (blamed []int) {
	// After a search that fails, gini tells which of the assumptions it has used.
	s.Possible(slices.Concat(given, suspects)...)
	used := map[Lit]bool{}
	for _, lit := range s.g.Why(nil) {
		used[lit] = true
	}
	for i, suspect := range suspects {
		if used[suspect] {
			blamed = append(blamed, i)
		}
	}
	if len(blamed) > maxMinimised {
		return blamed
	}

	// It may have used more than it needed, so try without each in turn.
	for at := len(blamed) - 1; at >= 0; at-- {
		others := slices.Concat(blamed[:at], blamed[at+1:])
		lits := slices.Clone(given)
		for _, i := range others {
			lits = append(lits, suspects[i])
		}
		if !s.Possible(lits...) {
			blamed = others
		}
	}
	return blamed
}
