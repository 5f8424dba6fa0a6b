// Package golang reads tables and enums out of Go source, which need not build.
//
// The type checker works out the constants, and its errors are ignored. Whatever has no constant value is left out
// with a note to the user, and never guessed. Package importer turns the result into rules.
//
// [Load] parses a package, and [Package.Read] returns the [Table] or the [Enum] that a name stands for.
// Read the files in this order:
//
//   - table.go, type.go and constant.go declare what is returned, and bindable.go names constants for `bind`.
//   - package.go and imports.go parse and check the source. uses.go records what it does with its variables.
//   - find.go decides what a name stands for, and follow.go follows an expression to the literal behind it.
//   - literal.go reads a map, an array or a slice. index.go finds the type of an array's index, and changes.go the
//     code that adds to a table or changes it.
//   - switch.go reads a function with a switch. outcome.go runs each case, and results.go collects what they give.
//   - columns.go and lists.go take the values of either kind of table apart into columns, and fortest.go tells
//     a test how to reach the old table.
//   - enum.go reads an integer type and its constants. generator.go and transform.go work out the texts that
//     stringer or enumer gives them.
//   - comments.go and syntax.go have helpers for syntax trees.
package golang
