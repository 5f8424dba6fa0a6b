package model

import (
	"math"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/kernel"
)

// A Matrix is a cost table for overload resolution. It gives the distance from each row of one enum,
// the kinds of argument, to each row of another, the kinds of parameter.
type Matrix struct {
	Shape    kernel.MatrixShape
	From, To *Enum      // the enums of its lines and of its columns
	Cells    *Column    // the distances, line by line, in the kernel's encoding; see Place and Distance
	Places   []diag.Pos // for each cell, where its Else was written
}

// TiesWords has the word that rules use for each kernel.MatrixTies.
var TiesWords = []string{
	kernel.MatrixAmbiguous: "ambiguous",
	kernel.MatrixFirst:     "first",
	kernel.MatrixEager:     "eager",
}

// CombineWords has the word that rules use for each kernel.MatrixCombine.
var CombineWords = []string{
	kernel.MatrixSum:           "sum",
	kernel.MatrixLexicographic: "lexicographic",
	kernel.MatrixDominance:     "dominance",
}

// Combine returns the word that rules use for how m compares candidates.
func (m *Matrix) Combine() string { return CombineWords[m.Shape.Combine] }

// Place returns the index in Cells of the distance between two rows.
func (m *Matrix) Place(from, to *Row) int {
	line := m.Shape.Lines.Place(from.Number.Bits())
	column := m.Shape.Columns.Place(to.Number.Bits())
	return int(line*m.Shape.Columns.Size + column)
}

// ComparesInPairs reports whether finding the best candidate takes kernel.MatrixUnbeaten. The other way,
// kernel.MatrixBest, handles neither dominance nor an axis that lists the numbers of its rows.
func (m *Matrix) ComparesInPairs() bool {
	listsNumbers := m.Shape.Lines.Numbers != nil || m.Shape.Columns.Numbers != nil
	return listsNumbers || m.Shape.Combine == kernel.MatrixDominance
}

// Distance turns a value of Matrix.Cells into what an author writes: a number, inf or "unranked".
func Distance(cell Value) Value {
	switch Number(cell).Bits() {
	case kernel.MatrixNotViable:
		return Float(math.Inf(1))
	case kernel.MatrixUnranked:
		return String("unranked")
	}
	return cell
}
