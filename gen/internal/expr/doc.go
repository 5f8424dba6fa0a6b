// Package expr compiles the expression language, a typed subset of Go.
//
// [Parse] turns a text into an [Expr], and [Expr.Value] or [Expr.Cond] evaluates that in a [Scope]. One evaluator
// serves conditions and computed values. It folds whatever is constant, and leaves what depends on an option
// or an input as a model.Cond. If n is an option, `n > 2*4 && len("ab") == 2` comes to the condition `n > 8`.
//
// Read parse.go and eval.go first. Each of the other files evaluates one family of expressions:
//
//	logic.go       !, && and ||
//	compare.go     ==, < and the other comparisons
//	arithmetic.go  operators on integers, strings and flags
//	fields.go      row.field
//	functions.go   calls, and the table of all functions
//	text.go        the functions on strings
//	sequences.go   indexing, slicing and joining of lists and strings
//	types.go       the types of values, and strings that stand for rows or flags
//	ranges.go      ranges of rows, such as "x8..x15"
package expr
