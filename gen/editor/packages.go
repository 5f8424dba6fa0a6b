package editor

import (
	"path/filepath"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/spec"
)

// IsRuleFile reports whether a file holds rules: whether a package in its directory, or in one above, reads it.
func (w *Workspace) IsRuleFile(file string) bool { return w.owners(file) != nil }

// owners returns the directories of the packages that read a file and are in its directory or above, nearest first.
// This is quick, unlike readers.
func (w *Workspace) owners(file string) (dirs []string) {
	if !filepath.IsAbs(file) {
		return nil
	}
	for dir := range w.dirOf(file).Upwards() {
		if dir.IsPackage() && w.reads(dir.Path(), file) {
			dirs = append(dirs, dir.Path())
		}
	}
	return dirs
}

// readers returns the owners of a file, followed by the other packages that read it through an include.
// It searches the file's Go module, the roots of the workspace, and the owners of the open files.
func (w *Workspace) readers(file string) []string {
	dirs := w.owners(file)
	if dirs == nil {
		return nil
	}
	var candidates []string
	if module, isInModule := w.moduleOf(file); isInModule {
		candidates = append(candidates, w.packagesBelow(module)...)
	}
	for _, root := range w.roots {
		candidates = append(candidates, w.packagesBelow(root)...)
	}
	for _, open := range w.Open() {
		candidates = append(candidates, w.owners(open)...)
	}
	for _, dir := range candidates {
		if !slices.Contains(dirs, dir) && w.reads(dir, file) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

func (w *Workspace) dirOf(file string) load.Dir { return w.disk.Open(filepath.Dir(file)) }

// moduleOf returns the root of the Go module that holds a file, if one does.
func (w *Workspace) moduleOf(file string) (root string, ok bool) {
	for dir := range w.dirOf(file).Upwards() {
		if dir.IsModule() {
			return dir.Path(), true
		}
	}
	return "", false
}

// packagesBelow returns the packages that the pattern "./..." matches in a directory.
func (w *Workspace) packagesBelow(top string) []string {
	root := w.disk.Open(top)
	return w.packages.get(root.Path(), func() (packages []string) {
		dirs, _ := load.ParsePattern("...").Find(root) // after an error, use what has been found so far
		for _, dir := range dirs {
			if dir.IsPackage() {
				packages = append(packages, dir.Path())
			}
		}
		return packages
	})
}

// reads reports whether a file is among the rules of the package in dir, or of a package that it includes.
func (w *Workspace) reads(dir, file string) bool {
	files := w.ruleFiles.get(dir, func() []string { return w.listRuleFiles(dir) })
	return slices.Contains(files, file)
}

// listRuleFiles returns the files that the compiler reads for the package in dir. Only the [package] section of each
// manifest decides that, so to save time it shows the compiler nothing else.
func (w *Workspace) listRuleFiles(dir string) (files []string) {
	parse := func(source *diag.File, _ *diag.List) *load.Node {
		files = append(files, Path(source.Name))
		root := load.KeyAt("", source.At(0)) // an empty table
		if filepath.Base(source.Name) != load.Manifest {
			return root
		}
		if section := load.SketchOf(source).Root.Get("package"); section != nil {
			root.Set(section)
		}
		return root
	}
	var ignored diag.List
	spec.ReadWith(w.disk.Open(dir), parse, &ignored)
	return files
}

// read returns a file from its buffer or the disk. A file that cannot be read is empty.
func (w *Workspace) read(path string) *file {
	source, _ := w.dirOf(path).Read(filepath.Base(path))
	return w.newFile(source)
}

// readRules reads a package whose files need not be valid TOML yet. The result is nil if an include or a file is
// missing. It calls visit for each file before the compiler sees it, and visit may change the file's tree.
func (w *Workspace) readRules(dir string, visit func(*file), errs *diag.List) *spec.Source {
	parse := func(source *diag.File, _ *diag.List) *load.Node {
		f := w.newFile(source)
		visit(f)
		return f.Root
	}
	return spec.ReadWith(w.disk.Open(dir), parse, errs)
}
