// Package lower turns the declarations of a rule package into its model. On the way it checks what the declarations
// mean, and chooses every public Go name.
//
// The entry point is [Package]. It works in two passes, because definitions refer to each other: first every
// definition declares its types, and then each one lowers the rest.
//
// Three verbs recur. To offer a function is to generate it unless the `api` setting leaves it out. To take a Go name
// is to reserve it, or else to report a clash. To claim something is to leave it for package prove to check.
//
// A fault is reported where it is found, and lowering goes on, so that one run shows them all. What was faulty is
// left nil. Code that meets such a nil skips it in silence, so that one mistake gives one error.
//
// Start with lower.go, definition.go and table.go, which lowers the simplest kind from these building blocks:
//
//   - enum.go and numbers.go: the rows, with their constants and numbers
//   - records*.go: the fields of rows, and the indexes and bindings over them
//   - words*.go and lexing.go: the lookups from text to rows
//   - storage.go: the methods for text, SQL and command lines
//   - classes.go, inherit.go and remove.go: what `extends` and `remove` do to a row
//
// Every other kind has files named after it: flags, keywords, attributes, matrix, rules, variants and encoding.
// All kinds rely on these:
//
//   - values.go, arguments.go and types.go: reading TOML values and the names of types
//   - options.go and profiles.go: dialects, and the conditions on them
//   - api.go: which parts are generated, and under which names
//   - names.go, namespace.go and clashes.go: making Go names, finding clashes, and suggesting fixes
//   - claims.go and warnings.go: what is to be proved, and what is unused
//
// Last, examples.go reads the examples, and query.go, uses.go and importers.go serve the command line, editors and
// importers.
package lower

import (
	"iter"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// Package lowers src for the Go package in the directory out. The model is complete only if no error was reported.
func Package(src *spec.Source, out string, host load.Host, errs *diag.List) *model.Package {
	b := &builder{
		reader:      reader{errs},
		src:         src,
		pkg:         &model.Package{Dir: src.Dir.Name, ProofBudget: model.DefaultProofBudget},
		names:       newNamespace(host, errs),
		types:       map[string]*model.Type{},
		goTypes:     map[string]bool{},
		options:     map[string]*option{},
		records:     map[*model.Enum]*records{},
		keywordSets: map[string]*wordLookup{},
	}
	b.lowerSettings(src, out, host)

	// The options come between the two passes: their types may be definitions, and definitions test them.
	var secondPass []func()
	for _, d := range b.declarations() {
		if b.addDefinition(d.Definition) {
			secondPass = append(secondPass, d.declareTypes())
		}
	}
	b.lowerOptions(src)
	for _, finish := range secondPass {
		finish()
	}

	b.finishNames()
	b.renameLeftOut()
	b.lowerExamples(src.Examples)
	b.warnOfUnusedOptions(src.Options)
	return b.pkg
}

// A builder holds what the definitions of a package share.
type builder struct {
	reader
	src   *spec.Source
	pkg   *model.Package // the result
	api   *api           // the `api` of [package]
	names *namespace

	types       map[string]*model.Type   // the enums and flag sets, by the names that rules use for them
	goTypes     map[string]bool          // the Go names of the types that definitions have declared
	options     map[string]*option       // by name
	records     map[*model.Enum]*records // the enums whose rows can have fields
	keywordSets map[string]*wordLookup   // the words of each keyword set, by its name
	rankType    *model.Type              // the struct Rank, which all matrices share; nil until one declares it
}

// A declaration is a definition that has not been lowered yet.
type declaration struct {
	*model.Definition
	// declareTypes runs the first pass, and returns the function that runs the second.
	declareTypes func() (finish func())
}

// declarations returns the definitions of all kinds, in the order in which they are written.
func (b *builder) declarations() []declaration {
	all := slices.Concat(
		declarationsOf(b, "table", b.src.Tables, (*definition).declareTable),
		declarationsOf(b, "flags", b.src.Flags, (*definition).declareFlags),
		declarationsOf(b, "keywords", b.src.Keywords, (*definition).declareKeywords),
		declarationsOf(b, "attributes", b.src.Attributes, (*definition).declareAttributes),
		declarationsOf(b, "matrix", b.src.Matrices, (*definition).declareMatrix),
		declarationsOf(b, "rules", b.src.Rules, (*definition).declareRules),
		declarationsOf(b, "variants", b.src.Variants, (*definition).declareVariants),
		declarationsOf(b, "encoding", b.src.Encodings, (*definition).declareEncoding),
	)
	slices.SortFunc(all, func(x, y declaration) int { return x.Pos.Compare(y.Pos) })
	return all
}

// definitionSpec is a pointer to a type that embeds spec.Definition, such as *spec.Table.
type definitionSpec[T any] interface {
	*T
	Common() *spec.Definition
}

// declarationsOf returns the definitions of one kind, given the method that lowers that kind.
func declarationsOf[T any, P definitionSpec[T]](
	b *builder, kind string, entries spec.Named[T], declare func(*definition, P) (finish func()),
) []declaration {
	var list []declaration
	for i := range entries {
		s := P(&entries[i].Spec)
		d := b.newDefinition(kind, entries[i].Node, s.Common())
		declareTypes := func() func() { return declare(d, s) }
		list = append(list, declaration{Definition: d.Definition, declareTypes: declareTypes})
	}
	return list
}

// addDefinition adds def to the package. If its name is taken or unusable, it reports that and returns false.
func (b *builder) addDefinition(def *model.Definition) bool {
	for _, other := range b.pkg.Definitions {
		if other.Name == def.Name {
			b.errs.Errorf(def.Pos, "%s is defined as both [%s] and [%s]", diag.Quote(def.Name), other.Kind, def.Kind).
				Note(other.Pos, "first defined here").Fix("rename one")
			return false
		}
	}
	if !b.names.checkUsable(nameRequest{name: def.Go, pos: def.Pos}) {
		return false
	}
	b.pkg.Definitions = append(b.pkg.Definitions, def)
	return true
}

// finishNames is called once every name has been taken. From then on, later phases can ask which names are in use.
func (b *builder) finishNames() {
	b.names.finish(b.src, b.pkg.DialectName)
	b.pkg.Generated = b.names.isGenerated
	b.pkg.HandWritten = b.names.handWritten
	b.pkg.Taken = b.names.isTaken
}

// renameLeftOut gives each function that is left out a name that no other has, so that the witness of a proof can
// still call it. Such a function has not taken its name, so another may have.
func (b *builder) renameLeftOut() {
	taken := map[string]bool{}
	for f := range b.pkg.Funcs() {
		taken[f.CallName()] = true
	}
	for _, def := range b.pkg.Definitions {
		for _, f := range def.LeftOut {
			for taken[f.CallName()] {
				f.Name += "_"
			}
			taken[f.CallName()] = true
		}
	}
}

// concat yields the names of a, and then those of b.
func concat(a, b iter.Seq[string]) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, names := range []iter.Seq[string]{a, b} {
			for name := range names {
				if !yield(name) {
					return
				}
			}
		}
	}
}
