// Package gofile builds Go files with jennifer. It knows nothing of rules, and adds
// what a generator needs whose output lives in other people's packages:
//
//   - A [File] is a list of declarations in sections that can be filled in any order (file.go, render.go).
//   - A [Scope] chooses names that cannot clash with those of the host package (scope.go).
//   - An [Expr] is an expression that wraps its own lines, in a way that keeps diffs small
//     (expr.go, literal.go, wrap.go). Statements are built from expressions (statement.go).
//   - Comments may hold any text of an author's without changing the program (comment.go).
//   - Large tables are laid out here and skip gofmt, which would dominate the run time
//     ([Section.AddData], blob.go).
//   - A [Copy] brings hand-written Go of our own into the output, renamed to suit it
//     (source.go, copy.go, specialize.go).
package gofile
