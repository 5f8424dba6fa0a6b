package kernel

import "strings"

// VariantContext is what holds at one place in a program. It never changes.
// The zero value has no constructs and no traits.
type VariantContext struct {
	facts      []variantFact
	constructs []variantTerm // outermost first; none from outside the innermost boundary
	others     string        // the sets that are not ordered, in canonical form
}

// String returns the context in canonical form.
func (c VariantContext) String() string {
	constructs := variantFormat(c.constructs)
	if constructs != "" && c.others != "" {
		return constructs + ", " + c.others
	}
	return constructs + c.others
}

// Context parses a context.
func (s *VariantSystem) Context(gates []bool, text string) (VariantContext, error) {
	var c VariantContext
	terms, err := s.parse(gates, text, true)
	if err != nil {
		return c, err
	}
	var others []variantTerm
	for _, term := range terms {
		if term.set.Ordered {
			c.enter(term.set, term.name, term.properties)
			continue
		}
		others = append(others, term)
		if term.trait.Takes == VariantNothing {
			c.facts = append(c.facts, variantFact{trait: term.trait})
		}
		for _, property := range term.properties {
			c.facts = append(c.facts, variantFactOf(term.trait, property.text))
		}
	}
	c.others = variantFormat(others)
	return c, nil
}

// Push returns c inside one more construct, or inside each part of a combined one.
func (s *VariantSystem) Push(c VariantContext, construct string) VariantContext {
	set := s.orderedSet()
	if set == nil {
		return c
	}
	if s.FoldCase != variantNever {
		construct = strings.ToLower(construct)
	}
	// Cut the capacity, so that append cannot write into an array that another context shares.
	depth := len(c.constructs)
	c.constructs = c.constructs[:depth:depth]
	for _, name := range strings.Fields(construct) {
		c.enter(set, name, nil)
	}
	return c
}

// enter adds a construct, by any of its spellings, to a context that is being built.
// A construct that no selector can name has no trait, but still counts towards the positions.
func (c *VariantContext) enter(set *VariantSet, name string, clauses []variantProperty) {
	construct := variantTerm{name: name, set: set, properties: clauses}
	index, _ := set.findTrait(name)
	if index >= 0 {
		construct.trait = &set.Traits[index]
		construct.name = construct.trait.Name
	}
	if construct.name == set.Boundary {
		c.constructs = nil
	}
	c.constructs = append(c.constructs, construct)
}
