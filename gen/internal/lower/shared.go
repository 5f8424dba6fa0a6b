package lower

import (
	"github.com/rulec/rulec/gen/internal/model"
)

// claimShared has the prover show that no dialect has two of some rows that have one key.
// A row that is in every dialect needs no proof to clash with the others.
func (b *builder) claimShared(claim model.Shared) {
	if len(claim.Rivals) < 2 {
		return
	}
	before := b.errs.Errors()
	for i := 1; i < len(claim.Rivals); i++ {
		if claim.Rivals[0].When != model.True && claim.Rivals[i].When != model.True {
			continue
		}
		fault, remedy := claim.Fault(0, i)
		b.errs.Errorf(claim.Rivals[i].Pos, "%s", fault).Note(claim.Rivals[0].Pos, "the other row").Fix("%s", remedy)
	}
	if b.errs.Errors() == before {
		b.pkg.Shared = append(b.pkg.Shared, claim)
	}
}
