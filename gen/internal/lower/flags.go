package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// Limits on the members of a flag set.
const (
	maxNarrowFlags = 64
	maxWideFlags   = 4096
)

func (d *definition) declareFlags(s *spec.Flags) func() {
	var members []flagMember
	for _, entry := range s.Members {
		members = append(members, flagMember{Node: entry.Node, given: entry.Spec})
	}
	d.declareFlagSet(d.declareMainType(), cmp.Or(d.Doc, d.Go+" is a set of flags."), members, s)
	return func() {}
}

type flagMember struct {
	*load.Node
	given spec.FlagMember
	veto  bool // `all` leaves it out
}

// plainFlag returns a flag or a group that has no keys but those of about.
func plainFlag(n *load.Node, about spec.About) flagMember {
	return flagMember{Node: n, given: spec.FlagMember{Member: spec.Member{About: about}}}
}

// declareFlagSet declares the flag set that the owner is, with the given members and the other keys of s.
func (d *definition) declareFlagSet(o *partOwner, doc string, members []flagMember, s *spec.Flags) {
	set := &model.FlagSet{Name: d.ruleName(o), Doc: doc, Wide: s.Wide.Or(false)}
	set.Type = &model.Type{Kind: model.KindFlags, Name: o.goName, Flags: set}
	d.types[set.Name] = set.Type
	d.FlagSets = append(d.FlagSets, set)
	d.FlagSet = set

	constants := d.readNamePattern(s.Names, namePattern(set.Type.Name+"{Key}"))
	members = d.limitMembers(set, members)
	implies := map[*model.Flag][]spec.String{}
	vetoes := map[*model.Flag]bool{}
	for _, member := range members {
		flag := d.newFlag(o, member, constants)
		set.Members = append(set.Members, flag)
		implies[flag] = member.given.Implies
		vetoes[flag] = member.veto
	}
	d.assignBits(set, members, s.Reserved)
	d.chooseFlagType(set, s.Type)
	for _, group := range s.Groups {
		if other := set.Named(group.Key); other != nil {
			d.errs.Errorf(group.KeyPos(), "%s is both a flag and a group", diag.Quote(group.Key)).
				Note(other.Pos, "the flag").Fix("rename one")
			continue
		}
		set.Groups = append(set.Groups, d.newFlag(o, plainFlag(group.Node, group.Spec.About), constants))
	}
	d.resolveImplications(set, implies)
	d.resolveGroups(set, s.Groups, vetoes)
	d.offerFlagFuncs(o, set)
}

// limitMembers reports too many members, and returns those to go on with.
func (d *definition) limitMembers(set *model.FlagSet, members []flagMember) []flagMember {
	if len(members) > maxWideFlags {
		const message = "%s has %d members; the limit is %d"
		d.errs.Errorf(members[maxWideFlags].KeyPos(), message, set.Name, len(members), maxWideFlags).Fix("split it")
		return members[:maxWideFlags]
	}
	return members
}

// assignBits gives each member its bit and its value, and puts the members in the order of their bits.
func (d *definition) assignBits(set *model.FlagSet, members []flagMember, reserved []spec.Int) {
	within := &model.Type{Kind: model.KindInt, Name: "a bit", Max: model.IntOf(maxWideFlags - 1)}
	bits := counter{reader: d.reader, key: "bit", within: within}
	set.Reserved = bits.reserve(reserved)
	byBit := map[int]*model.Flag{}
	for i, member := range set.Members {
		taken, _ := bits.assignAfterGaps(members[i].given.Gaps, members[i].Node, members[i].given.Bit)
		member.Bit = int(taken.number.Bits())
		member.Pinned = taken.pinned
		if other := byBit[member.Bit]; other != nil {
			const message = "%s has the bit %d, and so has %s"
			d.errs.Errorf(taken.pos, message, diag.Quote(member.Key), member.Bit, diag.Quote(other.Key)).
				Note(other.Pos, "the other member").Fix("give one another `bit`, or make it a group")
		}
		byBit[member.Bit] = member
	}
	slices.SortStableFunc(set.Members, func(a, b *model.Flag) int { return a.Bit - b.Bit })
	for i, member := range set.Members {
		member.Value = set.Of(i)
	}
}

// chooseFlagType chooses the integer type of a set that is not wide, and reports the first member that does not fit.
func (d *definition) chooseFlagType(set *model.FlagSet, pinned spec.String) {
	firstPast := func(width int) *model.Flag {
		i := slices.IndexFunc(set.Members, func(member *model.Flag) bool { return member.Bit >= width })
		if i < 0 {
			return nil
		}
		return set.Members[i]
	}
	if set.Wide {
		d.rejectKeys("a wide flag set", "remove it or `wide`", pinned.Node)
		if member := firstPast(maxWideFlags); member != nil {
			const message = "%s has the bit %d; the last is %d"
			d.errs.Errorf(member.Pos, message, diag.Quote(member.Key), member.Bit, maxWideFlags-1).
				Fix("give it a lower `bit`, or split the set")
		}
		return
	}

	set.Underlying = model.DefaultInt(model.Int{}, model.UintOf(set.Mask()))
	if member := firstPast(maxNarrowFlags); member != nil {
		const message = "%s has the bit %d, and those of an integer end at %d"
		d.errs.Errorf(member.Pos, message, diag.Quote(member.Key), member.Bit, maxNarrowFlags-1).
			Fix("add `wide = true` to the definition, which makes the type a struct")
		return
	}
	if pinned.Node == nil {
		return
	}
	set.Underlying = cmp.Or(d.integerType(pinned), set.Underlying)
	set.Pinned = true
	if member := firstPast(set.Underlying.Max.Big().BitLen()); member != nil {
		const message = "the bit of %s, %d, does not fit %s"
		d.errs.Errorf(member.Pos, message, diag.Quote(member.Key), member.Bit, pinned.Text).
			Note(pinned.Pos(), "the type is set here").Fix("choose a wider `type`, or remove it")
	}
}

func (d *definition) newFlag(o *partOwner, m flagMember, constants namePattern) *model.Flag {
	if m.Key == "" || strings.Contains(m.Key, "|") {
		d.errs.Errorf(m.KeyPos(), "a flag cannot be called %s, since | joins flags in text", diag.Quote(m.Key)).
			Fix("rename it")
	}
	name := d.nameConstant(constants, m.Node, m.given.Go, o.constantOrigin(m.Node, &m.given.Loop))
	return &model.Flag{Key: m.Key, Go: name, Doc: m.given.Doc.Or(""), Pos: m.KeyPos()}
}
