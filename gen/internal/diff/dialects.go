package diff

import (
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/sat"
)

// compareRequirements reports the least options that only the old NewDialect accepts,
// and the least that only the new one accepts.
func (d *differ) compareRequirements(newDialect pair[*model.Func]) {
	valid := both(d.options.structs, func(options *model.Type) *model.Cond {
		var conds []*model.Cond
		for _, option := range options.Fields {
			conds = append(conds, d.restate(option.Valid()))
		}
		return model.And(conds...)
	})
	shownAtZero := d.optionsShownAtZero(both(d.options.structs, requirementsOf))
	problem := sat.Unconstrained(d.budget, valid.old, valid.new)
	accepts := both(valid, problem.Lit)
	report := func(before, after string, goal ...sat.Lit) {
		witness := problem.Least(goal...)
		if witness == nil {
			return
		}
		options := d.options.records(witness)
		calls := pairOf(
			model.Call{Func: newDialect.old, Args: []model.Value{options.old}},
			model.Call{Func: newDialect.new, Args: []model.Value{options.new}},
		)
		subject := inlineTable(d.options.settings(options, shownAtZero))
		d.add(&Change{Subject: subject, Old: before, New: after, Witness: d.witness(calls)})
	}
	report("accepted", "refused", accepts.old, accepts.new.Not())
	report("refused", "accepted", accepts.old.Not(), accepts.new)
}

func requirementsOf(options *model.Type) (conds []*model.Cond) {
	for _, option := range options.Fields {
		if option.Requires != nil {
			conds = append(conds, option.Requires)
		}
	}
	return conds
}

// compareProfiles reports the profiles that were added, were removed or set other options.
// The function f is the one that finds a profile by its name.
func (d *differ) compareProfiles(f pair[*model.Func]) {
	all := pairOf(d.old.pkg.Profiles, d.new.pkg.Profiles)
	for _, profiles := range match(all, func(p *model.Profile) string { return p.Name }) {
		name := newest(profiles).Name
		switch {
		case profiles.old == nil:
			d.add(addition("profile "+name, "profile"))
		case profiles.new == nil:
			d.add(removal("profile "+name, "profile"))
		default:
			if c := setChange(name, both(profiles, profileSettings)); c != nil {
				c.Witness = d.command(model.Call{Func: f.new, Args: []model.Value{model.String(name)}})
				d.add(c)
			}
		}
	}
}

// profileSettings returns a text such as "Std = 11" for each option that a profile sets.
func profileSettings(profile *model.Profile) []string {
	return texts(profile.Options.Settings(), func(s model.Setting) string {
		return s.Field.Go + " = " + canonical(s.Value)
	})
}
