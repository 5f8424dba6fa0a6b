package load

import (
	"bytes"
	"fmt"
	"io/fs"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing/fstest"
)

// Commit returns a function like Open that finds directories as a git commit
// has them. The repository is the one around dir; its work tree is not touched.
func Commit(dir, ref string) (func(name string) Dir, error) {
	place, err := git(dir, "rev-parse", "--show-prefix")
	if err != nil {
		return nil, err
	}
	listing, err := git(dir, "ls-tree", "-r", "-z", "--full-tree", "--end-of-options", ref)
	if err != nil {
		return nil, err
	}
	tree := gitTree{dir, fstest.MapFS{}}
	for entry := range strings.SplitSeq(listing, "\x00") {
		// An entry is "mode type object<TAB>path".
		if about, name, _ := strings.Cut(entry, "\t"); strings.HasSuffix(name, ".toml") || path.Base(name) == "go.mod" {
			tree.objects[name] = &fstest.MapFile{Data: []byte(strings.Fields(about)[2])}
		}
	}
	return func(name string) Dir {
		from, _ := filepath.Abs(dir)
		to, _ := filepath.Abs(name)
		below, _ := filepath.Rel(from, to)
		return Dir{filepath.Clean(name), tree, path.Join(strings.TrimSuffix(place, "\n"), filepath.ToSlash(below))}
	}, nil
}

// A gitTree is a commit as a file system. It asks git for a file when that is opened.
type gitTree struct {
	repository string
	objects    fstest.MapFS // each file holds the name of its object
}

func (t gitTree) Stat(name string) (fs.FileInfo, error) { return t.objects.Stat(name) }

func (t gitTree) Open(name string) (fs.File, error) {
	object, isFile := t.objects[name]
	if !isFile {
		return t.objects.Open(name)
	}
	text, err := git(t.repository, "cat-file", "blob", string(object.Data))
	if err != nil {
		return nil, err
	}
	return fstest.MapFS{name: {Data: []byte(text)}}.Open(name)
}

func git(dir string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %v: %s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(out), nil
}
