package diff

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// implications compares what each member of a flag set enables, if some function follows that.
func (d *differ) implications(sets pair[*model.FlagSet], funcs []pair[*model.Func]) {
	follower := slices.IndexFunc(funcs, func(f pair[*model.Func]) bool {
		op, _ := f.new.Body.(model.Builtin)
		follows := op == model.FlagsEnable || op == model.FlagsDisable || op == model.FlagsApply
		return follows && role(f.old) == role(f.new) && f.new.Results[0] == sets.new.Type
	})
	if follower < 0 {
		return
	}
	f := funcs[follower]
	for _, members := range shared(pair[[]*model.Flag]{sets.old.Members, sets.new.Members}, flagKey) {
		enabled := both(members, func(member *model.Flag) model.Value { return member.Enables })
		if same(enabled.old, enabled.new) {
			continue
		}
		c := d.add(valueChange(f.new.Call(), members.new.Key+".implies", enabled))
		c.Witness = d.search(f, closureCalls(f.new, members), pair[model.Record]{})
	}
}

// closureCalls returns arguments for Enable, Disable or Apply, of which some show that a member implies other flags.
func closureCalls(f *model.Func, members pair[*model.Flag]) (calls [][]model.Value) {
	member := members.new
	none := member.Value.Set.Of()
	if f.Body == model.Body(model.FlagsEnable) {
		return [][]model.Value{{none, member.Value}}
	}
	if f.Body == model.Body(model.FlagsApply) {
		return [][]model.Value{{none, model.String("+" + member.Key)}}
	}
	for _, version := range present(members) {
		for _, i := range version.Enables.Members() {
			calls = append(calls, []model.Value{member.Value, version.Value.Set.Of(i)})
		}
	}
	return calls
}
