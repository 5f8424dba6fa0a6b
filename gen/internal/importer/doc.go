// Package importer turns tables that exist in another form into rules: gperf files, dumps of LLVM's TableGen,
// and Go source. The rules that it prints compile as they are. Whatever it cannot carry over is named in a warning,
// and again in a comment at the top of the rules.
//
// The entry points are [Gperf], [Tblgen] and [Go]. Each fills a document, and then prints it. So read document.go
// and print.go first, with their helpers in names.go, values.go and toml.go. The three importers are independent:
//
//   - gperf.go reads a gperf file with the help of the other gperf_*.go files. The C in it is left to package c.
//   - tblgen.go imports the classes of a dump. tblgen_dump.go decodes that, and the other tblgen_*.go files give
//     the rows their order, their keys and their fields.
//   - go.go imports what package golang finds in Go source. go_table*.go and go_bind.go convert a map, an array or
//     a switch, go_enum*.go convert an integer type, and go_names.go chooses Go names for both. go_compare*.go write
//     the test that compares the new code with the old.
package importer
