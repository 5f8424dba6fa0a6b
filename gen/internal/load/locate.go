package load

import (
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/rulec/rulec/gen/internal/diag"
)

// Limits on a TOML file.
const (
	MaxFile  = 32 << 20
	MaxDepth = 32
	MaxKey   = 1024
	MaxItems = 1_000_000 // of one table or array
)

// origin records how a node came to be, which decides what may still be added to it.
type origin uint8

const (
	byValue       origin = iota // key = value: closed
	byDots                      // the a of a.b = 1
	byHeader                    // [a]
	byHeaderPath                // the a of [a.b]
	byArrayHeader               // [[a]]
)

// A locator lays out the tree of a TOML text: keys, nesting and positions, but no
// scalar's value. The TOML library has no positions, takes quadratic time on deep
// nesting and drops data when a key is set twice through dots, so this pass goes first.
type locator struct {
	file   *diag.File
	text   string
	at     int
	pieces []piece
	errs   *diag.List
	spare  []Node
}

// A piece is a run of whole statements that the library can decode on its own.
type piece struct {
	header     string // of the table that the run starts in
	start, end int
}

// pieceSize keeps the library's maps small and gives every core some work.
const pieceSize = 16 << 10

// locate returns the tree, and false if the text stops being TOML at l.at.
func (l *locator) locate() (*Node, bool) {
	root := l.node(0)
	table, depth, header := root, 0, ""
	l.pieces = []piece{{}}
	divisible := true
	for l.skipBlank(); l.at < len(l.text); l.skipBlank() {
		if last := &l.pieces[len(l.pieces)-1]; divisible && l.at-last.start > pieceSize {
			last.end = l.at
			l.pieces = append(l.pieces, piece{header: header, start: l.at})
		}
		if start := l.at; l.text[start] == '[' {
			// The elements of [[a]] are numbered from the top of the file.
			divisible = divisible && !strings.HasPrefix(l.text[start:], "[[")
			if table, depth = l.header(root); table == nil {
				return root, false
			}
			header = l.text[start:l.at] + "\n"
		} else if !l.pair(table, depth) {
			return root, false
		}
		if l.skip(" \t"); l.at < len(l.text) && !strings.ContainsRune("#\n", rune(l.text[l.at])) {
			return root, false
		}
	}
	return root, true
}

func (l *locator) header(root *Node) (*Node, int) {
	closing, leaf := "]", byHeader
	if l.take("[[") {
		closing, leaf = "]]", byArrayHeader
	} else {
		l.take("[")
	}
	table, depth := l.path(root, 0, byHeaderPath, leaf)
	if table == nil || !l.take(closing) {
		return nil, 0
	}
	if leaf == byArrayHeader {
		element := l.node(int(table.keyAt))
		table.Kind, table.Items = Array, append(table.Items, element)
		return element, depth + 1
	}
	return table, depth
}

func (l *locator) pair(table *Node, depth int) bool {
	n, depth := l.path(table, depth, byDots, byValue)
	if n == nil || !l.take("=") {
		return false
	}
	l.skip(" \t")
	return l.value(n, depth)
}

// path reads a dotted key and returns the node that it names.
func (l *locator) path(table *Node, depth int, inner, leaf origin) (*Node, int) {
	for {
		l.skip(" \t")
		start := l.at
		key, ok := l.key()
		if depth++; !ok || !l.within(depth, start) || !l.fits(table) {
			return nil, 0
		}
		l.skip(" \t")
		if !l.take(".") {
			return l.child(table, key, start, leaf), depth
		}
		if table = l.child(table, key, start, inner); table.origin == byArrayHeader {
			table = table.Items[len(table.Items)-1]
		}
	}
}

func (l *locator) child(table *Node, key string, at int, how origin) *Node {
	old := table.Get(key)
	switch {
	case old == nil:
	case old.origin == byHeaderPath && (how == byHeader || how == byDots):
		old.origin = how
		return old
	case how == byHeaderPath && old.origin != byValue, how == old.origin && (how == byDots || how == byArrayHeader):
		return old
	default:
		l.errs.Errorf(l.file.At(at), "key %s is set twice", diag.Quote(key)).
			Note(old.KeyPos(), "first set here").Fix("remove one, or join them")
	}
	n := l.node(at)
	n.Key, n.origin = key, how
	if old == nil {
		table.add(n)
	}
	return n
}

