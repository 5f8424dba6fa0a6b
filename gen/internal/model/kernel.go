package model

import (
	"math"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/kernel"
)

// A MatrixCall is a call of the matrix kernel.
type MatrixCall struct {
	*Matrix
	Op KernelOp
}

// A VariantCall is a call of the variant kernel.
type VariantCall struct {
	*Variants
	Op KernelOp
}

// A KernelOp is an entry point of a kernel.
type KernelOp string

// The entry points of the two kernels.
const (
	MatrixDistance KernelOp = "matrix.distance"
	MatrixBest     KernelOp = "matrix.best"
	MatrixRank     KernelOp = "matrix.rank"

	VariantSelector KernelOp = "variant.selector"
	VariantContext  KernelOp = "variant.context"
	VariantPush     KernelOp = "variant.push"
	VariantCheck    KernelOp = "variant.check"
	VariantBest     KernelOp = "variant.best"
	VariantResolve  KernelOp = "variant.resolve"
)

// A Matrix is the data of the matrix kernel.
type Matrix struct {
	Shape    kernel.MatrixShape
	From, To *Enum
	Cells    *Column    // in the kernel's encoding and order
	Places   []diag.Pos // where each cell's Else was written
}

// Variants is the data of the variant kernel.
type Variants struct {
	Prefix string // of the Go names of its copy of the kernel
	System kernel.VariantSystem
	Gates  *Column             // the conditions that System refers to by index
	Places map[string]diag.Pos // of each trait
}

// Place returns the index in Cells of a pair of rows.
func (m *Matrix) Place(from, to *Row) int {
	line := m.Shape.Lines.Place(from.Number.Bits())
	column := m.Shape.Columns.Place(to.Number.Bits())
	return int(line*m.Shape.Columns.Size + column)
}

// Distance returns a cell of a matrix as an author writes it.
func Distance(cell Value) Value {
	switch Number(cell).Bits() {
	case kernel.MatrixNotViable:
		return Float(math.Inf(1))
	case kernel.MatrixUnranked:
		return String("unranked")
	}
	return cell
}

// Gate returns the condition behind a gate.
func (v *Variants) Gate(gate kernel.VariantGate) *Cond {
	return v.Gates.Cell(int(gate)).When(func(holds Value) bool { return holds == Bool(true) })
}

// The words that rules use for the settings of the kernels.
var (
	Ties     = []string{kernel.MatrixAmbiguous: "ambiguous", kernel.MatrixFirst: "first", kernel.MatrixEager: "eager"}
	Combines = []string{
		kernel.MatrixSum: "sum", kernel.MatrixLexicographic: "lexicographic", kernel.MatrixDominance: "dominance",
	}
	Modes = []string{
		kernel.VariantAll: "all", kernel.VariantAny: "any", kernel.VariantNone: "none", kernel.VariantInert: "inert",
	}
	Takes = []string{
		kernel.VariantNothing: "nothing", kernel.VariantNames: "names", kernel.VariantClauses: "clauses",
		kernel.VariantCondition: "condition", kernel.VariantExpression: "expression", kernel.VariantDivisor: "divisor",
	}
)

// ComparesInPairs reports whether the best candidate is found by kernel.MatrixUnbeaten, as MatrixBest cannot.
func (m *Matrix) ComparesInPairs() bool {
	listsNumbers := m.Shape.Lines.Numbers != nil || m.Shape.Columns.Numbers != nil
	return listsNumbers || m.Shape.Combine == kernel.MatrixDominance
}

// Combine returns the word that rules use for how m compares candidates.
func (m *Matrix) Combine() string { return Combines[m.Shape.Combine] }
