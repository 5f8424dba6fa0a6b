package eval

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
)

// explainMatrix shows one distance, or else the rank of each candidate with the distances that make it up.
func (e *explainer) explainMatrix(body model.MatrixCall, args []model.Value) {
	m := body.Matrix
	if body.Op == model.MatrixDistance {
		e.explainDistance(m, "", args[0], args[1])
		return
	}
	c := e.newContest(m, args)
	actuals := args[0].(model.List)
	candidates := args[1].(model.List)
	var toCompare []int // under dominance, the candidates that are viable and ranked
	for i, rank := range c.ranks() {
		dummies := candidates[i].(model.List)
		if len(dummies) != len(actuals) {
			const message = "candidate %d is ruled out by its length: it has %d and the call has %d"
			e.say(message, i, len(dummies), len(actuals))
			continue
		}
		switch {
		case !rank.Viable:
			e.say("candidate %d is ruled out by argument %d", i, rank.Argument)
		case rank.Unranked:
			e.say("candidate %d is viable but unranked", i)
		case m.Shape.Combine == kernel.MatrixDominance:
			e.say("candidate %d is viable", i)
			toCompare = append(toCompare, i)
		default:
			e.say("candidate %d has the total %d", i, rank.Total)
		}
		for j := range actuals {
			e.explainDistance(m, "  ", actuals[j], dummies[j])
		}
	}
	e.explainDominance(c, toCompare)
}

// explainDistance shows one cell, at the place where the value that it has in this dialect was written.
func (e *explainer) explainDistance(m *model.Matrix, indent string, from, to model.Value) {
	place, inMatrix := placeOf(m, from, to)
	if !inMatrix {
		e.say("%s%v to %v is not in the matrix", indent, from, to)
		return
	}
	cell := m.Cells.Cell(place)
	pos := m.Places[place]
	if taken := e.Choice(cell); taken < len(cell.Choices) {
		pos = cell.Choices[taken].Pos
	}
	e.sayAt(pos, "%s%v to %v is %s", indent, from, to, e.describeCell(cell.Map(model.Distance)))
}

// explainDominance names, for each of some candidates, the first other that beats it. Then it explains any tie.
func (e *explainer) explainDominance(c contest, candidates []int) {
	var unbeaten []int
	for _, candidate := range candidates {
		at := slices.IndexFunc(candidates, func(other int) bool { return c.beats(other, candidate) })
		if at < 0 {
			unbeaten = append(unbeaten, candidate)
			continue
		}
		winner := candidates[at]
		const message = "candidate %d beats candidate %d: it is better on argument %d and worse on none"
		e.say(message, winner, candidate, c.firstAdvantage(winner, candidate))
	}
	if len(unbeaten) == 0 {
		return
	}
	first := unbeaten[0]
	for _, other := range unbeaten[1:] {
		e.explainTie(c, first, other)
	}
	// With ties = "eager", a call is ambiguous as soon as two candidates tie, even if a later one beats both.
	_, err := c.best()
	if err != nil && len(unbeaten) == 1 {
		e.say("two candidates before candidate %d tie, which is ambiguous at once", first)
	}
}

// explainTie says why neither of two candidates beats the other.
func (e *explainer) explainTie(c contest, a, b int) {
	advantageA := c.firstAdvantage(a, b)
	advantageB := c.firstAdvantage(b, a)
	if advantageA < 0 {
		e.say("candidates %d and %d tie: they are equal on every argument", a, b)
		return
	}
	const message = "candidates %d and %d tie: %d is better on argument %d, and %d on argument %d"
	e.say(message, a, b, a, advantageA, b, advantageB)
}
