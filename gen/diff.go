package gen

import (
	"path/filepath"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/diff"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/prove"
	"github.com/rulec/rulec/gen/internal/sat"
)

// A Change is one difference in behaviour between two versions of a package.
type Change struct {
	Definition string   // the table, flag set or other definition that has changed
	Subject    string   // the row, word, option or Go name that differs
	Old, New   string   // the behaviour of the subject in each version, in words
	When       string   // a minimal set of options under which the difference shows; empty if it needs none
	Witness    string   // a rulec command that shows the new behaviour, if there is one
	Also       []string // other functions that differ for the same subject
	Likewise   []string // other subjects that change in the same way
	Breaking   bool     // the change can stop a program from compiling, or alter the meaning of its stored data
	Truncated  bool     // this is no change, but a notice that Subject has more changes than are listed
}

// A Comparison lists the differences between two versions of a package.
type Comparison struct {
	// Dir is the directory of the new version, with slashes.
	Dir string
	// Changes is empty if the two versions behave alike.
	Changes []Change
	// Diagnostics says why the versions could not be compared. If it is not empty, there are no Changes.
	Diagnostics Diagnostics
}

// Diff compares the behaviour of two versions of a package. If that takes more work than the proof budget of the
// version after allows, the result has a diagnostic and no changes.
func Diff(before, after *Package) Comparison {
	comparison := Comparison{Dir: filepath.ToSlash(after.model.Dir)}
	budget := &sat.Budget{Left: after.model.ProofBudget}
	changes := diff.Packages(before.model, after.model, budget)
	if budget.Spent() {
		var errs diag.List
		manifest := &diag.File{Name: filepath.Join(after.model.Dir, load.Manifest)}
		prove.OutOfBudget(after.model, manifest.At(0), &errs)
		comparison.Diagnostics = diagnosticsOf(&errs)
		return comparison
	}
	for _, change := range changes {
		comparison.Changes = append(comparison.Changes, publicChange(change))
	}
	return comparison
}

// Render formats the changes as lines of [Text], [Markdown] or [JSON]. It leaves out the diagnostics.
func (c Comparison) Render(format Format) string {
	var changes []*diff.Change
	for _, change := range c.Changes {
		changes = append(changes, internalChange(change))
	}
	var text strings.Builder
	diff.Print(&text, c.Dir, changes, diag.Format(format))
	return text.String()
}

func publicChange(c *diff.Change) Change {
	return Change{
		Definition: c.Definition,
		Subject:    c.Subject,
		Old:        c.Old,
		New:        c.New,
		When:       c.When,
		Witness:    c.Witness,
		Also:       c.Also,
		Likewise:   c.Likewise,
		Breaking:   c.Breaking,
		Truncated:  c.Truncated,
	}
}

// internalChange is the inverse of publicChange.
func internalChange(c Change) *diff.Change {
	return &diff.Change{
		Definition: c.Definition,
		Subject:    c.Subject,
		Old:        c.Old,
		New:        c.New,
		When:       c.When,
		Witness:    c.Witness,
		Also:       c.Also,
		Likewise:   c.Likewise,
		Breaking:   c.Breaking,
		Truncated:  c.Truncated,
	}
}
