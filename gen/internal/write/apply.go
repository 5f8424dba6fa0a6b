package write

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A temporary file starts with a dot, so that the go command ignores one that a killed run leaves.
const tempPrefix, tempSuffix = ".rulec-", ".tmp"

// Apply makes the changes. All new content is on disk before the first file is replaced,
// and each is replaced in one step, so a failure leaves every file whole.
func Apply(outputs []Output, changes []Change, errs *diag.List) {
	before := errs.Errors()
	for _, c := range changes {
		if c.Old != nil && c.mode&0o200 == 0 {
			errs.Errorf(c.Pos(), "this file %s, but it is read-only", c.Fault()).Fix("make it writable")
		}
	}
	failed := func(c Change, err error) bool {
		if err != nil {
			errs.Errorf(c.Pos(), "cannot write here: %v", err).Fix("check the directory's permissions and free space, and run again")
		}
		return errs.Errors() > before
	}
	temps := make([]string, len(changes))
	for i, c := range changes {
		if c.New == nil || errs.Errors() > before {
			continue
		}
		temps[i] = filepath.Join(filepath.Dir(c.Path), tempPrefix+rand.Text()+tempSuffix)
		defer os.Remove(temps[i])
		failed(c, stage(temps[i], c))
	}
	for i, c := range changes {
		if failed(c, nil) || c.New != nil && failed(c, replace(temps[i], c)) {
			return
		}
	}
	for _, c := range changes {
		if c.New == nil {
			failed(c, unlessGone(os.Remove(c.Path)))
		}
	}
	for _, o := range outputs {
		o.sweep()
	}
}

func unlessGone(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func stage(temp string, c Change) error {
	if err := os.MkdirAll(filepath.Dir(temp), 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(temp, c.New, 0o666); err != nil || c.Old == nil {
		return err
	}
	return unlessGone(os.Chmod(temp, c.mode))
}

func replace(temp string, c Change) error {
	err := os.Rename(temp, c.Path)
	if err == nil {
		return nil
	}
	// Another run may have finished first, and swept our file away.
	if now, _ := os.ReadFile(c.Path); bytes.Equal(now, c.New) {
		return nil
	}
	return err
}

// sweep removes the temporary files of runs that were killed.
func (o Output) sweep() {
	dirs := map[string]bool{}
	for name := range o.Files {
		dirs[filepath.Dir(filepath.Join(o.Dir, name))] = true
	}
	for dir := range dirs {
		stale, _ := fs.Glob(os.DirFS(dir), tempPrefix+"*"+tempSuffix)
		for _, name := range stale {
			os.Remove(filepath.Join(dir, name))
		}
	}
}
