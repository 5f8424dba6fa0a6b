// Package lower turns the declarations of a rule package into its model, and settles
// every Go name on the way. Each kind of definition has one file.
package lower

import (
	"iter"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// Package lowers src for the Go package in the directory out. The model is whole
// only if no error has been reported.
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

	// Definitions refer to each other and to the options, and options to definitions,
	// so each kind first declares its types and then returns the rest of its work.
	declarations := slices.Concat(
		declarationsOf(b, "table", src.Tables, (*definition).declareTable),
		declarationsOf(b, "flags", src.Flags, (*definition).declareFlags),
		declarationsOf(b, "keywords", src.Keywords, (*definition).declareKeywords),
		declarationsOf(b, "attributes", src.Attributes, (*definition).declareAttributes),
		declarationsOf(b, "matrix", src.Matrices, (*definition).declareMatrix),
		declarationsOf(b, "rules", src.Rules, (*definition).declareRules),
		declarationsOf(b, "variants", src.Variants, (*definition).declareVariants),
		declarationsOf(b, "encoding", src.Encodings, (*definition).declareEncoding),
	)
	slices.SortFunc(declarations, func(a, b declaration) int { return a.Pos.Compare(b.Pos) })
	var rest []func()
	for _, d := range declarations {
		if b.addDefinition(d.Definition) {
			rest = append(rest, d.declareTypes())
		}
	}
	b.lowerOptions(src)
	for _, finish := range rest {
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
	src         *spec.Source
	pkg         *model.Package
	api         *api // of [package]
	names       *namespace
	types       map[string]*model.Type // by the name that rules know them by
	goTypes     map[string]bool        // the Go names of the definitions' types
	options     map[string]*option
	records     map[*model.Enum]*records
	keywordSets map[string]*wordLookup // of each keyword set
	rankType    *model.Type            // once a matrix has declared it
}

type declaration struct {
	*model.Definition
	declareTypes func() (finish func())
}

func declarationsOf[T any, P interface {
	*T
	Common() *spec.Definition
}](b *builder, kind string, entries spec.Named[T], lower func(*definition, P) func()) (list []declaration) {
	for i := range entries {
		s := P(&entries[i].Spec)
		d := b.newDefinition(kind, entries[i].Node, s.Common())
		list = append(list, declaration{d.Definition, func() func() { return lower(d, s) }})
	}
	return list
}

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

// finishNames ends the naming, and lets later phases ask about it.
func (b *builder) finishNames() {
	b.names.finish(b.src, b.pkg.DialectName)
	b.pkg.Generated = b.names.isGenerated
	b.pkg.HandWritten = b.names.handWritten
	b.pkg.Taken = b.names.isTaken
}

// renameLeftOut keeps the functions that are left out within reach of a proof's witness.
// They have claimed no names, so others may have taken theirs.
func (b *builder) renameLeftOut() {
	taken := map[string]bool{}
	for f := range b.pkg.Funcs() {
		taken[f.Call()] = true
	}
	for _, def := range b.pkg.Definitions {
		for _, f := range def.LeftOut {
			for taken[f.Call()] {
				f.Name += "_"
			}
			taken[f.Call()] = true
		}
	}
}

// warnUnused reports a warning unless the author has allowed it.
// What an included package has that is unused may have served an entry that was removed.
func (b *builder) warnUnused(allowance spec.Allowance, pos diag.Pos, format string, args ...any) {
	isLeftOver := b.errs.HasRemovals() && b.src.IsIncluded(pos.File)
	if !b.checkAllowance(allowance) && !isLeftOver {
		b.errs.Warnf(pos, format, args...).Fix(`use it, remove it, or add allow = "the reason" to it`)
	}
}

func (b *builder) checkAllowance(a spec.Allowance) bool {
	if a.Allow.Node != nil && strings.TrimSpace(a.Allow.Text) == "" {
		b.errs.Errorf(a.Allow.Pos(), "allow needs a reason").Fix("say why the warning does not apply")
	}
	return a.Allow.Node != nil
}

// claimPossible has the prover warn if when holds in no dialect.
func (b *builder) claimPossible(allowance spec.Allowance, what string, n *load.Node, when *model.Cond) {
	if !b.checkAllowance(allowance) && when != model.True {
		b.pkg.Possible = append(b.pkg.Possible, model.Possible{What: what + " " + diag.Quote(n.Key), When: when, Pos: n.KeyPos()})
	}
}

func param(name string, t *model.Type) *model.Var { return &model.Var{Name: name, Type: t} }

func params(list ...*model.Var) []*model.Var { return list }

func results(list ...*model.Type) []*model.Type { return list }

func concat(a, b iter.Seq[string]) iter.Seq[string] {
	return func(yield func(string) bool) { slices.Values(slices.AppendSeq(slices.Collect(a), b))(yield) }
}
