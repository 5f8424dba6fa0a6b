package editor

import (
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/rulec/rulec/gen/internal/load"
)

// A Workspace is a snapshot of the files on disk together with the unsaved text, or buffer, of each file that is open
// in an editor. It is immutable and safe for concurrent use, and it never writes to the disk. Methods such as
// [Workspace.Edit] return a new workspace.
//
// Its methods take paths in the form that [Path] returns. They return nothing for a file that no rule package reads.
type Workspace struct {
	roots   []string
	buffers map[string]string // by path
	disk    *load.Overlay     // the disk as seen through the buffers

	// Caches, by directory. Edit passes on to the new workspace whatever the edit cannot affect.
	packages  *cache[[]string]  // the packages at or below the directory
	ruleFiles *cache[[]string]  // the rule files that its package reads
	problems  *cache[[]Problem] // of its package
	indexes   *cache[*index]    // of its package
}

// Path returns the canonical path of a file: absolute, and with the symbolic links among its directories resolved.
func Path(file string) string { return load.RealPath(file) }

// New returns a workspace with no open files.
//
// To find the packages that include a file, the workspace searches below the given root directories, and in the
// Go module that holds the file.
func New(roots ...string) *Workspace { return newWorkspace(roots, map[string]string{}) }

func newWorkspace(roots []string, buffers map[string]string) *Workspace {
	return &Workspace{
		roots:     roots,
		buffers:   buffers,
		disk:      load.NewOverlay(buffers),
		packages:  new(cache[[]string]),
		ruleFiles: new(cache[[]string]),
		problems:  new(cache[[]Problem]),
		indexes:   new(cache[*index]),
	}
}

// Reload returns a workspace with the same buffers and nothing cached. Call it when files have changed on disk.
func (w *Workspace) Reload() *Workspace { return newWorkspace(w.roots, w.buffers) }

// Buffer returns the text of a file, if that file is open.
func (w *Workspace) Buffer(file string) (text string, isOpen bool) {
	text, isOpen = w.buffers[file]
	return text, isOpen
}

// Edit returns a workspace in which a file is open and has the given text. The file need not exist on disk.
func (w *Workspace) Edit(file, text string) *Workspace {
	buffers := maps.Clone(w.buffers)
	buffers[file] = text
	edited := newWorkspace(w.roots, buffers)
	if _, wasOpen := w.buffers[file]; !wasOpen {
		return edited // the file may be a new one, which can affect anything
	}
	edited.packages = w.packages
	if filepath.Base(file) == load.Manifest {
		return edited // a manifest decides which files its package reads
	}
	edited.ruleFiles = w.ruleFiles
	if !w.IsRuleFile(file) {
		return edited // it may be a template or a Go file of any package
	}
	isUnaffected := func(dir string) bool { return !w.reads(dir, file) }
	edited.problems = w.problems.filter(isUnaffected)
	edited.indexes = w.indexes.filter(isUnaffected)
	return edited
}

// Close returns a workspace in which a file is no longer open, so that its text comes from the disk again.
func (w *Workspace) Close(file string) *Workspace {
	buffers := maps.Clone(w.buffers)
	delete(buffers, file)
	return newWorkspace(w.roots, buffers)
}

// Open returns the sorted paths of the files that are open.
func (w *Workspace) Open() []string { return slices.Sorted(maps.Keys(w.buffers)) }

// A cache holds a value for each directory. It is safe for concurrent use.
type cache[T any] struct{ values sync.Map }

// get returns the value for dir, and computes it if it is missing.
// No caller waits for another, so two that come at the same time may both compute it.
func (c *cache[T]) get(dir string, compute func() T) T {
	value, isCached := c.lookup(dir)
	if !isCached {
		value = compute()
		c.store(dir, value)
	}
	return value
}

func (c *cache[T]) lookup(dir string) (value T, isCached bool) {
	stored, _ := c.values.Load(dir)
	value, isCached = stored.(T)
	return value, isCached
}

func (c *cache[T]) store(dir string, value T) { c.values.Store(dir, value) }

// filter returns a new cache with the values of the directories that keep accepts.
func (c *cache[T]) filter(keep func(dir string) bool) *cache[T] {
	kept := new(cache[T])
	for dir, value := range c.values.Range {
		if keep(dir.(string)) {
			kept.values.Store(dir, value)
		}
	}
	return kept
}
