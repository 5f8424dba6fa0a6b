package lower

import (
	"cmp"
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

func (d *definition) flags(s *spec.Flags) func() {
	var members []flagMember
	for _, entry := range s.Members {
		members = append(members, flagMember{Node: entry.Node, about: entry.Spec.About})
	}
	d.flagSet("", cmp.Or(d.Doc, d.Go+" is a set of flags."), s.Names, members, s.Grouping)
	return func() {}
}

type flagMember struct {
	*load.Node
	about spec.About
	veto  bool // `all` leaves it out
}

// flagSet declares the flag set whose name is that of the definition plus suffix.
func (d *definition) flagSet(suffix, doc string, names spec.Pattern, members []flagMember, groups spec.Grouping) *model.FlagSet {
	set := &model.FlagSet{Name: d.Name + suffix, Doc: doc, Wide: groups.Wide.Or(false)}
	set.Type = &model.Type{Kind: model.KindFlags, Name: d.Go + suffix, Flags: set}
	d.names.claim(set.Type.Name, d.Pos)
	d.types[set.Name], d.FlagSets = set.Type, append(d.FlagSets, set)
	if len(members) > maxWideFlags {
		d.errs.Errorf(members[maxWideFlags].KeyPos(), "%s has %d members; the limit is %d", set.Name, len(members), maxWideFlags).Fix("split it")
		members = members[:maxWideFlags]
	} else if len(members) > maxNarrowFlags && !set.Wide {
		d.errs.Errorf(members[maxNarrowFlags].KeyPos(), "this is member 65 of %s, and an integer has 64 bits", set.Name).
			Fix("add `wide = true` to the definition, which makes the type a struct")
	}

	constants := d.pattern(names, set.Type.Name+"{Key}")
	flag := func(n *load.Node, about spec.About) *model.Flag {
		if n.Key == "" || strings.Contains(n.Key, "|") {
			d.errs.Errorf(n.KeyPos(), "a flag cannot be called %s, since | joins flags in text", diag.Quote(n.Key)).Fix("rename it")
		}
		return &model.Flag{Key: n.Key, Go: d.names.constant(constants, n.Key, about.Go, n.KeyPos()), Doc: about.Doc.Or(""), Pos: n.KeyPos()}
	}
	var all []int
	for i, member := range members {
		if set.Members = append(set.Members, flag(member.Node, member.about)); !member.veto {
			all = append(all, i)
		}
	}
	for i, member := range set.Members {
		member.Value = set.Of(i)
	}
	for _, group := range groups.Groups {
		if other := set.Named(group.Key); other != nil {
			d.errs.Errorf(group.KeyPos(), "%s is both a flag and a group", diag.Quote(group.Key)).Note(other.Pos, "the flag").Fix("rename one")
		} else {
			set.Groups = append(set.Groups, flag(group.Node, group.Spec.About))
		}
	}
	d.resolveGroups(set, groups.Groups, set.Of(all...))
	d.flagFuncs(set)
	return set
}

func (d *definition) resolveGroups(set *model.FlagSet, groups spec.Named[spec.Group], all model.Flags) {
	started := map[*model.Flag]bool{}
	var union func(names ...spec.String) model.Flags
	union = func(names ...spec.String) model.Flags {
		value := set.Of()
		for _, name := range names {
			flag := set.Named(name.Text)
			switch {
			case flag == nil:
				d.errs.Unknown(name.Pos(), "flag", name.Text, set.Keys())
				continue
			case flag.Value.Set != nil:
			case started[flag]:
				d.errs.Errorf(name.Pos(), "the group %s holds itself", diag.Quote(name.Text)).Fix("break the cycle")
				continue
			default:
				started[flag] = true
				s := groups.Get(name.Text).Spec
				members := union(s.Members...)
				if s.All.Or(false) {
					members = members.Union(all)
				}
				flag.Value = members.Without(union(s.Except...))
			}
			value = value.Union(flag.Value)
		}
		return value
	}
	for _, group := range groups {
		union(spec.String{Node: group.AsValue()})
	}
}

func (d *definition) flagFuncs(set *model.FlagSet) {
	t := set.Type
	method := func(name, doc string, body model.Builtin, in []*model.Var, out ...*model.Type) {
		d.add(&model.Func{Name: name, Doc: doc, Method: true, Params: in, Results: out, Body: body})
	}
	one, two := params(param("v", t)), params(param("v", t), param("w", t))
	method("Has", "reports whether v has every member of w.", model.FlagsHas, two, model.BoolType)
	method("HasAny", "reports whether v has a member of w.", model.FlagsHasAny, two, model.BoolType)
	if set.Wide {
		method("Union", "returns the members that are in v or in w.", model.FlagsUnion, two, t)
		method("Intersect", "returns the members that are in both v and w.", model.FlagsIntersect, two, t)
		method("Without", "returns the members of v that are not in w.", model.FlagsWithout, two, t)
	}
	method("Members", "yields each member of v on its own.", model.FlagsMembers, one, model.SeqOf(t))
	method("String", "returns the keys of the members of v, joined by |.", model.FlagsString, one, model.StringType)
	method("MarshalText", "returns the same text as String.", model.FlagsMarshal, one, model.BytesType, model.ErrorType)
	d.add(&model.Func{Name: derive("Parse", t.Name, ""), Doc: "reads the keys of members and groups, joined by |.",
		Params: params(param("s", model.StringType)), Results: results(t, model.ErrorType), Body: model.FlagsParse})
	d.add(&model.Func{Name: t.Name + ".UnmarshalText", Doc: "sets v to what " + derive("Parse", t.Name, "") + " reads.",
		Params: params(param("text", model.BytesType)), Results: results(t, model.ErrorType), Body: model.FlagsUnmarshal})
}
