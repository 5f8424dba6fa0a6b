package load

import (
	"go/build"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A GoPackage is the source of a Go package.
type GoPackage struct {
	Name  string
	Files []GoSource
}

// A GoSource is a file of a GoPackage.
type GoSource struct {
	*diag.File
	IsTest       bool
	InEveryBuild bool // it is in every build: it has no constraint, and no suffix such as _linux.go
	InLocalBuild bool // it is in a build for this machine
}

// ReadGoPackage reads the files of the Go package in dir, for all platforms and with its in-package tests.
func ReadGoPackage(dir Dir) (GoPackage, error) {
	names, err := dir.Match("*.go")
	if err != nil {
		return GoPackage{}, err
	}
	var heads []goFile // parsed up to the package clause
	for _, name := range names {
		source, err := dir.Read(name)
		if err != nil {
			return GoPackage{}, &os.PathError{Op: "read", Path: source.Name, Err: err}
		}
		head := parseHead(source.Text)
		heads = append(heads, goFile{File: head, source: source, reach: reachOf(head)})
	}

	pkg := GoPackage{Name: packageOf(heads)}
	noPlatform := build.Context{GOOS: "none", GOARCH: "none"}
	for _, head := range heads {
		if head.reach == noBuild || head.Name.Name != pkg.Name {
			continue
		}
		pkg.Files = append(pkg.Files, GoSource{
			File:         head.source,
			IsTest:       strings.HasSuffix(head.source.Name, "_test.go"),
			InEveryBuild: buildConstraint(head.File) == nil && isInBuild(noPlatform, head.source),
			InLocalBuild: isInBuild(build.Default, head.source),
		})
	}
	return pkg, nil
}

// isInBuild reports whether a build takes a file, going by its name and its constraint.
func isInBuild(context build.Context, source *diag.File) bool {
	context.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(source.Text)), nil }
	matches, _ := context.MatchFile(filepath.Split(source.Name)) // a file with a broken constraint is in no build
	return matches
}

// ImportGo reads the packages that code in dir imports by the given paths.
// It downloads nothing: a package that is not on this machine comes back with its usual name and no files.
func ImportGo(dir Dir, paths []string) map[string]GoPackage {
	packages := map[string]GoPackage{}
	dirs := findGoPackages(dir, paths)
	for _, path := range paths {
		packages[path] = GoPackage{Name: usualName(path)}
		if dirs[path] == "" {
			continue
		}
		pkg, err := ReadGoPackage(Open(dirs[path]))
		if err == nil && pkg.Name != "" {
			packages[path] = pkg
		}
	}
	return packages
}

// findGoPackages returns the directories of packages, by import path. It finds those of dir's own module without
// the go command, which refuses to work in a module that is too new for it or whose requirements are incomplete.
func findGoPackages(dir Dir, paths []string) map[string]string {
	dirs := map[string]string{}
	own := moduleOf(dir)
	var others []string
	for _, path := range paths {
		if pkgDir, isOwn := own.dirOf(path); isOwn {
			dirs[path] = pkgDir
		} else if !strings.Contains(path, wildcard) { // the go command would take that for a pattern
			others = append(others, path)
		}
	}
	if len(others) == 0 {
		return dirs
	}

	list := exec.Command("go", "list", "-e", "-find", "-f", "{{.ImportPath}} {{.Dir}}", "--")
	list.Args = append(list.Args, others...)
	list.Dir = dir.path
	// The user's own GOFLAGS might hold -mod=mod, under which the command edits go.mod.
	list.Env = append(os.Environ(), "GOPROXY=off", "GOFLAGS=-buildvcs=false")
	found, _ := list.Output()
	for line := range strings.Lines(string(found)) {
		path, pkgDir, _ := strings.Cut(strings.TrimRight(line, "\r\n"), " ")
		dirs[path] = pkgDir
	}
	return dirs
}
