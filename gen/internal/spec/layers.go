package spec

import (
	"cmp"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

// Merging forgets which package said what, and mostly that does not matter. It does for a matrix, whose lines may be
// arrays such as [0, 1, 2]. The cells of an array follow the order of the columns as the array's own package knew
// them, though a package that includes it may add columns or give another header. This file recovers that view.

// A layer is one of the packages that were merged.
type layer struct {
	own []*diag.File // its own files, the manifest first
	// rank numbers its own and its included files from 1, in the order that they would have if it were read alone.
	rank map[*diag.File]int
}

// has reports whether a file belongs to l or to a package that l includes.
func (l *layer) has(file *diag.File) bool { return l.rank[file] > 0 }

// add gives the next ranks to those files that l does not have yet.
func (l *layer) add(files ...*diag.File) {
	for _, file := range files {
		if !l.has(file) {
			l.rank[file] = len(l.rank) + 1
		}
	}
}

// files returns the files that l has, by rank.
func (l *layer) files() []*diag.File {
	files := make([]*diag.File, len(l.rank))
	for file, rank := range l.rank {
		files[rank-1] = file
	}
	return files
}

// Owns reports whether a file is one of the package's own, rather than an included one.
func (s *Source) Owns(file *diag.File) bool { return s.layers[file] == s.layers[s.Manifest] }

// IsIncluded is the opposite of Owns.
func (s *Source) IsIncluded(file *diag.File) bool { return !s.Owns(file) }

// A headerID names the `header` that one file gives one matrix.
type headerID struct {
	matrix string
	file   *diag.File
}

// Header returns the `header` that applies to the arrays that a file gives a matrix, or nil if there is none.
// It looks in the file itself and the earlier files of its package, the nearest first; then in
// the later files of its package; and then in the files that its package includes, the last first.
func (s *Source) Header(matrix string, file *diag.File) []String {
	l := s.layers[file]
	next := slices.Index(l.own, file) + 1
	for _, candidate := range slices.Concat(reversed(l.own[:next]), l.own[next:], reversed(l.files())) {
		if header := s.headers[headerID{matrix: matrix, file: candidate}]; header != nil {
			return header
		}
	}
	return nil
}

func reversed(files []*diag.File) []*diag.File {
	files = slices.Clone(files)
	slices.Reverse(files)
	return files
}

// An entryID names an entry as one file gives it. It needs the key because the rows of a loop share their position.
type entryID struct {
	key string
	pos diag.Pos
}

// firstFiles holds, for each entry that has replaced an earlier one, the file that first gave its key.
type firstFiles map[entryID]*diag.File

// of returns the file that first gave the key of an entry. That is the entry's own file unless it replaced another.
func (f firstFiles) of(id entryID) *diag.File { return cmp.Or(f[id], id.pos.File) }

// KnownRows returns those of the given rows that the package of a file would have
// if it were read alone, in the order that they would then have.
func (s *Source) KnownRows(rows []*model.Row, file *diag.File) []*model.Row {
	l := s.layers[file]
	firstFile := func(row *model.Row) *diag.File { return s.firstFiles.of(entryID{key: row.Key, pos: row.Pos}) }
	known := slices.DeleteFunc(slices.Clone(rows), func(row *model.Row) bool { return !l.has(firstFile(row)) })

	// The orders differ only if another package has included some of the same packages in another order.
	mergedInOrder := slices.IsSortedFunc(l.files(), func(a, b *diag.File) int { return a.Order - b.Order })
	if !mergedInOrder {
		slices.SortStableFunc(known, func(a, b *model.Row) int { return l.rank[firstFile(a)] - l.rank[firstFile(b)] })
	}
	return known
}
