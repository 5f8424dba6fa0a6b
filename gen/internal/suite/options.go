package suite

import (
	"cmp"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/sat"
)

// tryProfiles tries the name of each profile, and one that is unknown.
func (b *builder) tryProfiles() {
	for _, profile := range b.pkg.Profiles {
		b.tryTexts(profile.Name)
	}
	b.tryTexts("no such profile")
}

// tryRequirements tries NewDialect with zero options, and with options on both sides of each atom of each `requires`.
func (b *builder) tryRequirements() {
	tried := map[string]bool{}
	tryOnce := func(options model.Value) {
		if !tried[options.String()] {
			tried[options.String()] = true
			b.try(args(options))
		}
	}
	tryOnce(b.pkg.Options.Zero())
	for _, option := range b.pkg.Options.Fields {
		if option.Requires == nil {
			continue
		}
		valid := option.Valid()
		// NewDialect reports only the first requirement that is broken, so the earlier ones must be kept.
		earlier := earlierRequirements(option)
		solver := sat.Unconstrained(b.budget, append([]*model.Cond{valid}, earlier...)...)
		for _, s := range sidesOf(valid) {
			goal := solver.Lits(slices.Concat(earlier, s.goal)...)
			w := solver.Least(goal...)
			if w != nil {
				tryOnce(w.Record(b.pkg.Options))
			}
		}
	}
}

// earlierRequirements returns the requirements of the options that are declared before the given one,
// and that its `requires` depends on, directly or not.
func earlierRequirements(option *model.Var) (conds []*model.Cond) {
	// Without a limit, the tests of a chain of options that each require the last would grow quadratically.
	const maxRequirements = 32
	seen := map[*model.Var]bool{option: true}
	queue := []*model.Cond{option.Requires}
	visit := func(v *model.Var) {
		if seen[v] {
			return
		}
		seen[v] = true
		if next := cmp.Or(v.DerivedFrom, v.Requires); next != nil {
			queue = append(queue, next)
		}
		if v.Requires != nil && v.Index < option.Index {
			conds = append(conds, v.Valid())
		}
	}
	for i := 0; i < len(queue) && len(conds) < maxRequirements; i++ {
		queue[i].Atoms(func(atom *model.Cond) {
			visit(atom.Var)
			if other, isVariable := atom.Value.(*model.Var); isVariable {
				visit(other)
			}
		})
	}
	return conds
}
