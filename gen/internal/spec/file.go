package spec

// A File is one TOML file, or all those of a package once they are merged.
type File struct {
	Package Package `key:"package" doc:"How the package is put together and where its output goes. Only in rulec.toml."`

	Options Named[Option] `key:"options" doc:"What a dialect can differ in."`

	Profiles Named[Profile] `key:"profiles" doc:"Named settings of the options."`

	Tables Named[Table] `key:"table" is:"definitions" doc:"Enums with fields, lookups and indexes."`

	Flags Named[Flags] `key:"flags" is:"definitions" doc:"Bit masks."`

	Keywords Named[Keywords] `key:"keywords" is:"definitions" doc:"Words whose status depends on the dialect."`

	Attributes Named[Attributes] `key:"attributes" is:"definitions" doc:"Attributes, spelled in several syntaxes."`

	Matrices Named[Matrix] `key:"matrix" is:"definitions" doc:"Distances that rank the candidates of a call."`

	Rules Named[Rules] `key:"rules" is:"definitions" doc:"Decision tables."`

	Variants Named[Variants] `key:"variants" is:"definitions" doc:"Systems of context selectors."`

	Encodings Named[Encoding] `key:"encoding" is:"definitions" doc:"Instructions and the bits of their words."`

	Examples Named[Example] `key:"examples" doc:"Calls and expected results, checked by gen and by generated tests."`

	Templates Named[Template] `key:"templates" doc:"Files under out, each with the templates that fill it."`
}

// Package is the [package] section.
type Package struct {
	Name String `key:"name" doc:"The Go package's name. Default: that of the Go files in out, else the directory's."`

	Out String `key:"out" doc:"The output directory, relative to this file. Default: the directory of this file."`

	Files []String `key:"files" doc:"Patterns for the rule files beside this one. Default: *.toml."`

	Include []String `key:"include" doc:"Bundled packs (rulec:clang) and directories to build on."`

	Header String `key:"header" doc:"A comment for the top of every Go file, such as a licence."`

	Build String `key:"build" doc:"A build constraint for every Go file: what follows //go:build."`

	API API `key:"api" doc:"The generated parts of every definition, and those that they share."`

	Tests Bool `key:"tests" doc:"Whether to generate tests. Default: true."`

	Reference String `key:"reference" doc:"A Markdown file under the output directory to keep the reference in."`

	Format Int `key:"format" doc:"The version of the rule format. Default: 1."`

	ProofBudget Int `key:"proof_budget" doc:"The work that proofs may take, in units of about a second. Default: 60."`
}

// Amend holds the keys with which an entry changes an earlier one of the same name.
type Amend struct {
	Override Bool `key:"override" doc:"Replace the earlier entry of this name."`
	Append   Bool `key:"append" doc:"Add to the lists of the earlier entry of this name."`
}

// About holds the keys that every named thing takes.
type About struct {
	Doc String `key:"doc" doc:"Its Go comment and its entry in the reference."`
	Go  String `key:"go" doc:"Its Go identifier."`
}

// Allowance holds the key that silences a warning.
type Allowance struct {
	Allow String `key:"allow" doc:"The reason why the warning about this entry does not apply."`
}

// Definition holds the keys that every definition takes.
type Definition struct {
	About
	API      API  `key:"api" doc:"A table of parts to leave out or rename, or a list of those to keep."`
	Override Bool `key:"override" doc:"Let the settings given here replace earlier ones."`
}

// Common returns d. It lets one piece of code serve the types that embed a Definition.
func (d *Definition) Common() *Definition { return d }

// An Option is an entry of [options].
type Option struct {
	Type     String `key:"type" is:"short" doc:"bool, string, an integer type, a table or a flag set."`
	Requires Cond   `key:"requires" doc:"What must hold unless the option is zero."`
	Is       Cond   `key:"is" doc:"The condition that a derived option stands for."`
	About
	Allowance
	Amend
}

// A Profile is an entry of [profiles].
type Profile struct {
	Extends []String     `key:"extends" doc:"Profiles to start from; the later wins."`
	Doc     String       `key:"doc" doc:"Its entry in the reference."`
	Set     Named[Value] `is:"rest" doc:"The value of an option."`
	Amend
}

// An Example is an entry of [examples].
type Example struct {
	Call String `key:"call" is:"required" doc:"A generated function, or Type.Method with the receiver first in args."`

	Args []Value `key:"args" doc:"The arguments: a row is its key, a struct an inline table."`

	Profile String `key:"profile" doc:"The profile to call it in."`

	Set Named[Value] `key:"set" doc:"Options to set, on top of the profile."`

	Want Value `key:"want" doc:"The result, or an array of several. Fields left out of a struct are not compared."`

	Found Bool `key:"found" doc:"The second result of a lookup. Default: true."`

	Error String `key:"error" doc:"A part of the message that the call must fail with."`

	Doc String `key:"doc" doc:"Why this example is here."`
}

// A Template is an entry of [templates].
type Template struct {
	Template String `key:"template" is:"short" doc:"The text/template for the whole file, relative to rulec.toml."`

	Regions Named[String] `key:"regions" doc:"The template that fills each marked region of a hand-written file."`
}
