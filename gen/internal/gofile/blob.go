package gofile

import (
	"slices"

	"github.com/dave/jennifer/jen"
)

// bytesPerLine is large, as a blob is not meant to be read, but not so large as to trouble an editor.
const bytesPerLine = 1 << 10

// AddBlob is AddData for a string constant of any bytes. They are quoted straight
// into the text of the file, as jennifer would copy their megabytes several times.
func (s *Section) AddBlob(doc, name string, data []byte) {
	declaration := Documented(Fill(doc), jen.Const().Id(name).Op("="))
	s.pieces = append(s.pieces, piece{code: declaration, laidOut: true, blob: &blob{data}})
}

// A blob is the value of a string constant.
type blob struct{ data []byte }

// lineBreak stands between the lines of a blob.
const lineBreak = "\" +\n\t\""

func needsEscape(c byte) bool { return c < ' ' || c > '~' || c == '"' || c == '\\' }

// size returns an upper bound on the length of what appendTo appends.
func (b *blob) size() int {
	size := len(b.data) + len(lineBreak)*(1+len(b.data)/bytesPerLine)
	for _, c := range b.data {
		if needsEscape(c) {
			size += len(`\x00`) - 1
		}
	}
	return size
}

// appendTo appends the blob as a string literal of several lines.
// It is several times as fast as strconv.AppendQuote, as it does not decode UTF-8.
func (b *blob) appendTo(text []byte) []byte {
	const digits = "0123456789abcdef"
	text = append(text, ` "`...)
	separator := ""
	for line := range slices.Chunk(b.data, bytesPerLine) {
		text = append(text, separator...)
		separator = lineBreak
		for _, c := range line {
			if needsEscape(c) {
				text = append(text, '\\', 'x', digits[c>>4], digits[c&15])
			} else {
				text = append(text, c)
			}
		}
	}
	return append(text, "\"\n"...)
}
