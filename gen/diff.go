package gen

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/diff"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/prove"
	"github.com/rulec/rulec/gen/internal/sat"
)

// FailOn says which differences make a diff fail.
type FailOn struct {
	Any      bool
	Breaking bool // removed or retyped API, and changed pinned numbers
}

// Diff prints what behaves differently in two packages.
func (s Session) Diff(oldDir, newDir string, fail FailOn) error {
	old, err := s.modelNamed(oldDir)
	if err != nil {
		return err
	}
	new, err := s.modelNamed(newDir)
	if err != nil {
		return err
	}
	return s.compare(old, new, fail)
}

// DiffAgainst prints what behaves differently in packages than it did in a git commit.
// A package that is on one side only is empty on the other.
func (s Session) DiffAgainst(ref string, patterns []string, fail FailOn) (failure error) {
	if len(patterns) == 0 {
		patterns = []string{"."}
	}
	for _, pattern := range patterns {
		// The directory may be gone, but git must run in one that is there.
		inside := filepath.Clean(strings.TrimSuffix(pattern, "..."))
		for _, err := os.Stat(inside); err != nil && inside != filepath.Dir(inside); _, err = os.Stat(inside) {
			inside = filepath.Dir(inside)
		}
		open, err := load.Commit(inside, ref)
		if err != nil {
			return s.usage("name a commit that this clone has; a shallow one may have to fetch it", "%v", err)
		}
		then, errThen := load.Find(pattern, open)
		now, errNow := load.Find(pattern, load.Open)
		if err := errors.Join(errThen, errNow); err != nil || len(then)+len(now) == 0 {
			_, err = s.find([]string{pattern})
			return err
		}
		names := slices.Sorted(model.Names(append(then, now...), func(dir load.Dir) string { return dir.Name }))
		for _, name := range slices.Compact(names) {
			old, errOld := s.modelOrEmpty(open(name))
			new, errNew := s.modelOrEmpty(load.Open(name))
			if err = errors.Join(errOld, errNew); err == nil {
				err = s.compare(old, new, fail)
			}
			failure = errors.Join(failure, err)
		}
	}
	return failure
}

func (s Session) modelOrEmpty(dir load.Dir) (*model.Package, error) {
	if !dir.IsPackage() {
		return &model.Package{Dir: dir.Name, ProofBudget: model.DefaultProofBudget}, nil
	}
	return s.model(dir)
}

func (s Session) compare(old, new *model.Package, fail FailOn) error {
	budget := &sat.Budget{Left: new.ProofBudget}
	changes := diff.Packages(old, new, budget)
	if budget.Spent() {
		var errs diag.List
		prove.OutOfBudget(new, (&diag.File{Name: filepath.Join(new.Dir, load.Manifest)}).At(0), &errs)
		return s.report(&errs, ErrFault)
	}
	diff.Print(s.Stdout, filepath.ToSlash(new.Dir), changes, s.Format)
	if slices.ContainsFunc(changes, func(c *diff.Change) bool { return fail.Any || fail.Breaking && c.Breaking }) {
		return ErrFault
	}
	return nil
}
