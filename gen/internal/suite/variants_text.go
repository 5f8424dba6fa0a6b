package suite

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
)

// addTexts adds a call for each text.
func (v *variantSampler) addTexts(texts ...string) {
	for _, text := range texts {
		v.add(model.String(text))
	}
}

// addProperties adds a call for each text, which it puts in the parentheses of a trait.
func (v *variantSampler) addProperties(t variantTrait, insides ...string) {
	for _, inside := range insides {
		v.addTexts(t.selector(inside))
	}
}

// trySelectors adds the calls of the parser of selectors.
func (v *variantSampler) trySelectors() {
	for _, t := range v.traits {
		v.tryTraitSettings(t)
	}
	for i := range v.system.Sets {
		v.trySetSettings(&v.system.Sets[i])
	}
	v.tryPunctuation()
	v.tryCanonicalOrder()
	v.tryNames()
	v.tryClauses()
	v.tryScores()
	v.tryModeTexts()
	v.tryExpressions()
}

// tryTraitSettings tries the spellings of a trait, and what it takes.
func (v *variantSampler) tryTraitSettings(t variantTrait) {
	for _, spelling := range t.Spellings {
		v.addTexts(setText(t.set, withArgument(spelling.Name, t.property())))
	}
	v.addTexts(setText(t.set, t.Name))
	v.addProperties(t, "b,a")
	if t.hasWildcard() {
		v.addProperties(t, "a,"+quotedName(t.Wildcard))
	}
	if t.takesClauses() {
		v.addProperties(t, "other(1)")
	}
	for _, clause := range t.Clauses {
		v.addProperties(t, clause.Name, clause.Name+"(4)", clause.Name+"(n)")
		for _, other := range t.Clauses {
			if slices.Contains(clause.Excludes, other.Name) {
				v.addProperties(t, clauseText(clause)+","+clauseText(other))
			}
		}
	}
}

// trySetSettings tries which dialects have a set, and whether it takes scores.
func (v *variantSampler) trySetSettings(set *kernel.VariantSet) {
	v.addTexts(setText(set, "unknown"))
	for _, t := range v.representatives(1, isIn(set)) {
		v.addProperties(t, "score(5):"+t.property())
	}
}

// tryPunctuation tries blanks, braces and commas in the right and the wrong places, and malformed names of sets.
func (v *variantSampler) tryPunctuation() {
	longName := strings.Repeat("x", 81) // an error quotes at most 80 characters
	v.addTexts("", "?", "0a={}", "9a={}", " az_AZ_09={}", longName)
	for _, t := range v.representatives(1, anyTrait) {
		set := t.set.Name
		term := t.text(t.property())
		v.addTexts(
			" "+set+"\t=\r\n{ "+term+" } ",
			chars.ToUpper(t.simplest()),
			set,
			set+"=",
			set+"={}",
			set+"={"+term,
			set+"={"+term+",}",
			set+"={"+term+","+term+"}",
			t.simplest()+",",
			t.simplest()+" x",
			t.simplest()+", "+t.simplest(),
		)
	}
	for _, t := range v.representatives(1, variantTrait.takesProperties) {
		v.addProperties(t, " ")
		v.addTexts(strings.TrimSuffix(t.simplest(), ")}"))
	}
}

// tryCanonicalOrder tries two traits of each set, and then traits of two sets, in both orders.
func (v *variantSampler) tryCanonicalOrder() {
	var traits []variantTrait
	for i := range v.system.Sets {
		set := &v.system.Sets[i]
		pair := v.representatives(2, isIn(set))
		if len(pair) == 2 {
			v.addTexts(pairSelector(pair[0], pair[1]), pairSelector(pair[1], pair[0]))
		}
		if len(pair) > 0 {
			traits = append(traits, pair[0])
		}
	}
	for i := 1; i < len(traits); i++ {
		v.addTexts(pairSelector(traits[i-1], traits[i]), pairSelector(traits[i], traits[i-1]))
	}
}

// tryNames tries names with and without quotes, and then names that are malformed or repeated.
func (v *variantSampler) tryNames() {
	for _, t := range v.representatives(1, variantTrait.takesNames) {
		v.addProperties(t, "A", `"A"`, `"a b"`, `"1"`, "'a'", `'a"b'`, "score", `b,"c d",a`)
		v.addProperties(t, "1", `""`, `"a`, `a,"a"`)
	}
}

