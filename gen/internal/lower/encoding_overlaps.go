package lower

import (
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

// An overlapChecker compares the sets of words that the patterns of an encoding match.
//
// Two patterns may be disjoint, or one may lie wholly inside the other, in which case the narrower one wins. Any other
// overlap is a clash. None of this depends on the dialect, so all that is left for the prover to check is that no
// dialect has both rows of a clash.
type overlapChecker struct {
	*builder
	encoding       *model.Encoding
	decode         *model.Func // for a witness to call
	space          *model.WordSpace
	certainClashes int // the clashes so far between rows that every dialect has
}

// maxCertainClashes ends the search early, since a loop can make a million rows with the same pattern.
const maxCertainClashes = 50

// checkOverlaps sets the fields Hull, Narrower and Doubt of each pattern, and claims that rows which clash
// exclude each other. It also reports a pattern that matches no word.
func (b *builder) checkOverlaps(e *model.Encoding, decode *model.Func) {
	c := &overlapChecker{builder: b, encoding: e, decode: decode, space: e.NewSpace()}
	for _, p := range e.Patterns {
		matchesNothing := c.space.Matching(p) == model.NoWords
		c.findHull(p)
		c.compareWithEarlier(p)
		switch {
		case c.space.Exhausted():
			b.errs.Errorf(p.Pos, "not proved: the words of %s are too intricate", diag.Quote(p.Row.Key)).
				Fix("in `where`, compare fewer or narrower operands with each other")
			return
		case matchesNothing:
			b.errs.Errorf(p.Pos, "no word matches %s", diag.Quote(p.Row.Key)).
				Fix("correct its `where`, or give the tables of its operands rows whose numbers fit")
		case c.certainClashes >= maxCertainClashes:
			return
		}
	}
}

// findHull sets the hull of a pattern: the bits that all its words have in common.
// Any other word that has those bits is put in doubt.
func (c *overlapChecker) findHull(p *model.Pattern) {
	words := c.space.Matching(p)
	p.Hull = c.space.Hull(words)
	others := c.space.Minus(c.space.Cube(p.Hull), words)
	if others != model.NoWords {
		addDoubt(p, c.space.Hull(others))
	}
}

// addDoubt records that, for some words in the hull of p, the hull alone does not prove that p is their row.
func addDoubt(p *model.Pattern, words model.Cube) {
	if p.Doubt != nil {
		words = words.Join(*p.Doubt)
	}
	p.Doubt = &words
}

// compareWithEarlier compares p with each earlier pattern that could share words with it.
func (c *overlapChecker) compareWithEarlier(p *model.Pattern) {
	words := c.space.Matching(p)
	claimed := map[string]bool{} // by the `when` of the earlier row, as one proof serves all rows that have the same
	for _, earlier := range c.encoding.Overlapping(p.Hull) {
		if earlier.Row.Index >= p.Row.Index {
			return
		}
		earlierWords := c.space.Matching(earlier)
		common := c.space.And(words, earlierWords)
		if common == model.NoWords {
			continue
		}
		isInside := common == words
		isAround := common == earlierWords
		switch {
		case isInside && !isAround:
			nest(p, earlier)
		case isAround && !isInside:
			nest(earlier, p)
		case !claimed[earlier.Row.When.String()]:
			claimed[earlier.Row.When.String()] = true
			c.claimExclusive(earlier, p, common)
		}
	}
}

// nest records that inner lies wholly inside outer, and so takes its own words away from it.
func nest(inner, outer *model.Pattern) {
	outer.Narrower = append(outer.Narrower, inner)
	addDoubt(outer, inner.Hull)
}

// claimExclusive has the prover check that no dialect has both of two rows that clash over some common words.
func (c *overlapChecker) claimExclusive(a, b *model.Pattern, common model.WordSet) {
	if model.And(a.Row.When, b.Row.When) == model.True {
		c.certainClashes++
	}
	example := c.space.Near(common, 0)
	rows := diag.Quote(a.Row.Key) + " and " + diag.Quote(b.Row.Key)
	how := " overlap, and neither lies inside the other"
	if c.space.Matching(a) == c.space.Matching(b) {
		how = " match the very same words"
	}
	c.pkg.Exclusive = append(c.pkg.Exclusive, model.Exclusive{
		A:      model.Choice{When: a.Row.When, Pos: a.Pos},
		B:      model.Choice{When: b.Row.When, Pos: b.Pos},
		Fault:  rows + how + ": " + c.encoding.Show(example) + " is both",
		Remedy: "correct the bits, or keep the rows apart with `where` or `when`",
		Call:   model.Call{Func: c.decode, Args: []model.Value{model.UintOf(example)}},
	})
}
