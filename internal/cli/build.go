package cli

import (
	"errors"
	"fmt"

	"github.com/rulec/rulec/gen"
)

// Generate is `rulec gen`. It writes the files that have changed, and removes those that are no longer generated.
// After any error it changes nothing.
func (s Session) Generate(patterns ...string) error {
	plan, err := gen.NewPlan(patterns...)
	if err != nil {
		return s.reportAs(ErrUsage, err)
	}
	if err := s.report(plan.Diagnostics); err != nil {
		return err
	}
	if err := s.report(plan.Leftovers); err != nil {
		return err
	}
	err = plan.Apply()
	return s.reportAs(ErrFault, err)
}

// Check is `rulec check`. It fails if Generate would fail, would warn of a left-over file, or would change anything.
// It prints the changes as a diff.
func (s Session) Check(patterns ...string) error {
	plan, err := gen.NewPlan(patterns...)
	if err != nil {
		return s.reportAs(ErrUsage, err)
	}
	errRules := s.report(plan.Diagnostics)

	strict := s
	strict.Strict = true // left-over files are only warnings for Generate
	errLeftovers := strict.report(plan.Leftovers)

	isForMachines := s.Format == gen.JSON || s.Format == gen.GitHub
	if !isForMachines {
		fmt.Fprint(s.Stdout, plan.Diff())
	}
	errStale := s.report(plan.Stale())
	return errors.Join(errRules, errLeftovers, errStale)
}
