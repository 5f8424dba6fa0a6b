// Package output tests what a reviewer cares about in generated code: that it is small, steady and fits its package.
//
//   - size_test.go and closure_test.go bound its size;
//   - steady_test.go bounds how many lines change when the rules gain a row;
//   - layout_test.go and toolchain_test.go check that no release of Go would lay it out differently;
//   - go_lines_test.go checks that it keeps to the Go version in go.mod;
//   - names_test.go checks that it copes with whatever names the host package declares.
//
// The helpers are in compile_test.go, which compiles rules in memory, samples_test.go, which has the rules to try,
// and types_test.go, which type-checks the result.
package output
