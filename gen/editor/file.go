package editor

import (
	"sort"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
)

// A file is a rule file, with as much of its tree and tokens as can be parsed.
//
// Two kinds of offset appear here. A file offset counts bytes of source.Text. A text offset counts bytes of a token's
// Text, which has no quotes or escapes. Token.Offset converts from text to file, and textOffset converts back.
type file struct {
	*load.Sketch
	source *diag.File
	path   string            // as Path returns it
	lines  func() *lineIndex // built on first use
}

const byteOrderMark = "\ufeff"

func (w *Workspace) newFile(source *diag.File) *file {
	f := &file{Sketch: load.SketchOf(source), source: source, path: Path(source.Name)}
	// A byte order mark counts as a column only if it is in a buffer. An editor strips it from a file on disk.
	hasBOM := strings.HasPrefix(w.buffers[f.path], byteOrderMark)
	f.lines = sync.OnceValue(func() *lineIndex { return newLineIndex(source.Text, hasBOM) })
	return f
}

// isBundled reports whether a file belongs to a pack that is bundled with rulec, and so cannot be opened or edited.
func isBundled(path string) bool { return strings.HasPrefix(path, load.PackPrefix) }

// rangeOf returns the range between two file offsets.
func (f *file) rangeOf(start, end int) Range {
	lines := f.lines()
	return Range{File: f.path, Start: lines.position(start), End: lines.position(end)}
}

// rangeOfSpan returns the range of a part of a token.
func (f *file) rangeOfSpan(t load.Token, part span) Range {
	return f.rangeOf(t.Offset(part.start), t.Offset(part.end))
}

// tokenAt returns the index of the token that holds a file offset, or ends there.
func (f *file) tokenAt(offset int) (i int, ok bool) {
	next := sort.Search(len(f.Tokens), func(i int) bool { return f.Tokens[i].Start > offset })
	i = next - 1
	return i, i >= 0 && offset <= f.Tokens[i].End
}

// A span is a part of the text of a token, as two text offsets.
type span struct{ start, end int }

func wholeText(t load.Token) span { return span{start: 0, end: len(t.Text)} }

func (s span) len() int { return s.end - s.start }

func (s span) overlaps(other span) bool { return other.start < s.end && s.start < other.end }

// textOffset converts a file offset to an offset in the text of t.
func textOffset(t load.Token, fileOffset int) int {
	return sort.Search(len(t.Text), func(i int) bool { return t.Offset(i) >= fileOffset })
}

// findName returns the span of a name that the compiler has reported at a file offset within t.
// It fails if the name is not written out there, as when a loop has made it.
func findName(t load.Token, fileOffset int, name string) (span, bool) {
	if t.Text == name {
		return wholeText(t), true
	}
	return findWord(t.Text, name, textOffset(t, fileOffset))
}

// findWord returns the first occurrence of word in text[from:] that is not part of a longer word.
func findWord(text, word string, from int) (span, bool) {
	if word == "" {
		return span{}, false
	}
	for {
		i := strings.Index(text[from:], word)
		if i < 0 {
			return span{}, false
		}
		found := span{start: from + i, end: from + i + len(word)}
		before, _ := utf8.DecodeLastRuneInString(text[:found.start])
		after, _ := utf8.DecodeRuneInString(text[found.end:])
		if !isWordChar(before) && !isWordChar(after) {
			return found, true
		}
		from = found.start + 1
	}
}

func containsWord(text, word string) bool {
	_, found := findWord(text, word, 0)
	return found
}

func isWordChar(char rune) bool {
	return char == '_' || unicode.IsLetter(char) || unicode.IsDigit(char)
}

// A splice replaces the bytes between two file offsets by a text.
type splice struct {
	start, end int
	text       string
}

// spliceName returns the splice that puts a name in place of a part of t, with any escapes that it needs there.
// If t is bare, or its quotes cannot hold the name, the splice replaces the whole token.
func spliceName(t load.Token, part span, name string) splice {
	inPlace := splice{start: t.Offset(part.start), end: t.Offset(part.end), text: name}
	quotes := t.Quotes()
	if strings.HasPrefix(quotes, `"`) {
		quoted := model.String(name).String()
		inPlace.text = quoted[1 : len(quoted)-1] // with its escapes, but without the quotes
		return inPlace
	}
	// A string in single quotes can have no escapes.
	needsEscapes := strings.Contains(name, "'") || strings.ContainsFunc(name, unicode.IsControl)
	if quotes != "" && !needsEscapes {
		return inPlace
	}
	return spliceToken(t, t.Text[:part.start]+name+t.Text[part.end:])
}

// spliceToken returns the splice that replaces all of t by a key or a string with the given text, quoted as needed.
func spliceToken(t load.Token, text string) splice {
	if t.IsKey {
		return splice{start: t.Start, end: t.End, text: model.TOMLKey(text)}
	}
	return splice{start: t.Start, end: t.End, text: model.String(text).String()}
}

func (f *file) editOf(s splice) Edit { return Edit{Range: f.rangeOf(s.start, s.end), Text: s.text} }
