// Package model holds a rule package in the form that the later phases of the compiler work on.
//
// Every kind of definition (a table, a keyword set, a matrix and so on) is lowered to the same few
// building blocks, with its Go names already chosen. Only package lower builds a model. The other
// phases read it, and know nothing of TOML.
//
// For example, these rules
//
//	[options]
//	Modern = "bool"
//
//	[table.Op.rows]
//	"+"   = { go = "Plus" }
//	"<=>" = { go = "Compare", when = "Modern" }
//
// become a [Package] with one option, which is a [Var], and one [Definition]. The definition has an [Enum] with
// two rows, and a [Func] for each function to generate. The [Body] of the function LookupOp is a [Probe]: it
// finds its argument in a [Lookup], which gives an entry number, and returns the [Cell] with that number in a
// [Column]. The cell for "<=>" says "this row if the [Cond] Modern holds, and otherwise nothing".
//
// Read the files in this order:
//
//   - package.go and roles.go: the package and its definitions
//   - type.go and value.go, then enum.go, flag_set.go and flags.go: types and their constants
//   - cond.go, column.go and lookup.go: conditions, the values that depend on them, and how keys are found
//   - func.go, then probe.go and decision.go: functions and their commonest bodies
//   - claims.go: what package prove is asked to check
//
// The rest can wait until you need it. The files encoding*.go, matrix.go and variants.go each serve one kind of
// definition, and sieve*.go is an index that makes long lists of conditions quick to search.
package model
