package write

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/rulec/rulec/gen/internal/diag"
)

// An Output is what a package wants in its directory.
type Output struct {
	Dir   string
	Files map[string][]byte // by slash-separated name
	// Edited holds the hand-written files among those, of which only regions are ours.
	Edited map[string]bool
}

// A Change is a file that is not as an Output wants it.
type Change struct {
	Path     string
	Old, New []byte // nil where there is no file
	mode     fs.FileMode
}

// Fault names what is wrong with the file.
func (c Change) Fault() string {
	switch {
	case c.Old == nil:
		return "is missing"
	case c.New == nil:
		return "is no longer generated"
	}
	return "is stale or was edited"
}

// Pos returns the start of the file.
func (c Change) Pos() diag.Pos { return (&diag.File{Name: c.Path}).At(0) }

// Diff returns the change as a unified diff, cut short if it is very long.
func (c Change) Diff() string {
	const maxLines = 1000
	var out strings.Builder
	name, lines := filepath.ToSlash(c.Path), 0
	for line := range strings.Lines(udiff.Unified(name, name, string(withLF(c.Old)), string(withLF(c.New)))) {
		if lines++; lines > maxLines {
			return out.String() + "... and more\n"
		}
		out.WriteString(diag.Visible(strings.TrimSuffix(line, "\n")) + "\n")
	}
	return out.String()
}

// withLF undoes what a checkout may have done to line endings.
func withLF(text []byte) []byte {
	if !bytes.Contains(text, []byte("\r\n")) {
		return text
	}
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
}

// Read returns a file below dir, or nil if there is none. No symbolic link may lead to it, as that could lead out of dir.
func Read(dir, name string) ([]byte, fs.FileMode, error) {
	var info fs.FileInfo
	for part := range strings.SplitSeq(name, "/") {
		var err error
		dir = filepath.Join(dir, part)
		switch info, err = os.Lstat(dir); {
		case errors.Is(err, fs.ErrNotExist):
			return nil, 0, nil
		case err != nil:
			return nil, 0, err
		case info.Mode()&fs.ModeSymlink != 0:
			return nil, 0, errors.New(part + " is a symbolic link")
		}
	}
	if !info.Mode().IsRegular() {
		return nil, 0, errors.New("it is not a regular file")
	}
	text, err := os.ReadFile(dir)
	return text, info.Mode().Perm(), err
}

// Compare returns the changes that would bring the directory up to date, removals last.
// It reports the files that stand in the way.
func (o Output) Compare(errs *diag.List) (changes []Change) {
	for _, name := range slices.Sorted(maps.Keys(o.Files)) {
		c, err := o.change(name)
		switch {
		case err != nil:
			errs.Errorf(c.Pos(), "cannot write here: %v", err).Fix("move it out of the way")
		case c.Old != nil && bytes.Equal(withLF(c.Old), withLF(c.New)):
		case c.Old != nil && !o.Edited[name] && !IsGenerated(c.Old):
			errs.Errorf(c.Pos(), "rulec would write here, but this file does not bear its header").Fix("rename or remove the file, or rename the rule file that it would come from")
		default:
			changes = append(changes, c)
		}
	}
	for _, name := range o.earlierOutputs() {
		if o.Files[name] != nil {
			continue
		}
		if c, err := o.change(name); err == nil && IsGenerated(c.Old) {
			changes = append(changes, c)
		}
	}
	return changes
}

func (o Output) change(name string) (c Change, err error) {
	c.Path, c.New = filepath.Join(o.Dir, name), o.Files[name]
	c.Old, c.mode, err = Read(o.Dir, name)
	return c, err
}

// earlierOutputs lists the files that an earlier run may have written.
func (o Output) earlierOutputs() []string {
	shared, _, _ := Read(o.Dir, SharedFile)
	names := slices.DeleteFunc(Notes(string(shared), OutputNote), func(name string) bool { return !filepath.IsLocal(name) })
	entries, _ := os.ReadDir(o.Dir)
	for _, entry := range entries {
		if IsGoOutput(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// IsGoOutput reports whether a name is of the form that rulec keeps for its Go files.
func IsGoOutput(name string) bool {
	return strings.HasSuffix(name, "_gen.go") || strings.HasSuffix(name, "_gen_test.go")
}
