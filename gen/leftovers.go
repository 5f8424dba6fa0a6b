package gen

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/write"
)

// This file deals with two kinds of file that an earlier run wrote and no package generates any more:
//
//   - An orphan is in the output directory of a package of this run, as after a rule file is renamed. It is removed.
//   - A leftover is in a directory that no package writes to, as after `out` is changed. It only gets a warning,
//     because it may be a copy that someone keeps on purpose.

// removeOrphans adds to the plan the removal of each orphan in the output directory of o.
// If it cannot tell which rules a file came from, it reports an error instead.
func (r *registry) removeOrphans(o *owner, output write.Output, plan *write.Plan, errs *diag.List) {
	record, hasRecord := write.ReadRecord(o.out.Name)
	rules := o.out.Include(record.Rules)
	isStillGenerated := func(name string) bool { return output.Files[name] != nil || r.isClaimedPage(o, name) }
	for _, orphan := range write.EarlierOutputs(o.out.Name, record, isStillGenerated) {
		const fix = "delete it if it is left over, or choose another `out`"
		switch {
		case !hasRecord:
			const message = "these rules do not make this file, and no %s says whose it is"
			errs.Errorf(orphan.Pos(), message, write.SharedFile).Fix(fix)
		case !rules.IsPackage():
			errs.Errorf(orphan.Pos(), "this file came from the rules in %s, which are not there", rules.Name).Fix(fix)
		default:
			plan.AddRemoval(orphan)
		}
	}
}

// isClaimedPage reports whether the named file in the output directory of o is a page that any package writes.
func (r *registry) isClaimedPage(o *owner, name string) bool {
	if write.IsGoOutput(name) {
		return false
	}
	file := claim{owner: o, name: name}
	keepsFile := func(c claim) bool {
		if !c.owner.isInThisRun() {
			return true // rivals has compared the paths, ignoring case
		}
		// If this run writes words.txt, the old Words.txt must go. Either it is another file, or the plan renames it.
		return c.path() == file.path()
	}
	claims := slices.Concat(o.claims, r.rivals(file))
	return slices.ContainsFunc(claims, keepsFile)
}

// reportLeftovers warns of each leftover in the directories that a pattern has matched.
func (r *registry) reportLeftovers(searched search, errs *diag.List) {
	for _, dir := range searched.dirs {
		record, _ := write.ReadRecord(dir.Name)
		rules := dir.Include(record.Rules)
		why, isAbandoned := r.whyAbandoned(dir, rules, searched.top)
		if !isAbandoned {
			continue
		}
		// A package whose output directory is above dir may still write pages into it.
		nobody := &owner{out: dir}
		isStillGenerated := func(name string) bool { return r.isClaimedPage(nobody, name) }
		for _, leftover := range write.EarlierOutputs(dir.Name, record, isStillGenerated) {
			errs.Warnf(leftover.Pos(), "this file is left over: %s", why).
				Fix("delete it, or take out its `Code generated` line to keep it as a hand-written file")
		}
	}
}

// whyAbandoned reports whether it is certain that dir is no package's output directory, and if so why. The directory
// rules is where the record of dir says that its rules are, and top is where the search started.
func (r *registry) whyAbandoned(dir, rules, top load.Dir) (why string, isAbandoned bool) {
	sharedFile := filepath.Join(dir.Path(), write.SharedFile)
	for _, c := range r.claimed[foldPath(sharedFile)] {
		if c.owner.out.Is(dir) {
			return "", false
		}
	}
	o := r.ownerIn(rules)
	if o == nil {
		if !top.Holds(rules) {
			return "", false // rules outside the search may simply not be checked out
		}
		return fmt.Sprintf("%s has no %s", rules.Name, load.Manifest), true
	}
	if o.broken || o.out.Is(dir) {
		return "", false
	}
	return fmt.Sprintf("the rules in %s now write to %s", o.dir.Name, o.out.Name), true
}
