package kernel

import (
	"math/big"
	"sort"
)

// VariantChoice is the whole outcome of a resolution.
type VariantChoice struct {
	// Order lists the candidates to try, the best first. It ends with the first one that needs
	// no check at run time. If they all need one, it ends with -1, which is the base function.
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

// Best returns the index of the selector that wins if no run-time condition holds, or -1 for the base function.
func (s *VariantSystem) Best(directive uint64, c *VariantContext, selectors []VariantSelector) int {
	lastWins := s.directive(directive).LastWins
	best := -1
	var highest variantScore
	scored := false // false while there is no best, or it scores 0 as a subset
	for turn := range selectors {
		i := variantTieOrder(turn, len(selectors), lastWins)
		selector := &selectors[i]
		if selector.dynamic && selector.isOpenIn(c) {
			continue
		}
		score, failed := selector.match(c)
		if failed != nil {
			continue
		}
		if scored && !score.exceeds(highest) {
			continue
		}
		if !s.isZeroed(selector, c, selectors) {
			best = i
			highest = score
			scored = true
		} else if best < 0 {
			best = i
		}
	}
	return best
}

// Resolve scores every candidate and puts those that match in order.
func (s *VariantSystem) Resolve(directive uint64, c *VariantContext, all []VariantSelector) VariantChoice {
	choice := VariantChoice{Scores: []*big.Int{}}
	for i := range all {
		score, failed := s.score(&all[i], c, all)
		choice.Scores = append(choice.Scores, score)
		choice.failed = append(choice.failed, failed)
	}
	for _, i := range variantRank(choice.Scores, s.directive(directive).LastWins) {
		choice.Order = append(choice.Order, i)
		if !all[i].isOpenIn(c) {
			return choice
		}
	}
	choice.Order = append(choice.Order, -1)
	return choice
}

// score returns what a selector scores among all the candidates, or the trait that rules it out.
func (s *VariantSystem) score(
	selector *VariantSelector, c *VariantContext, all []VariantSelector,
) (*big.Int, *VariantTrait) {
	score, failed := selector.match(c)
	if failed != nil {
		return nil, failed
	}
	if s.isZeroed(selector, c, all) {
		return &big.Int{}, nil
	}
	score.add(1, 0)
	return score.value(), nil
}

// isZeroed reports whether a selector loses its score as a strict subset of another that matches.
func (s *VariantSystem) isZeroed(selector *VariantSelector, c *VariantContext, all []VariantSelector) bool {
	return s.ZeroSubsets && selector.hasMatchingSuperset(c, all)
}

// variantRank returns the candidates that have a score, the best first.
func variantRank(scores []*big.Int, lastWins bool) []int {
	var ranked []int
	for turn := range scores {
		i := variantTieOrder(turn, len(scores), lastWins)
		if scores[i] != nil {
			ranked = append(ranked, i)
		}
	}
	sort.SliceStable(ranked, func(a, b int) bool {
		return scores[ranked[a]].Cmp(scores[ranked[b]]) > 0
	})
	return ranked
}

// variantTieOrder returns the candidate to visit at the given turn, so that the first one visited wins a tie.
func variantTieOrder(turn, count int, lastWins bool) int {
	if lastWins {
		return count - 1 - turn
	}
	return turn
}
