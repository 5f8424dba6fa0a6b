package kernel

import (
	"math/big"
	"strconv"
)

// variantMaxLength is how many bytes a selector or a context may have.
const variantMaxLength = 65536

// A variantParser reads the syntax that selectors and contexts share:
//
//	text  = set { "," set }
//	set   = name "=" "{" term { "," term } "}"
//	term  = name [ "(" [ "score" "(" number ")" ":" ] property { "," property } ")" ]
type variantParser struct {
	variantScanner
	system    *VariantSystem
	gates     []bool
	isContext bool // a context may have empty lists, and may hold any constructs
	seenSets  []string
	terms     []variantTerm
}

// parse reads text into terms, in canonical order.
func (s *VariantSystem) parse(gates []bool, text string, isContext bool) ([]variantTerm, error) {
	p := variantParser{system: s, gates: gates, isContext: isContext}
	p.text = text
	p.foldCase = gates[s.FoldCase]
	p.singleQuotes = gates[s.SingleQuotes]
	if len(text) > variantMaxLength {
		p.fail(variantMaxLength, "the text is longer than %d bytes", variantMaxLength)
	}
	p.list(p.atEnd(), p.set)
	if !p.atEnd() {
		p.fail(p.at, `expected "," or the end`)
	}
	variantSortTerms(p.terms)
	return p.terms, p.err
}

// list reads items with commas between them. Only in a context may there be none.
func (p *variantParser) list(isEmpty bool, item func()) {
	if isEmpty && p.isContext {
		return
	}
	item()
	for p.take(",") {
		item()
	}
}

// set reads the name of a set and its terms.
func (p *variantParser) set() {
	at := p.next()
	name := p.identifier("the name of a set")
	index := p.system.findSet(name)
	switch {
	case index < 0:
		p.fail(at, "unknown set %.80q", name)
		return
	case !p.gates[p.system.Sets[index].When]:
		p.fail(at, "the set %s does not exist in this dialect", name)
	case variantContains(p.seenSets, name):
		p.fail(at, "the set %s appears twice", name)
	}
	p.seenSets = append(p.seenSets, name)
	p.expect("=")
	p.expect("{")
	p.list(p.sees("}"), func() { p.term(index) })
	p.expect("}")
}

// term reads a trait of the set with the given index, and whatever is in its parentheses.
func (p *variantParser) term(setIndex int) {
	term := p.trait(setIndex)
	takesProperties := term.trait != nil && term.trait.Takes != VariantNothing
	open := p.next()
	if p.take("(") {
		term.score = p.score(term.set)
		if !takesProperties {
			p.fail(open, "%.80s takes no properties", term.name)
			return
		}
		p.list(p.sees(")"), func() { p.property(&term) })
		variantSortProperties(term.properties)
		p.checkProperties(&term)
		p.expect(")")
	} else if takesProperties && !term.set.Ordered && !p.isContext {
		p.fail(open, "%s needs a property in parentheses", term.name)
	}
	p.terms = append(p.terms, term)
}

// trait reads the name of a trait, and returns a term that has no properties yet.
func (p *variantParser) trait(setIndex int) variantTerm {
	set := &p.system.Sets[setIndex]
	term := variantTerm{at: p.next(), set: set, setOrder: setIndex}
	written := p.identifier("a trait")
	term.name = written
	index, when := set.findTrait(written)
	if index >= 0 {
		term.trait = &set.Traits[index]
		term.name = term.trait.Name
	}
	if !set.Ordered {
		term.traitOrder = index
	}
	switch {
	case p.isContext && set.Ordered: // any construct may stand here, any number of times
	case term.trait == nil:
		p.fail(term.at, "the set %s has no trait %.80q", set.Name, written)
	case !p.gates[when]:
		p.fail(term.at, "the trait %s does not exist in this dialect", written)
	case p.hasSeen(term.trait):
		p.fail(term.at, "the trait %s appears twice", written)
	}
	return term
}

func (p *variantParser) hasSeen(trait *VariantTrait) bool {
	for i := range p.terms {
		if p.terms[i].trait == trait {
			return true
		}
	}
	return false
}

// score reads "score(n):" if that comes next. Without a parenthesis, score is an ordinary name.
func (p *variantParser) score(set *VariantSet) *big.Int {
	start := p.next()
	isScore := p.word() == "score" && p.take("(")
	if !isScore {
		p.at = start
		return nil
	}
	if !set.Scores {
		p.fail(start, "the set %s takes no score", set.Name)
	}
	at := p.next()
	score := variantDecimal(p.word())
	closed := p.take(")")
	if score == nil || !closed {
		p.fail(at, "a score is a whole number in decimal, 0 or more")
	}
	p.expect(":")
	return score
}

// property reads one more property of a term.
func (p *variantParser) property(term *variantTerm) {
	property := variantProperty{at: p.next()}
	switch term.trait.Takes {
	case VariantNames:
		property.name = p.name()
		property.text = p.quote(property.name)
	case VariantClauses:
		p.clause(term.trait, &property)
	default:
		property.text = p.expression()
	}
	if term.trait.Single && term.properties != nil {
		p.fail(property.at, "%s takes one property", term.name)
	}
	term.properties = append(term.properties, property)
}

// clause reads a name with an optional argument. Only the clauses that the trait lists are checked.
func (p *variantParser) clause(trait *VariantTrait, property *variantProperty) {
	property.name = p.identifier("a clause")
	open := p.next()
	var argument string
	if p.take("(") {
		argument = p.expression()
		p.expect(")")
	}
	clause := trait.findClause(property.name)
	switch {
	case clause == nil: // any argument will do
	case clause.Takes == VariantNothing && argument != "":
		p.fail(open, "%s takes no argument", clause.Name)
	case clause.Takes != VariantNothing && argument == "":
		p.fail(open, "%s needs an argument", clause.Name)
	case clause.Takes == VariantDivisor:
		divisor, err := strconv.ParseUint(argument, 10, 64)
		if err != nil || divisor == 0 {
			p.fail(open, "%s needs a whole number in decimal, 1 or more", clause.Name)
		}
		property.divisor = divisor
		argument = strconv.FormatUint(divisor, 10)
	}
	property.text = property.name
	if argument != "" {
		property.text += "(" + argument + ")"
	}
}

// checkProperties fails on a property that repeats or excludes another. The properties must be sorted.
func (p *variantParser) checkProperties(term *variantTerm) {
	mustBeAlone := len(term.properties) > 1 && !p.isContext
	var previous variantProperty
	for _, property := range term.properties {
		secondDivisor := property.divisor != 0 && property.name == previous.name
		if property.text == previous.text || secondDivisor {
			p.fail(property.at, "the property %.80s appears twice", property.name)
		}
		if mustBeAlone && property.name == term.trait.Wildcard {
			p.fail(property.at, "%s cannot stand beside other properties", property.name)
		}
		for _, clause := range term.trait.Clauses {
			if variantContains(clause.Excludes, property.name) && term.hasProperty(clause.Name) {
				p.fail(property.at, "%s and %s exclude each other", clause.Name, property.name)
			}
		}
		previous = property
	}
}
