package editor

import (
	"path/filepath"
	"slices"

	"github.com/rulec/rulec/gen/internal/load"
)

// Definition returns where the name at a position is declared. If several files declare it, the result has the first
// declaration in each. A bundled pack cannot be opened, so for a name from one it returns the include of that pack.
func (w *Workspace) Definition(path string, p Position) (ranges []Range) {
	x, m := w.mentionAt(path, p)
	if m == nil {
		return nil
	}
	var bundledFile string
	for _, t := range m.symbol.origin.firstInEachFile() {
		if isBundled(t.file.path) {
			bundledFile = t.file.path
		} else {
			ranges = append(ranges, t.textRange())
		}
	}
	if ranges == nil {
		manifest := w.read(filepath.Join(x.dir, load.Manifest))
		return []Range{manifest.includeOf(bundledFile)}
	}
	return ranges
}

// References returns the sorted ranges where the name at a position is used, in every package that has it.
// If withDeclarations is true, the ranges that declare it are among them. It leaves out bundled packs.
func (w *Workspace) References(path string, p Position, withDeclarations bool) (ranges []Range) {
	x, atCursor := w.mentionAt(path, p)
	if atCursor == nil {
		return nil
	}
	for _, s := range w.inEveryPackage(x, atCursor.symbol) {
		for _, m := range s.mentionsWithLoopRows() {
			isWanted := withDeclarations || !m.isDeclaration
			if isWanted && !isBundled(m.token.file.path) {
				ranges = append(ranges, m.textRange())
			}
		}
		// No mention declares a derived name, so its origin has to serve.
		if withDeclarations && !s.isWritten() && !isBundled(s.origin.file.path) {
			ranges = append(ranges, s.origin.textRange())
		}
	}
	slices.SortFunc(ranges, compareRanges)
	return slices.Compact(ranges)
}

// mentionsWithLoopRows returns the mentions of s. If s is the key of a loop, it adds those of the rows that it makes.
func (s *symbol) mentionsWithLoopRows() (all []*mention) {
	isLoopKey := s.isWritten() && s.origin.hasLoop()
	if !isLoopKey {
		return s.mentions
	}
	for _, sibling := range s.origin.symbols {
		all = append(all, sibling.mentions...)
	}
	return all
}

// mentionAt returns the mention at a position, or nil, and the index that has it.
//
// A package that is meant to be included may use names that only the including package declares.
// So if the owners of the file know no name there, the slower search asks the packages that include it.
func (w *Workspace) mentionAt(path string, p Position) (*index, *mention) {
	x, m, isCertain := w.mentionIn(w.owners(path), path, p)
	if !isCertain {
		x, m, _ = w.mentionIn(w.readers(path), path, p)
	}
	return x, m
}

// mentionIn is mentionAt for the packages in dirs. If isCertain is false, some other package may know better.
func (w *Workspace) mentionIn(dirs []string, path string, p Position) (_ *index, _ *mention, isCertain bool) {
	for _, dir := range dirs {
		x := w.index(dir)
		t, m := x.underCursor(path, p)
		cannotBeName := t == nil || t.isFormatKey()
		if m != nil || cannotBeName {
			return x, m, true
		}
	}
	return nil, nil, false
}

// A packageSymbol is a symbol together with the index of its package.
// Each package that reads a file has its own symbols for the names in that file.
type packageSymbol struct {
	*symbol
	index *index
}

// inEveryPackage returns a symbol of the index x, followed by the same symbol in each other package that has it.
//
// Two symbols are the same if one key declares both. The search repeats from each symbol that it finds, because a
// package that includes two others may merge a name from the first with the same name from the second.
func (w *Workspace) inEveryPackage(x *index, s *symbol) []packageSymbol {
	found := []packageSymbol{{symbol: s, index: x}}
	for i := 0; i < len(found); i++ { // the list grows as the loop runs
		for _, declaring := range found[i].origin.firstInEachFile() {
			for _, dir := range w.readers(declaring.file.path) {
				other := w.index(dir)
				same := packageSymbol{symbol: other.sameSymbol(declaring, s.name), index: other}
				if same.symbol != nil && !slices.ContainsFunc(found, same.equals) {
					found = append(found, same)
				}
			}
		}
	}
	return found
}

// equals compares two symbols of one name. It does not compare pointers, since the cache may build an index twice.
func (s packageSymbol) equals(other packageSymbol) bool {
	return s.index.dir == other.index.dir && s.origin.id() == other.origin.id()
}
