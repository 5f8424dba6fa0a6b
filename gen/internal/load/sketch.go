package load

import (
	"math"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A Sketch is the best reading of a file that is being typed, and so may not be valid TOML.
// For valid TOML its tree is the one that Parse returns, except that a date is a string.
type Sketch struct {
	Root       *Node
	Tokens     []Token // each key and scalar, in file order
	Containers []Token // each array and inline table
}

// A Token is the stretch of a file that holds a key or a value.
// A table has one key token for each header or dotted key that names it.
type Token struct {
	Node       *Node
	Text       string // without quotes and escapes
	Start, End int    // offsets in the file, which take in the quotes
	IsKey      bool
}

func (t Token) source() string { return t.Node.file.Text[t.Start:t.End] }

// Quotes returns the quotes that t starts with, if any.
func (t Token) Quotes() string { return quotesOf(t.source()) }

// Offset returns the offset in the file of byte i of t.Text.
func (t Token) Offset(i int) int {
	offset, _ := offsetAfter(t.source(), t.Text[:i])
	return t.Start + offset
}

// SketchOf reads any text, and reports no errors. It closes strings and brackets that are left open, and skips the
// rest of a line that it cannot read. A key without a value is an empty table, and a word without quotes is a string.
func SketchOf(file *diag.File) *Sketch {
	s := &sketcher{cursor: cursorAtStart(file)}
	s.Root = s.newNode(0)
	const bytesPerToken = 16 // in typical rules
	s.Tokens = make([]Token, 0, len(s.text)/bytesPerToken)

	table := s.Root // the one that the last header opened
	depth := 0      // of that table
	for {
		s.skipBlank()
		if s.atEnd() {
			return &s.Sketch
		}
		if s.peek() == '[' {
			table, depth = s.header()
		} else {
			s.pair(table, depth)
		}
		s.at = s.lineEnd()
	}
}

// A sketcher builds a Sketch. Its methods mirror those of the locator, but carry on where those give up.
type sketcher struct {
	cursor
	Sketch
}

// header reads a header up to its closing bracket, and returns the table that it opens and the depth of that table.
func (s *sketcher) header() (table *Node, depth int) {
	isArrayHeader := s.take("[[")
	s.take("[")
	table, depth = s.dottedKey(s.Root, 0)
	if table == nil {
		return s.newNode(s.at), 0 // the header has no key yet, so what follows goes to a table outside the tree
	}
	if isArrayHeader {
		return s.addElement(table), depth + 1
	}
	return openTable(table), depth
}

// openTable returns the table that takes the keys below n. If n has some other value, that value is dropped.
func openTable(n *Node) *Node {
	if n.origin == byArrayHeader {
		return n.lastItem()
	}
	if n.Kind != Table {
		n.dropValue()
	}
	return n
}

// dropValue makes n an empty table.
func (n *Node) dropValue() { *n = Node{Key: n.Key, keyAt: n.keyAt, valueAt: n.valueAt, file: n.file} }

// pair reads a key, and its value if it has one. It reports whether there was a key.
func (s *sketcher) pair(table *Node, depth int) bool {
	n, depth := s.dottedKey(table, depth)
	if n == nil {
		return false
	}
	if s.take("=") {
		s.skipSpaces()
		n.dropValue() // if the key is set twice, the later value wins
		s.value(n, depth)
	}
	return true
}

// dottedKey reads a key such as a.b.c, starting from a table of the given depth.
// It returns the node of the last part that it could read, or nil if there is none, and the depth of that node.
func (s *sketcher) dottedKey(table *Node, depth int) (*Node, int) {
	var n *Node
	for depth < MaxDepth {
		s.skipSpaces()
		start := s.at
		key := s.word("")
		if s.at == start || len(key) > MaxKey {
			break
		}
		if n != nil {
			table = openTable(n)
		}
		n = table.Get(key)
		if n == nil {
			n = s.newNode(start)
			n.Key = key
			table.add(n)
		}
		depth++
		s.Tokens = append(s.Tokens, Token{Node: n, Text: key, Start: start, End: s.at, IsKey: true})
		s.skipSpaces()
		if !s.take(".") {
			break
		}
	}
	return n, depth
}

// word reads a string, or else a bare word, and returns its text. A bare word may also have the bytes in extra.
func (s *sketcher) word(extra string) string {
	start := s.at
	quotes := quotesOf(s.text[start:])
	if quotes == "" {
		s.skipBare(extra)
		return s.text[start:s.at]
	}

	contentAt := start + contentStart(s.text[start:])
	var content string
	if s.takeString() {
		content = s.text[contentAt : s.at-len(quotes)]
	} else {
		// An unclosed string runs to the end of the line, less any brackets and commas there.
		// Those most likely belong to the array or the table around it.
		s.at = contentAt
		content = strings.TrimRight(s.text[s.at:s.lineEnd()], " \t,]}")
		s.at += len(content)
	}
	if quotes[0] == '"' {
		return unescape(content)
	}
	return content
}

// value reads a value into n, and reports whether there was one.
func (s *sketcher) value(n *Node, depth int) bool {
	start := s.at
	n.valueAt = int32(start)
	if depth > MaxDepth {
		return false
	}
	switch {
	case s.take("{"):
		s.items("}", func() bool { return s.inlinePair(n, depth) })
	case s.take("["):
		n.Kind = Array
		s.items("]", func() bool { return s.arrayItem(n, depth+1) })
	default:
		return s.scalar(n)
	}
	s.Containers = append(s.Containers, Token{Node: n, Start: start, End: s.at})
	return true
}

// inlinePair reads one more pair of an inline table, and reports whether there was one.
func (s *sketcher) inlinePair(table *Node, depth int) bool {
	if s.atHeader() {
		return false // the table was left open
	}
	return s.pair(table, depth)
}

// arrayItem reads one more item of an array, and reports whether there was one. The depth is that of the item.
func (s *sketcher) arrayItem(array *Node, depth int) bool {
	if s.atHeader() || s.atPair() {
		return false // the array was left open
	}
	item := s.newNode(s.at)
	found := s.value(item, depth)
	if found {
		array.Items = append(array.Items, item)
	}
	return found
}

// items reads a list of items between commas, and the bracket that closes it.
// If that bracket is missing, it stops right after the last item or comma.
func (s *sketcher) items(closing string, readItem func() bool) {
	expectsItem := true
	for {
		endOfLast := s.at
		s.skipBlank()
		if s.take(closing) {
			return
		}
		if s.take(",") {
			expectsItem = true
			continue
		}
		found := false
		if expectsItem {
			found = readItem()
		}
		if !found {
			s.at = endOfLast
			return
		}
		expectsItem = false
	}
}

// atHeader reports whether a line starts here with a header such as [a], rather than an array such as [1] or ["a"].
func (s *sketcher) atHeader() bool {
	if s.text[s.at-1] != '\n' || s.peek() != '[' {
		return false
	}
	ahead := s.cursor
	ahead.take("[")
	start := ahead.at
	ahead.skipBare("")
	return isKeyOnly(s.text[start:ahead.at])
}

// atPair reports whether `key =` starts here.
func (s *sketcher) atPair() bool {
	ahead := sketcher{cursor: s.cursor}
	ahead.word(".")
	ahead.skipSpaces()
	return ahead.peek() == '='
}

// isKeyOnly reports whether a bare word can be a key, but cannot be a number, a date or a boolean.
func isKeyOnly(word string) bool {
	switch word {
	case "", "true", "false", "inf", "nan":
		return false
	}
	return strings.IndexByte("+-0123456789", word[0]) < 0
}

// scalar reads a string or a bare word into n, and reports whether there was one.
func (s *sketcher) scalar(n *Node) bool {
	start := s.at
	text := s.word("+.:")
	if s.at == start {
		return false
	}
	token := Token{Node: n, Text: text, Start: start, End: s.at}
	s.Tokens = append(s.Tokens, token)
	if token.Quotes() == "" {
		n.setBare(text)
	} else {
		n.Kind, n.Text = String, text
	}
	return true
}

// setBare gives n the value of a word without quotes: a boolean or a number if it is one, and otherwise a string.
func (n *Node) setBare(word string) {
	if word == "true" || word == "false" {
		n.Kind = Bool
		n.Bool = word == "true"
		return
	}
	if !isKeyOnly(word) { // Go would take "Infinity" for a number
		if integer, err := strconv.ParseInt(word, 0, 64); err == nil {
			n.Kind, n.Int = Integer, integer
			return
		}
		if float, err := parseFloat(word); err == nil {
			n.Kind, n.Float = Float, float
			return
		}
	}
	n.Kind, n.Text = String, word
}

// parseFloat is strconv.ParseFloat, but allows a sign before "nan", as TOML does.
func parseFloat(word string) (float64, error) {
	if strings.TrimLeft(word, "+-") == "nan" {
		return math.NaN(), nil
	}
	return strconv.ParseFloat(word, 64)
}
