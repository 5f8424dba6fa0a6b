package lower

import (
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/spec"
)

// warnUnused warns of an entry that nothing uses, unless it has `allow`. It says nothing of an included entry
// if the rules remove anything, since what was removed may have been its only user.
func (b *builder) warnUnused(allowance spec.Allowance, pos diag.Pos, format string, args ...any) {
	isAllowed := b.checkAllowance(allowance)
	mayBeLeftOver := b.errs.HasRemovals() && b.src.IsIncluded(pos.File)
	if !isAllowed && !mayBeLeftOver {
		b.errs.Warnf(pos, format, args...).Fix(`use it, remove it, or add allow = "the reason" to it`)
	}
}

// checkAllowance returns whether an entry has the key `allow`. It is an error if that gives no reason.
func (b *builder) checkAllowance(a spec.Allowance) bool {
	if a.Allow.Node == nil {
		return false
	}
	if strings.TrimSpace(a.Allow.Text) == "" {
		b.errs.Errorf(a.Allow.Pos(), "allow needs a reason").Fix("say why the warning does not apply")
	}
	return true
}
