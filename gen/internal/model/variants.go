package model

import (
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/kernel"
)

// Variants is a variant system, which picks among the versions of a function as OpenMP's `declare variant` does.
type Variants struct {
	Prefix string // what the Go names in its copy of the kernel start with
	System kernel.VariantSystem
	// Gates has a boolean cell for each condition on the dialect. The kernel knows
	// nothing of conditions, so System refers to each by its index, a kernel.VariantGate.
	Gates  *Column
	Places map[string]diag.Pos // where each trait is declared, by its name
}

// Gate returns the condition that a gate stands for.
func (v *Variants) Gate(gate kernel.VariantGate) *Cond {
	return v.Gates.Cell(int(gate)).whenEquals(Bool(true))
}

// ModeWords has the word that rules use for each mode of a selector, which says how much of it must match.
var ModeWords = []string{
	kernel.VariantAll:   "all",
	kernel.VariantAny:   "any",
	kernel.VariantNone:  "none",
	kernel.VariantInert: "inert",
}

// TakesWords has the word that rules use for each kind of argument that a trait or a clause can take.
var TakesWords = []string{
	kernel.VariantNothing:    "nothing",
	kernel.VariantNames:      "names",
	kernel.VariantClauses:    "clauses",
	kernel.VariantCondition:  "condition",
	kernel.VariantExpression: "expression",
	kernel.VariantDivisor:    "divisor",
}
