package load

import "github.com/rulec/rulec/gen/internal/diag"

// A Kind is a TOML type.
type Kind uint8

// The kinds of node.
const (
	Table Kind = iota
	Array
	String
	Integer
	Float
	Bool
	Date
)

var kindNames = [...]string{
	Table:   "a table",
	Array:   "an array",
	String:  "a string",
	Integer: "an integer",
	Float:   "a float",
	Bool:    "a boolean",
	Date:    "a date",
}

// String names the kind as a message would: "an array".
func (k Kind) String() string { return kindNames[k] }

// A Node is a TOML value, and its key if it has one. Kind says which of the fields holds the value.
type Node struct {
	Key   string
	Text  string  // of a String; also the text of any other scalar that a loop has filled in
	Items []*Node // of a Table or an Array, in file order
	Int   int64
	Float float64
	Kind  Kind
	Bool  bool
	// Appended is set by merging, when `append = true` gives a row a list where the row had none of its own.
	// Such a list adds to the one that the row takes from a class or a default, instead of replacing it.
	Appended bool

	origin  origin
	keyAt   int32 // the offset in file of the key
	valueAt int32 // and that of the value
	file    *diag.File
	index   map[string]*Node // Items by key; nil unless the table is large
}

// Pos returns the place of the value.
func (n *Node) Pos() diag.Pos { return n.file.At(int(n.valueAt)) }

// KeyPos returns the place of the key.
func (n *Node) KeyPos() diag.Pos { return n.file.At(int(n.keyAt)) }

// PosIn returns the place of the byte of n.Text at the given offset, allowing for quotes and escapes.
// If a loop has changed the text before that byte, it returns the place of the whole string.
func (n *Node) PosIn(offset int) diag.Pos {
	source := n.file.Text[n.valueAt:]
	before := n.Text[:min(offset, len(n.Text))]
	size, matchesFile := offsetAfter(source, before)
	if !matchesFile {
		return n.Pos()
	}
	return n.file.At(int(n.valueAt) + size)
}

// Get returns the value of a table's key, or nil. A nil table has no keys.
func (n *Node) Get(key string) *Node {
	if n == nil || n.Kind != Table {
		return nil
	}
	if n.index != nil {
		return n.index[key]
	}
	for _, item := range n.Items {
		if item.Key == key {
			return item
		}
	}
	return nil
}

// Set puts an item in the table n, in place of any item that has the same key.
func (n *Node) Set(item *Node) {
	if old := n.Get(item.Key); old != nil {
		*old = *item
	} else {
		n.add(item)
	}
}

// Copy returns a shallow copy of n. It has its own slice of Items, which point to the same nodes.
func (n *Node) Copy() *Node {
	c := *n
	c.Items = append([]*Node(nil), n.Items...)
	c.index = nil
	return &c
}

// KeyAt returns an empty table with the given key, as if it were written at pos.
func KeyAt(key string, pos diag.Pos) *Node {
	return &Node{Key: key, keyAt: int32(pos.Offset), valueAt: int32(pos.Offset), file: pos.File}
}

// AsKey returns an empty table whose key is the string n. It serves where ["a"] is short for { a = {} }.
func (n *Node) AsKey() *Node { return KeyAt(n.Text, n.Pos()) }

// AsValue returns the key of n as a string value, at the place of the key.
func (n *Node) AsValue() *Node {
	return &Node{Kind: String, Text: n.Key, keyAt: n.keyAt, valueAt: n.keyAt, file: n.file}
}

// maxUnindexed is the size up to which Get searches a table item by item.
const maxUnindexed = 16

func (n *Node) lastItem() *Node { return n.Items[len(n.Items)-1] }

// add appends an item to a table that does not have its key yet.
func (n *Node) add(item *Node) {
	n.Items = append(n.Items, item)
	if n.index != nil {
		n.index[item.Key] = item
	} else if len(n.Items) > maxUnindexed {
		n.index = map[string]*Node{}
		for _, item := range n.Items {
			n.index[item.Key] = item
		}
	}
}
