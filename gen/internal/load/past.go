package load

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Past is the disk as it was at a git commit, submodules included. A file that git does not
// record, because it lies outside the repository or is ignored, is read from the disk as it is today.
// A Past is not safe for concurrent use.
type Past struct {
	ref          string           // as the user gave it, for messages
	items        map[string]*item // by absolute path
	repositories []*repository    // the main one, and the submodules that have been loaded
	err          error            // see Err
}

// An item is a file, a directory, a symbolic link or a submodule of a commit, or else a path that git ignores.
type item struct {
	mode       string // as `git ls-tree` prints it
	object     string // the hash of its content; for a submodule, that of its commit
	repository *repository
	commit     string   // the commit of repository that has the item
	children   []string // the names in a directory
	isIgnored  bool     // git ignores this path, and no other field is set
}

// The modes of what is not a plain file.
const (
	directoryMode = "040000"
	linkMode      = "120000"
	submoduleMode = "160000"
)

func (it *item) isDir() bool { return it.mode == directoryMode || it.mode == submoduleMode }

// OpenPast returns the repository around dir as it was at the merge base of ref and HEAD.
// It does not touch the work tree. The caller must Close the result.
func OpenPast(dir, ref string) (*Past, error) {
	path := Open(strings.TrimPrefix(dir, PackPrefix)).path
	repo, err := repositoryOf(ref, path)
	if err != nil {
		return nil, err
	}
	base, err := repo.mergeBase(ref)
	if err != nil {
		return nil, err
	}
	p := &Past{ref: ref, items: map[string]*item{}}
	err = p.addCommit(repo, base)
	return p, err
}

// repositoryOf returns the repository in which to look for a ref. Usually that is the one around path.
// But if path lies in a submodule and the working directory in a superproject that has the ref, it is the latter.
func repositoryOf(ref, path string) (*repository, error) {
	nearest, err := repositoryAt(path)
	if err != nil {
		return nil, err
	}
	for repo := nearest; repo != nil; repo = repo.superproject() {
		if _, holdsWorkingDir := relativeWithin(repo.top, workingDir()); !holdsWorkingDir {
			continue
		}
		if repo.commit(ref) != "" {
			return repo, nil
		}
		break
	}
	return nearest, nil
}

// Open returns the directory of the given name as it was, or a bundled pack.
func (p *Past) Open(name string) Dir { return openIn(p, name) }

// Err returns an error if a submodule could not be read, and has therefore seemed empty.
func (p *Past) Err() error { return p.err }

// Close ends the git processes that p has started.
func (p *Past) Close() {
	for _, repo := range p.repositories {
		repo.close()
	}
}

// addCommit adds the items of a commit, under the work tree of its repository.
func (p *Past) addCommit(repo *repository, commit string) error {
	p.repositories = append(p.repositories, repo)
	p.items[repo.top] = &item{mode: directoryMode}

	listing, err := repo.records("ls-tree", "-r", "-t", "-z", "--full-tree", commit)
	if err != nil {
		return err
	}
	for _, record := range listing { // a directory comes before its content
		about, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(about) // mode, type and object
		it := &item{mode: fields[0], object: fields[2], repository: repo, commit: commit}
		p.addItem(filepath.Join(repo.top, name), it)
	}

	if !isDirectory(repo.top) {
		return nil // a submodule that has been removed has no ignored files
	}
	ignored, err := repo.records("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	for _, name := range ignored {
		p.addItem(filepath.Join(repo.top, name), &item{isIgnored: true})
	}
	return err
}

// addItem puts an item at a path, unless the path is taken or its directory is missing.
func (p *Past) addItem(path string, it *item) {
	parent := p.items[filepath.Dir(path)]
	if parent != nil && p.items[path] == nil {
		p.items[path] = it
		parent.children = append(parent.children, filepath.Base(path))
	}
}

// loadSubmodule adds the items of the submodule at a path, if there is one that has not been loaded.
// Most submodules are never looked into, so each is loaded on first use.
func (p *Past) loadSubmodule(path string) {
	it := p.items[path]
	if it == nil || it.mode != submoduleMode {
		return
	}
	it.mode = directoryMode // so that it is tried only once
	inner := it.repository.submodule(it.commit, path)
	if inner == nil {
		return
	}
	err := p.addCommit(inner, it.object)
	if err != nil && p.err == nil {
		p.err = fmt.Errorf("cannot read the submodule %s as %s has it: %w", path, p.ref, err)
	}
}

// lookup returns the item at a path, or nil if the commit has none. The directory of the path must be resolved.
// onDisk is true if the path lies outside the repository or is ignored, so that the caller must ask the disk instead.
func (p *Past) lookup(path string) (it *item, onDisk bool) {
	p.loadSubmodule(filepath.Dir(path))
	nearest := path
	for p.items[nearest] == nil && !isRoot(nearest) {
		nearest = filepath.Dir(nearest)
	}
	if p.items[nearest] == nil || p.items[nearest].isIgnored {
		return nil, true
	}
	return p.items[path], false
}

// linkTarget returns where the link at a path leads, or "" if there is no link.
func (p *Past) linkTarget(path string) string {
	it, onDisk := p.lookup(path)
	if onDisk {
		target, _ := os.Readlink(path)
		return target
	}
	if it == nil || it.mode != linkMode {
		return ""
	}
	target, _ := it.repository.blob(it.object) // a link that cannot be read fails when it is opened
	return string(target)
}

// resolve follows the symbolic links of the commit, one element of the path at a time.
func (p *Past) resolve(path string) string {
	linksLeft := 255 // so that a cycle of links ends
	var follow func(path string) string
	follow = func(path string) string {
		if isRoot(path) {
			return path
		}
		dir := follow(filepath.Dir(path))
		path = filepath.Join(dir, filepath.Base(path))
		target := p.linkTarget(path)
		if target == "" || linksLeft == 0 {
			return path
		}
		linksLeft--
		if filepath.IsAbs(target) {
			return follow(filepath.Clean(target))
		}
		return follow(filepath.Join(dir, target))
	}
	return follow(path)
}

func (p *Past) isFile(path string) bool {
	path = p.resolve(path)
	it, onDisk := p.lookup(path)
	if onDisk {
		return disk{}.isFile(path)
	}
	return it != nil && !it.isDir()
}

func (p *Past) open(path string) (io.ReadCloser, error) {
	path = p.resolve(path)
	it, onDisk := p.lookup(path)
	if onDisk {
		return disk{}.open(path)
	}
	if it == nil || it.isDir() || it.mode == linkMode { // resolve leaves only a link that it cannot follow
		return nil, fs.ErrNotExist
	}
	content, err := it.repository.blob(it.object)
	return io.NopCloser(bytes.NewReader(content)), err
}

// list returns the entries of a directory in the commit, and those in it that git ignores.
func (p *Past) list(path string) ([]entry, error) {
	p.loadSubmodule(path)
	dir, onDisk := p.lookup(path)
	if onDisk {
		return disk{}.list(path)
	}
	if dir == nil || !dir.isDir() {
		return nil, fs.ErrNotExist
	}
	var entries []entry
	for _, name := range slices.Sorted(slices.Values(dir.children)) {
		child := filepath.Join(path, name)
		it := p.items[child]
		isDir := it.isDir()
		if it.isIgnored {
			info, err := os.Lstat(child)
			isDir = err == nil && info.IsDir()
		}
		entries = append(entries, entry{name: name, isDir: isDir})
	}
	return entries, nil
}