func (l *locator) key() (key string, ok bool) {
	start := l.at
	if l.quoted() {
		key = l.text[start+1 : l.at-1]
		if l.text[start] == '"' && strings.Contains(key, `\`) {
			var unescaped struct{ Key string }
			if _, err := toml.Decode("Key="+l.text[start:l.at], &unescaped); err != nil {
				return "", false
			}
			key = unescaped.Key
		}
	} else {
		for l.at < len(l.text) && isBare(l.text[l.at]) {
			l.at++
		}
		key = l.text[start:l.at]
	}
	if len(key) > MaxKey {
		l.errs.Errorf(l.file.At(start), "this key has %d bytes; the limit is %d", len(key), MaxKey).Fix("shorten it")
		return "", false
	}
	return key, l.at > start
}

func isBare(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c == '-'
}

func (l *locator) value(n *Node, depth int) bool {
	n.at = int32(l.at)
	switch {
	case l.take("{"):
		return l.items("}", func() bool { return l.pair(n, depth) })
	case l.take("["):
		n.Kind = Array
		return l.items("]", func() bool {
			item := l.node(l.at)
			n.Items = append(n.Items, item)
			return l.fits(n) && l.within(depth+1, l.at) && l.value(item, depth+1)
		})
	}
	if !l.quoted() {
		for l.at < len(l.text) && (isBare(l.text[l.at]) || strings.IndexByte(" +.:", l.text[l.at]) >= 0) {
			l.at++
		}
	}
	return l.at > int(n.at)
}

func (l *locator) items(closing string, item func() bool) bool {
	for l.skipBlank(); !l.take(closing); l.skipBlank() {
		if !item() {
			return false
		}
		if l.skipBlank(); !l.take(",") {
			return l.take(closing)
		}
	}
	return true
}

// quoted skips a string, if a whole one starts here.
func (l *locator) quoted() bool {
	rest := l.text[l.at:]
	if rest == "" || rest[0] != '"' && rest[0] != '\'' {
		return false
	}
	quote := rest[:1]
	if len(rest) > 2 && rest[1] == rest[0] && rest[2] == rest[0] {
		quote = rest[:3]
	}
	for i := len(quote); i < len(rest) && (len(quote) == 3 || rest[i] != '\n'); i++ {
		if rest[i] == '\\' && quote[0] == '"' {
			i++
		} else if rest[i] == quote[0] && strings.HasPrefix(rest[i:], quote) {
			if l.at += i + len(quote); len(quote) == 3 {
				l.skip(quote) // the text may end in quotes of its own
			}
			return true
		}
	}
	return false
}

func (l *locator) within(depth, at int) bool {
	if depth > MaxDepth {
		l.errs.Errorf(l.file.At(at), "this is nested more than %d deep", MaxDepth).Fix("flatten it; each dot of a key counts")
	}
	return depth <= MaxDepth
}

func (l *locator) fits(n *Node) bool {
	if len(n.Items) > MaxItems {
		l.errs.Errorf(n.KeyPos(), "this has more than the limit of %d entries", MaxItems).Fix("split it")
	}
	return len(n.Items) <= MaxItems
}

func (l *locator) take(token string) bool {
	found := strings.HasPrefix(l.text[l.at:], token)
	if found {
		l.at += len(token)
	}
	return found
}

func (l *locator) skip(set string) {
	for l.at < len(l.text) && strings.IndexByte(set, l.text[l.at]) >= 0 {
		l.at++
	}
}

func (l *locator) skipBlank() {
	for l.skip(" \t\n"); l.take("#"); l.skip(" \t\n") {
		l.at = l.lineEnd()
	}
}

func (l *locator) lineEnd() int {
	line, _, _ := strings.Cut(l.text[l.at:], "\n")
	return l.at + len(line)
}

func (l *locator) node(at int) *Node {
	if len(l.spare) == 0 {
		l.spare = make([]Node, min(256, len(l.text)/8+1))
	}
	n := &l.spare[0]
	l.spare = l.spare[1:]
	n.file, n.keyAt, n.at = l.file, int32(at), int32(at)
	return n
}
