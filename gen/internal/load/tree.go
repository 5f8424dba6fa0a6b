package load

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A tree is a source of files: the disk, an Overlay, a git commit or an fs.FS.
// Its paths are clean, have the system's separator, and start at its root.
type tree interface {
	open(path string) (io.ReadCloser, error)
	// list returns what a directory holds, in order of name.
	list(path string) ([]entry, error)
	isFile(path string) bool
	// resolve follows the symbolic links in a path. The last elements of the path need not exist.
	resolve(path string) string
}

// An entry is a name in a directory.
type entry struct {
	name  string
	isDir bool // false for a symbolic link to a directory
}

// entriesOf converts the results of a ReadDir.
func entriesOf(found []fs.DirEntry, err error) ([]entry, error) {
	entries := make([]entry, len(found))
	for i, e := range found {
		entries[i] = entry{name: e.Name(), isDir: e.IsDir()}
	}
	return entries, err
}

// disk is the tree of the operating system.
type disk struct{}

func (disk) open(path string) (io.ReadCloser, error) { return os.Open(path) }

func (disk) list(path string) ([]entry, error) { return entriesOf(os.ReadDir(path)) }

func (disk) isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

func (d disk) resolve(path string) string {
	resolved, err := filepath.EvalSymlinks(path)
	if err == nil {
		return resolved
	}
	if isRoot(path) {
		return path
	}
	parent := d.resolve(filepath.Dir(path)) // the path does not exist, but a part of it may
	return filepath.Join(parent, filepath.Base(path))
}

// An fsTree is the tree of an fs.FS. It has no symbolic links.
type fsTree struct{ files fs.FS }

func (t fsTree) open(path string) (io.ReadCloser, error) {
	return t.files.Open(filepath.ToSlash(path))
}

func (t fsTree) list(path string) ([]entry, error) {
	return entriesOf(fs.ReadDir(t.files, filepath.ToSlash(path)))
}

func (t fsTree) isFile(path string) bool {
	info, err := fs.Stat(t.files, filepath.ToSlash(path))
	return err == nil && !info.IsDir()
}

func (fsTree) resolve(path string) string { return path }

// A packTree is the tree of the bundled packs. It is a type of its own because Dir.ID includes
// the type of the tree, and a pack must not share its ID with a directory of another fs.FS.
type packTree struct{ fsTree }
