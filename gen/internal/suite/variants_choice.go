package suite

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
)

// tryChoices adds the calls of Best and Resolve, which choose among candidates.
func (v *variantSampler) tryChoices(directives *model.Enum) {
	v.anyDirective = directives.NoRow()
	if len(directives.Rows) > 0 {
		v.anyDirective = directives.Rows[0]
	}
	for _, t := range v.traits {
		v.tryTraitMatches(t)
	}
	v.tryConditions()
	v.trySimilarNames()
	v.tryPositions()
	v.tryClauseMatches()
	v.trySubsets()
	v.tryExplicitScores()
	v.tryModeMatches()
	v.tryTies(directives)
}

// addChoice adds a choice among some selectors in a context, in a directive that makes no difference.
func (v *variantSampler) addChoice(context string, selectors ...string) {
	v.addChoiceIn(v.anyDirective, context, selectors...)
}

func (v *variantSampler) addChoiceIn(directive model.Value, context string, selectors ...string) {
	var candidates model.List
	for _, selector := range selectors {
		candidates = append(candidates, model.String(selector))
	}
	v.add(directive, model.String(context), candidates)
}

// addChoiceAmong adds a choice among selectors that differ only in the parentheses of one trait.
func (v *variantSampler) addChoiceAmong(context string, t variantTrait, insides ...string) {
	var selectors []string
	for _, inside := range insides {
		selectors = append(selectors, t.selector(inside))
	}
	v.addChoice(context, selectors...)
}

// tryTraitMatches tries the score of a trait, which names it can match, and whether it is decided at run time.
func (v *variantSampler) tryTraitMatches(t variantTrait) {
	v.addChoice(t.simplest(), t.simplest(), t.simplest())
	v.addChoice("", t.simplest())
	for _, name := range t.Known {
		v.addChoiceAmong(t.selector(quotedName(name)), t, quotedName(name))
	}
	if t.Known != nil {
		v.addChoiceAmong(t.selector("unknown"), t, "unknown")
	}
	if t.hasWildcard() {
		v.addChoiceAmong("", t, quotedName(t.Wildcard))
	}
	if t.takesProperties() && !t.takesNames() && !t.takesClauses() {
		v.addChoiceAmong("", t, "0")
		v.addChoiceAmong("", t, "n")
	}
}

// tryConditions tries which conditions are constant. Each gets a call of its own,
// as one selector that a dialect refuses would drop the whole call.
func (v *variantSampler) tryConditions() {
	conditions := slices.Concat([]string{"-1", "(-00)", "1?"}, v.system.True, v.system.False)
	for _, t := range v.representatives(1, variantTrait.takesCondition) {
		for _, condition := range conditions {
			v.addChoiceAmong("", t, condition)
		}
	}
}

// trySimilarNames tries names that differ in one place: short ones, which the kernel packs into an integer,
// and long ones.
func (v *variantSampler) trySimilarNames() {
	matchesByName := func(t variantTrait) bool { return t.takesNames() && t.isUnordered() }
	for _, t := range v.representatives(1, matchesByName) {
		v.addChoiceAmong(t.selector("abcdefg"), t, "bbcdefg", "abcdefh", "abcdefgh", "abcdefg")
		v.addChoiceAmong(t.selector("abcdefgh"), t, "abcdefg", "abcdefgi", "abcdefgh")
		v.addChoiceAmong(t.selector(`"bé"`), t, `"cé"`, `"bé"`)
		v.addChoiceAmong(t.selector("a,b"), t, "a,c", "b", "a,b")
		// Another trait with the same name does not match.
		for _, other := range v.traits {
			if other != t && other.takesNames() {
				v.addChoiceAmong(other.selector("a"), t, "a")
			}
		}
	}
}

// tryPositions tries the scores that depend on how constructs are nested: those of the constructs, and those of traits
// with a weight. A score doubles with each level, so the deep contexts take it up to and past 64 bits.
func (v *variantSampler) tryPositions() {
	constructs := v.representatives(2, variantTrait.isConstruct)
	if len(constructs) == 0 {
		return
	}
	a, b := constructs[0], constructs[len(constructs)-1] // the same, if the system has only one
	nest := func(terms ...string) string { return setText(a.set, terms...) }
	if a != b {
		v.addChoice(nest(a.Name, "x", a.Name, b.Name), a.selector(""), b.selector(""))
		inOrder := nest(a.text(""), b.text(""))
		reversed := nest(b.text(""), a.text(""))
		v.addChoice(nest(a.Name, b.Name), reversed, inOrder, a.selector(""))
		v.addChoice(nest(b.Name, a.Name), inOrder, a.selector(""))
	}
	weighted := v.representatives(1, variantTrait.hasWeight)
	for _, depth := range []int{2, 64, 65} {
		context := nest(strings.Repeat("x,", depth-1) + a.Name)
		v.addChoice(context, a.selector(""))
		for _, t := range weighted {
			v.addChoice(context+", "+t.simplest(), a.selector(""), t.simplest())
		}
	}
}

