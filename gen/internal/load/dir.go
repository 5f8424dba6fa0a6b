package load

import (
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/rules"
)

// Manifest is the file that makes a directory a rule package.
const Manifest = "rulec.toml"

// PackPrefix starts the name of a pack that is bundled with rulec.
const PackPrefix = "rulec:"

// A Dir is a directory of rules: on disk, in a git commit, or bundled with rulec.
type Dir struct {
	Name string // as messages show it

	tree    tree
	path    string // within tree, with symbolic links resolved
	viaLink bool   // Name leads through a symbolic link
}

// Open returns the directory or bundled pack of the given name. It need not exist.
func Open(name string) Dir { return openIn(disk{}, name) }

// OpenFS returns a directory of a file system. Its includes lie in that file system too, or are bundled packs.
func OpenFS(files fs.FS, name string) Dir {
	name = filepath.Clean(name)
	return Dir{Name: name, tree: fsTree{files}, path: name}
}

// openIn is Open for any tree that has the paths of the disk.
func openIn(t tree, name string) Dir {
	if pack, ok := strings.CutPrefix(name, PackPrefix); ok {
		return Dir{Name: name, tree: packTree{fsTree{rules.Packs}}, path: filepath.Clean(pack)}
	}
	given := absolute(name)
	resolved := t.resolve(given)
	return Dir{Name: filepath.Clean(name), tree: t, path: resolved, viaLink: resolved != given}
}

// Include returns the directory that an include in d names. A relative name starts
// from where d really is, so the result is the same whether or not d was reached through a symbolic link.
func (d Dir) Include(name string) Dir {
	if strings.HasPrefix(name, PackPrefix) || filepath.IsAbs(name) {
		return openIn(d.tree, name)
	}
	dir := d.child(name)
	if d.viaLink && startsWithDotDot(name) {
		// ".." leads to the parent of the link's target, so joining the two names would name the wrong directory.
		dir.Name = dir.path
		relative, err := filepath.Rel(workingDir(), dir.path)
		if err == nil && !filepath.IsAbs(d.Name) {
			dir.Name = relative
		}
	}
	resolved := d.tree.resolve(dir.path)
	dir.viaLink = d.viaLink || resolved != dir.path
	dir.path = resolved
	return dir
}

// child returns a directory below d. Unlike Include, it does not resolve symbolic links.
func (d Dir) child(name string) Dir {
	d.Name = filepath.Join(d.Name, name)
	d.path = filepath.Join(d.path, name)
	return d
}

// Upwards yields d and then each directory above it.
func (d Dir) Upwards() iter.Seq[Dir] {
	return func(yield func(Dir) bool) {
		for dir := d; ; dir = dir.Include("..") {
			if !yield(dir) {
				return
			}
			// The output directory of a pack lies outside the tree of the packs, where ".." would never end.
			if isRoot(dir.path) || startsWithDotDot(dir.path) {
				return
			}
		}
	}
}

// ID returns a key for d that does not depend on the name or the symbolic links by which d was reached.
func (d Dir) ID() string { return fmt.Sprintf("%T:%s", d.tree, d.path) }

// Is reports whether two directories on disk are the same. Unlike a comparison
// of IDs, it sees that "Lex" and "lex" are the same on a file system that ignores case.
func (d Dir) Is(other Dir) bool {
	if d.ID() == other.ID() {
		return true
	}
	mine, _ := os.Stat(d.path)
	theirs, _ := os.Stat(other.path)
	return os.SameFile(mine, theirs)
}

// Path returns the absolute path of a directory on disk, without symbolic links.
func (d Dir) Path() string { return d.path }

// PathTo returns the relative path from d to another directory, with slashes.
func (d Dir) PathTo(other Dir) string {
	relative, _ := filepath.Rel(d.path, other.path) // both start from the root of their tree
	return filepath.ToSlash(relative)
}

// Holds reports whether another directory is d, or lies below it.
func (d Dir) Holds(other Dir) bool {
	_, holds := relativeWithin(d.path, other.path)
	return holds
}

// IsPackage reports whether d holds a manifest.
func (d Dir) IsPackage() bool { return d.hasFile(Manifest) }

// IsModule reports whether d is the root of a Go module.
func (d Dir) IsModule() bool { return d.hasFile("go.mod") }

func (d Dir) hasFile(name string) bool { return d.tree.isFile(filepath.Join(d.path, name)) }

// Packs lists the bundled packs by the names that include them.
func Packs() (names []string) {
	entries, _ := rules.Packs.ReadDir(".")
	for _, entry := range entries {
		names = append(names, PackPrefix+entry.Name())
	}
	return names
}

// Match lists the files under d that match a pattern such as "lex/*.toml", except those whose names start with
// "." or "_". A directory that cannot be listed is an error, since its files would otherwise seem to be gone.
func (d Dir) Match(pattern string) ([]string, error) {
	first, rest, goesDeeper := strings.Cut(path.Clean(pattern), "/")
	entries, err := d.tree.list(d.path)
	if err != nil {
		return nil, fmt.Errorf("cannot list %s: %w", d.Name, withoutPath(err))
	}
	var names []string
	for _, e := range entries {
		matches, _ := path.Match(first, e.name) // a malformed pattern matches nothing
		if !matches {
			continue
		}
		if goesDeeper {
			inner, err := d.matchBelow(e, rest)
			if err != nil {
				return nil, err
			}
			names = append(names, inner...)
		} else if !e.isDir && !isHidden(e.name) {
			names = append(names, e.name)
		}
	}
	return names, nil
}

// matchBelow is Match within an entry of d that is a directory or a link to one. The names start from d.
func (d Dir) matchBelow(e entry, pattern string) ([]string, error) {
	if d.hasFile(e.name) {
		return nil, nil
	}
	names, err := d.Include(e.name).Match(pattern)
	if err != nil && e.isDir { // a symbolic link that leads nowhere is no error
		return nil, err
	}
	for i, name := range names {
		names[i] = e.name + "/" + name
	}
	return names, nil
}

func isHidden(name string) bool { return name[0] == '.' || name[0] == '_' }

// NewFile returns a file with the given content, but without a byte order mark, and with LF line endings.
func NewFile(name string, data []byte) *diag.File {
	text := strings.TrimPrefix(string(data), "\ufeff")
	return &diag.File{Name: name, Text: strings.ReplaceAll(text, "\r\n", "\n")}
}

// Read returns a file of d, as NewFile makes it. It returns a file even with an error, for a message to point at.
func (d Dir) Read(name string) (*diag.File, error) {
	data, err := d.ReadBytes(name)
	file := NewFile(filepath.Join(d.Name, name), data)
	if past, ok := d.tree.(*Past); ok {
		file.Revision = past.ref
	}
	return file, err
}

// ReadBytes returns the exact content of a file of d.
func (d Dir) ReadBytes(name string) ([]byte, error) {
	f, err := d.tree.open(filepath.Join(d.path, name))
	if err != nil {
		return nil, withoutPath(err)
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, MaxFile+1))
	if len(data) > MaxFile {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", MaxFile>>20)
	}
	return data, withoutPath(err)
}
