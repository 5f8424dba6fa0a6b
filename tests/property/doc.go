// Package property tests rulec on random, faulty and extreme rules. Where it can, a test compares rulec with a plain
// model that shares no code with it. Every seed is fixed; docs/architecture.md lists the flags that search further.
//
// These files hold tests:
//
//   - packages_test.go, lexers_test.go and encodings_test.go build and run the code for random rules;
//   - proofs_test.go compares the prover and diff with brute force;
//   - edits_test.go checks that diff misses no edit, and drafts_test.go that those edits cover every key;
//   - corrupt_test.go and import_test.go feed damaged input to the compiler and the importers, and have fuzz targets;
//   - edges_test.go, limits_test.go and text_test.go try extreme sizes, awkward names and hostile text;
//   - mutation_test.go and portable_test.go are slow, and need the tag "thorough".
//
// The others hold helpers. The files random_*_test.go write random rules; start with random_conditions_test.go.
// The .go.txt files in testdata are programs that a test copies next to the generated code.
package property
