package lower

import (
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// A groupResolver works out the values of the groups of a flag set. Groups may list each other in any order.
type groupResolver struct {
	reader
	set     *model.FlagSet
	written spec.Named[spec.Group]
	all     model.Flags          // what `all = true` stands for
	started map[*model.Flag]bool // to catch a cycle
	// listed holds, for each member and each finished group, its members without those that they only imply.
	// Naming a group in `except` removes these, and leaves what they imply.
	listed map[*model.Flag]model.Flags
}

// resolveGroups gives each group of a set its value. The vetoes are the members that `all` leaves out.
func (r reader) resolveGroups(set *model.FlagSet, written spec.Named[spec.Group], vetoes map[*model.Flag]bool) {
	g := &groupResolver{
		reader:  r,
		set:     set,
		written: written,
		started: map[*model.Flag]bool{},
		listed:  map[*model.Flag]model.Flags{},
	}
	var all []int
	for i, member := range set.Members {
		g.listed[member] = member.Value
		if !vetoes[member] {
			all = append(all, i)
		}
	}
	g.all = set.Of(all...)
	for _, group := range written {
		g.resolve(keyAsString(group.Node))
	}
}

// resolve returns the member or the group with the given name, once it has its value. It returns nil after an error.
func (g *groupResolver) resolve(name spec.String) *model.Flag {
	g.useFlag(name.Pos(), name.Text, g.set)
	flag := g.set.Named(name.Text)
	if flag == nil {
		g.errs.Unknown(name.Pos(), "flag", name.Text, g.set.Keys())
		return nil
	}
	if _, isFinished := g.listed[flag]; isFinished {
		return flag
	}
	if g.started[flag] {
		g.errs.Errorf(name.Pos(), "the group %s holds itself", diag.Quote(name.Text)).Fix("break the cycle")
		return nil
	}
	g.started[flag] = true

	s := g.written.Get(name.Text).Spec
	listed, value := g.union(s.Members)
	if s.All.Or(false) {
		listed = listed.Union(g.all)
	}
	except, _ := g.union(s.Except)
	g.listed[flag] = listed.Disable(except)
	flag.Value = value.Enable(listed).Disable(except)
	return flag
}

// union resolves some members and groups. It returns the union of what they list, and the union of their values.
func (g *groupResolver) union(names []spec.String) (listed, value model.Flags) {
	listed = g.set.Of()
	value = g.set.Of()
	for _, name := range names {
		flag := g.resolve(name)
		if flag != nil {
			listed = listed.Union(g.listed[flag])
			value = value.Union(flag.Value)
		}
	}
	return listed, value
}
