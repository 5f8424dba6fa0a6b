package gen

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/prove"
	"github.com/rulec/rulec/gen/internal/spec"
	"github.com/rulec/rulec/gen/internal/write"
)

// A Format is a way to print diagnostics and results.
type Format = diag.Format

// The formats. The zero Format is Text.
const (
	Text     = diag.Text
	JSON     = diag.JSON
	GitHub   = diag.GitHub
	Markdown = diag.Markdown
)

// RuleFormat is the newest version of the rule format that this rulec reads.
const RuleFormat = spec.Format

// The ways in which a command fails, once it has printed why.
var (
	// ErrFault means faults in the rules, stale output, or a difference that was asked to fail.
	ErrFault = errors.New("rulec: fault")
	// ErrUsage means a wrong call.
	ErrUsage = errors.New("rulec: wrong call")
)

// A Session runs commands. Results go to Stdout and diagnostics to Stderr.
type Session struct {
	Stdout, Stderr io.Writer
	Format         Format
	Strict         bool // warnings are errors
}

// report prints the diagnostics, and returns failure if there is an error among them.
func (s Session) report(errs *diag.List, failure error) error {
	if s.Strict {
		errs.Promote()
	}
	for _, d := range errs.Sorted() {
		d.Print(s.Stderr, s.Format)
	}
	if errs.Errors() > 0 {
		return failure
	}
	return nil
}

// usage reports a wrong call.
func (s Session) usage(fix, format string, args ...any) error {
	var errs diag.List
	errs.Errorf(diag.Pos{}, format, args...).Fix("%s", fix)
	return s.report(&errs, ErrUsage)
}

// find returns the packages that the patterns name, each once. No pattern means the current directory.
func (s Session) find(patterns []string) (dirs []load.Dir, err error) {
	if len(patterns) == 0 {
		patterns = []string{"."}
	}
	for _, pattern := range patterns {
		found, err := load.Find(pattern, load.Open)
		if err != nil {
			return nil, s.usage("name directories that can be read", "%v", err)
		}
		if len(found) == 0 {
			return nil, s.usage("name a directory that has one, use DIR/... for all below DIR, or start with `rulec init`", "no %s in %s", load.Manifest, pattern)
		}
		dirs = append(dirs, slices.DeleteFunc(found, func(dir load.Dir) bool {
			return slices.ContainsFunc(dirs, func(known load.Dir) bool { return known.ID() == dir.ID() })
		})...)
	}
	return dirs, nil
}

// plan compiles the packages, and returns the changes that they want if nothing is wrong with any of them.
func (s Session) plan(patterns []string) (outputs []write.Output, changes []write.Change, err error) {
	dirs, err := s.find(patterns)
	if err != nil {
		return nil, nil, err
	}
	if i := slices.IndexFunc(dirs, func(dir load.Dir) bool { return strings.HasPrefix(dir.Name, load.PackPrefix) }); i >= 0 {
		return nil, nil, s.usage("include it in a package of your own", "%s is bundled with rulec and has no output here", dirs[i].Name)
	}
	outputs = make([]write.Output, len(dirs))
	wanted, errs := make([][]write.Change, len(dirs)), make([]diag.List, len(dirs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, dir := range dirs {
		group.Go(func() error {
			var ok bool
			if outputs[i], ok = compile(dir, &errs[i]); ok {
				wanted[i] = outputs[i].Compare(&errs[i])
			}
			return nil
		})
	}
	group.Wait()

	owners := map[string]string{}
	for i, dir := range dirs {
		if out := outputs[i].Dir; out != "" {
			id := load.Open(out).ID()
			if owner, taken := owners[id]; taken {
				manifest, _ := dir.Read(load.Manifest)
				sharedOutput(manifest.At(0), out, owner, &errs[i])
			}
			owners[id] = dir.Name
		}
		err = errors.Join(err, s.report(&errs[i], ErrFault))
	}
	return outputs, slices.Concat(wanted...), err
}

// Generate writes what has changed and removes what is no longer generated. On any error it touches nothing.
func (s Session) Generate(patterns ...string) error {
	outputs, changes, err := s.plan(patterns)
	if err != nil {
		return err
	}
	var errs diag.List
	write.Apply(outputs, changes, &errs)
	return s.report(&errs, ErrFault)
}

// Check fails if Generate would fail or change anything, and shows the difference. It writes nothing.
func (s Session) Check(patterns ...string) error {
	_, changes, err := s.plan(patterns)
	command := "rulec gen"
	for _, pattern := range patterns {
		command += " " + prove.ShellWord(pattern)
	}
	var errs diag.List
	for _, change := range changes {
		errs.Errorf(change.Pos(), "this file %s", change.Fault()).Fix("run `%s`, or `go generate ./...`", command)
		if s.Format != JSON && s.Format != GitHub {
			fmt.Fprint(s.Stdout, change.Diff())
		}
	}
	return errors.Join(err, s.report(&errs, ErrFault))
}
