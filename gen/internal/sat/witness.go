package sat

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// A Witness gives each variable a value. What it leaves out has its simplest one.
type Witness map[id]model.Value

// Any returns some witness that all of lits hold, or nil.
func (s *Solver) Any(lits ...Lit) Witness {
	if !s.Possible(lits...) {
		return nil
	}
	return s.witness(s.solution())
}

// Least returns the witness that all of lits hold in which each variable in turn is
// as near to zero as it can be, or nil. No variable in it could be zero instead.
func (s *Solver) Least(lits ...Lit) Witness {
	if !s.Possible(lits...) {
		return nil
	}
	lits, at := slices.Clone(lits), s.solution()
	try := func(v *variable, first, last int) bool {
		possible := s.Possible(append(lits, s.bounds(v, first, last)...)...)
		if possible {
			at = s.solution()
		}
		return possible
	}
	// Going backwards keeps the variables that the author wrote first.
	for i, v := range slices.Backward(s.variables) {
		if at[i] != v.zero && !try(v, v.zero, v.zero) {
			if at[i] > v.zero || v.zero+1 < len(v.values) && try(v, v.zero+1, len(v.values)-1) {
				for low := v.zero + 1; low < at[i]; {
					if middle := (low + at[i] - 1) / 2; !try(v, low, middle) {
						low = middle + 1
					}
				}
			}
			for high := v.zero - 1; high > at[i]; {
				if middle := (high + at[i] + 2) / 2; !try(v, middle, high) {
					high = middle - 1
				}
			}
		}
		lits = append(lits, s.bounds(v, at[i], at[i])...)
	}
	return s.witness(at)
}

// Fix returns the literals that give every variable its value in w.
func (s *Solver) Fix(w Witness) (lits []Lit) {
	for _, v := range s.variables {
		at := v.zero
		if value, given := w[v.id]; given {
			at = v.index[value]
		}
		lits = append(lits, s.bounds(v, at, at)...)
	}
	return lits
}

// Holds reports whether a literal holds in the last answer, which must have been yes.
func (s *Solver) Holds(lit Lit) bool { return s.g.Value(lit) }

// solution returns the index of the value that each variable has in the last answer.
func (s *Solver) solution() []int {
	at := make([]int, len(s.variables))
	for i, v := range s.variables {
		for at[i] < len(v.above) && s.g.Value(v.above[at[i]]) {
			at[i]++
		}
	}
	return at
}

func (s *Solver) witness(at []int) Witness {
	w := Witness{}
	for i, v := range s.variables {
		if at[i] != v.zero || v.kind == model.KindRow {
			w[v.id] = v.values[at[i]]
		}
	}
	return w
}

// Record returns the options or the inputs of the witness as a struct of type t, which may be nil.
func (w Witness) Record(t *model.Type) model.Record {
	if t == nil {
		return model.Record{}
	}
	record := model.Record{Type: t, Values: make([]model.Value, len(t.Fields))}
	for i, field := range t.Fields {
		record.Values[i] = w.value(field)
	}
	return record
}

func (w Witness) value(v *model.Var) model.Value {
	value, given := w[idOf(v, "")]
	switch t := v.Type; {
	case t.Kind == model.KindFlags:
		var members []int
		for i, member := range t.Flags.Members {
			if w[idOf(v, member.Key)] != nil {
				members = append(members, i)
			}
		}
		return t.Flags.Of(members...)
	case t.Kind != model.KindRow && given:
		return value
	case t.Kind != model.KindRow:
	case !given && !v.Option && len(t.Enum.Rows) > 0:
		return t.Enum.Rows[0]
	default:
		if key, named := value.(model.String); named && t.Enum.Row(string(key)) != nil {
			return t.Enum.Row(string(key))
		} else if given {
			return t.Enum.NoRow() // only the other version has that row
		}
	}
	return v.Type.Zero()
}

// Decisive calls visit, for each atom of c, with the literals under which that atom alone decides c.
// It stops, and returns false, when visit does.
func (s *Solver) Decisive(c *model.Cond, given []Lit, visit func(atom *model.Cond, given []Lit) bool) bool {
	if c.Op >= model.OpVar {
		return visit(c, given)
	}
	for i, arg := range c.Args {
		others := slices.Clip(given)
		for j, other := range c.Args {
			if lit := s.Lit(other); j != i && c.Op == model.OpOr {
				others = append(others, lit.Not())
			} else if j != i {
				others = append(others, lit)
			}
		}
		if !s.Decisive(arg, others, visit) {
			return false
		}
	}
	return true
}

// Sides returns literals that put an atom just on either side of its boundary.
func (s *Solver) Sides(atom *model.Cond) []Lit {
	n, isInt := atom.Value.(model.Int)
	if !isInt {
		return []Lit{s.Lit(atom), s.Lit(atom).Not()}
	}
	sides := []Lit{s.is(s.byID[atomID(atom)], n)}
	for _, step := range map[model.Op][]int{model.OpLess: {-1}, model.OpMore: {1}, model.OpEqual: {-1, 1}}[atom.Op] {
		if beside, ok := n.Add(step); ok {
			sides = append(sides, s.is(s.byID[atomID(atom)], beside))
		}
	}
	return sides
}
