package suite

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
)

// tryVariants tries the calls of a variant system, in dialects that tell its gates apart.
func (b *builder) tryVariants(call model.VariantCall) {
	var gates []model.Cell
	for i := range call.Gates.Len() {
		gates = append(gates, call.Gates.Cell(i))
	}
	for _, args := range VariantCalls(b.Funcs[0]) {
		b.try(args, gates...)
	}
}

// VariantCalls returns argument lists for a function of a variant system. Selectors and contexts are given as text,
// such as `device={kind(gpu)}`. Some of them do not parse, in some dialects or in all.
//
// Each set, trait, clause and directive has a few calls that test its own settings. What the kernel does in the same
// way for all traits of a kind is tried on just one of them, so that a new trait adds few calls.
func VariantCalls(f *model.Func) [][]model.Value {
	call := f.Body.(model.VariantCall)
	v := newVariantSampler(call.Variants)
	switch call.Op {
	case model.VariantSelector:
		v.trySelectors()
	case model.VariantContext:
		v.tryContexts()
	case model.VariantPush:
		v.tryPush()
	case model.VariantCheck:
		v.tryCheck(f.Params[0].Type.Enum)
	case model.VariantBest, model.VariantResolve:
		v.tryChoices(f.Params[0].Type.Enum)
	case model.MatrixDistance, model.MatrixBest, model.MatrixRank: // no variant system has these
	}
	return v.calls
}

// A variantSampler collects the calls of one function of a variant system.
// variants_text.go has the calls of the parsers, and variants_choice.go those that choose among candidates.
type variantSampler struct {
	system *kernel.VariantSystem
	traits []variantTrait // in the order of the system
	calls  [][]model.Value
	seen   map[string]bool // the text of each call

	anyDirective model.Value // for the choices in which the directive makes no difference
}

func newVariantSampler(variants *model.Variants) *variantSampler {
	v := &variantSampler{system: &variants.System, seen: map[string]bool{}}
	always := func(gate kernel.VariantGate) bool { return variants.Gate(gate) == model.True }
	for i := range v.system.Sets {
		set := &v.system.Sets[i]
		for j := range set.Traits {
			trait := &set.Traits[j]
			everywhere := always(set.When) && always(trait.Spellings[0].When)
			v.traits = append(v.traits, variantTrait{VariantTrait: trait, set: set, everywhere: everywhere})
		}
	}
	return v
}

// add adds a call, unless it is there already.
func (v *variantSampler) add(args ...model.Value) {
	key := model.List(args).String()
	if !v.seen[key] {
		v.seen[key] = true
		v.calls = append(v.calls, args)
	}
}

// representatives returns up to count traits to stand for all that fit. It prefers those with the fewest restrictions,
// and then those that come first. A loop over the result does nothing in a system that has no such trait.
func (v *variantSampler) representatives(count int, fits func(variantTrait) bool) []variantTrait {
	var found []variantTrait
	for _, t := range v.traits {
		if fits(t) {
			found = append(found, t)
		}
	}
	slices.SortStableFunc(found, func(a, b variantTrait) int { return a.restrictions() - b.restrictions() })
	return found[:min(count, len(found))]
}

// A variantTrait is a trait together with its set. Its methods write selectors that ask for it.
type variantTrait struct {
	*kernel.VariantTrait
	set        *kernel.VariantSet
	everywhere bool // every dialect has it, under its first spelling
}

// restrictions counts the settings that make a trait a poor representative, as they rule out some selectors or some
// dialects.
func (t variantTrait) restrictions() (count int) {
	isBoundary := t.Name == t.set.Boundary
	for _, isRestricted := range []bool{!t.everywhere, t.Single, t.Known != nil, t.mayBeDynamic(), isBoundary} {
		if isRestricted {
			count++
		}
	}
	return count
}

func anyTrait(variantTrait) bool { return true }

