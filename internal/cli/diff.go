package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rulec/rulec/gen"
)

// FailOn says which changes make a diff command fail. With the zero value none does.
type FailOn struct {
	Any      bool
	Breaking bool // a change that can stop a program from compiling, or alter the meaning of stored data
}

func (f FailOn) selects(change gen.Change) bool {
	if f.Any {
		return true
	}
	return f.Breaking && change.Breaking
}

// Diff is `rulec diff OLD NEW`. It prints the differences in behaviour between two packages.
func (s Session) Diff(oldDir, newDir string, failOn FailOn) error {
	before, err := s.load(oldDir)
	if err != nil {
		return err
	}
	after, err := s.load(newDir)
	if err != nil {
		return err
	}
	return s.printComparison(gen.Diff(before, after), failOn)
}

// DiffAgainst is `rulec diff --against REF`. It compares packages with their versions at the merge base of ref
// and HEAD.
func (s Session) DiffAgainst(ref string, patterns []string, failOn FailOn) error {
	comparisons, err := gen.DiffAgainst(ref, patterns...)
	if err != nil {
		return s.reportAs(ErrUsage, err)
	}
	var failures []error
	for _, comparison := range comparisons {
		err := s.printComparison(comparison, failOn)
		failures = append(failures, err)
	}
	return errors.Join(failures...)
}

func (s Session) printComparison(comparison gen.Comparison, failOn FailOn) error {
	fmt.Fprint(s.Stdout, comparison.Render(s.Format))
	if slices.ContainsFunc(comparison.Changes, failOn.selects) {
		return ErrFault
	}
	return s.report(comparison.Diagnostics)
}
