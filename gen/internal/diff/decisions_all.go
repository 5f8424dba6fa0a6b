package diff

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/sat"
)

// compareMatchAll compares decisions that yield a result for every case that matches.
// No such case takes an input away from another, so each is compared by itself.
func (d *decisionDiffer) compareMatchAll() {
	rows := pairOf(caseEnum(d.funcs.old).Rows, caseEnum(d.funcs.new).Rows)
	for _, caseRows := range match(rows, rowKey) {
		d.compareCase(caseRows)
		if d.isTruncated() {
			return
		}
	}
	d.compareDefaults()
	d.compareCaseOrder(shared(rows, rowKey))
}

// compareCase reports inputs that a case has started to match, has stopped matching, or gives other outputs for.
func (d *decisionDiffer) compareCase(rows pair[*model.Row]) {
	branches := pairOf(caseAlone(d.branches.old, rows.old), caseAlone(d.branches.new, rows.new))
	result := func(decision *model.Decision, row *model.Row, choice int) model.Value {
		if matches := choice == 0; !matches {
			return nil
		}
		return decision.Cases[row.Index].Value
	}
	for _, o := range d.solve(branches, model.True, d.inputs.areRows()) {
		results := pairOf(
			result(d.decisions.old, rows.old, o.choices.old),
			result(d.decisions.new, rows.new, o.choices.new),
		)
		d.report(o.witness, d.condsOfCases(newest(rows).Key), showResults(results))
	}
}

// caseAlone returns two branches: the case of a row, and an Else that has no result.
// A nil row stands for a case that never matches.
func caseAlone(branches []branch, row *model.Row) []branch {
	const noResult = -1 // differs from the ID of every value
	otherwise := branch{when: model.True, valueID: noResult}
	if row == nil {
		return []branch{{when: model.False, valueID: noResult}, otherwise}
	}
	return []branch{branches[row.Index], otherwise}
}

// compareDefaults reports a changed default, if there is an input that no case of either version matches.
func (d *decisionDiffer) compareDefaults() {
	last := pairOf(len(d.branches.old)-1, len(d.branches.new)-1)
	if d.branches.old[last.old].valueID == d.branches.new[last.new].valueID {
		return
	}
	cases := slices.Concat(d.branches.old[:last.old], d.branches.new[:last.new])
	someCaseMatches := model.Or(condsOf(cases)...)
	witness := d.leastWitness(model.Not(someCaseMatches))
	if witness != nil {
		d.report(witness, pair[[]*model.Cond]{}, showResults(pairOf(d.cells.old.Else, d.cells.new.Else)))
	}
}

// compareCaseOrder reports each case that now comes after a case which it used to come before,
// if some input matches both. The cases are those that both versions have, in the new order.
func (d *decisionDiffer) compareCaseOrder(cases []pair[*model.Row]) {
	matchesInBoth := make([]*model.Cond, len(cases))
	for i, rows := range cases {
		matchesInBoth[i] = model.And(d.branches.old[rows.old.Index].when, d.branches.new[rows.new.Index].when)
	}
	sieve := model.NewSieve(matchesInBoth)
	greatestOldIndex := -1
	for i, rows := range cases {
		greatestOldIndex = max(greatestOldIndex, rows.old.Index)
		wasOvertaken := rows.old.Index < greatestOldIndex
		if wasOvertaken && !d.isTruncated() {
			d.reportOvertaken(cases, i, sieve)
		}
	}
}

// reportOvertaken reports the first case that has moved ahead of case i and can match together with it, if any.
// The sieve has the condition of each case.
func (d *decisionDiffer) reportOvertaken(cases []pair[*model.Row], i int, sieve *model.Sieve) {
	overtaken := cases[i]
	earlier, _ := sieve.Rivals(sieve.Conds[i], i, i) // there are only i earlier cases, so it never gives up
	for _, j := range earlier {
		if wasLater := cases[j].old.Index > overtaken.old.Index; !wasLater {
			continue
		}
		witness := d.leastWitness(model.And(sieve.Conds[i], sieve.Conds[j]))
		if witness != nil {
			wasFirst, isFirst := overtaken.new.Key, cases[j].new.Key
			d.report(witness, d.condsOfCases(wasFirst, isFirst), swappedOrders(wasFirst, isFirst))
			return
		}
	}
}

// leastWitness returns the least witness that a condition holds, or nil.
// It prefers one in which each input of a table's type is a row of that table.
func (d *decisionDiffer) leastWitness(c *model.Cond) sat.Witness {
	areRows := d.inputs.areRows()
	problem := sat.New(d.budget, c, areRows)
	witness := problem.Least(problem.Lits(c, areRows)...)
	if witness == nil {
		witness = problem.Least(problem.Lit(c))
	}
	return witness
}
