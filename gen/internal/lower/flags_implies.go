package lower

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// An implicationResolver follows the `implies` of a flag set's members, depth first.
type implicationResolver struct {
	reader
	set     *model.FlagSet
	written map[*model.Flag][]spec.String // the `implies` of each member
	members map[string]*model.Flag        // by key
	path    []*model.Flag                 // the members that are being resolved, each implied by the one before
	states  map[*model.Flag]progress
	order   []*model.Flag // the finished members, each after all that it implies
}

// resolveImplications sets the fields Implies, Enables and Disables of each member of a set.
func (r reader) resolveImplications(set *model.FlagSet, written map[*model.Flag][]spec.String) {
	resolver := &implicationResolver{
		reader:  r,
		set:     set,
		written: written,
		members: map[string]*model.Flag{},
		states:  map[*model.Flag]progress{},
	}
	for _, member := range set.Members {
		resolver.members[member.Key] = member
		member.Enables = member.Value
		member.Disables = member.Value
	}
	for _, member := range set.Members {
		resolver.resolve(member)
	}
	// Disabling a member disables all that imply it. In this order, those have been completed before it.
	for _, member := range slices.Backward(resolver.order) {
		for _, implied := range member.Implies {
			implied.Disables = implied.Disables.Union(member.Disables)
		}
	}
}

// resolve completes Implies and Enables for a member, and for all that it implies.
func (r *implicationResolver) resolve(member *model.Flag) {
	if r.states[member] != notStarted {
		return
	}
	r.states[member] = inProgress
	r.path = append(r.path, member)
	for _, name := range r.written[member] {
		implied := r.impliedMember(name)
		if implied == nil || slices.Contains(member.Implies, implied) {
			continue
		}
		r.resolve(implied)
		member.Implies = append(member.Implies, implied)
		member.Enables = member.Enables.Union(implied.Enables)
	}
	r.path = r.path[:len(r.path)-1]
	r.states[member] = finished
	r.order = append(r.order, member)
}

// impliedMember returns the member that an item of `implies` names, or nil after an error.
func (r *implicationResolver) impliedMember(name spec.String) *model.Flag {
	member := r.members[name.Text]
	switch {
	case member == nil && r.set.Named(name.Text) != nil:
		r.errs.Errorf(name.Pos(), "%s is a group, and only members can be implied", diag.Quote(name.Text)).
			Fix("list its members, or make it a member that implies them")
	case member == nil:
		keys := model.Names(r.set.Members, func(f *model.Flag) string { return f.Key })
		r.errs.Unknown(name.Pos(), "flag", name.Text, keys)
	case r.states[member] == inProgress:
		r.reportCycle(member, name.Pos())
	default:
		r.errs.RecordUse(name.Pos(), name.Text, member.Pos)
		return member
	}
	return nil
}

// reportCycle reports a member that is on the path, and is implied again by the end of the path.
func (r *implicationResolver) reportCycle(member *model.Flag, at diag.Pos) {
	var keys []string
	for _, step := range r.path[slices.Index(r.path, member):] {
		keys = append(keys, step.Key)
	}
	keys = append(keys, member.Key)
	cycle := diag.Shorten(strings.Join(keys, " -> "))
	r.errs.Errorf(at, "%s implies itself: %s", diag.Quote(member.Key), cycle).
		Fix("remove one of these implications, or make one flag of those that always go together")
}
