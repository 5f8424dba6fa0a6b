package lower

import (
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// claimPossible has the prover warn if a condition holds in no dialect, unless the entry has `allow`.
// The warning calls the entry by what and its key, as in: the row "a".
func (b *builder) claimPossible(allowance spec.Allowance, what string, entry *load.Node, when *model.Cond) {
	isAllowed := b.checkAllowance(allowance)
	if isAllowed || when == model.True {
		return
	}
	claim := model.Possible{What: what + " " + diag.Quote(entry.Key), When: when, Pos: entry.KeyPos()}
	b.pkg.Possible = append(b.pkg.Possible, claim)
}

// claimShared has the prover check that no dialect has two of the rows that share a key.
// A row that exists in every dialect clashes with any other, so that case is reported here without a proof.
func (b *builder) claimShared(claim model.Shared) {
	if len(claim.Rivals) < 2 {
		return
	}
	first := claim.Rivals[0]
	needsProof := true
	for i := 1; i < len(claim.Rivals); i++ {
		rival := claim.Rivals[i]
		if first.When == model.True || rival.When == model.True {
			fault, remedy := claim.Fault(0, i)
			b.errs.Errorf(rival.Pos, "%s", fault).Note(first.Pos, "the other row").Fix("%s", remedy)
			needsProof = false
		}
	}
	if needsProof {
		b.pkg.Shared = append(b.pkg.Shared, claim)
	}
}
