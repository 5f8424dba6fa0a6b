package kernel

import (
	"math/big"
	"slices"
)

// VariantChoice is the whole outcome of a resolution.
type VariantChoice struct {
	// Order lists the candidates to try. It ends with the first that has no
	// run-time condition, or else with -1, the base.
	Order []int
	// Scores holds the score of each candidate, or nil where it is ruled out.
	Scores []*big.Int

	failed []*VariantTrait
}

// Why names the trait that ruled out candidate i, or returns "" if none did.
func (c VariantChoice) Why(i int) string {
	if i < 0 || i >= len(c.failed) || c.failed[i] == nil {
		return ""
	}
	return c.failed[i].Name
}

// Best returns the pick if no run-time condition holds, or -1 for the base.
func (s *VariantSystem) Best(directive uint64, c *VariantContext, selectors []VariantSelector) int {
	lastWins := s.directive(directive).LastWins
	best, highest := -1, variantScore{}
	for n := range selectors {
		i := n
		if lastWins {
			i = len(selectors) - 1 - n
		}
		if selectors[i].dynamic {
			continue
		}
		score, failed := selectors[i].match(c)
		if failed != nil || best >= 0 && !score.exceeds(highest) {
			continue
		}
		if !s.isZeroed(c, selectors, i) {
			best, highest = i, score
		} else if best < 0 {
			best = i
		}
	}
	return best
}

// Resolve scores every candidate and puts those that match in order.
func (s *VariantSystem) Resolve(directive uint64, c *VariantContext, selectors []VariantSelector) VariantChoice {
	choice := VariantChoice{Scores: make([]*big.Int, len(selectors)), failed: make([]*VariantTrait, len(selectors))}
	for i := range selectors {
		score, failed := selectors[i].match(c)
		if choice.failed[i] = failed; failed != nil {
			continue
		}
		if s.isZeroed(c, selectors, i) {
			score = variantScore{}
		}
		choice.Scores[i], choice.Order = score.big(), append(choice.Order, i)
	}
	if s.directive(directive).LastWins {
		slices.Reverse(choice.Order)
	}
	slices.SortStableFunc(choice.Order, func(a, b int) int { return choice.Scores[b].Cmp(choice.Scores[a]) })
	choice.Order = append(choice.Order, -1)
	end := slices.IndexFunc(choice.Order, func(i int) bool { return i < 0 || !selectors[i].dynamic })
	choice.Order = choice.Order[:end+1]
	return choice
}

// match returns the score of s in c, or the trait that rules it out.
func (s *VariantSelector) match(c *VariantContext) (score variantScore, failed *VariantTrait) {
	for _, need := range s.needs {
		if !slices.Contains(c.facts, need) {
			return score, need.Value().trait
		}
	}
	// An inner position is worth more than all outer ones, so going outward finds the richest matching.
	score = s.explicit
	position := len(c.constructs)
	for i := len(s.constructs) - 1; i >= 0; i-- {
		if position = s.constructs[i].find(c.constructs[:position], true); position < 0 {
			return score, s.constructs[i].trait
		}
		score.add(1, position)
	}
	score.add(s.weight, len(c.constructs))
	score.add(1, 0)
	return score, nil
}

// find returns the position of the last construct that has all that want has, or -1.
// With multiples, a divisor is content with a multiple of itself.
func (want *variantConstruct) find(among []variantConstruct, multiples bool) int {
search:
	for position := len(among) - 1; position >= 0; position-- {
		if among[position].trait != want.trait {
			continue
		}
		for _, clause := range want.clauses {
			if !slices.ContainsFunc(among[position].clauses, func(has variantProperty) bool {
				return has.text == clause.text || multiples && clause.divisor != 0 && has.name == clause.name && has.divisor%clause.divisor == 0
			}) {
				continue search
			}
		}
		return position
	}
	return -1
}

// isZeroed reports whether selector i loses its score as a strict subset of another that matches.
func (s *VariantSystem) isZeroed(c *VariantContext, selectors []VariantSelector, i int) bool {
	for j := 0; s.ZeroSubsets && j < len(selectors); j++ {
		if j != i && selectors[i].within(&selectors[j]) && !selectors[j].within(&selectors[i]) {
			if _, failed := selectors[j].match(c); failed == nil {
				return true
			}
		}
	}
	return false
}

// within reports whether t says all that s says.
func (s *VariantSelector) within(t *VariantSelector) bool {
	if len(s.claims) > len(t.claims) || len(s.constructs) > len(t.constructs) {
		return false
	}
	for _, claim := range s.claims {
		if !slices.Contains(t.claims, claim) {
			return false
		}
	}
	position := len(t.constructs)
	for i := len(s.constructs) - 1; i >= 0 && position >= 0; i-- {
		position = s.constructs[i].find(t.constructs[:position], false)
	}
	return position >= 0
}
