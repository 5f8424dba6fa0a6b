package lower

import (
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/spec"
)

// partWith is part for one that is generated on request, and also for a reason of the caller's
// unless `api` leaves it out by its name.
func (o *partOwner) partWith(reason bool, key, usualName string) *part {
	p := o.resolvePart(key, usualName)
	if setting := p.presenceSetting(); reason && (setting == nil || setting.Key == spec.Unlisted) {
		p.leftOut = diag.Pos{}
	}
	return p
}
