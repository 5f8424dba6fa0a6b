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

// Limits on the members of a flag set. A narrow set is an integer, and a wide one is a struct.
const (
	maxNarrowFlags = 64
	maxWideFlags   = 4096
)

// declareFlags lowers a flag set. It refers to nothing else, so nothing is left for the second pass.
func (d *definition) declareFlags(s *spec.Flags) (finish func()) {
	var members []flagMember
	for _, entry := range s.Members {
		members = append(members, flagMember{Node: entry.Node, given: entry.Spec})
	}
	owner := d.declareMainType()
	d.declareFlagSet(owner, cmp.Or(d.Doc, d.Go+" is a set of flags."), members, s)
	return func() {}
}

// A flagMember is a flag as the author wrote it, in a flag set or in a keyword set.
type flagMember struct {
	*load.Node
	given spec.FlagMember
	veto  bool // it is a veto of a keyword set, which a group with `all` leaves out
}

// plainFlag returns a flag or a group that has no keys besides `go` and `doc`.
func plainFlag(n *load.Node, about spec.About) flagMember {
	return flagMember{Node: n, given: spec.FlagMember{Member: spec.Member{About: about}}}
}

// declareFlagSet declares the type of o as a flag set, and offers its parts. It reads all the keys of s
// apart from the members, which a keyword set writes differently.
func (d *definition) declareFlagSet(o *partOwner, doc string, members []flagMember, s *spec.Flags) {
	set := &model.FlagSet{Name: d.ruleName(o), Doc: doc, Wide: s.Wide.Or(false)}
	set.Type = &model.Type{Kind: model.KindFlags, Name: o.goName, Flags: set}
	d.types[set.Name] = set.Type
	d.FlagSets = append(d.FlagSets, set)
	d.FlagSet = set

	constantNames := d.readNamePattern(s.Names, namePattern(set.Type.Name+"{Key}"))
	members = d.limitMembers(set, members)
	implies := map[*model.Flag][]spec.String{}
	vetoes := map[*model.Flag]bool{}
	for _, member := range members {
		flag := d.newFlag(o, member, constantNames)
		set.Members = append(set.Members, flag)
		implies[flag] = member.given.Implies
		vetoes[flag] = member.veto
	}
	d.assignBits(set, members, s.Reserved)
	d.chooseFlagType(set, s.Type)
	d.declareGroups(o, set, s.Groups, constantNames)
	d.resolveImplications(set, implies)
	d.resolveGroups(set, s.Groups, vetoes)
	d.offerFlagFuncs(o, set)
}

// limitMembers returns the members that are within the limit, and reports an error if there are more.
func (d *definition) limitMembers(set *model.FlagSet, members []flagMember) []flagMember {
	if len(members) > maxWideFlags {
		const message = "%s has %d members; the limit is %d"
		d.errs.Errorf(members[maxWideFlags].KeyPos(), message, set.Name, len(members), maxWideFlags).Fix("split it")
		return members[:maxWideFlags]
	}
	return members
}

// newFlag returns a member or a group that has no value yet, and takes the name of its constant.
func (d *definition) newFlag(o *partOwner, m flagMember, constantNames namePattern) *model.Flag {
	if m.Key == "" || strings.Contains(m.Key, "|") {
		d.errs.Errorf(m.KeyPos(), "a flag cannot be called %s, since | joins flags in text", diag.Quote(m.Key)).
			Fix("rename it")
	}
	name := d.nameConstant(constantNames, m.Node, m.given.Go, o.constantOrigin(m.Node, &m.given.Loop))
	return &model.Flag{Key: m.Key, Go: name, Doc: m.given.Doc.Or(""), Pos: m.KeyPos()}
}

// declareGroups adds the groups to a set. They get their values later, from resolveGroups.
func (d *definition) declareGroups(o *partOwner, set *model.FlagSet, groups spec.Named[spec.Group], names namePattern) {
	for _, group := range groups {
		if other := set.Named(group.Key); other != nil {
			d.errs.Errorf(group.KeyPos(), "%s is both a flag and a group", diag.Quote(group.Key)).
				Note(other.Pos, "the flag").Fix("rename one")
			continue
		}
		flag := d.newFlag(o, plainFlag(group.Node, group.Spec.About), names)
		set.Groups = append(set.Groups, flag)
	}
}

// assignBits gives each member its bit and its value, and sorts the members by their bits.
func (d *definition) assignBits(set *model.FlagSet, written []flagMember, reserved []spec.Int) {
	anyBit := &model.Type{Kind: model.KindInt, Name: "a bit", Max: model.IntOf(maxWideFlags - 1)}
	bits := counter{reader: d.reader, key: "bit", within: anyBit}
	set.Reserved = bits.reserve(reserved)
	byBit := map[int]*model.Flag{}
	for i, member := range set.Members {
		entry := written[i]
		assigned, _ := bits.assignAfterGaps(entry.given.Gaps, entry.Node, entry.given.Bit)
		member.Bit = int(assigned.number.Bits())
		member.Pinned = assigned.pinned
		if other := byBit[member.Bit]; other != nil {
			const message = "%s has the bit %d, and so has %s"
			d.errs.Errorf(assigned.pos, message, diag.Quote(member.Key), member.Bit, diag.Quote(other.Key)).
				Note(other.Pos, "the other member").Fix("give one another `bit`, or make it a group")
		}
		byBit[member.Bit] = member
	}
	slices.SortStableFunc(set.Members, func(a, b *model.Flag) int { return a.Bit - b.Bit })
	for i, member := range set.Members {
		member.Value = set.Of(i)
	}
}

// chooseFlagType sets the integer type of a narrow set. For any set, it reports the first member that does not fit.
func (d *definition) chooseFlagType(set *model.FlagSet, givenType spec.String) {
	if set.Wide {
		d.rejectKeys("a wide flag set", "remove it or `wide`", givenType.Node)
		if member := firstBeyond(set, maxWideFlags); member != nil {
			const message = "%s has the bit %d; the last is %d"
			d.errs.Errorf(member.Pos, message, diag.Quote(member.Key), member.Bit, maxWideFlags-1).
				Fix("give it a lower `bit`, or split the set")
		}
		return
	}

	set.Underlying = model.DefaultInt(model.Int{}, model.UintOf(set.Mask()))
	if member := firstBeyond(set, maxNarrowFlags); member != nil {
		const message = "%s has the bit %d, and those of an integer end at %d"
		d.errs.Errorf(member.Pos, message, diag.Quote(member.Key), member.Bit, maxNarrowFlags-1).
			Fix("add `wide = true` to the definition, which makes the type a struct")
		return
	}
	if givenType.Node == nil {
		return
	}
	set.Underlying = cmp.Or(d.integerType(givenType), set.Underlying)
	set.Pinned = true
	usableBits := set.Underlying.Max.Big().BitLen() // a sign bit is not among them
	if member := firstBeyond(set, usableBits); member != nil {
		const message = "the bit of %s, %d, does not fit %s"
		d.errs.Errorf(member.Pos, message, diag.Quote(member.Key), member.Bit, givenType.Text).
			Note(givenType.Pos(), "the type is set here").Fix("choose a wider `type`, or remove it")
	}
}

// firstBeyond returns the first member that does not fit the given number of bits, or nil.
func firstBeyond(set *model.FlagSet, width int) *model.Flag {
	for _, member := range set.Members {
		if member.Bit >= width {
			return member
		}
	}
	return nil
}
