package write

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A Change creates, replaces or removes one file.
type Change struct {
	Path string
	Old  []byte // the content on disk; nil if the file does not exist
	New  []byte // the content that it should have; nil if the file is to be removed

	oldInfo fs.FileInfo // nil if the file does not exist
}

// Fault says why the change is needed, in words that complete the sentence "this file ...".
func (c Change) Fault() string {
	switch {
	case c.Old == nil:
		return "is missing"
	case c.New == nil:
		return "is no longer generated"
	}
	return "is stale or was edited"
}

// Pos returns the start of the file, for a diagnostic to point at.
func (c Change) Pos() diag.Pos {
	file := &diag.File{Name: c.Path}
	return file.At(0)
}

// Diff returns the change as a unified diff, cut short if it is very long.
func (c Change) Diff() string {
	const maxLines = 1000
	name := filepath.ToSlash(c.Path)
	unified := udiff.Unified(name, name, string(withLF(c.Old)), string(withLF(c.New)))
	var out strings.Builder
	lines := 0
	for line := range strings.Lines(unified) {
		if lines == maxLines {
			return out.String() + "... and more\n"
		}
		out.WriteString(diag.Visible(strings.TrimSuffix(line, "\n")) + "\n")
		lines++
	}
	return out.String()
}

// changesNothing reports whether the file is up to date. Line endings do not count, since git may convert them.
func (c Change) changesNothing() bool {
	return c.Old != nil && c.New != nil && bytes.Equal(withLF(c.Old), withLF(c.New))
}

// isSameFile reports whether two changes start from one existing file, even if their paths differ.
func (c Change) isSameFile(other Change) bool { return os.SameFile(c.oldInfo, other.oldInfo) }

// withLF replaces each CRLF by LF. It copies the text only if there is one.
func withLF(text []byte) []byte {
	if !bytes.Contains(text, []byte("\r\n")) {
		return text
	}
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
}

// readExisting returns a change whose old side is the named file below dir, and whose new side is not yet set.
// A missing file is no error. A symbolic link anywhere in name is one, since it could lead out of dir.
func readExisting(dir, name string) (Change, error) {
	c := Change{Path: filepath.Join(dir, name)}
	var info fs.FileInfo
	var err error
	walked := dir
	for element := range strings.SplitSeq(name, "/") {
		walked = filepath.Join(walked, element)
		info, err = os.Lstat(walked)
		if err != nil {
			return c, ignoreNotExist(err)
		}
		if info.Mode()&fs.ModeSymlink != 0 {
			return c, errors.New(element + " is a symbolic link")
		}
	}
	if !info.Mode().IsRegular() {
		return c, errors.New("it is not a regular file")
	}
	c.oldInfo = info
	c.Old, err = os.ReadFile(c.Path)
	return c, ignoreNotExist(err)
}

func ignoreNotExist(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// Exists reports whether anything is at a path, even a dangling symbolic link.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
