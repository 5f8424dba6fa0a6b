package diff

import (
	"fmt"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
)

// A Change is one difference between the versions, or a notice that its Subject has more changes than are listed.
type Change struct {
	Definition string   `json:"definition"`
	Subject    string   `json:"subject"` // the row, word, input or Go name that differs
	Old        string   `json:"old"`
	New        string   `json:"new"`
	When       string   `json:"when,omitempty"`     // the least options under which the change shows
	Witness    string   `json:"witness,omitempty"`  // a command that shows the new behaviour
	Also       []string `json:"also,omitempty"`     // other functions that differ for the same subject
	Likewise   []string `json:"likewise,omitempty"` // other subjects that change in the same way
	Breaking   bool     `json:"breaking"`           // for a program that uses the code, or has stored its numbers

	// Truncated marks the notice that ends an incomplete list. Old and New then say so in words.
	Truncated bool `json:"truncated,omitempty"`

	similarity similarity
}

// absent is the Old or the New of a change whose subject that version lacks.
const absent = "none"

func addition(subject, what string) *Change { return &Change{Subject: subject, Old: absent, New: what} }

func removal(subject, what string) *Change { return breakingChange(subject, what, absent) }

func breakingChange(subject, before, after string) *Change {
	return &Change{Subject: subject, Old: before, New: after, Breaking: true}
}

// inDefinition sets the Definition of some changes, and returns them.
func inDefinition(name string, changes ...*Change) []*Change {
	for _, c := range changes {
		c.Definition = name
	}
	return changes
}

// valueChange describes how the value that a function returns for a subject has changed.
func valueChange(function, subject string, values pair[model.Value]) *Change {
	oldFlags, wereFlags := values.old.(model.Flags)
	newFlags, areFlags := values.new.(model.Flags)
	if wereFlags && areFlags {
		// A new flag joins every value that names a group of all flags, so even two such changes are folded.
		c := setChange(subject, pairOf(oldFlags.Keys(), newFlags.Keys()))
		c.similarity = similarity{key: function + " " + c.New, maxUnfolded: 1}
		return c
	}
	shown := both(values, model.Plain)
	needsQuotes := shown.old == shown.new || shown.old == "" || shown.new == ""
	if needsQuotes {
		shown = both(values, model.Show)
	}
	return &Change{
		Subject:    subject,
		Old:        shown.old,
		New:        shown.new,
		similarity: similarBy(fmt.Sprintf("%s %q %q", function, shown.old, shown.new)),
	}
}

// setChange describes two sets of words by the words that only one of them has. For the sets {a, b} and {a, c},
// Old is "with b and without c", and New is "with c and without b". It returns nil if the sets are equal.
func setChange(subject string, sets pair[[]string]) *Change {
	lost := without(sets.old, sets.new)
	gained := without(sets.new, sets.old)
	if len(lost) == 0 && len(gained) == 0 {
		return nil
	}
	describe := func(has, lacks []string) string {
		var parts []string
		if len(has) > 0 {
			parts = append(parts, "with "+strings.Join(has, ", "))
		}
		if len(lacks) > 0 {
			parts = append(parts, "without "+strings.Join(lacks, ", "))
		}
		return strings.Join(parts, " and ")
	}
	return &Change{Subject: subject, Old: describe(lost, gained), New: describe(gained, lost)}
}

// orderChange describes two lists of words by the first two words that have changed places.
// It ignores the words that only one list has, and returns nil if the others are in the same order.
func orderChange(subject string, lists pair[[]string]) *Change {
	lost := without(lists.old, lists.new)
	gained := without(lists.new, lists.old)
	kept := pairOf(without(lists.old, lost), without(lists.new, gained))
	for i, wasFirst := range kept.old {
		if isFirst := kept.new[i]; isFirst != wasFirst {
			orders := swappedOrders(wasFirst, isFirst)
			return &Change{Subject: subject, Old: orders.old, New: orders.new}
		}
	}
	return nil
}

// swappedOrders returns "a before b" and "b before a".
func swappedOrders(a, b string) pair[string] { return pairOf(a+" before "+b, b+" before "+a) }
