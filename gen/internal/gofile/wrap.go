package gofile

import (
	"strings"

	"github.com/dave/jennifer/jen"
)

// The width of a line, in columns, with room for a comma or a brace at its end.
const (
	maxWidth = 116
	tabWidth = 4
)

// Wrapped returns e, broken over lines if it is too wide for a line that is indented by depth tabs.
//
// The layout avoids anything that gofmt would align in columns. With alignment, one new row
// would change distant lines, and the output would differ between releases of Go.
func (e Expr) Wrapped(depth int) jen.Code {
	if e.parts == nil || e.width <= room(depth) {
		return e.Code
	}
	return e.parts.broken(depth)
}

// room returns the columns that are left on a line that is indented by depth tabs.
func room(depth int) int32 { return maxWidth - tabWidth*int32(depth) }

func newline(depth int) string { return "\n" + strings.Repeat("\t", depth) }

func joined(separator string, items ...jen.Code) jen.Code {
	return jen.Custom(jen.Options{Separator: separator}, items...)
}

// broken lays out p over several lines, as its shape says.
func (p *parts) broken(depth int) jen.Code {
	var lines []jen.Code
	switch p.shape {
	case hanging:
		return p.hang(depth)
	case run:
		lines, _ = fill(p.items, depth, p.open.width)
		return joined("", Join(p.open).Code, joined(","+newline(depth), lines...))
	case filled:
		lines, _ = fill(p.items, depth+1, 0)
	case listed:
		lines = listLines(p.items, depth+1)
	}
	inner := newline(depth + 1)
	options := jen.Options{Open: inner, Separator: "," + inner, Close: "," + newline(depth) + "}"}
	return joined("", Join(p.open).Code, jen.Custom(options, lines...))
}

// hang starts the items on the first line, and indents the lines that follow.
func (p *parts) hang(depth int) jen.Code {
	pieces := []jen.Code{Join(p.open).Code}
	left := room(depth) - p.open.width // the columns that remain on the current line
	for i, item := range p.items {
		switch {
		case i == 0:
			pieces = append(pieces, item.Wrapped(depth))
		case item.width < left:
			pieces = append(pieces, jen.Id(p.separator+" "), item.Code)
		default:
			pieces = append(pieces, jen.Id(p.separator+newline(depth+1)), item.Wrapped(depth+1))
			left = room(depth + 1)
		}
		left -= item.width + int32(len(p.separator)) + 1
	}
	return jen.Custom(jen.Options{Close: p.close}, pieces...)
}

// fill puts as many items on each line as fit. On the first line, taken columns are in use already.
// It also reports whether any item was itself broken over lines.
func fill(items []Expr, depth int, taken int32) (lines []jen.Code, anyBroken bool) {
	f := filler{depth: depth, taken: taken}
	for _, item := range items {
		f.add(item)
	}
	f.endLine()
	return f.lines, f.anyBroken
}

// A filler is the state of fill.
type filler struct {
	depth     int
	lines     []jen.Code // the finished lines
	line      []Expr     // the items on the current line
	taken     int32      // the columns in use on the current line
	anyBroken bool
}

// add puts an item on the current line if it fits, and otherwise usually on a new one.
//
// The exception is a current line with a single keyed item, which gofmt would align with a keyed item
// at the start of the next line. Breaking either item over lines prevents that. If neither
// can be broken, the two share a line that is too long.
func (f *filler) add(item Expr) {
	if f.taken+item.width <= room(f.depth) {
		f.extendLine(item)
		return
	}
	tooWideForAnyLine := item.parts != nil && item.width > room(f.depth)
	wouldAlign := len(f.line) == 1 && keysDiffer(f.line[0], item)
	switch {
	case tooWideForAnyLine, wouldAlign && item.isComposite():
		f.endLine()
		f.addBroken(item)
	case !wouldAlign:
		f.endLine()
		f.extendLine(item)
	case f.line[0].isComposite():
		f.addBroken(f.line[0])
		f.extendLine(item)
	default:
		f.extendLine(item)
	}
}

func (f *filler) extendLine(item Expr) {
	f.line = append(f.line, item)
	f.taken += item.width + int32(len(", "))
}

func (f *filler) endLine() {
	if f.line != nil {
		f.lines = append(f.lines, joined(", ", codes(f.line)...))
		f.line = nil
		f.taken = 0
	}
}

// addBroken replaces the current line by an item that spans lines.
func (f *filler) addBroken(item Expr) {
	f.lines = append(f.lines, item.parts.broken(f.depth))
	f.line = nil
	f.taken = 0
	f.anyBroken = true
}

// keysDiffer reports whether two items have keys of different widths, which gofmt would pad to one.
func keysDiffer(a, b Expr) bool { return a.keyWidth > 0 && b.keyWidth > 0 && a.keyWidth != b.keyWidth }

func (e Expr) isComposite() bool { return e.parts != nil && e.parts.shape != hanging }

// asRecord is Wrapped for an item of a listed literal. A composite that fits on a few lines
// starts right after its opening brace, since two more lines for each row would double the table.
func (e Expr) asRecord(depth int) jen.Code {
	if e.width <= room(depth) || e.parts == nil || e.parts.shape != filled {
		return e.Wrapped(depth)
	}
	const maxLines = 3
	items := e.parts.items
	lines, anyBroken := fill(items, depth+1, e.parts.open.width-tabWidth)
	firstLine := e.parts.open.width + List(items[:min(len(items), 2)]...).width
	if anyBroken || len(lines) > maxLines || firstLine > room(depth) {
		return e.Wrapped(depth)
	}
	options := jen.Options{Separator: "," + newline(depth+1), Close: "}"}
	return joined("", e.parts.open.Code, jen.Custom(options, lines...))
}

// listLines gives each item a line. A blank line separates keys of different widths, which gofmt would align.
func listLines(items []Expr, depth int) []jen.Code {
	lines := make([]jen.Code, 0, len(items))
	for i, item := range items {
		line := item.asRecord(depth)
		if i > 0 && keysDiffer(items[i-1], item) {
			lines[len(lines)-1] = joined(",\n"+newline(depth), lines[len(lines)-1], line)
		} else {
			lines = append(lines, line)
		}
	}
	return lines
}
