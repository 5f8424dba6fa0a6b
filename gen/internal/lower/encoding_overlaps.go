package lower

import (
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

// overlapChecker works out how the patterns of an encoding lie to each other. Which words two rows share does not
// depend on the dialect, so the prover is left only to show that no dialect has both of two that clash.
type overlapChecker struct {
	*builder
	encoding       *model.Encoding
	decode         *model.Func
	space          *model.WordSpace
	certainClashes int // how many clashes need no proof
}

// maxCertainClashes bounds the clashes that are reported, as a loop can make a million rows with one pattern.
const maxCertainClashes = 50

func (b *builder) checkOverlaps(e *model.Encoding, decode *model.Func) {
	o := &overlapChecker{builder: b, encoding: e, decode: decode, space: e.NewSpace()}
	for _, p := range e.Patterns {
		matchesNothing := o.space.Matching(p) == model.NoWords
		o.findHull(p)
		o.compareWithEarlier(p)
		switch {
		case o.space.Exhausted():
			b.errs.Errorf(p.Pos, "not proved: the words of %s are too intricate", diag.Quote(p.Row.Key)).
				Fix("in `where`, compare fewer or narrower operands with each other")
			return
		case matchesNothing:
			b.errs.Errorf(p.Pos, "no word matches %s", diag.Quote(p.Row.Key)).
				Fix("correct its `where`, or give the tables of its operands rows whose numbers fit")
		case o.certainClashes >= maxCertainClashes:
			return
		}
	}
}

// findHull finds the hull of a pattern, and the words of the hull that do not match.
func (o *overlapChecker) findHull(p *model.Pattern) {
	words := o.space.Matching(p)
	p.Hull = o.space.Hull(words)
	if others := o.space.Minus(o.space.Cube(p.Hull), words); others != model.NoWords {
		addDoubt(p, o.space.Hull(others))
	}
}

func addDoubt(p *model.Pattern, words model.Cube) {
	if p.Doubt != nil {
		words = words.Join(*p.Doubt)
	}
	p.Doubt = &words
}

func (o *overlapChecker) compareWithEarlier(p *model.Pattern) {
	words := o.space.Matching(p)
	claimed := map[string]bool{} // by the other row's `when`, as one proof serves all that share it
	for _, earlier := range o.encoding.Meeting(p.Hull) {
		if earlier.Row.Index >= p.Row.Index {
			return
		}
		others := o.space.Matching(earlier)
		both := model.And(earlier.Row.When, p.Row.When)
		switch shared := o.space.And(words, others); {
		case shared == model.NoWords:
		case shared == words && shared != others:
			nest(p, earlier)
		case shared == others && shared != words:
			nest(earlier, p)
		case !claimed[earlier.Row.When.String()]:
			claimed[earlier.Row.When.String()] = true
			o.claimExclusive(earlier, p, shared)
			if both == model.True {
				o.certainClashes++
			}
		}
	}
}

func nest(inner, outer *model.Pattern) {
	outer.Narrower = append(outer.Narrower, inner)
	addDoubt(outer, inner.Hull)
}

// claimExclusive has the prover report two rows that share some words, if a dialect has both.
func (o *overlapChecker) claimExclusive(a, b *model.Pattern, shared model.WordSet) {
	word := o.space.Near(shared, 0)
	rows := diag.Quote(a.Row.Key) + " and " + diag.Quote(b.Row.Key)
	how := " overlap, and neither lies inside the other"
	if o.space.Matching(a) == o.space.Matching(b) {
		how = " match the very same words"
	}
	o.pkg.Exclusive = append(o.pkg.Exclusive, model.Exclusive{
		A:      model.Choice{When: a.Row.When, Pos: a.Pos},
		B:      model.Choice{When: b.Row.When, Pos: b.Pos},
		Fault:  rows + how + ": " + o.encoding.Show(word) + " is both",
		Remedy: "correct the bits, or keep the rows apart with `where` or `when`",
		Call:   model.Call{Func: o.decode, Args: []model.Value{model.UintOf(word)}},
	})
}
