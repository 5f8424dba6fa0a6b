package write

import (
	"bytes"
	"cmp"
	"go/format"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A Plan collects the changes of all the packages of a run. Adding to it reads the disk, but only Apply writes.
// The zero Plan is empty and ready to use.
type Plan struct {
	files    []Change // the files that are generated whole, including those that are up to date
	edits    []Change // one for each hand-written file that has regions to fill
	removals []Change
}

// AddUnchecked adds a file without looking at the disk. The caller must make sure that it overwrites nothing of value.
func (p *Plan) AddUnchecked(path string, content []byte) {
	p.files = append(p.files, Change{Path: path, New: content})
}

// AddFiles adds the whole files of an output. It reports anything that is in their way, such as a hand-written file.
func (p *Plan) AddFiles(output Output, errs *diag.List) {
	for _, name := range slices.Sorted(maps.Keys(output.Files)) {
		c, err := readExisting(output.Dir, name)
		c.New = output.Files[name]
		switch {
		case err != nil:
			errs.Errorf(c.Pos(), "cannot write here: %v", err).Fix("move it out of the way")
		case c.changesNothing() || differsOnlyInFormatting(name, c):
			c.Old = c.New // so that a large run keeps only one copy of the content
			p.files = append(p.files, c)
		case c.Old != nil && !IsGenerated(name, c.Old):
			errs.Errorf(c.Pos(), "rulec would write here, but this file does not bear its header").
				Fix("rename or remove the file, or rename the rule file that it would come from")
		default:
			p.files = append(p.files, c)
		}
	}
}

// differsOnlyInFormatting reports whether c is about a Go file from a template, and gofmt alone would make the change.
// Each release of Go formats a little differently, and that must not make a file stale.
func differsOnlyInFormatting(name string, c Change) bool {
	if path.Ext(name) != ".go" || IsGoOutput(name) {
		return false
	}
	formatted, err := format.Source(c.Old)
	return err == nil && bytes.Equal(formatted, c.New)
}

// AddEdits adds the regions that an output fills. It reports missing files and faulty markers.
func (p *Plan) AddEdits(output Output, errs *diag.List) {
	for _, edit := range output.Edits {
		onDisk, err := readExisting(output.Dir, edit.Name)
		if onDisk.Old == nil || err != nil {
			errs.Errorf(edit.Pos, "cannot fill regions of %s: %v", diag.Quote(edit.Name), cmp.Or(err, fs.ErrNotExist)).
				Fix("write that file by hand, with the markers in it")
			continue
		}
		c := p.editOf(onDisk)
		c.New = []byte(edit.Fill(string(c.New), errs))
	}
}

// editOf returns the plan's change to a hand-written file, and adds one that changes nothing if there is none yet.
// Several packages may fill regions of one file, so each must build on the changes of those before it.
func (p *Plan) editOf(onDisk Change) *Change {
	if i := slices.IndexFunc(p.edits, onDisk.isSameFile); i >= 0 {
		return &p.edits[i]
	}
	onDisk.New = onDisk.Old
	p.edits = append(p.edits, onDisk)
	return &p.edits[len(p.edits)-1]
}

// AddRemoval adds one of the changes that EarlierOutputs returns, unless the plan has it already.
func (p *Plan) AddRemoval(removal Change) {
	isPlanned := slices.ContainsFunc(p.removals, func(c Change) bool { return c.Path == removal.Path })
	if !isPlanned {
		p.removals = append(p.removals, removal)
	}
}

// Changes returns the changes that would bring the disk up to date, in the order to make them.
// Removals come first: if a run is killed halfway, the old Record still names the files that remain to be removed.
func (p *Plan) Changes() []Change {
	changes := slices.Clone(p.removals)
	for _, c := range slices.Concat(p.files, p.edits) {
		// When Words.txt is renamed to words.txt on a file system that ignores case, the old content of words.txt
		// was read from the very file that is about to be removed. It must be written again, even if it is the same.
		if slices.ContainsFunc(p.removals, c.isSameFile) {
			c.Old = nil
		}
		if !c.changesNothing() {
			changes = append(changes, c)
		}
	}
	return changes
}
