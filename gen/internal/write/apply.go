package write

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rulec/rulec/gen/internal/diag"
)

// The name of a temporary file starts with a dot, so that the go command ignores one that a killed run leaves behind.
const (
	tempPrefix = ".rulec-"
	tempSuffix = ".tmp"
)

// fileOps holds the calls that change files, so that a test can make any of them fail.
type fileOps struct {
	write  func(path string, content []byte, mode fs.FileMode) error
	rename func(from, to string) error
	remove func(path string) error
}

var realFileOps = fileOps{write: os.WriteFile, rename: os.Rename, remove: os.Remove}

// Apply makes all the changes or none.
//
// It first writes both the old and the new content of every file to temporary files, so that a full disk stops it
// before it has touched anything. It then renames each new copy into place. If that fails, it renames the old copies
// back.
func (p *Plan) Apply(errs *diag.List) { p.apply(realFileOps, errs) }

func (p *Plan) apply(ops fileOps, errs *diag.List) {
	changes := p.Changes()
	if !checkWritable(changes, errs) {
		return
	}
	t := transaction{ops: ops, errs: errs}
	defer t.cleanUp()
	staged := t.stage(changes)
	if !staged {
		return
	}
	committed := t.commit()
	if committed {
		p.removeAbandonedTemps()
	}
}

// checkWritable reports each read-only file among the changes, since a rename would replace it without complaint.
// It returns true if there is none.
func checkWritable(changes []Change, errs *diag.List) bool {
	const ownerMayWrite = 0o200
	ok := true
	for _, c := range changes {
		if c.Old != nil && c.oldInfo.Mode()&ownerMayWrite == 0 {
			errs.Errorf(c.Pos(), "this file %s, but it is read-only", c.Fault()).Fix("make it writable")
			ok = false
		}
	}
	return ok
}

// A transaction is one attempt to apply a plan.
type transaction struct {
	ops     fileOps
	errs    *diag.List
	staged  []stagedChange
	created []string // temporary files and new directories, each after the directory that holds it
}

// A stagedChange is a change whose old and new content have been written to temporary files.
type stagedChange struct {
	Change
	oldCopy string // the path of the temporary file; "" if the change creates the file
	newCopy string // "" if the change removes the file
}

// stage writes the temporary files of all changes, and reports whether it could.
func (t *transaction) stage(changes []Change) bool {
	for _, c := range changes {
		oldCopy, errOld := t.writeTemp(c, c.Old)
		newCopy, errNew := t.writeTemp(c, c.New)
		if err := cmp.Or(errOld, errNew); err != nil {
			t.errs.Errorf(c.Pos(), "cannot write here: %v", withoutPaths(err)).
				Fix("check the directory's permissions and free space, and run again")
			return false
		}
		if c.Old != nil {
			// A rollback should restore the time too. If this fails, a build tool merely repeats some work.
			os.Chtimes(oldCopy, time.Time{}, c.oldInfo.ModTime())
		}
		t.staged = append(t.staged, stagedChange{Change: c, oldCopy: oldCopy, newCopy: newCopy})
	}
	return true
}

// writeTemp writes content to a temporary file in the directory of the file that c changes, with the permissions of
// that file, and returns its path. For nil content it writes nothing and returns "".
func (t *transaction) writeTemp(c Change, content []byte) (string, error) {
	if content == nil {
		return "", nil
	}
	dir := filepath.Dir(c.Path)
	if err := t.makeDir(dir); err != nil {
		return "", err
	}
	temp := filepath.Join(dir, tempPrefix+rand.Text()+tempSuffix)
	t.created = append(t.created, temp)
	err := t.ops.write(temp, content, 0o666)
	if err != nil || c.Old == nil {
		return temp, err
	}
	err = os.Chmod(temp, c.oldInfo.Mode().Perm())
	return temp, ignoreNotExist(err) // another run may have removed the file: see install
}

// makeDir creates a directory and its parents, and notes the new ones for cleanUp.
func (t *transaction) makeDir(dir string) error {
	var missing []string
	for path := dir; !Exists(path) && path != filepath.Dir(path); path = filepath.Dir(path) {
		missing = append(missing, path)
	}
	slices.Reverse(missing)
	t.created = append(t.created, missing...)
	return os.MkdirAll(dir, 0o777)
}

// commit moves each new copy into place, and reports whether it could. After a failure it rolls back.
func (t *transaction) commit() bool {
	for i, c := range t.staged {
		if err := t.install(c.newCopy, c.Path, c.New); err != nil {
			t.errs.Errorf(c.Pos(), "cannot change this file: %v", withoutPaths(err)).
				Fix("close any program that has it open, check its permissions, and run again")
			t.rollBack(t.staged[:i])
			return false
		}
	}
	return true
}

func (t *transaction) rollBack(done []stagedChange) {
	for _, c := range slices.Backward(done) {
		if err := t.install(c.oldCopy, c.Path, c.Old); err != nil {
			t.errs.Errorf(c.Pos(), "this file has been changed, and cannot be put back: %v", withoutPaths(err)).
				Fix("run again, which brings the other files up to date too")
		}
	}
}

// install renames temp, which holds content, to path. If temp is "", it removes path.
func (t *transaction) install(temp, path string, content []byte) error {
	if temp == "" {
		return ignoreNotExist(t.ops.remove(path))
	}
	errRename := t.ops.rename(temp, path)
	if errRename == nil {
		return nil
	}
	// A concurrent run may have finished first, and removed temp as abandoned. That is fine if it wrote the same.
	current, errRead := os.ReadFile(path)
	if errRead == nil && bytes.Equal(current, content) {
		return nil
	}
	return errRename
}

// cleanUp removes the temporary files that are left, and the new directories that have stayed empty.
func (t *transaction) cleanUp() {
	for _, path := range slices.Backward(t.created) {
		os.Remove(path) // which fails, as it should, for a directory that has files
	}
}

// withoutPaths returns the cause of an error from package os, so that messages do not name temporary files.
func withoutPaths(err error) error { return cmp.Or(errors.Unwrap(err), err) }

// removeAbandonedTemps removes the temporary files that killed runs have left in the plan's directories.
func (p *Plan) removeAbandonedTemps() {
	dirs := map[string]bool{}
	for _, c := range slices.Concat(p.files, p.edits, p.removals) {
		dirs[filepath.Dir(c.Path)] = true
	}
	for dir := range dirs {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			name := entry.Name()
			if strings.HasPrefix(name, tempPrefix) && strings.HasSuffix(name, tempSuffix) {
				os.Remove(filepath.Join(dir, name))
			}
		}
	}
}
