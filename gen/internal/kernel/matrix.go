package kernel

import "math"

// Unranked is the distance of a pair that is viable, but worse than any that has a number.
const Unranked = math.MaxInt32

// A cell of a matrix holds a distance, or one of these marks. Each mark is a bit that no distance has.
const (
	MatrixUnranked  = 1 << 30
	MatrixNotViable = 1 << 31
)

// A MatrixShape tells how to read the cells of a matrix, which are stored one line after another.
type MatrixShape struct {
	Lines, Columns MatrixAxis
	Combine        MatrixCombine
	Ties           MatrixTies
}

// A MatrixAxis maps the values of an enum to the indexes of a matrix's lines, or of its columns.
type MatrixAxis struct {
	Size    uint64   // how many lines or columns there are
	Base    uint64   // the value at index 0, if the values are consecutive
	Numbers []uint64 // the value at each index in ascending order, if they are not
}

// MatrixCombine says how the distances of two candidates are compared.
type MatrixCombine uint8

// The ways to compare candidates.
const (
	MatrixSum           MatrixCombine = 0 // the lesser total is better
	MatrixLexicographic MatrixCombine = 1 // the first argument that differs decides
	MatrixDominance     MatrixCombine = 2 // one must be better on some argument and worse on none
)

// MatrixTies says what a tie between candidates means.
type MatrixTies uint8

// The meanings of a tie.
const (
	MatrixAmbiguous MatrixTies = 0 // a tie among the best is ambiguous
	MatrixFirst     MatrixTies = 1 // the first of the best wins
	MatrixEager     MatrixTies = 2 // a tie with the best so far is ambiguous
)

// matrixRow is any enum type.
type matrixRow interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Place returns the index of an enum value, or Size or more if the axis lacks that value.
func (a *MatrixAxis) Place(number uint64) uint64 {
	if a.Numbers == nil {
		return number - a.Base
	}
	low, high := uint64(0), a.Size
	for low < high {
		middle := (low + high) / 2
		switch {
		case a.Numbers[middle] == number:
			return middle
		case a.Numbers[middle] < number:
			low = middle + 1
		default:
			high = middle
		}
	}
	return a.Size
}

// at returns the cell at two indexes. A pair that is out of range is not viable.
func (m *MatrixShape) at(cells []uint32, line, column uint64) uint32 {
	if line >= m.Lines.Size || column >= m.Columns.Size {
		return MatrixNotViable
	}
	return cells[line*m.Columns.Size+column]
}

// Cell returns the cell for two enum values. A pair with an invalid value is not viable.
func (m *MatrixShape) Cell(cells []uint32, from, to uint64) uint32 {
	return m.at(cells, m.Lines.Place(from), m.Columns.Place(to))
}

// MatrixDistance decodes a cell.
func MatrixDistance(cell uint32) (distance int, viable bool) {
	switch cell {
	case MatrixNotViable:
		return 0, false
	case MatrixUnranked:
		return Unranked, true
	}
	return int(cell), true
}
