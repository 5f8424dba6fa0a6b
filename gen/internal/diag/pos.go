// Package diag holds positions in source files and the messages that point at them.
//
// Every phase reports to one [List] and carries on, so that a single run shows all the faults:
//
//	errs.Errorf(pos, "%s is set twice", diag.Quote(key)).Note(first, "first set here").Fix("remove one")
//
// Read pos.go and list.go first. unknown.go suggests a name for one that is misspelt, and removals.go explains
// one that the rules have removed. uses.go records resolved names for editors. text.go makes text fit to print.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// A File is a source text that messages can quote.
type File struct {
	Name  string // as the user would type it
	Text  string
	Order int // its place among the files of a package, from 1; included files come first

	Revision string // the git ref that it was read from; "" for the work tree

	startsOnce sync.Once
	starts     []int // see lineStarts
}

// At returns the position of a byte of f. An offset outside the text gives its start or its end.
func (f *File) At(offset int) Pos { return Pos{File: f, Offset: min(max(offset, 0), len(f.Text))} }

// lineStarts returns the offset of each line. Most files get no message, so it is worked out on first use.
func (f *File) lineStarts() []int {
	f.startsOnce.Do(func() {
		f.starts = []int{0}
		for i := range len(f.Text) {
			if f.Text[i] == '\n' {
				f.starts = append(f.starts, i+1)
			}
		}
	})
	return f.starts
}

// A Pos is a place in a file. The zero Pos is nowhere.
type Pos struct {
	File   *File
	Offset int // in bytes
}

// Compare orders positions by file and then by offset. The zero Pos comes first.
func (p Pos) Compare(q Pos) int {
	if p.File == nil || q.File == nil {
		return strings.Compare(p.String(), q.String())
	}
	return cmp.Or(p.File.Order-q.File.Order, strings.Compare(p.File.Name, q.File.Name), p.Offset-q.Offset)
}

// Line returns the line of p, counted from 1.
func (p Pos) Line() int {
	// The number of p's line is the number of lines that start at or before p.
	linesBegun, _ := slices.BinarySearch(p.File.lineStarts(), p.Offset+1)
	return linesBegun
}

// Column returns the column of p in characters, counted from 1.
func (p Pos) Column() int { return utf8.RuneCountInString(p.before()) + 1 }

// before returns the part of the line that precedes p.
func (p Pos) before() string {
	start := p.File.lineStarts()[p.Line()-1]
	return p.File.Text[start:p.Offset]
}

// Excerpt returns the line of p, with its line feed if it has one.
func (p Pos) Excerpt() string {
	line := p.Line()
	starts := p.File.lineStarts()
	if line == len(starts) {
		return p.File.Text[starts[line-1]:]
	}
	return p.File.Text[starts[line-1]:starts[line]]
}

// String returns file:line:column. A file that was read from git is named ref:file, as git names it.
func (p Pos) String() string {
	if p.File == nil {
		return ""
	}
	place := fmt.Sprintf("%s:%d:%d", p.File.Name, p.Line(), p.Column())
	if p.File.Revision != "" {
		return p.File.Revision + ":" + place
	}
	return place
}
