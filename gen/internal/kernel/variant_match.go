package kernel

// match returns the score of s in c, or the trait that rules s out. The caller adds the 1 that every match gets.
func (s *VariantSelector) match(c *VariantContext) (score variantScore, failed *VariantTrait) {
	if s.mode != VariantAll {
		return s.matchInMode(c)
	}
	for i := range s.needs {
		if !s.needs[i].isAmong(c.facts) {
			return score, s.needs[i].trait
		}
	}
	score = s.explicit
	// An inner position is worth more than all outer ones together, so matching from the inside scores highest.
	outer := c.constructs
	for i := len(s.constructs) - 1; i >= 0; i-- {
		position := s.constructs[i].findLast(outer, variantOrMultiple)
		if position < 0 {
			return score, s.constructs[i].trait
		}
		score.add(1, position)
		outer = outer[:position]
	}
	score.add(s.weight, len(c.constructs))
	return score, nil
}

// Whether a clause that takes a divisor, such as simdlen(4), also matches a multiple, such as simdlen(8).
const (
	variantExactly    = false
	variantOrMultiple = true
)

// findLast returns the position of the last construct that has the trait and clauses of t, or -1.
func (t *variantTerm) findLast(constructs []variantTerm, multiples bool) int {
	for position := len(constructs) - 1; position >= 0; position-- {
		construct := &constructs[position]
		if construct.trait == t.trait && construct.hasClauses(t.properties, multiples) {
			return position
		}
	}
	return -1
}

func (t *variantTerm) hasClauses(clauses []variantProperty, multiples bool) bool {
	for i := range clauses {
		if !t.hasClause(&clauses[i], multiples) {
			return false
		}
	}
	return true
}

func (t *variantTerm) hasClause(want *variantProperty, multiples bool) bool {
	for i := range t.properties {
		clause := &t.properties[i]
		if clause.text == want.text {
			return true
		}
		if multiples && want.divisor != 0 && clause.name == want.name {
			return clause.divisor%want.divisor == 0
		}
	}
	return false
}

// hasMatchingSuperset reports whether s is a strict subset of a selector that matches in c.
func (s *VariantSelector) hasMatchingSuperset(c *VariantContext, selectors []VariantSelector) bool {
	for i := range selectors {
		other := &selectors[i]
		if s.size < other.size && s.isSubsetOf(other) {
			_, failed := other.match(c)
			if failed == nil {
				return true
			}
		}
	}
	return false
}

// isSubsetOf reports whether other has every property of s, and the constructs of s in the same order.
func (s *VariantSelector) isSubsetOf(other *VariantSelector) bool {
	for i := range s.claims {
		if !s.claims[i].isAmong(other.claims) {
			return false
		}
	}
	outer := other.constructs
	for i := len(s.constructs) - 1; i >= 0; i-- {
		position := s.constructs[i].findLast(outer, variantExactly)
		if position < 0 {
			return false
		}
		outer = outer[:position]
	}
	return true
}
