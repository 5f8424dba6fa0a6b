package gen

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/spec"
	"github.com/rulec/rulec/gen/internal/write"
)

// This file keeps two rule packages from writing the same file, even if they are generated in separate runs.

// An owner is a rule package, reduced to what other packages need to know about it: where it writes.
type owner struct {
	dir    load.Dir // of the rules
	out    load.Dir // the output directory
	claims []claim
	broken bool // the rules cannot be read, so out and claims are unknown
	order  int  // its position among the packages of this run, counted from 1; 0 if it is not one of them
}

func (o *owner) isInThisRun() bool { return o.order > 0 }

// A claim says that a package writes a file, or one region of a file.
// The claim to write.SharedFile stands for all the package's Go files.
type claim struct {
	owner  *owner
	name   string   // of the file, relative to the owner's output directory
	region string   // "" for the whole file
	pos    diag.Pos // where the rules ask for it
}

func (c claim) path() string { return filepath.Join(c.owner.out.Path(), c.name) }

// overlaps reports whether two claims would write some of the same text.
func (c claim) overlaps(other claim) bool {
	eitherIsWhole := c.region == "" || other.region == ""
	regionsOverlap := eitherIsWhole || c.region == other.region
	return regionsOverlap && foldPath(c.path()) == foldPath(other.path())
}

// foldPath returns a key that is the same for paths that differ only in case, since some file systems ignore case.
func foldPath(name string) string { return chars.ToLower(name) }

// newOwner returns the owner for the rules in dir, with a claim for each thing that they write.
func newOwner(dir load.Dir, source *spec.Source) *owner {
	o := &owner{dir: dir, out: outputDir(source)}
	claimFile := func(name string, pos diag.Pos) {
		o.claims = append(o.claims, claim{owner: o, name: name, pos: pos})
	}
	claimFile(write.SharedFile, source.Manifest.At(0))
	if reference := source.Package.Reference; reference.Node != nil {
		claimFile(reference.Text, reference.Pos())
	}
	for _, entry := range source.Templates {
		if entry.Spec.Regions == nil {
			claimFile(entry.Key, entry.KeyPos())
		}
		for _, region := range entry.Spec.Regions {
			o.claims = append(o.claims, claim{owner: o, name: entry.Key, region: region.Key, pos: region.KeyPos()})
		}
	}
	return o
}

// brokenOwner returns the owner for rules in dir that cannot be read.
func brokenOwner(dir load.Dir) *owner { return &owner{dir: dir, broken: true} }

// readOwner returns the owner for a package that is not part of this run. It does not report that package's errors.
func readOwner(dir load.Dir) *owner {
	var errs diag.List
	source := spec.Read(dir, &errs)
	if source == nil || errs.ErrorCount() > 0 { // any error may be in `out`, so nothing can be trusted
		return brokenOwner(dir)
	}
	return newOwner(dir, source)
}

// A registry knows which package writes where. It starts with the packages of this run, and reads others as the
// records in output directories lead to them.
type registry struct {
	owners  map[string]*owner  // by the ID of the directory of their rules
	claimed map[string][]claim // the claims of this run's packages, by the foldPath of the file
}

func newRegistry(thisRun []*owner) *registry {
	r := &registry{owners: map[string]*owner{}, claimed: map[string][]claim{}}
	for i, o := range thisRun {
		o.order = i + 1
		r.owners[o.dir.ID()] = o
		for _, c := range o.claims {
			key := foldPath(c.path())
			r.claimed[key] = append(r.claimed[key], c)
		}
	}
	return r
}

// ownerIn returns the owner whose rules are in dir, or nil if dir holds no rule package.
func (r *registry) ownerIn(dir load.Dir) *owner {
	o, isKnown := r.owners[dir.ID()]
	if !isKnown && dir.IsPackage() {
		o = readOwner(dir)
		r.owners[dir.ID()] = o
	}
	return o
}

// rivals returns the claims of other packages that overlap c, whether or not those packages are in this run.
func (r *registry) rivals(c claim) []claim {
	candidates := slices.Clone(r.claimed[foldPath(c.path())])
	// A package writes only below its output directory, so a rival's output directory is one of those above the file.
	fileDir := c.owner.out.Include(path.Dir(c.name))
	for dir := range fileDir.Upwards() {
		candidates = append(candidates, r.claimsFromOtherRuns(dir, c.owner)...)
		if c.name == write.SharedFile {
			break // only a template can write to a subdirectory, and none may write a file of this name
		}
	}
	return slices.DeleteFunc(candidates, func(other claim) bool { return other.owner == c.owner || !c.overlaps(other) })
}

// claimsFromOtherRuns returns the claims of the packages outside this run that may write to dir: the one that the
// directory's record names, and the one whose rules are in it. It leaves out the package self.
func (r *registry) claimsFromOtherRuns(dir load.Dir, self *owner) (claims []claim) {
	record, hasRecord := write.ReadRecord(dir.Path())
	recorded := r.ownerIn(dir.Include(record.Rules))
	resident := r.ownerIn(dir)
	for _, o := range []*owner{recorded, resident} {
		if o != nil && !o.isInThisRun() && !o.dir.Is(self.dir) {
			claims = append(claims, o.claims...)
		}
	}
	// If the recorded package is broken, assume that it still writes all that it wrote last time.
	if hasRecord && recorded != nil && recorded.broken {
		presumed := &owner{dir: recorded.dir, out: dir, broken: true}
		for _, name := range append(record.Pages, write.SharedFile) {
			claims = append(claims, claim{owner: presumed, name: name})
		}
	}
	return claims
}

// checkClaims reports each file or region that both o and another package write.
// If both packages are in this run, only the later one gets the error.
func (r *registry) checkClaims(o *owner, errs *diag.List) {
	for _, c := range o.claims {
		for _, rival := range r.rivals(c) {
			if rival.owner.order < o.order {
				reportRival(c, rival, errs)
			}
		}
	}
}

func reportRival(c, rival claim, errs *diag.List) {
	rules := rival.owner.dir.Name
	out := c.owner.out.Name
	file := filepath.Join(out, c.name)
	switch {
	case rival.owner.broken:
		errs.Errorf(c.pos, "%s came from the rules in %s, which cannot be read and may still write it", file, rules).
			Fix("mend those rules first, or write somewhere else")
	case c.name == write.SharedFile:
		errs.Errorf(c.pos, "the rules in %s write to %s too, and one package owns a directory", rules, out).
			Fix("choose another `out`, or `include` one package in the other")
	default:
		errs.Errorf(c.pos, "the rules in %s write to %s too", rules, file).
			Note(rival.pos, "also written here").
			Fix("choose another name, or give each package a region of its own in a hand-written file")
	}
}
