package load

import (
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A cursor is a reading position in a TOML text. The locator and the sketcher are both built on one.
type cursor struct {
	file *diag.File
	text string // of file
	at   int    // the offset of the next byte to read
}

func cursorAtStart(file *diag.File) cursor { return cursor{file: file, text: file.Text} }

func (c *cursor) atEnd() bool { return c.at >= len(c.text) }

// peek returns the next byte without reading it. The end of the text counts as a line feed.
func (c *cursor) peek() byte {
	if c.atEnd() {
		return '\n'
	}
	return c.text[c.at]
}

// lineEnd returns the offset of the next line feed, or that of the end of the text.
func (c *cursor) lineEnd() int {
	line, _, _ := strings.Cut(c.text[c.at:], "\n")
	return c.at + len(line)
}

// take skips a token if it comes next, and reports whether it did.
func (c *cursor) take(token string) bool {
	found := strings.HasPrefix(c.text[c.at:], token)
	if found {
		c.at += len(token)
	}
	return found
}

// skipAny skips a run of the bytes in set.
func (c *cursor) skipAny(set string) {
	for !c.atEnd() && strings.IndexByte(set, c.text[c.at]) >= 0 {
		c.at++
	}
}

// skipSpaces skips white space within the line.
func (c *cursor) skipSpaces() { c.skipAny(" \t") }

// skipBlank skips white space, line feeds and comments.
func (c *cursor) skipBlank() {
	for {
		c.skipAny(" \t\n")
		if c.peek() != '#' {
			return
		}
		c.at = c.lineEnd()
	}
}

// skipBare skips a run of the bytes that a key without quotes can have, and of those in extra.
func (c *cursor) skipBare(extra string) {
	for isBare(c.peek()) || strings.IndexByte(extra, c.peek()) >= 0 {
		c.at++
	}
}

func isBare(b byte) bool {
	isLower := 'a' <= b && b <= 'z'
	isUpper := 'A' <= b && b <= 'Z'
	isDigit := '0' <= b && b <= '9'
	return isLower || isUpper || isDigit || b == '_' || b == '-'
}

// takeString skips a string if one starts here and is closed, and reports whether it did.
func (c *cursor) takeString() bool {
	rest := c.text[c.at:]
	quotes := quotesOf(rest)
	if quotes == "" {
		return false
	}
	isMultiline := len(quotes) > 1
	hasEscapes := quotes[0] == '"'
	for i := len(quotes); i < len(rest); i++ {
		switch {
		case rest[i] == '\n' && !isMultiline:
			return false
		case rest[i] == '\\' && hasEscapes:
			i++ // the escaped byte closes nothing
		case rest[i] == quotes[0] && strings.HasPrefix(rest[i:], quotes):
			c.at += i + len(quotes)
			if isMultiline {
				c.skipAny(quotes) // the content may end in quotes of its own, as in """say "hi""""
			}
			return true
		}
	}
	return false
}

// newNode returns an empty table at an offset. Each node is allocated alone: in a shared
// block, the few that outlive lowering would keep the whole tree in memory.
func (c *cursor) newNode(offset int) *Node {
	return &Node{file: c.file, keyAt: int32(offset), valueAt: int32(offset)}
}

// addElement adds a table to the array that a header [[a]] names, and returns it.
func (c *cursor) addElement(array *Node) *Node {
	element := c.newNode(int(array.keyAt))
	array.Kind = Array
	array.origin = byArrayHeader
	array.Items = append(array.Items, element)
	return element
}
