package lower

import (
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// groupResolver works out what the groups of a flag set hold.
type groupResolver struct {
	reader
	set     *model.FlagSet
	written spec.Named[spec.Group]
	all     model.Flags
	started map[*model.Flag]bool
	// listed holds each finished group without what its members imply. To except
	// a group is to except those, and not the flags that they merely rest on.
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
		g.union(spec.String{Node: group.AsValue()})
	}
}

// union returns what some members and groups list, and their values.
func (g *groupResolver) union(names ...spec.String) (listed, value model.Flags) {
	listed, value = g.set.Of(), g.set.Of()
	for _, name := range names {
		if flag := g.resolve(name); flag != nil {
			listed = listed.Union(g.listed[flag])
			value = value.Union(flag.Value)
		}
	}
	return listed, value
}

// resolve returns the member or the group of a name, with its value, or nil after an error.
func (g *groupResolver) resolve(name spec.String) *model.Flag {
	g.useFlag(name.Pos(), name.Text, g.set)
	flag := g.set.Named(name.Text)
	switch {
	case flag == nil:
		g.errs.Unknown(name.Pos(), "flag", name.Text, g.set.Keys())
		return nil
	case flag.Value.Set != nil:
		return flag
	case g.started[flag]:
		g.errs.Errorf(name.Pos(), "the group %s holds itself", diag.Quote(name.Text)).Fix("break the cycle")
		return nil
	}
	g.started[flag] = true
	s := g.written.Get(name.Text).Spec
	listed, value := g.union(s.Members...)
	if s.All.Or(false) {
		listed = listed.Union(g.all)
	}
	except, _ := g.union(s.Except...)
	g.listed[flag] = listed.Disable(except)
	flag.Value = value.Enable(listed).Disable(except)
	return flag
}
