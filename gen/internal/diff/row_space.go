package diff

import (
	"github.com/rulec/rulec/gen/internal/model"
)

// A rowSpace gives one index to each value that a caller can pass for a table, in either version. The solver can
// then treat a variable of that table's type as an integer, even if the two versions number their rows differently.
//
// Index 0 is Go's zero value. The rows of the new version follow, and then the rows that were removed.
// All higher indexes stand for values that are a row in neither version.
type rowSpace struct {
	enums pair[*model.Enum]
	// values has, for each index, the row in each version. A version that lacks the row has a number that is no row.
	values     []pair[model.Value]
	indexes    pair[map[model.Value]int] // the inverse of values
	newRowsEnd int                       // the index after the last row of the new version
	lastSpare  model.Int                 // the last number that spareNumber has returned
}

func newRowSpace(enums pair[*model.Enum]) *rowSpace {
	s := &rowSpace{enums: enums, indexes: pairOf(map[model.Value]int{}, map[model.Value]int{})}
	s.addNew(enums.new.Type.Zero())
	for _, row := range enums.new.Rows {
		s.addNew(row)
	}
	s.newRowsEnd = len(s.values)
	s.addOld(enums.old.Type.Zero())
	for _, row := range enums.old.Rows {
		s.addOld(row)
	}
	return s
}

// addNew gives an index to a value of the new version, unless it has one.
func (s *rowSpace) addNew(value model.Value) {
	if _, hasIndex := s.indexes.new[value]; !hasIndex {
		s.add(pairOf(s.counterpart(value, s.enums.old), value))
	}
}

// addOld gives an index to a value of the old version, unless it has one.
func (s *rowSpace) addOld(value model.Value) {
	if _, hasIndex := s.indexes.old[value]; !hasIndex {
		s.add(pairOf(value, s.counterpart(value, s.enums.new)))
	}
}

func (s *rowSpace) add(values pair[model.Value]) {
	s.indexes.old[values.old] = len(s.values)
	s.indexes.new[values.new] = len(s.values)
	s.values = append(s.values, values)
}

// counterpart returns what a value is in the other version: the row with the same key, or a number that is no row.
func (s *rowSpace) counterpart(value model.Value, other *model.Enum) model.Value {
	if row, isRow := value.(*model.Row); isRow && other.Row(row.Key) != nil {
		return other.Row(row.Key)
	}
	if number := model.Number(value); !other.HasNumber(number) {
		return number
	}
	return s.spareNumber()
}

// spareNumber returns a number that is not zero, is a row in neither version, and has not been returned before.
func (s *rowSpace) spareNumber() model.Int {
	for {
		s.lastSpare, _ = s.lastSpare.Add(1)
		if !s.enums.old.HasNumber(s.lastSpare) && !s.enums.new.HasNumber(s.lastSpare) {
			return s.lastSpare
		}
	}
}

// at returns the value that an index stands for in each version.
func (s *rowSpace) at(index int) pair[model.Value] {
	for index >= len(s.values) {
		number := s.spareNumber()
		s.add(pairOf[model.Value](number, number))
	}
	return s.values[index]
}

// isRow returns the condition that a stand-in holds the index of a row of the new version.
func (s *rowSpace) isRow(standIn *model.Var) *model.Cond {
	belowEnd := model.Atom(model.OpLess, standIn, model.IntOf(s.newRowsEnd))
	if zeroIsRow := s.enums.new.HasNumber(model.Int{}); zeroIsRow {
		return belowEnd
	}
	return model.And(model.Atom(model.OpGreater, standIn, model.Int{}), belowEnd)
}
