package load

import (
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// An Overlay is the disk, except that some files have their text in memory: the unsaved buffers of an editor.
type Overlay struct {
	disk
	buffers map[string]string // by RealPath
}

// NewOverlay returns the disk with the given texts in place of the files at their paths.
func NewOverlay(buffers map[string]string) *Overlay {
	o := &Overlay{buffers: make(map[string]string, len(buffers))}
	for path, text := range buffers {
		o.buffers[RealPath(path)] = text
	}
	return o
}

// RealPath returns the absolute path of a file, with the symbolic links among its directories resolved.
func RealPath(file string) string {
	if strings.HasPrefix(file, PackPrefix) {
		return file
	}
	return filepath.Join(Open(filepath.Dir(file)).path, filepath.Base(file))
}

// Open returns the directory or bundled pack of the given name.
func (o *Overlay) Open(name string) Dir { return openIn(o, name) }

// buffer returns the text in memory for a path, which may lead through symbolic links, and whether there is any.
func (o *Overlay) buffer(path string) (string, bool) {
	text, isHeld := o.buffers[path]
	if !isHeld {
		text, isHeld = o.buffers[o.resolve(path)]
	}
	return text, isHeld
}

func (o *Overlay) open(path string) (io.ReadCloser, error) {
	if text, isHeld := o.buffer(path); isHeld {
		return io.NopCloser(strings.NewReader(text)), nil
	}
	return o.disk.open(path)
}

func (o *Overlay) isFile(path string) bool {
	_, isHeld := o.buffers[path]
	return isHeld || o.disk.isFile(path)
}

// list adds the buffers that have not been saved yet to the entries on disk.
func (o *Overlay) list(path string) ([]entry, error) {
	entries, err := o.disk.list(path)
	for file := range o.buffers {
		if filepath.Dir(file) != path {
			continue
		}
		name := filepath.Base(file)
		i, isListed := slices.BinarySearchFunc(entries, name, func(e entry, name string) int {
			return strings.Compare(e.name, name)
		})
		if !isListed {
			entries = slices.Insert(entries, i, entry{name: name})
		}
		if errors.Is(err, fs.ErrNotExist) { // the directory is missing too, but saving the file will make it
			err = nil
		}
	}
	return entries, err
}
