package suite

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/kernel"
)

// A variantMode is a property of a trait that says how much of its selector must match, such as
// `extension(match_any)`.
type variantMode struct {
	trait variantTrait
	kernel.VariantModeName
}

// modes returns every name that sets a mode.
func (v *variantSampler) modes() (modes []variantMode) {
	for _, t := range v.traits {
		for _, name := range t.Modes {
			modes = append(modes, variantMode{trait: t, VariantModeName: name})
		}
	}
	return modes
}

// A variantTerm is a trait, with the text in its parentheses.
type variantTerm struct {
	trait  variantTrait
	inside string
}

func (t variantTrait) termWith(inside string) variantTerm {
	return variantTerm{trait: t, inside: inside}
}

// selectorOf returns the selector that has some terms. A selector may name each set and each trait only once,
// so it groups the terms by their sets, and joins those of one trait.
func selectorOf(terms ...variantTerm) string {
	var sets []*kernel.VariantSet
	insides := map[variantTrait][]string{}
	traits := map[*kernel.VariantSet][]variantTrait{}
	for _, term := range terms {
		set := term.trait.set
		if traits[set] == nil {
			sets = append(sets, set)
		}
		if insides[term.trait] == nil {
			traits[set] = append(traits[set], term.trait)
		}
		insides[term.trait] = append(insides[term.trait], term.inside)
	}
	var texts []string
	for _, set := range sets {
		var members []string
		for _, t := range traits[set] {
			members = append(members, t.text(strings.Join(insides[t], ",")))
		}
		texts = append(texts, setText(set, members...))
	}
	return strings.Join(texts, ", ")
}

func (m variantMode) term() variantTerm { return m.trait.termWith(m.Name) }

// selector returns the selector that has some terms, and is in this mode.
func (m variantMode) selector(terms ...variantTerm) string {
	return selectorOf(append(terms, m.term())...)
}

// tryModeTexts tries the parser with each mode alone, and together with each of the two modes before it.
func (v *variantSampler) tryModeTexts() {
	modes := v.modes()
	for i, mode := range modes {
		v.addTexts(mode.selector())
		for _, earlier := range modes[max(0, i-2):i] {
			v.addTexts(mode.selector(earlier.term()))
		}
	}
}

// tryModeMatches tries each name of a mode, and what the kernel does in each mode.
func (v *variantSampler) tryModeMatches() {
	var tried []kernel.VariantMode
	for _, mode := range v.modes() {
		v.addChoice("", mode.selector())
		v.tryNamesInMode(mode)
		if !slices.Contains(tried, mode.Mode) {
			tried = append(tried, mode.Mode)
			v.tryTraitsInMode(mode)
			v.tryConstructsInMode(mode)
		}
	}
}

// tryNamesInMode tries names of which the context has all, some and none.
func (v *variantSampler) tryNamesInMode(mode variantMode) {
	namesCountSingly := func(t variantTrait) bool { return t.takesNames() && t.isUnordered() && !t.Together }
	for _, t := range v.representatives(1, namesCountSingly) {
		naming := func(names string) string { return mode.selector(t.termWith(names)) }
		v.addChoice(t.selector("a,b"), naming("c,d"), naming("b,c"), naming("a,b"))
	}
}

// tryTraitsInMode tries the traits that a mode treats specially: those whose names count as one,
// wildcards, explicit scores, conditions, and traits that are decided at run time.
func (v *variantSampler) tryTraitsInMode(mode variantMode) {
	for _, t := range v.traits {
		naming := func(names string) string { return mode.selector(t.termWith(names)) }
		if t.Together {
			v.addChoice(t.selector("a,b"), naming("b,c"), naming("a,b"))
		}
	}
	for _, t := range v.representatives(1, variantTrait.hasWildcard) {
		v.addChoice("", mode.selector(t.termWith(quotedName(t.Wildcard))))
	}
	for _, t := range v.representatives(1, variantTrait.takesScore) {
		scored := mode.selector(t.termWith("score(5):" + t.property()))
		v.addChoice("", scored)
		v.addChoice(t.simplest(), scored)
	}
	for _, t := range v.representatives(1, variantTrait.takesCondition) {
		v.addChoice("", mode.selector(t.termWith("0")), mode.selector(t.termWith("1")))
	}
	for _, t := range v.representatives(1, variantTrait.mayBeDynamic) {
		for _, other := range v.representatives(1, isNot(t)) {
			both := mode.selector(t.termWith(t.runTimeProperty()), other.termWith(other.property()))
			v.addChoice("", both)
			v.addChoice(other.simplest(), both)
		}
	}
}

// tryConstructsInMode tries constructs that the context has, lacks, or has in another order.
func (v *variantSampler) tryConstructsInMode(mode variantMode) {
	constructs := v.representatives(2, variantTrait.isConstruct)
	if len(constructs) == 0 {
		return
	}
	a, b := constructs[0], constructs[len(constructs)-1]
	selector := mode.selector(a.termWith(""))
	if a != b {
		selector = mode.selector(a.termWith(""), b.termWith(""))
	}
	v.addChoice("", selector)
	v.addChoice(setText(a.set, b.Name), selector)
	v.addChoice(setText(a.set, b.Name, "x", a.Name), selector)
}
