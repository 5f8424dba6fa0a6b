package sat

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// The domain of a variable is the few values that the solver tries for it. They are chosen so that
// every combination of outcomes that its atoms can have occurs for one of them.
// That makes a proof over the domain a proof over all values.

// chooseDomain gives a variable its ladder.
func (s *Solver) chooseDomain(v *variable) {
	t := v.source.Type
	switch t.Kind {
	case model.KindInt:
		v.ladder = s.newLadder(integerDomain(v), t.Zero())
	case model.KindRow:
		v.ladder = s.newLadder(rowDomain(v), t.Zero())
	case model.KindString:
		s.chooseStringDomain(v)
	default: // a boolean, or a member of flags
		v.ladder = s.newLadder([]model.Value{model.Bool(false), model.Bool(true)}, model.Bool(false))
	}
}

// integerDomain returns zero and the constants that the class is compared with, and the integers near those,
// in order. It reaches far enough on each side for all variables of the class to differ from each other.
func integerDomain(v *variable) (values []model.Value) {
	constants := []model.Int{model.IntOf(0)}
	for _, atom := range v.class.atoms {
		if n, ok := atom.Value.(model.Int); ok {
			constants = append(constants, n)
		}
	}
	reach := len(v.class.variables)
	var near []model.Int
	for _, constant := range constants {
		for offset := -reach; offset <= reach; offset++ {
			n, ok := constant.Add(offset)
			if ok && v.source.Type.Holds(n) {
				near = append(near, n)
			}
		}
	}
	slices.SortFunc(near, model.Int.Compare)
	for _, n := range slices.Compact(near) {
		values = append(values, n)
	}
	return values
}

// rowDomain returns the rows that the class is compared with, and enough others for all its variables to differ.
//
// If zero is not a row, an option can be zero all the same, as it is when it is left unset.
// Proofs assume that an input is always a row, unless its enum has none.
func rowDomain(v *variable) (values []model.Value) {
	t := v.source.Type
	chosen := map[*model.Row]bool{}
	zero, zeroIsRow := t.Zero().(*model.Row)
	if zeroIsRow {
		chosen[zero] = true
	} else if v.option || len(t.Enum.Rows) == 0 {
		values = append(values, t.Zero())
	}
	for _, atom := range v.class.atoms {
		if row, isRow := atom.Value.(*model.Row); isRow {
			chosen[row] = true
		}
	}
	enough := len(chosen) + len(v.class.variables)
	for _, row := range t.Enum.Rows {
		if len(chosen) == enough {
			break
		}
		chosen[row] = true
	}
	byIndex := func(a, b *model.Row) int { return cmp.Compare(a.Index, b.Index) }
	for _, row := range slices.SortedFunc(maps.Keys(chosen), byIndex) {
		values = append(values, row)
	}
	return values
}

// sideOffsets says, for each comparison with an integer, which neighbours of that integer give the other outcome.
var sideOffsets = map[model.Op][]int{
	model.OpLess:    {-1},
	model.OpGreater: {+1},
	model.OpEqual:   {-1, +1},
}

// Sides returns conditions that put the variable of an atom on each side of the atom's boundary, for tests to try.
// For n < 10 they are n == 10 and n == 9. For an atom without an integer constant they are the atom and its opposite.
//
// These values are in the variable's domain, so a solver that knows the atom can be asked about its sides.
func Sides(atom *model.Cond) []*model.Cond {
	n, isInt := atom.Value.(model.Int)
	if !isInt {
		return []*model.Cond{atom, model.Not(atom)}
	}
	sides := []*model.Cond{model.Equals(atom.Var, n)}
	for _, offset := range sideOffsets[atom.Op] {
		if neighbour, ok := n.Add(offset); ok {
			sides = append(sides, model.Equals(atom.Var, neighbour))
		}
	}
	return sides
}
