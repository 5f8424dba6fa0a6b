package sat

import (
	"sort"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
)

// A ladder is the choice of one among some ordered values, in what SAT texts call the order encoding.
//
// There is a literal between each two neighbouring values, which says that the choice lies above that point. So any
// range of values takes at most two literals. With the values 0, 3, 4 and 9, "3 or 4" is above[0] && !above[2].
type ladder struct {
	values []model.Value
	index  map[model.Value]int // of each value
	above  []Lit               // above[i] says that the choice comes after values[i]
	zero   int                 // the index of the value that a witness should have if it can
}

// newLadder adds a ladder to the solver. If zero is not among the values, the first takes its place.
func (s *Solver) newLadder(values []model.Value, zero model.Value) *ladder {
	l := &ladder{values: values, index: make(map[model.Value]int, len(values))}
	for i, value := range values {
		l.index[value] = i
	}
	l.zero = l.index[zero]
	for i := range len(values) - 1 {
		l.above = append(l.above, s.g.Lit())
		if i == 0 {
			// This clause demands nothing, but gini ignores a variable that is in no clause.
			s.addClause(l.above[i], s.always)
		} else {
			// What is above one value is also above the one before it.
			s.addClause(l.above[i].Not(), l.above[i-1])
		}
	}
	s.ladders = append(s.ladders, l)
	return l
}

// bounds returns the literals which together say that the choice has an index from first to last.
func (l *ladder) bounds(first, last int) (lits []Lit) {
	if first > 0 {
		lits = append(lits, l.above[first-1])
	}
	if last < len(l.above) {
		lits = append(lits, l.above[last].Not())
	}
	return lits
}

// isBetween returns the literal that the choice on a ladder has an index from first to last.
func (s *Solver) isBetween(l *ladder, first, last int) Lit {
	if first > last {
		return s.always.Not()
	}
	return s.And(l.bounds(first, last)...)
}

// isValue returns the literal that the choice on a ladder is the given value.
func (s *Solver) isValue(l *ladder, value model.Value) Lit {
	i, ok := l.index[value]
	if !ok {
		return s.always.Not()
	}
	return s.isBetween(l, i, i)
}

// hasPrefix returns the literal that the choice on a ladder of sorted strings has a prefix.
func (s *Solver) hasPrefix(l *ladder, prefix string) Lit {
	text := func(i int) string { return string(l.values[i].(model.String)) }
	first := sort.Search(len(l.values), func(i int) bool { return text(i) >= prefix })
	count := sort.Search(len(l.values)-first, func(i int) bool { return !strings.HasPrefix(text(first+i), prefix) })
	return s.isBetween(l, first, first+count-1)
}

// haveSameValue returns the literal that the choices on two ladders are equal.
func (s *Solver) haveSameValue(a, b *ladder) Lit {
	var ways []Lit
	for _, value := range a.values {
		ways = append(ways, s.And(s.isValue(a, value), s.isValue(b, value)))
	}
	return s.Or(ways...)
}
