package gen

import (
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/write"
)

// A Plan holds the changes that would bring the generated files of some packages up to date.
// `rulec gen` applies a plan, and `rulec check` reports it.
type Plan struct {
	// Diagnostics holds the errors and warnings of the rules, package by package.
	Diagnostics Diagnostics
	// Leftovers has a warning for each generated file whose rules are gone, or now write to another directory.
	// Apply does not remove these files.
	Leftovers Diagnostics

	patterns []string // as given to NewPlan, for the command that Stale suggests
	changes  write.Plan
}

// NewPlan compiles the packages that the patterns match, and compares their output with the disk. It writes nothing.
// The patterns are those of [Find].
//
// It fails only for a bad pattern. Faults in the rules are in the plan's Diagnostics.
func NewPlan(patterns ...string) (*Plan, error) {
	found, err := matchPatterns(patterns)
	if err != nil {
		return nil, err
	}
	for _, dir := range found.packages {
		if strings.HasPrefix(dir.Name, load.PackPrefix) {
			const fix = "include it in a package of your own"
			return nil, usageError(fix, "%s is bundled with rulec and has no output here", dir.Name)
		}
	}

	builds := buildAll(found.packages)
	var owners []*owner
	for _, b := range builds {
		owners = append(owners, b.owner)
	}
	registry := newRegistry(owners)
	plan := &Plan{patterns: patterns}
	for _, b := range builds {
		b.addTo(&plan.changes, registry)
		plan.Diagnostics = append(plan.Diagnostics, diagnosticsOf(&b.errs)...)
	}
	if plan.Diagnostics.Err() != nil {
		return plan, nil // a file that looks left over may belong to the faulty package
	}
	var leftovers diag.List
	for _, searched := range found.searches {
		registry.reportLeftovers(searched, &leftovers)
	}
	plan.Leftovers = diagnosticsOf(&leftovers)
	return plan, nil
}

// Apply writes and removes files as planned. If one change fails, it undoes the others.
// If the plan's Diagnostics hold an error, it returns them and changes nothing.
func (p *Plan) Apply() error {
	if err := p.Diagnostics.Err(); err != nil {
		return err
	}
	var errs diag.List
	p.changes.Apply(&errs)
	return diagnosticsOf(&errs).Err()
}

// Stale returns an error for each file that [Plan.Apply] would write or remove.
func (p *Plan) Stale() Diagnostics {
	command := "rulec gen"
	for _, pattern := range p.patterns {
		command += " " + diag.ShellWord(pattern)
	}
	var errs diag.List
	for _, change := range p.changes.Changes() {
		errs.Errorf(change.Pos(), "this file %s", change.Fault()).Fix("run `%s`, or `go generate ./...`", command)
	}
	return diagnosticsOf(&errs)
}

// Diff returns what [Plan.Apply] would do, as a unified diff. The diff of a file is cut short if it is very long.
func (p *Plan) Diff() string {
	var diff strings.Builder
	for _, change := range p.changes.Changes() {
		diff.WriteString(change.Diff())
	}
	return diff.String()
}

// A build is the result of compiling one package of a run.
type build struct {
	owner  *owner
	output write.Output
	errs   diag.List
}

// buildAll compiles the packages in parallel.
func buildAll(dirs []load.Dir) []*build {
	builds := make([]*build, len(dirs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, dir := range dirs {
		group.Go(func() error {
			builds[i] = buildOne(dir)
			return nil
		})
	}
	group.Wait()
	return builds
}

func buildOne(dir load.Dir) *build {
	b := new(build)
	in := readInput(dir, &b.errs)
	if in == nil {
		b.owner = brokenOwner(dir)
		return b
	}
	b.owner = newOwner(dir, in.source)
	b.output = in.compile(&b.errs)
	return b
}

// addTo adds the changes of one package to a plan, unless the package has an error or writes a file of another.
func (b *build) addTo(plan *write.Plan, registry *registry) {
	if b.errs.ErrorCount() == 0 {
		registry.checkClaims(b.owner, &b.errs)
	}
	if b.errs.ErrorCount() > 0 {
		// Try the edits anyway, so that this run reports faulty region markers too.
		var discarded write.Plan
		discarded.AddEdits(b.output, &b.errs)
		return
	}
	plan.AddFiles(b.output, &b.errs)
	plan.AddEdits(b.output, &b.errs)
	registry.removeOrphans(b.owner, b.output, plan, &b.errs)
}
