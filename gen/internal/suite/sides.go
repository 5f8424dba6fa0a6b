package suite

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/sat"
)

// maxAtoms is the most atoms of one condition that are tried. The cost of each try grows with their number.
const maxAtoms = 64

// A side is a situation in which one atom alone decides a larger condition, to true or to false. A test of both sides
// of every atom notices any single atom that is wrong. This is known as modified condition/decision coverage.
//
// In `a && n < 3`, the sides of the second atom are `a && n == 2` and `a && n == 3`.
type side struct {
	atom *model.Cond
	goal []*model.Cond // these must all hold
}

// sidesOf returns the sides of each atom of c. For a derived option, it returns those of the condition behind it.
func sidesOf(c *model.Cond) []side {
	w := sideWalk{atomsLeft: maxAtoms}
	w.walk(c, nil)
	return w.sides
}

type sideWalk struct {
	sides     []side
	atomsLeft int
}

// walk adds the sides of c, which is a part of a larger condition. It decides that if all the given conditions hold.
func (w *sideWalk) walk(c *model.Cond, given []*model.Cond) {
	if c.IsAtom() {
		w.addAtom(c, given)
		return
	}
	// An operand of && decides if all the others are true, and an operand of || if all the others are false.
	neutral := slices.Clone(c.Args)
	if c.Op == model.OpOr {
		for i, arg := range c.Args {
			neutral[i] = model.Not(arg)
		}
	}
	for i := 0; i < len(c.Args) && w.atomsLeft > 0; i++ {
		w.walk(c.Args[i], slices.Concat(given, neutral[:i], neutral[i+1:]))
	}
}

func (w *sideWalk) addAtom(atom *model.Cond, given []*model.Cond) {
	w.atomsLeft--
	if is := atom.Var.DerivedFrom; is != nil && len(is.Args) > 0 {
		w.walk(is, given)
		return
	}
	for _, nearBoundary := range sat.Sides(atom) {
		w.sides = append(w.sides, side{atom: atom, goal: append(slices.Clip(given), nearBoundary)})
	}
}