// isNot returns a test for the traits other than t.
func isNot(t variantTrait) func(variantTrait) bool {
	return func(other variantTrait) bool { return other != t }
}

// isIn returns a test for the traits of a set.
func isIn(set *kernel.VariantSet) func(variantTrait) bool {
	return func(t variantTrait) bool { return t.set == set }
}

func (t variantTrait) hasDivisor() bool      { return t.divisor() != "" }
func (t variantTrait) hasWeight() bool       { return t.Worth != 0 }
func (t variantTrait) hasWildcard() bool     { return t.Wildcard != "" }
func (t variantTrait) isConstruct() bool     { return t.set.Ordered }
func (t variantTrait) isUnordered() bool     { return !t.set.Ordered }
func (t variantTrait) mayBeDynamic() bool    { return t.Dynamic != 0 }
func (t variantTrait) takesProperties() bool { return t.Takes != kernel.VariantNothing }
func (t variantTrait) takesNames() bool      { return t.Takes == kernel.VariantNames }
func (t variantTrait) takesClauses() bool    { return t.Takes == kernel.VariantClauses }
func (t variantTrait) takesCondition() bool  { return t.Takes == kernel.VariantCondition }
func (t variantTrait) takesScore() bool      { return t.set.Scores && t.takesProperties() }

// divisor returns the name of the trait's first clause that takes a divisor, or "".
func (t variantTrait) divisor() string {
	for _, clause := range t.Clauses {
		if clause.Takes == kernel.VariantDivisor {
			return clause.Name
		}
	}
	return ""
}

// property returns a property that the trait can match with, or "" if it takes none.
func (t variantTrait) property() string {
	switch {
	case t.Known != nil:
		return quotedName(t.Known[0])
	case t.takesNames():
		return `"a"`
	case t.takesClauses():
		return "other"
	case t.takesProperties():
		return "1"
	}
	return ""
}

// runTimeProperty is like property, but for a condition it returns one that is not constant.
func (t variantTrait) runTimeProperty() string {
	if t.takesCondition() {
		return "n"
	}
	return t.property()
}

// text returns the trait with the given text, if any, in parentheses: `kind(gpu)`.
func (t variantTrait) text(inside string) string {
	return withArgument(t.Spellings[0].Name, inside)
}

// selector returns a selector that has only this trait, with the given text in its parentheses: `device={kind(gpu)}`.
// The same text also serves as a context that has the trait.
func (t variantTrait) selector(inside string) string {
	return setText(t.set, t.text(inside))
}

// simplest returns the simplest selector that has this trait.
func (t variantTrait) simplest() string {
	return t.selector(t.property())
}

// pairSelector returns the simplest selector that has two traits, in the order given.
func pairSelector(a, b variantTrait) string {
	return pairSelectorWith(a, a.property(), b)
}

// pairSelectorWith is like pairSelector, with the given text in the parentheses of the first trait.
func pairSelectorWith(a variantTrait, inside string, b variantTrait) string {
	if a.set == b.set {
		return setText(a.set, a.text(inside), b.text(b.property()))
	}
	return a.selector(inside) + ", " + b.simplest()
}

// setText writes a set with the texts of some traits: `construct={target,teams}`.
func setText(set *kernel.VariantSet, terms ...string) string {
	return set.Name + "={" + strings.Join(terms, ",") + "}"
}

// withArgument returns "name(argument)", or just the name if the argument is empty.
func withArgument(name, argument string) string {
	if argument == "" {
		return name
	}
	return name + "(" + argument + ")"
}

// quotedName writes a name in quotes, which keep its case.
func quotedName(name string) string {
	if strings.Contains(name, `"`) {
		return "'" + name + "'"
	}
	return `"` + name + `"`
}

// clauseText writes a clause with an argument if it needs one.
func clauseText(clause kernel.VariantClause) string {
	if clause.Takes == kernel.VariantNothing {
		return clause.Name
	}
	return clause.Name + "(4)"
}
