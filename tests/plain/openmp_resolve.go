package plain

import (
	"math/big"
	"slices"

	"github.com/rulec/rulec/generated/openmp"
)

// Best resolves a call with strings and big integers. It returns the candidate to pick if no run-time condition
// holds, or -1, and the score of each candidate, or nil where that does not match the context.
func Best(directive openmp.OMPDirective, c Context, selectors []Selector) (best int, scores []*big.Int) {
	// Constructs outside the innermost target do not count.
	constructs := c.Construct
	if places, ok := findInOrder([]string{"target"}, constructs); ok {
		constructs = constructs[places[0]:]
	}
	scores = make([]*big.Int, len(selectors))
	for i, s := range selectors {
		scores[i] = s.score(c, constructs)
	}

	lastWinsTies := directive == openmp.OMPDirectiveDeclareVariant
	best = -1
	for i, s := range selectors {
		if scores[i] == nil {
			continue
		}
		// A selector scores 0 if it is a strict subset of another that matches.
		for j, other := range selectors {
			if j != i && scores[j] != nil && s.isSubsetOf(other) && !other.isSubsetOf(s) {
				scores[i].SetInt64(0)
			}
		}
		if s.isDynamic() {
			continue
		}
		if best < 0 {
			best = i
			continue
		}
		order := scores[i].Cmp(scores[best])
		if order > 0 || (order == 0 && lastWinsTies) {
			best = i
		}
	}
	return best, scores
}

// score returns nil if the selector does not match. Otherwise the score is 1, plus the explicit scores, plus 2^p for
// each construct that is found at place p. The device's kind, arch and isa count as the three places after the last.
func (s Selector) score(c Context, constructs []string) *big.Int {
	places, ok := findInOrder(s.Constructs, constructs)
	if !ok {
		return nil
	}
	score := big.NewInt(1)
	for _, t := range s.Traits {
		if !t.mayHoldIn(c) {
			return nil
		}
		if t.Set == "device" {
			places = append(places, len(constructs)+slices.Index([]string{"kind", "arch", "isa"}, t.Name))
		}
		if t.Score != nil {
			score.Add(score, t.Score)
		}
	}
	for _, place := range places {
		score.Add(score, new(big.Int).Lsh(big.NewInt(1), uint(place)))
	}
	return score
}

// mayHoldIn reports whether a context has the trait. A user's condition may hold unless it is the constant 0.
func (t Trait) mayHoldIn(c Context) bool {
	switch t.Set {
	case "device":
		return containsAll(c.Device[t.Name], t.Properties)
	case "implementation":
		return containsAll(c.Implementation[t.Name], t.Properties)
	case "user":
		return t.Properties[0] != "0"
	}
	return false
}

// isDynamic reports whether a selector that matches still has a condition to test at run time.
func (s Selector) isDynamic() bool {
	return slices.ContainsFunc(s.Traits, func(t Trait) bool { return t.Set == "user" && t.Properties[0] != "1" })
}

// isSubsetOf reports whether the other selector demands all that s does.
func (s Selector) isSubsetOf(other Selector) bool {
	if _, ok := findInOrder(s.Constructs, other.Constructs); !ok {
		return false
	}
	for _, t := range s.Traits {
		if !slices.ContainsFunc(other.Traits, t.isSubsetOf) {
			return false
		}
	}
	return true
}

func (t Trait) isSubsetOf(other Trait) bool {
	return t.Name == other.Name && sameScore(t.Score, other.Score) && containsAll(other.Properties, t.Properties)
}

func sameScore(a, b *big.Int) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Cmp(b) == 0
}

// findInOrder reports whether want is a subsequence of all. If so, it returns the index in all of each name,
// from the last name to the first. Where there is a choice it takes the higher index, which is the inner construct.
func findInOrder(want, all []string) (places []int, ok bool) {
	at := len(all)
	for _, name := range slices.Backward(want) {
		at--
		for at >= 0 && all[at] != name {
			at--
		}
		if at < 0 {
			return nil, false
		}
		places = append(places, at)
	}
	return places, true
}

func containsAll(all, some []string) bool {
	for _, s := range some {
		if !slices.Contains(all, s) {
			return false
		}
	}
	return true
}
