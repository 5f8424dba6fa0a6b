// Package spec declares every key of the rule format, once, as a field of a struct.
// Decoding, merging, "did you mean" and the JSON Schema all follow from those fields, by reflection.
//
// [Read] is the entry point. It reads the files of a rule package and of all that the package
// includes, decodes each into a [File], and merges those into one. Package lower gives the result its meaning.
//
// A key is declared like this:
//
//	Type String `key:"type" is:"short required" doc:"bool, string or an integer type."`
//
// The tags are:
//
//	key    its name in TOML
//	doc    its description, for the JSON Schema, editors and the error about a missing key
//	oneof  the strings that it may be, separated by spaces
//	is     its roles, separated by spaces; shape.go lists them
//
// Where descriptions are long, blank lines between the fields keep gofmt from pushing the tags further right.
//
// To learn the format, start at file.go. Each kind of definition has a file named after it, such as table.go,
// and the kinds share row.go, field.go, bind.go and lexing.go. values.go has the types that a key can have.
//
// To learn the machinery, read these in order:
//
//	shape.go     what reflection finds out about the structs
//	read.go      finds the files, and runs the steps below
//	decode.go    TOML nodes to structs; with decode_named.go and columns.go
//	loop.go      expands rows that have `for`; fill.go fills in their {braces}
//	merge.go     joins the files; with merge_named.go and remove.go
//	require.go   checks the result; with missing_loops.go
//
// The rest serve later phases:
//
//	class.go     fills in the {braces} of classes; with params.go
//	layers.go    which package each file came from
//	parts.go     what each kind of definition generates; api.go reads the key `api`
//	schema.go    the JSON Schema; with api_schema.go
//	slot.go      the format as an editor sees it
package spec
