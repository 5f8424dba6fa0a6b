package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/model"
)

// This file holds the builtins of flag sets, except for those in parsing.go.

func hasAll(v, wanted model.Flags) bool { return v.Intersect(wanted) == wanted }

func hasAny(v, wanted model.Flags) bool { return v.Without(wanted) != v }

// eachMember returns a list that has each member of v as a value of its own.
func eachMember(v model.Flags) (list model.List) {
	for _, i := range v.Members() {
		list = append(list, v.Set.Members[i].Value)
	}
	return list
}

// A change enables or disables some flags, as "+a" or "-b" does in the argument of Apply.
type change struct {
	enables bool
	flags   model.Flags
}

func (c change) applyTo(v model.Flags) model.Flags {
	if c.enables {
		return v.Enable(c.flags)
	}
	return v.Disable(c.flags)
}

// parseChanges reads a text such as "+a,-b". If any part is wrong it returns no changes.
func parseChanges(set *model.FlagSet, text string) (changes []change, err error) {
	for _, part := range set.Split(text, ",") {
		enables := strings.HasPrefix(part, "+")
		if !enables && !strings.HasPrefix(part, "-") {
			return nil, fmt.Errorf("the change of %s %s needs + or - in front", set.Type.Name, chars.Quote(part))
		}
		key := part[1:]
		flags, ok := set.OfKey(key)
		if !ok {
			return nil, unknownError(set.Type, key)
		}
		changes = append(changes, change{enables: enables, flags: flags})
	}
	return changes, nil
}

// applyChanges returns the results of Apply: v after the changes in a text, or v as it is and an error.
func applyChanges(v model.Flags, text string) []model.Value {
	changes, err := parseChanges(v.Set, text)
	for _, c := range changes {
		v = c.applyTo(v)
	}
	return values(v, errorValue(err))
}

// explainChanges names the implication behind each member that the changes turn on or off without naming it.
func (e *explainer) explainChanges(before model.Flags, changes ...change) {
	for _, c := range changes {
		after := c.applyTo(before)
		if c.enables {
			gained := after.Without(before)
			e.explainEnabled(gained.Without(c.flags), c.flags)
		} else {
			lost := before.Without(after)
			e.explainDisabled(lost.Without(c.flags), c.flags)
		}
		before = after
	}
}

// explainEnabled says, once for each of the unexplained members, why enabling the named ones has enabled it too.
func (e *explainer) explainEnabled(unexplained, named model.Flags) {
	for _, i := range named.Closed().Members() {
		member := named.Set.Members[i]
		for _, implied := range member.Implies {
			if hasAny(unexplained, implied.Value) {
				e.sayAt(member.Pos, "%s is enabled, as %s implies it", quotedKey(implied), quotedKey(member))
				unexplained = unexplained.Without(implied.Value)
			}
		}
	}
}

// explainDisabled says, for each of the unexplained members, why disabling the named ones has disabled it too.
func (e *explainer) explainDisabled(unexplained, named model.Flags) {
	leadsToNamed := func(f *model.Flag) bool { return hasAny(f.Enables, named) }
	for _, i := range unexplained.Members() {
		member := named.Set.Members[i]
		cause := member.Implies[slices.IndexFunc(member.Implies, leadsToNamed)]
		e.sayAt(member.Pos, "%s is disabled, as it implies %s", quotedKey(member), quotedKey(cause))
	}
}

func quotedKey(flag *model.Flag) string { return model.String(flag.Key).String() }
