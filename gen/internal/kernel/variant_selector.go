package kernel

import (
	"fmt"
	"strings"
)

// VariantSelector is a parsed selector. It never changes. The zero value matches everywhere.
type VariantSelector struct {
	dynamic    bool
	mode       VariantMode
	size       int           // the number of claims, constructs and clauses, to rule out subsets quickly
	weight     uint64        // the total worth of its traits
	explicit   variantScore  // the sum of its score(n)
	needs      []variantFact // the facts that a context must have
	constructs []variantTerm // the constructs that a context must have, outermost first
	claims     []variantFact // each property with its score(n), for finding subsets

	terms []variantTerm // all of it, as parsed
	text  string        // all of it, in canonical form
	modal *variantModal // nil in the zero value
}

// String returns the selector in canonical form.
func (s VariantSelector) String() string { return s.text }

// Dynamic reports whether the selector has a part that is decided at run time.
func (s VariantSelector) Dynamic() bool { return s.dynamic }

// Selector parses a selector.
func (s *VariantSystem) Selector(gates []bool, text string) (VariantSelector, error) {
	terms, err := s.parse(gates, text, false)
	if err != nil {
		return VariantSelector{}, err
	}
	selector := VariantSelector{terms: terms, text: variantFormat(terms), modal: &variantModal{}}
	for i := range terms {
		term := &terms[i]
		switch {
		case term.set.Ordered:
			selector.addConstruct(term)
		case term.hasWildcard(): // it matches every context, and adds nothing to the score
			selector.addTest(term.trait, nil)
		case term.trait.Takes == VariantCondition:
			err = selector.addCondition(s, term, gates[term.trait.Dynamic])
		default:
			err = selector.addTrait(term, gates[term.trait.Dynamic])
		}
		if err != nil {
			return VariantSelector{}, err
		}
	}
	return selector, nil
}

func (s *VariantSelector) addConstruct(term *variantTerm) {
	s.constructs = append(s.constructs, *term)
	s.size++
	s.size += len(term.properties)
}

// addTrait adds a term that is checked against the context, or at run time if the trait is dynamic.
func (s *VariantSelector) addTrait(term *variantTerm, dynamic bool) error {
	s.addWorth(term)
	trait := term.trait
	properties := term.properties
	if properties == nil {
		properties = []variantProperty{{}} // a trait without properties is itself the fact to look for
	}
	var facts []variantFact
	for _, property := range properties {
		s.claim(term, property)
		mode, namesMode := trait.findMode(property.name)
		switch {
		case namesMode:
			err := s.setMode(trait, property, mode)
			if err != nil {
				return err
			}
		case trait.Known != nil && !variantContains(trait.Known, property.name):
			facts = append(facts, variantImpossible(trait))
		case dynamic:
			s.dynamic = true
		default:
			facts = append(facts, variantFactOf(trait, property.text))
		}
	}
	if trait.Together && facts != nil {
		s.addTest(trait, facts)
		return nil
	}
	for i := range facts {
		s.addTest(trait, facts[i:i+1])
	}
	return nil
}

// addCondition adds a term whose property is a constant, or is left to the run time.
func (s *VariantSelector) addCondition(system *VariantSystem, term *variantTerm, dynamic bool) error {
	s.addWorth(term)
	condition := term.properties[0] // the only one, as commas are part of an expression
	s.claim(term, condition)
	holds, isConstant := system.evaluate(condition.text)
	switch {
	case holds:
		s.addTest(term.trait, nil)
	case isConstant:
		s.addTest(term.trait, []variantFact{variantImpossible(term.trait)})
	case dynamic:
		s.dynamic = true
	default:
		reason := term.name + " must be a constant in this dialect"
		return &VariantError{Offset: condition.at, Reason: reason}
	}
	return nil
}

// addWorth adds the weight of a term's trait, and its explicit score.
func (s *VariantSelector) addWorth(term *variantTerm) {
	s.weight += term.trait.Worth
	if term.score != nil {
		s.explicit.addBig(term.score)
	}
}

// claim records that the selector names a property of a term, with the term's score.
func (s *VariantSelector) claim(term *variantTerm, property variantProperty) {
	s.claims = append(s.claims, variantFactOf(term.trait, term.scoreText()+property.text))
	s.size++
}

// addTest adds the test that a context has all of some facts about a trait.
func (s *VariantSelector) addTest(trait *VariantTrait, facts []variantFact) {
	s.modal.tests = append(s.modal.tests, variantTest{trait: trait, facts: facts})
	s.needs = append(s.needs, facts...)
}

// evaluate decides a condition that is one integer or one truth word.
func (s *VariantSystem) evaluate(condition string) (holds, isConstant bool) {
	condition = strings.Trim(condition, "()")
	number := variantDecimal(strings.TrimPrefix(condition, "-"))
	if number != nil {
		return number.Sign() != 0, true
	}
	holds = variantContains(s.True, condition)
	return holds, holds || variantContains(s.False, condition)
}

// Check returns an error if the directive with the given index does not allow the selector.
func (s *VariantSystem) Check(directive uint64, selector VariantSelector) error {
	d := s.directive(directive)
	for _, term := range selector.terms {
		if term.properties != nil && variantContains(d.Bare, term.name) {
			reason := fmt.Sprintf("%s takes no properties in a %s", term.name, d.Name)
			return &VariantError{Offset: term.at, Reason: reason}
		}
	}
	return nil
}
