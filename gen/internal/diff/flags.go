package diff

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

func flagSetName(set *model.FlagSet) string { return set.Type.Name }

func flagKey(flag *model.Flag) string { return flag.Key }

// compareFlagSets compares the integer type of a flag set, its members and groups, their bits and their implications.
func (d *differ) compareFlagSets(sets pair[*model.FlagSet]) {
	if !sets.old.Wide && !sets.new.Wide {
		d.compareUnderlying(flagSetName(sets.new), pairOf(sets.old.Underlying, sets.new.Underlying), sets.old.Pinned)
	}
	d.compareFlags(sets)
	d.compareBits(sets)
	d.compareImplications(sets)
}

// compareFlags reports the members and groups that were added or removed, and the groups that have other members.
func (d *differ) compareFlags(sets pair[*model.FlagSet]) {
	name := flagSetName(sets.new)
	parse, hasParse := d.findFunc(func(f pair[*model.Func]) bool {
		return isBuiltinOf(sets.new, f.new, model.FlagsParse)
	})
	all := both(sets, func(set *model.FlagSet) []*model.Flag { return slices.Collect(set.All()) })
	for _, flags := range match(all, flagKey) {
		flag := newest(flags)
		hasConstant := flag.Go != "" // compareAPI reports the constants that were added or removed
		switch {
		case flags.old == nil && !hasConstant:
			d.add(addition(name+" "+flag.Key, describeFlag(flag)))
		case flags.new == nil && !hasConstant:
			d.add(removal(name+" "+flag.Key, describeFlag(flag)))
		case inBoth(flags) && !same(flags.old.Value, flags.new.Value):
			c := setChange(flag.Key, pairOf(flags.old.Value.Keys(), flags.new.Value.Keys()))
			if hasParse {
				c.Witness = d.command(model.Call{Func: parse.new, Args: []model.Value{model.String(flag.Key)}})
			}
			d.add(c)
		}
	}
}

// isBuiltinOf reports whether a function is one of the given builtins, and returns flags of the given set.
func isBuiltinOf(set *model.FlagSet, f *model.Func, builtins ...model.Builtin) bool {
	builtin, _ := f.Body.(model.Builtin)
	return slices.Contains(builtins, builtin) && f.Results[0] == set.Type
}

// compareBits reports the members that have moved to another bit, and new members that take a reserved one.
func (d *differ) compareBits(sets pair[*model.FlagSet]) {
	bits := numbering{
		typeName: flagSetName(sets.new),
		unit:     "bit",
		reserved: sets.old.Reserved,
		stored:   sets.old.Stored(),
	}
	bitOf := func(member *model.Flag) model.Int { return model.IntOf(member.Bit) }
	var moves []move
	for _, members := range match(pairOf(sets.old.Members, sets.new.Members), flagKey) {
		switch {
		case members.old == nil:
			d.checkReserved(bits, members.new.Key, bitOf(members.new))
		case inBoth(members) && members.old.Bit != members.new.Bit:
			moves = append(moves, move{key: members.new.Key, constant: members.new.Go, numbers: both(members, bitOf)})
		}
	}
	d.reportMoves(bits, moves)
}

// compareImplications compares the flags that each member enables.
// A program sees them only through Enable, Disable and Apply, so they do not count if the API has none of those.
func (d *differ) compareImplications(sets pair[*model.FlagSet]) {
	f, found := d.findFunc(func(f pair[*model.Func]) bool {
		followsImplications := isBuiltinOf(sets.new, f.new, model.FlagsEnable, model.FlagsDisable, model.FlagsApply)
		return followsImplications && role(f.old) == role(f.new)
	})
	if !found {
		return
	}
	for _, members := range shared(pairOf(sets.old.Members, sets.new.Members), flagKey) {
		enabled := pairOf[model.Value](members.old.Enables, members.new.Enables)
		if same(enabled.old, enabled.new) {
			continue
		}
		c := valueChange(f.new.CallName(), members.new.Key+".implies", enabled)
		c.Witness = d.firstWitness(f, implicationSamples(f.new, members), pair[model.Record]{})
		d.add(c)
	}
}

// implicationSamples returns arguments for Enable, Disable or Apply that show which flags a member implies.
func implicationSamples(f *model.Func, members pair[*model.Flag]) (samples [][]model.Value) {
	member := members.new
	noFlags := member.Value.Set.Of()
	if f.Body == model.FlagsEnable {
		return [][]model.Value{{noFlags, member.Value}}
	}
	if f.Body == model.FlagsApply {
		return [][]model.Value{{noFlags, model.String("+" + member.Key)}}
	}
	// Disable takes the member away together with any flag that it implies.
	for _, flag := range present(members) {
		for _, implied := range flag.Enables.Members() {
			samples = append(samples, []model.Value{member.Value, flag.Value.Set.Of(implied)})
		}
	}
	return samples
}
