package diff

import (
	"github.com/rulec/rulec/gen/internal/model"
)

// A rowSpace numbers all that a caller can pass for a table in either version, so that
// the solver can take a variable of that type for an integer.
//
// Place 0 is Go's zero value. The rows of the new version follow, then those that were removed,
// and then as many values that are a row in neither version as anyone asks for.
type rowSpace struct {
	enums  pair[*model.Enum]
	values []pair[model.Value] // each a row, or in a version that lacks it a number that is no row
	places pair[map[model.Value]int]
	rows   int       // the places below this one hold the zero value and the rows of the new version
	spare  model.Int // the last number that was handed out as no row
}

func newRowSpace(enums pair[*model.Enum]) *rowSpace {
	s := &rowSpace{enums: enums, places: pair[map[model.Value]int]{map[model.Value]int{}, map[model.Value]int{}}}
	s.addNew(enums.new.Type.Zero())
	for _, row := range enums.new.Rows {
		s.addNew(row)
	}
	s.rows = len(s.values)
	s.addOld(enums.old.Type.Zero())
	for _, row := range enums.old.Rows {
		s.addOld(row)
	}
	return s
}

func (s *rowSpace) addNew(value model.Value) {
	if _, placed := s.places.new[value]; !placed {
		s.add(s.counterpart(value, s.enums.old), value)
	}
}

func (s *rowSpace) addOld(value model.Value) {
	if _, placed := s.places.old[value]; !placed {
		s.add(value, s.counterpart(value, s.enums.new))
	}
}

func (s *rowSpace) add(old, new model.Value) {
	s.places.old[old] = len(s.values)
	s.places.new[new] = len(s.values)
	s.values = append(s.values, pair[model.Value]{old, new})
}

// counterpart returns what a value is in the other version: the row of the same key, or else no row.
func (s *rowSpace) counterpart(value model.Value, other *model.Enum) model.Value {
	if row, isRow := value.(*model.Row); isRow && other.Row(row.Key) != nil {
		return other.Row(row.Key)
	}
	if number := model.Number(value); !hasNumber(other, number) {
		return number
	}
	return s.spareNumber()
}

// spareNumber returns a number that is not zero, is a row in neither version, and has not been returned before.
func (s *rowSpace) spareNumber() model.Int {
	for {
		s.spare, _ = s.spare.Add(1)
		if !hasNumber(s.enums.old, s.spare) && !hasNumber(s.enums.new, s.spare) {
			return s.spare
		}
	}
}

func hasNumber(e *model.Enum, number model.Int) bool {
	_, isRow := e.Numbered(number).(*model.Row)
	return isRow
}

// at returns what stands at a place.
func (s *rowSpace) at(place int) pair[model.Value] {
	for place >= len(s.values) {
		number := s.spareNumber()
		s.add(number, number)
	}
	return s.values[place]
}

// isRow returns the condition that a variable is at the place of a row of the new version.
func (s *rowSpace) isRow(v *model.Var) *model.Cond {
	inRange := model.Atom(model.OpLess, v, model.IntOf(s.rows))
	if hasNumber(s.enums.new, model.Int{}) {
		return inRange
	}
	return model.And(model.Atom(model.OpMore, v, model.Int{}), inRange)
}
