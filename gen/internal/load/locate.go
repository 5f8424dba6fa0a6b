package load

import (
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/rulec/rulec/gen/internal/diag"
)

// Limits on a TOML file.
const (
	MaxFile  = 32 << 20  // in bytes
	MaxDepth = 32        // of nesting, in which each dot of a key counts
	MaxKey   = 1024      // in bytes
	MaxItems = 1_000_000 // of one table or array
)

// An origin is the syntax that created a node. TOML's rules on what may be added to a table later depend on it.
type origin uint8

const (
	byValue       origin = iota // the a of a = 1 or a = {}, to which nothing may be added
	byDots                      // the a of a.b = 1
	byHeader                    // the a of [a]
	byHeaderPath                // the a of [a.b]
	byArrayHeader               // the a of [[a]]
)

// allows reports whether a key that has the origin o may appear again, in the syntax of later.
// For example, [a] may follow [a.b], but may not follow another [a].
func (o origin) allows(later origin) bool {
	switch later {
	case byHeaderPath:
		return o != byValue
	case byHeader:
		return o == byHeaderPath
	case byDots:
		return o == byHeaderPath || o == byDots
	case byArrayHeader:
		return o == byArrayHeader
	}
	return false
}

// A locator builds the tree of a TOML text: keys, nesting and positions, but no scalar's value.
// It runs before the TOML library, because the library gives no positions, takes
// quadratic time on deep nesting, and drops data when a key is set twice through dots.
//
// Its methods return false or nil where the text stops being TOML, and leave the cursor there for the library
// to explain. The locator itself reports only keys that are set twice, and input that is over a limit.
type locator struct {
	cursor
	errs   *diag.List
	pieces []piece // the text so far; the end of the last is not yet set
}

// A piece is a run of whole statements that the library can decode on its own.
type piece struct {
	header     string // the header line of the table that the run starts in, if any
	start, end int    // offsets in the file
}

// pieceSize is the number of bytes after which a new piece starts.
// It keeps the library's maps small, and gives every core some work.
const pieceSize = 16 << 10

// locate reads the file, and returns its tree and whether it reached the end.
func (l *locator) locate() (root *Node, isComplete bool) {
	root = l.newNode(0)
	l.pieces = []piece{{start: 0}}
	var (
		table    = root // the one that the last header opened
		depth    = 0    // of that table
		header   = ""   // the line of that header
		maySplit = true
	)
	for {
		l.skipBlank()
		if l.atEnd() {
			return root, true
		}
		if maySplit {
			l.splitIfLong(header)
		}

		var ok bool
		if l.peek() == '[' {
			start := l.at
			table, depth = l.header(root)
			ok = table != nil
			header = l.text[start:l.at] + "\n"
			if strings.HasPrefix(header, "[[") {
				maySplit = false // a piece that started later would number the elements of [[a]] from 0 again
			}
		} else {
			ok = l.pair(table, depth)
		}
		if !ok {
			return root, false
		}

		l.skipSpaces()
		if l.peek() != '\n' && l.peek() != '#' {
			return root, false
		}
	}
}

// splitIfLong starts a new piece here, under the given header, if the last one is long enough.
func (l *locator) splitIfLong(header string) {
	last := &l.pieces[len(l.pieces)-1]
	if l.at-last.start > pieceSize {
		last.end = l.at
		l.pieces = append(l.pieces, piece{header: header, start: l.at})
	}
}

// header reads [a.b] or [[a.b]]. It returns the table that the header opens, or nil, and the depth of that table.
func (l *locator) header(root *Node) (table *Node, depth int) {
	opening, closing := "[", "]"
	leaf := byHeader
	if strings.HasPrefix(l.text[l.at:], "[[") {
		opening, closing = "[[", "]]"
		leaf = byArrayHeader
	}
	l.take(opening)
	table, depth = l.dottedKey(root, 0, byHeaderPath, leaf)
	if table == nil {
		return nil, 0
	}
	if !l.take(closing) {
		return nil, 0
	}
	if leaf == byArrayHeader {
		return l.addElement(table), depth + 1
	}
	return table, depth
}

// pair reads `key = value` into a table of the given depth.
func (l *locator) pair(table *Node, depth int) bool {
	n, depth := l.dottedKey(table, depth, byDots, byValue)
	if n == nil {
		return false
	}
	if !l.take("=") {
		return false
	}
	l.skipSpaces()
	return l.value(n, depth)
}

