package gen

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
)

// DiffAgainst compares packages on disk with their versions in git, at the merge base of ref and HEAD.
// The patterns are those of [Find]. A package that exists on only one side is compared with an empty one.
//
// It runs the git command. It fails for a bad pattern, or if the history cannot be read.
func DiffAgainst(ref string, patterns ...string) ([]Comparison, error) {
	var all []Comparison
	compared := map[string]bool{}
	for _, pattern := range orCurrentDir(patterns) {
		comparisons, err := diffPattern(ref, pattern, compared)
		if err != nil {
			return nil, err
		}
		all = append(all, comparisons...)
	}
	return all, nil
}

// diffPattern compares the packages that one pattern matches.
// It skips the directories that are in the set compared, and adds the others to it.
func diffPattern(ref, pattern string, compared map[string]bool) ([]Comparison, error) {
	past, err := load.OpenPast(load.ParsePattern(pattern).Top, ref)
	if err != nil {
		return nil, historyError(err)
	}
	defer past.Close()
	dirs, err := packagesOnEitherSide(past, pattern)
	if err != nil {
		return nil, unreadableError(err)
	}

	var comparisons []Comparison
	for _, dir := range dirs {
		if !compared[dir] {
			compared[dir] = true
			comparisons = append(comparisons, diffPackage(past, dir))
		}
	}
	if err := past.Err(); err != nil {
		return nil, historyError(err)
	}
	if len(dirs) == 0 {
		return nil, noPackageError(pattern)
	}
	return comparisons, nil
}

// packagesOnEitherSide returns the sorted directories of the packages that a pattern matches, in git or on disk.
func packagesOnEitherSide(past *load.Past, pattern string) ([]string, error) {
	inGit, errInGit := searchFor(pattern, past.Open)
	onDisk, errOnDisk := searchFor(pattern, load.Open)
	if err := errors.Join(errInGit, errOnDisk); err != nil {
		return nil, err
	}
	var dirs []string
	for _, dir := range slices.Concat(inGit.packages(), onDisk.packages()) {
		dirs = append(dirs, dir.Name)
	}
	slices.Sort(dirs)
	return slices.Compact(dirs), nil
}

func diffPackage(past *load.Past, dir string) Comparison {
	before, faultsBefore := loadOrEmpty(past.Open(dir))
	after, faultsAfter := loadOrEmpty(load.Open(dir))
	if before == nil || after == nil {
		return Comparison{Dir: filepath.ToSlash(dir), Diagnostics: slices.Concat(faultsBefore, faultsAfter)}
	}
	return Diff(before, after)
}

// loadOrEmpty returns the package in dir, or an empty package if dir holds none.
// If the rules have an error, it returns nil and their diagnostics.
func loadOrEmpty(dir load.Dir) (*Package, Diagnostics) {
	if !dir.IsPackage() {
		empty := &model.Package{Dir: dir.Name, ProofBudget: model.DefaultProofBudget}
		return &Package{empty}, nil
	}
	var errs diag.List
	pkg := loadModel(dir, &errs)
	if pkg == nil {
		return nil, diagnosticsOf(&errs)
	}
	return &Package{pkg}, nil
}

func historyError(err error) error {
	const fix = "name a commit that this clone has, and fetch its history if the clone is shallow (fetch-depth: 0)"
	return usageError(fix, "%v", err)
}
