package editor

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf16"
)

// A Position is a place between two characters of a file. Lines and columns are counted from 0. As in the Language
// Server Protocol, a line ends in LF, CRLF or CR, and a column counts UTF-16 code units.
type Position struct{ Line, Column int }

// A Range is the part of a file from Start up to, but not including, End.
type Range struct {
	File       string
	Start, End Position
}

// An Edit replaces the text in a range.
type Edit struct {
	Range Range
	Text  string // the replacement
}

// In returns the byte offset of p in a text. A column past the end of its line stands for the end of that line,
// and a line past the end of the text for the end of the text.
func (p Position) In(text string) int {
	lineStart := 0
	for range p.Line {
		length := strings.IndexAny(text[lineStart:], "\r\n")
		if length < 0 {
			return len(text)
		}
		lineEnd := lineStart + length
		if strings.HasPrefix(text[lineEnd:], "\r\n") {
			lineStart = lineEnd + 2
		} else {
			lineStart = lineEnd + 1
		}
	}
	return lineStart + offsetOfColumn(text[lineStart:], p.Column)
}

// offsetOfColumn returns the byte offset of a column in the first line of a text, or else of the end of that line.
func offsetOfColumn(text string, column int) int {
	units := 0
	for offset, char := range text {
		units += utf16.RuneLen(char)
		if units > column || char == '\r' || char == '\n' {
			return offset
		}
	}
	return len(text)
}

// compareRanges orders ranges by their file and their start.
func compareRanges(a, b Range) int {
	return cmp.Or(
		cmp.Compare(a.File, b.File),
		cmp.Compare(a.Start.Line, b.Start.Line),
		cmp.Compare(a.Start.Column, b.Start.Column),
	)
}

// A lineIndex converts between an editor's positions and offsets in the text that the compiler sees.
// That text has no byte order mark, and has LF in place of each CRLF.
type lineIndex struct {
	text   string
	starts []int // the offset of each line
	hasBOM bool  // the editor's text starts with a byte order mark, which takes up the first column
}

func newLineIndex(text string, hasBOM bool) *lineIndex {
	lines := &lineIndex{text: text, starts: []int{0}, hasBOM: hasBOM}
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' {
			lines.starts = append(lines.starts, i+1)
		}
	}
	return lines
}

// position converts an offset. An offset beyond the text stands for its end.
func (l *lineIndex) position(offset int) Position {
	offset = min(offset, len(l.text))
	nextLine, _ := slices.BinarySearch(l.starts, offset+1) // the first that starts after the offset
	p := Position{Line: nextLine - 1}
	for _, char := range l.text[l.starts[p.Line]:offset] {
		p.Column += utf16.RuneLen(char)
	}
	if p.Line == 0 && l.hasBOM {
		p.Column++
	}
	return p
}

// offset is the inverse of position.
func (l *lineIndex) offset(p Position) int {
	if p.Line >= len(l.starts) || p.Line < 0 {
		return len(l.text)
	}
	if p.Line == 0 && l.hasBOM {
		p.Column--
	}
	start := l.starts[p.Line]
	return start + offsetOfColumn(l.text[start:], p.Column)
}
