package lower

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// implicationResolver works out what the members of a flag set imply.
type implicationResolver struct {
	reader
	written map[*model.Flag][]spec.String
	members map[string]*model.Flag
	set     *model.FlagSet
	path    []*model.Flag // the members that are being resolved, each implied by the one before
	onPath  map[*model.Flag]bool
	order   []*model.Flag // those that are resolved, each after all that it implies
}

// resolveImplications gives each member of a set what it implies, enables and disables.
func (r reader) resolveImplications(set *model.FlagSet, written map[*model.Flag][]spec.String) {
	x := &implicationResolver{
		reader:  r,
		written: written,
		members: map[string]*model.Flag{},
		set:     set,
		onPath:  map[*model.Flag]bool{},
	}
	for _, member := range set.Members {
		x.members[member.Key] = member
		member.Disables = member.Value
	}
	for _, member := range set.Members {
		x.resolve(member)
	}
	for _, member := range slices.Backward(x.order) {
		for _, implied := range member.Implies {
			implied.Disables = implied.Disables.Union(member.Disables)
		}
	}
}

func (x *implicationResolver) resolve(member *model.Flag) {
	if member.Enables.Set != nil {
		return
	}
	member.Enables = member.Value
	x.path = append(x.path, member)
	x.onPath[member] = true
	for _, name := range x.written[member] {
		implied := x.implied(name)
		if implied == nil || slices.Contains(member.Implies, implied) {
			continue
		}
		x.resolve(implied)
		member.Implies = append(member.Implies, implied)
		member.Enables = member.Enables.Union(implied.Enables)
	}
	x.onPath[member] = false
	x.path = x.path[:len(x.path)-1]
	x.order = append(x.order, member)
}

// implied returns the member that the last on the path names. It returns nil once it has reported why it cannot.
func (x *implicationResolver) implied(name spec.String) *model.Flag {
	member := x.members[name.Text]
	switch {
	case member == nil && x.set.Named(name.Text) != nil:
		x.errs.Errorf(name.Pos(), "%s is a group, and only members can be implied", diag.Quote(name.Text)).
			Fix("list its members, or make it a member that implies them")
	case member == nil:
		keys := model.Names(x.set.Members, func(f *model.Flag) string { return f.Key })
		x.errs.Unknown(name.Pos(), "flag", name.Text, keys)
	case x.onPath[member]:
		var cycle []string
		for _, step := range x.path[slices.Index(x.path, member):] {
			cycle = append(cycle, step.Key)
		}
		steps := diag.Shorten(strings.Join(append(cycle, member.Key), " -> "))
		x.errs.Errorf(name.Pos(), "%s implies itself: %s", diag.Quote(member.Key), steps).
			Fix("remove one of these implications, or make one flag of those that always go together")
	default:
		x.errs.Use(name.Pos(), name.Text, member.Pos)
		return member
	}
	return nil
}

// offerImplicationFuncs offers the methods that follow the implications. A set that has some gets them unasked.
func (d *definition) offerImplicationFuncs(o *partOwner, set *model.FlagSet) {
	t := set.Type
	offer := func(key, doc string, body model.Builtin, in *model.Var, out ...*model.Type) *part {
		p := o.resolvePart(key, key)
		if set.HasImplications() && p.presenceSetting() == nil {
			p.leftOut = diag.Pos{}
		}
		f := methodOf(t, key, doc, body, out...)
		f.Params = append(f.Params, in)
		d.addPart(p, f)
		return p
	}
	offer("Enable", "returns v with w and all that w implies.", model.FlagsEnable, param("w", t), t)
	offer("Disable", "returns v without w and all that implies w.", model.FlagsDisable, param("w", t), t)
	const applyDoc = `returns v after changes such as "+a,-b", from the left: + enables a flag and - disables it.` +
		"\nWith an error it returns v as it was."
	apply := offer("Apply", applyDoc, model.FlagsApply, param("changes", model.StringType), t, model.ErrorType)
	if !apply.kept() {
		return
	}
	for flag := range set.All() {
		if strings.Contains(flag.Key, ",") {
			const message = "a flag cannot be called %s, since commas part the changes that %s takes"
			d.errs.Errorf(flag.Pos, message, diag.Quote(flag.Key), apply.name).
				Fix("rename it, or leave the method out with api = { Apply = false }")
		}
	}
}