// tryClauses tries the order and the repetition of clauses, and the range of a divisor.
func (v *variantSampler) tryClauses() {
	for _, t := range v.representatives(1, variantTrait.takesClauses) {
		v.addProperties(t, "y(2),x(3),y(1),y", "x,x", "1")
	}
	for _, t := range v.representatives(1, variantTrait.hasDivisor) {
		clause := func(argument string) string { return withArgument(t.divisor(), argument) }
		v.addProperties(t, clause("0"), clause("019"), clause(maxUint64Text), clause(pastUint64Text))
		v.addProperties(t, clause("1")+","+clause("2"), clause("2")+",A")
	}
}

// The numbers on either side of the limit of 64 bits.
const (
	maxUint64Text  = "18446744073709551615"
	pastUint64Text = "18446744073709551616"
)

// tryScores tries one score(n) that is oddly written, and several that are malformed.
func (v *variantSampler) tryScores() {
	for _, t := range v.representatives(1, variantTrait.takesScore) {
		for _, score := range []string{"score ( 019 ) : ", "score(x):", "score(-1):", "score(1:", "score(1)"} {
			v.addProperties(t, score+t.property())
		}
	}
}

// tryExpressions tries expressions of the language that the selectors are embedded in. The parser only balances their
// brackets and quotes, and tidies their blanks. For a trait that takes clauses, each is the argument of a clause.
func (v *variantSampler) tryExpressions() {
	nested := func(depth int) string { return strings.Repeat("(", depth) + "1" + strings.Repeat(")", depth) }
	expressions := []string{
		" f( a , B[ 1 ] ) + { 2 } ", "sizeof a - -1", "a+ +b & &c | |d < <e > >f : :g / *h++",
		`"a ) \" B"`, "')'", `'\'`, `""`,
		" ", `"a`, "a]", "a}", "(a]", "[a)", nested(64), nested(65),
	}
	takesExpressions := func(t variantTrait) bool { return t.takesProperties() && !t.takesNames() }
	for _, t := range v.representatives(1, takesExpressions) {
		for _, expression := range expressions {
			if t.takesClauses() {
				expression = withArgument("other", expression)
			}
			v.addProperties(t, expression)
		}
		v.addTexts(strings.TrimSuffix(t.selector("a(b"), ")}"))
	}
}

// tryContexts adds the calls of the parser of contexts. They cover only where it differs from the parser of selectors.
func (v *variantSampler) tryContexts() {
	for _, t := range v.traits {
		v.addTexts(t.simplest(), setText(t.set, t.Name))
		if t.hasWildcard() {
			v.addProperties(t, "a,"+quotedName(t.Wildcard))
		}
	}
	for i := range v.system.Sets {
		set := &v.system.Sets[i]
		v.addTexts(setText(set), setText(set, "unknown", "unknown"))
		if set.Boundary != "" {
			v.addTexts(setText(set, "outer", set.Boundary, "inner"))
		}
	}
	v.addTexts("", " ", ",")
	for _, t := range v.representatives(1, variantTrait.takesProperties) {
		v.addProperties(t, " ")
	}
	for _, construct := range v.representatives(1, variantTrait.isConstruct) {
		v.addTexts(setText(construct.set, "unknown(a)"))
		for _, t := range v.representatives(1, variantTrait.isUnordered) {
			v.addTexts(pairSelector(t, construct))
		}
	}
	// A selector may refuse a condition that is not constant. A context accepts it, and so shows how it was parsed.
	v.tryExpressions()
}

// tryPush adds the calls of Push.
func (v *variantSampler) tryPush() {
	push := func(context, construct string) { v.add(model.String(context), model.String(construct)) }
	for _, t := range v.traits {
		if !t.isConstruct() {
			continue
		}
		for _, spelling := range t.Spellings {
			push(setText(t.set, "outer"), spelling.Name)
		}
	}
	push("", "")
	push("", " Outer\tinner ")
	for _, t := range v.representatives(1, variantTrait.isUnordered) {
		push(t.simplest(), "inner")
	}
}

// tryCheck adds the calls of Check. For each directive it tries the traits that must be bare there,
// with and without properties, and one trait that may have properties.
func (v *variantSampler) tryCheck(directives *model.Enum) {
	for i, directive := range v.system.Directives {
		row := directives.Rows[i]
		isBare := func(t variantTrait) bool { return slices.Contains(directive.Bare, t.Name) }
		for _, t := range v.traits {
			if isBare(t) {
				v.add(row, model.String(t.simplest()))
				v.add(row, model.String(t.selector("")))
			}
		}
		mayHaveProperties := func(t variantTrait) bool { return t.takesProperties() && !isBare(t) }
		for _, t := range v.representatives(1, mayHaveProperties) {
			v.add(row, model.String(t.simplest()))
		}
	}
}
