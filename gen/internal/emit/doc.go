// Package emit turns a model into Go source: the code that users call, and its tests.
//
// Call [Code], then [Package.AddTests] if tests are wanted, and then [Package.Render].
//
// # How it works
//
// Each definition is written as its types, then its public functions, then the private functions and tables behind
// them. Private declarations are made on demand: the first function body that needs one declares it, and later ones
// find it in a cache such as enumData. So nothing unused is written, but building an expression can add a declaration
// or an import, and the order of such calls is the order of the output.
//
// Four types do the building. Each embeds the one above it, and a method belongs to the first that knows enough.
//
//	Package      the model, the names in use, and the caches
//	file         one Go file and its imports
//	definition   the sections of a file that one model.Definition fills
//	funcBuilder  one function and its parameters
//
// A method named declareX adds a top-level declaration. Most others return an expression (expr) or statements (block)
// for the caller to place, and their comments show the Go that they build. A stem is the name from which private
// names are made: the stem Keyword gives keywordFind and keywordSlots. The doc of a private declaration is passed
// without the name, which is not chosen yet, as in "holds the rows of Op."
//
// # Where to start
//
// Everything builds on these files. Read them in this order:
//
//	emit.go, file.go, function.go        the order of work, and which method builds each model.Body
//	syntax.go, names.go, ordinals.go     shorthands for Go syntax, and private names
//	types.go, values.go, conditions.go   the model's types, constants and conditions in Go
//	table*.go, cells.go                  arrays of records, which hold nearly all generated data
//
// The others each serve one feature, and can be read as the need arises:
//
//	enum*.go, flags*.go, errors.go       enums, flag sets and their methods
//	dialect*.go                          the type Dialect, and the tables that depend on options
//	lookup*.go, match*.go, bound.go      the public lookups, Scan and Match
//	search*.go                           the switches, arrays and hash tables behind them
//	decision*.go, encoding*.go           decisions, decoders and encoders
//	kernels.go, matrix.go, variants.go   functions that call a copy of a kernel
//	test_*.go                            the generated tests, starting at test_package.go
package emit
