// Package prove checks a model. It runs the author's examples in the interpreter, and uses package sat to prove
// what must be true for all options and inputs: that the claims of the model hold, and that decision tables
// have no hidden, overlapping or missing cases.
//
// A failed proof comes with a witness: a `rulec query` command that shows the fault. Each witness that the
// solver finds is replayed in the interpreter before it is shown, as a check on the solver.
//
// The entry point is [Package]. Read this file, and then example.go, claims.go and decision.go in any order.
package prove

import (
	"context"
	"fmt"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/eval"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/sat"
)

// A prover holds what the checks of one package share.
type prover struct {
	pkg    *model.Package
	errs   *diag.List // proofs do not report here directly; see withinBudget
	budget *sat.Budget

	// isPossible says, by the text of a condition, whether it can hold. Many rows have the same one.
	isPossible map[string]bool
}

// Package reports the faults of pkg to errs. Once ctx is done it gives up, as if the budget had run out.
func Package(ctx context.Context, pkg *model.Package, errs *diag.List) {
	p := &prover{
		pkg:        pkg,
		errs:       errs,
		budget:     &sat.Budget{Left: pkg.ProofBudget, Abandoned: ctx.Done()},
		isPossible: map[string]bool{},
	}
	for _, profile := range pkg.Profiles {
		p.checkProfile(profile)
	}
	for _, example := range pkg.Examples {
		p.checkExample(example)
	}
	for _, claim := range pkg.Possible {
		p.withinBudget(claim.Pos, func(found *diag.List) { p.provePossible(claim, found) })
	}
	for _, claim := range pkg.Exclusive {
		p.withinBudget(claim.B.Pos, func(found *diag.List) { p.proveExclusive(claim, found) })
	}
	for _, claim := range pkg.Shared {
		p.withinBudget(claim.Rivals[1].Pos, func(found *diag.List) { p.proveShared(claim, found) })
	}
	for _, def := range pkg.Definitions {
		if def.Rules != nil {
			p.withinBudget(def.Rules.Pos, func(found *diag.List) { p.proveDecision(def.Rules, found) })
		}
	}
}

// withinBudget runs a proof, which reports its findings to a list of its own. If the budget runs out on the way,
// the solver's answers mean nothing: the findings are then dropped, and one error at pos takes their place.
// Later proofs are skipped.
func (p *prover) withinBudget(pos diag.Pos, proof func(found *diag.List)) {
	if p.budget.Spent() {
		return
	}
	var found diag.List
	proof(&found)
	if p.budget.Spent() {
		OutOfBudget(p.pkg, pos, p.errs)
		return
	}
	for _, d := range found.Sorted() {
		p.errs.Add(d)
	}
}

// OutOfBudget reports that the solver's budget ran out at pos.
func OutOfBudget(pkg *model.Package, pos diag.Pos, errs *diag.List) {
	errs.Errorf(pos, "not proved: the budget of %v ran out here", pkg.ProofBudget).
		Fix("simplify the conditions, or raise `proof_budget` in [package]")
}

// replay returns the command for a call that the solver has found as a witness of some conditions.
// It panics unless the interpreter agrees that they all hold, since that would be a fault in rulec.
func (p *prover) replay(call model.Call, conds ...*model.Cond) (command string) {
	command = eval.Command(p.pkg, call)
	all := model.And(conds...)
	if !p.budget.Spent() && !p.holdsFor(call, all) {
		panic(fmt.Sprintf("rulec: the solver and the interpreter disagree on %v for %s", all, command))
	}
	return command
}

// holdsFor asks the interpreter whether a condition holds for the options and the inputs of a call.
func (p *prover) holdsFor(call model.Call, c *model.Cond) bool {
	dialect, err := eval.New(p.pkg, call.Options)
	if err != nil {
		return false
	}
	inputs, _ := call.Args[0].(model.Record) // only a decision has inputs
	return c.Holds(dialect.Variables(inputs))
}
