package prove

import (
	"fmt"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/sat"
)

// maxHidersNamed is the most cases that an error names as hiding another.
const maxHidersNamed = 8

// A decisionProof checks the cases of one decision table.
type decisionProof struct {
	*prover
	*model.Decision
	f     *model.Func // the function whose body the decision is
	list  *sat.List   // the conditions of the cases
	found *diag.List
}

// proveDecision checks that every case can be reached and, where the table
// must have these properties, that no cases overlap and that they cover every input.
func (p *prover) proveDecision(f *model.Func, found *diag.List) {
	decision := f.Body.(*model.Decision)
	d := &decisionProof{
		prover:   p,
		Decision: decision,
		f:        f,
		list:     sat.NewList(p.budget, decision.Sieve()),
		found:    found,
	}
	for i := range d.Cases {
		d.checkCase(i)
	}
	if d.Default == nil && d.Match != model.MatchAll {
		d.checkCoverage()
	}
}

// checkCase reports the first fault of case i, if it has any.
func (d *decisionProof) checkCase(i int) {
	if d.Match == model.MatchUnique {
		overlap := d.list.Overlap(i)
		if overlap != nil && !d.budget.Spent() {
			d.reportOverlap(i, overlap)
			return
		}
	}

	c := d.Cases[i]
	numAhead := 0 // how many cases take precedence over this one
	if d.Match == model.MatchFirst {
		numAhead = i
	}
	isReached := d.list.Any(numAhead, c.When) != nil
	if isReached {
		return
	}
	matchAlone := d.list.Least(0, c.When) // as if there were no other cases
	if matchAlone == nil {
		d.found.Errorf(c.Pos, "the case %s can never match", d.caseName(i)).Fix("correct its condition, or remove it")
		return
	}
	d.reportHidden(i, matchAlone)
}

// reportOverlap reports case i, given a witness that it matches together with an earlier case.
func (d *decisionProof) reportOverlap(i int, witness sat.Witness) {
	other := d.list.First(0, witness.Values())
	e := d.found.Errorf(d.Cases[i].Pos, "the cases %s and %s overlap", d.caseName(other), d.caseName(i))
	e.Note(d.Cases[other].Pos, "the other case")
	e.Fix(`make their conditions exclude each other, or use match = "first"`)
	e.Witness = d.replay(d.callOf(witness), d.Cases[i].When, d.Cases[other].When)
}

// reportHidden reports that earlier cases take every input of case i, given a witness of its condition.
func (d *decisionProof) reportHidden(i int, witness sat.Witness) {
	hiders := d.list.Hiders(i)
	named := hiders[:min(len(hiders), maxHidersNamed)]
	var names []string
	for _, hider := range named {
		names = append(names, d.caseName(hider))
	}
	if len(named) < len(hiders) {
		names = append(names, "and others")
	}
	e := d.found.Errorf(d.Cases[i].Pos, "the case %s is hidden by %s", d.caseName(i), strings.Join(names, ", "))
	for _, hider := range named {
		e.Note(d.Cases[hider].Pos, "this comes first")
	}
	e.Fix("move it up, make the earlier cases narrower, or remove it")
	e.Witness = d.replay(d.callOf(witness), d.Cases[i].When)
}

// checkCoverage reports an input that no case matches, if there is one.
func (d *decisionProof) checkCoverage() {
	witness := d.list.Least(len(d.Cases))
	if witness == nil {
		return
	}
	call := d.callOf(witness)
	uncovered := fmt.Sprintf("%.*v", maxShown, call.Args[0])
	if call.Options.Settings() != nil {
		uncovered += fmt.Sprintf(" with the options %.*v", maxShown, call.Options)
	}
	e := d.found.Errorf(d.f.Pos, "no case of %s covers the input %s", d.f.Name, uncovered)
	e.Fix("add a case for it, or a `default`")
	noCase := model.Not(model.Or(d.list.Conds...))
	e.Witness = d.replay(call, noCase)
}

// callOf returns the call of the decision with the inputs and the options of a witness.
func (d *decisionProof) callOf(witness sat.Witness) model.Call {
	inputs := witness.Record(d.f.Params[0].Type)
	return model.Call{Func: d.f, Args: []model.Value{inputs}, Options: witness.Record(d.pkg.Options)}
}

// caseName returns the key of case i in quotes.
func (d *decisionProof) caseName(i int) string { return diag.Quote(d.CaseRow(i).Key) }
