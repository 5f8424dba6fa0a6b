package sat

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// A List answers questions about conditions that are tried in order, such as the cases of a decision table.
// Most have the form: for which values does some goal hold, while no condition before a given index does?
//
// Each answer takes a solver time in proportion to all the conditions that it knows, so asking one big solver about
// every case would take quadratic time. A List tries three ways, from the cheapest. All give exact answers.
//
//  1. Solve for the goal alone. If an earlier condition holds for that witness, add that obstacle and solve again.
//  2. Use a solver that knows the goal's rivals: the conditions that the sieve cannot rule out.
//  3. Use one solver that knows the whole list. A short list goes straight to this.
type List struct {
	*model.Sieve
	budget *Budget
	whole  *sublist // of all the conditions; made when it is first needed
	// failures counts the calls of Focus.Try that have given up since one last got past an obstacle.
	failures int
}

const (
	maxShortList = 32 // the most conditions for which one solver is always used
	maxObstacles = 6  // the most obstacles that Focus.Try adds before it gives up
	manyFailures = 4  // after so many, Focus.Try adds only one
)

// MaxRivals is the most conditions that are worth a solver of their own, for just one question.
const MaxRivals = 128

// NewList returns the list of the conditions in a sieve.
// Its goals must be built from the atoms of those conditions, and from the [Sides] of those atoms.
func NewList(budget *Budget, conds *model.Sieve) *List { return &List{Sieve: conds, budget: budget} }

// Least returns the least witness for which all of goal holds, and no condition with an index below before.
// It returns nil if there is none.
func (l *List) Least(before int, goal ...*model.Cond) Witness {
	return l.Focus(before, goal...).Least(goal...)
}

// Any is like [List.Least], but may return any witness.
func (l *List) Any(before int, goal ...*model.Cond) Witness {
	if len(l.Conds) > MaxRivals {
		witness, decided := l.Focus(before, goal...).Try(goal...)
		if decided {
			return witness
		}
	}
	sub := l.sublistFor(before, goal...)
	return sub.Any(sub.question(before, goal)...)
}

// Overlap returns the least witness for which condition i holds together with an earlier one, or nil.
func (l *List) Overlap(i int) Witness {
	goal := l.Conds[i]
	sub := l.sublistFor(i, goal)
	someEarlier := sub.noneBefore(i).Not()
	return sub.Least(sub.Lit(goal), someEarlier)
}

// Hiders returns the indexes of some earlier conditions that together hide condition i:
// wherever it holds, one of them does too. The caller must know that it is hidden.
func (l *List) Hiders(i int) (hiders []int) {
	goal := l.Conds[i]
	focus := l.Focus(i, goal)
	_, decided := focus.Try(goal)
	sub := focus.known // if the try has decided, these are enough to hide the goal
	if !decided {
		sub = l.sublistFor(i, goal)
	}
	earlierFail := opposites(sub.holds[:sub.countBefore(i)])
	for _, at := range sub.blame(sub.Lits(goal), earlierFail) {
		hiders = append(hiders, sub.indexes[at])
	}
	return hiders
}

// A sublist is a solver that knows some of the conditions of a list.
type sublist struct {
	*Solver
	indexes []int // of those conditions in the list, sorted
	holds   []Lit // the literal of each of them
	reached []Lit // the Chain of holds
}

// newSublist returns a solver for the conditions with the given indexes, which also knows the atoms of a goal.
func (l *List) newSublist(indexes []int, goal ...*model.Cond) *sublist {
	conds := make([]*model.Cond, len(indexes))
	for at, i := range indexes {
		conds[at] = l.Conds[i]
	}
	solver := New(l.budget, slices.Concat(conds, goal)...)
	holds := solver.Lits(conds...)
	return &sublist{Solver: solver, indexes: indexes, holds: holds, reached: solver.Chain(holds)}
}

// wholeList returns the solver that knows every condition.
func (l *List) wholeList() *sublist {
	if l.whole == nil {
		indexes := make([]int, len(l.Conds))
		for i := range indexes {
			indexes[i] = i
		}
		l.whole = l.newSublist(indexes)
	}
	return l.whole
}

// sublistFor returns a solver that knows every condition, with an index below before, that can hold with a goal.
func (l *List) sublistFor(before int, goal ...*model.Cond) *sublist {
	if len(l.Conds) > MaxRivals {
		rivals, areFew := l.Rivals(model.And(goal...), before, MaxRivals)
		if areFew {
			return l.newSublist(rivals, goal...)
		}
	}
	return l.wholeList()
}

// countBefore returns how many of the sublist's conditions come before the given index of the list.
func (s *sublist) countBefore(index int) int {
	count, _ := slices.BinarySearch(s.indexes, index)
	return count
}

// noneBefore returns the literal that none of the sublist's conditions before the given index of the list holds.
func (s *sublist) noneBefore(index int) Lit { return s.reached[s.countBefore(index)] }

// question returns the literals which say that the goal holds, and none of the conditions before the given index.
func (s *sublist) question(before int, goal []*model.Cond) []Lit {
	return append(s.Lits(goal...), s.noneBefore(before))
}

// A Focus asks a series of related questions at one index of a list, such as those about the boundaries of one case.
// It keeps the obstacles that one question has met, as they are likely to be in the way of the next.
type Focus struct {
	list    *List
	before  int           // the conditions below this index must not hold
	subject []*model.Cond // the conditions whose atoms the goals may use
	known   *sublist      // the obstacles so far, or the whole of a short list
}

// Focus returns a focus at the index before. Its goals must be built
// from the atoms of the subject, and from the [Sides] of those atoms.
func (l *List) Focus(before int, subject ...*model.Cond) *Focus {
	if len(l.Conds) <= maxShortList {
		return &Focus{list: l, before: before, subject: subject, known: l.wholeList()}
	}
	return l.Narrow(before, subject...)
}

// Narrow is like [List.Focus], but the focus has a solver of its own even if the list is short.
// So the subject may have atoms that the list does not, as long as only [Focus.Try] is used.
func (l *List) Narrow(before int, subject ...*model.Cond) *Focus {
	return &Focus{list: l, before: before, subject: subject, known: l.newSublist(nil, subject...)}
}

// Least returns the least witness for which all of goal holds and no earlier condition does, or nil.
func (f *Focus) Least(goal ...*model.Cond) Witness {
	witness, decided := f.Try(goal...)
	if decided {
		return witness
	}
	sub := f.list.sublistFor(f.before, goal...)
	return sub.Least(sub.question(f.before, goal)...)
}

// Try is like [Focus.Least], but gives up, and reports false, if too many conditions get in the way.
func (f *Focus) Try(goal ...*model.Cond) (w Witness, decided bool) {
	for {
		w = f.known.Least(f.known.question(f.before, goal)...)
		if w == nil || f.list.budget.Spent() {
			return nil, true
		}
		// Authors put narrow cases before wide ones, so the last that holds is likely to rule out the most.
		obstacle := f.list.Last(f.before, w.Values())
		if obstacle < 0 {
			if len(f.known.indexes) > 0 {
				f.list.failures = 0
			}
			return w, true
		}
		if len(f.known.indexes) >= f.list.obstacleLimit() {
			f.list.failures++
			return nil, false
		}
		obstacles := append(f.known.indexes, obstacle)
		slices.Sort(obstacles)
		f.known = f.list.newSublist(obstacles, f.subject...)
	}
}

// obstacleLimit returns how many obstacles Focus.Try may add. In a list where it keeps giving up, that work is wasted.
func (l *List) obstacleLimit() int {
	if l.failures >= manyFailures {
		return 1
	}
	return maxObstacles
}
