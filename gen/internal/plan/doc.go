// Package plan decides how generated code will search: with which perfect hash it finds a key, and with which
// switches it finds a case or an instruction. A plan is plain data, which package emit turns into Go.
//
// Every random search starts from a fixed seed. So a plan depends on its input alone, and adding
// one key usually leaves the others where they were, which keeps diffs of generated code small.
//
// The files fall into three groups, which can be read in any order:
//
//   - Lookups. Start with placement.go, which gives each key a slot in a table. On that build
//     [ForIntegers] and [ForTexts] in hash.go, and [ForStrings] in words.go. [ForPrefixes]
//     in prefixes.go plans how to find the longest key at the start of a text.
//   - Decision tables: [Tree] in tree.go.
//   - Encodings. A decoder first tries the [Guess] of encoding_guess.go, falls back on the [Search]
//     of encoding_search.go, and reads the operands as [Extract] plans in encoding_operands.go.
package plan