// tryClauseMatches tries the clauses of constructs, and the multiples of a divisor.
func (v *variantSampler) tryClauseMatches() {
	isConstructWithClauses := func(t variantTrait) bool { return t.isConstruct() && t.takesClauses() }
	for _, t := range v.representatives(1, isConstructWithClauses) {
		v.addChoiceAmong(t.selector("x,y(4)"), t, "z", "y(2)", "x,z", "", "y(4)", "x,y(4)")
		v.addChoiceAmong(setText(t.set, t.text("x"), t.text("y")), t, "x", "y", "x,y")
	}
	for _, t := range v.representatives(1, variantTrait.hasDivisor) {
		clause := func(argument string) string { return withArgument(t.divisor(), argument) }
		ofTwelve := t.selector(clause("12"))
		v.addChoiceAmong(ofTwelve, t, clause("1"), clause("4"), clause("5"), clause("12"), clause("24"))
		v.addChoiceAmong(t.selector("A"), t, clause("4"))
		// A divisor matches its multiple, but is no subset of it.
		v.addChoiceAmong(t.selector(clause("12")+",A"), t, clause("4"), clause("12")+",A")
	}
}

// trySubsets tries a selector against a larger one that contains it.
// The shared trait and the added one may each be a construct or an unordered trait.
func (v *variantSampler) trySubsets() {
	traits := slices.Concat(
		v.representatives(2, variantTrait.isConstruct),
		v.representatives(2, variantTrait.isUnordered),
	)
	for _, a := range traits {
		for _, b := range traits {
			if a != b {
				v.addChoice(pairSelector(a, b), a.simplest(), pairSelector(a, b))
			}
		}
	}
	if len(traits) > 1 {
		// A larger selector that does not match takes no score away.
		v.addChoice(traits[0].simplest(), traits[0].simplest(), pairSelector(traits[0], traits[1]))
	}
}

// tryExplicitScores tries score(n), up to and past 64 bits.
func (v *variantSampler) tryExplicitScores() {
	for _, t := range v.representatives(1, variantTrait.takesScore) {
		scored := func(score string) string { return "score(" + score + "):" + t.property() }
		huge := scored(pastUint64Text)
		v.addChoiceAmong(t.simplest(), t, scored("0"), scored("7"), scored("5"))
		v.addChoiceAmong(t.simplest(), t, scored("1"), scored(maxUint64Text))
		v.addChoiceAmong(t.simplest(), t, scored("1"), huge, scored("2"))
		v.addChoiceAmong(t.simplest(), t, huge, scored(pastUint64Text+"0"), huge)
		v.addChoiceAmong(t.simplest(), t, huge, huge)
		// A selector is a subset only of one that gives the same score.
		for _, other := range v.representatives(1, isNot(t)) {
			larger := pairSelectorWith(t, scored("5"), other)
			v.addChoice(pairSelector(t, other), t.simplest(), t.selector(scored("5")), t.selector(scored("9")), larger)
		}
	}
}

// tryTies tries equal scores in each directive, and in a number that is no directive and so gets the defaults.
func (v *variantSampler) tryTies(directives *model.Enum) {
	for _, t := range v.representatives(1, anyTrait) {
		context := t.simplest()
		tied := t.simplest()
		isOtherDynamic := func(other variantTrait) bool { return other != t && other.mayBeDynamic() }
		dynamic := v.representatives(1, isOtherDynamic)
		for _, row := range directives.Rows {
			v.addChoiceIn(row, context, tied, tied, tied)
			for _, other := range dynamic {
				// Once the run-time condition fails, only subsets are left to pick from.
				v.addChoiceIn(row, context, tied, tied, pairSelectorWith(other, other.runTimeProperty(), t))
			}
		}
		noDirective := model.IntOf(len(directives.Rows) + 1)
		v.addChoiceIn(noDirective, context, tied, tied)
	}
}