// dottedKey reads a key such as a.b.c, starting from a table of the given depth. It returns the node of c, or nil,
// and the depth of that node. The nodes that it creates have the origin inner for a and b, and leaf for c.
func (l *locator) dottedKey(table *Node, depth int, inner, leaf origin) (*Node, int) {
	for {
		l.skipSpaces()
		start := l.at
		key, ok := l.key()
		if !ok {
			return nil, 0
		}
		depth++
		if !l.checkLimits(table, depth, start) {
			return nil, 0
		}
		l.skipSpaces()
		if !l.take(".") {
			return l.child(table, key, start, leaf), depth
		}
		table = l.child(table, key, start, inner)
		if table.origin == byArrayHeader {
			table = table.lastItem() // a path goes through the latest element of [[a]]
		}
	}
}

// child returns the node of a key of a table, and adds it if it is new. If TOML does not allow the key
// to appear again in this way, child reports that and returns a node outside the tree, so that reading can go on.
func (l *locator) child(table *Node, key string, offset int, how origin) *Node {
	old := table.Get(key)
	if old != nil && old.origin.allows(how) {
		if old.origin == byHeaderPath {
			old.origin = how // until now the table was only implied
		}
		return old
	}
	n := l.newNode(offset)
	n.Key = key
	n.origin = how
	if old == nil {
		table.add(n)
	} else {
		l.errs.Errorf(l.file.At(offset), "key %s is set twice", diag.Quote(key)).
			Note(old.KeyPos(), "first set here").Fix("remove one, or join them")
	}
	return n
}

// key reads one key, bare or in quotes.
func (l *locator) key() (key string, ok bool) {
	start := l.at
	if l.takeString() {
		key, ok = unquoteKey(l.text[start:l.at])
	} else {
		l.skipBare("")
		key = l.text[start:l.at]
		ok = key != ""
	}
	if len(key) > MaxKey {
		l.errs.Errorf(l.file.At(start), "this key has %d bytes; the limit is %d", len(key), MaxKey).Fix("shorten it")
		return "", false
	}
	return key, ok
}

// unquoteKey returns the text of a quoted key. Escapes are rare in keys, and are left to the library.
func unquoteKey(quoted string) (key string, ok bool) {
	hasEscapes := quoted[0] == '"' && strings.Contains(quoted, `\`)
	if !hasEscapes {
		return quoted[1 : len(quoted)-1], true
	}
	var decoded struct{ Key string }
	if _, err := toml.Decode("Key="+quoted, &decoded); err != nil {
		return "", false
	}
	return decoded.Key, true
}

// value reads the value of n, which has the given depth. It only finds the end of a scalar, and does not decode it.
func (l *locator) value(n *Node, depth int) bool {
	start := l.at
	n.valueAt = int32(start)
	switch {
	case l.take("{"):
		return l.items("}", func() bool { return l.pair(n, depth) })
	case l.take("["):
		n.Kind = Array
		return l.items("]", func() bool { return l.arrayItem(n, depth+1) })
	case l.takeString():
		return true
	}
	l.skipBare(" +.:") // a number, a boolean, or a date such as 1979-05-27 07:32:00
	return l.at > start
}

// arrayItem reads one more item of an array. The depth is that of the item.
func (l *locator) arrayItem(array *Node, depth int) bool {
	item := l.newNode(l.at)
	array.Items = append(array.Items, item)
	if !l.checkLimits(array, depth, l.at) {
		return false
	}
	return l.value(item, depth)
}

// items reads a list of items between commas, and the bracket that closes it. The last item may have a comma too.
func (l *locator) items(closing string, readItem func() bool) bool {
	for {
		l.skipBlank()
		if l.take(closing) {
			return true
		}
		if !readItem() {
			return false
		}
		l.skipBlank()
		if !l.take(",") {
			return l.take(closing)
		}
	}
}

// checkLimits returns whether an item of parent, at the given depth and offset,
// keeps within MaxDepth and MaxItems. It reports an error if not.
func (l *locator) checkLimits(parent *Node, depth, offset int) bool {
	if depth > MaxDepth {
		l.errs.Errorf(l.file.At(offset), "this is nested more than %d deep", MaxDepth).
			Fix("flatten it; each dot of a key counts")
		return false
	}
	if len(parent.Items) > MaxItems {
		l.errs.Errorf(parent.KeyPos(), "this has more than the limit of %d entries", MaxItems).Fix("split it")
		return false
	}
	return true
}
