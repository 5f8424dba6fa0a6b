package prove

import (
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/sat"
)

// provePossible warns of something that no dialect has.
func (p *prover) provePossible(claim model.Possible, found *diag.List) {
	if !p.canHold(claim.When) {
		found.Warnf(claim.Pos, "%s exists in no dialect", claim.What).
			Fix(`correct its condition, remove it, or add allow = "the reason" to it`)
	}
}

// canHold reports whether a condition holds in some dialect.
func (p *prover) canHold(c *model.Cond) bool {
	possible, known := p.isPossible[c.String()]
	if !known {
		solver := sat.New(p.budget, c)
		possible = solver.Possible(solver.Lit(c))
		p.isPossible[c.String()] = possible
	}
	return possible
}

// proveExclusive reports an error if some dialect has both of two things that must exclude each other.
func (p *prover) proveExclusive(claim model.Exclusive, found *diag.List) {
	a, b := claim.A.When, claim.B.When
	solver := sat.New(p.budget, a, b)
	witness := solver.Least(solver.Lits(a, b)...)
	if witness == nil {
		return
	}
	call := claim.Call
	call.Options = witness.Record(p.pkg.Options)
	d := found.Errorf(claim.B.Pos, "%s", claim.Fault)
	d.Note(claim.A.Pos, "the other")
	d.Fix("%s", claim.Remedy)
	d.Witness = p.replay(call, a, b)
}

// proveShared reports the first two rivals of a claim that can hold together, if any can.
func (p *prover) proveShared(claim model.Shared, found *diag.List) {
	sieve := model.NewSieve(model.CondsOf(claim.Rivals))
	rivals := sat.NewList(p.budget, sieve)
	for second := 1; second < len(claim.Rivals); second++ {
		witness := rivals.Overlap(second)
		if witness != nil {
			first := sieve.First(0, witness.Values())
			p.proveExclusive(claim.Between(first, second), found)
			return
		}
	}
}
