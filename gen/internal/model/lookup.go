package model

import (
	"encoding/binary"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A Lookup maps the arguments of a call to an entry number. The results are kept apart, in columns
// that have a cell for each entry. Entry 0 is the miss: it stands for every key that is not found.
//
// Each other way to write a key, such as an alias or the key between underscores, is an entry of its own.
// So nothing but letter case is left to normalise at run time.
type Lookup struct {
	Name    string   // a stem for the Go names of its tables
	Indexes []*Index // tried in order, until one finds the key
	Entries []Entry
}

// The numbers of the miss, and of the first entry that has a key.
const (
	MissEntry  = 0
	FirstEntry = 1
)

// KeyEntries returns the entries without the miss.
func (l *Lookup) KeyEntries() []Entry { return l.Entries[FirstEntry:] }

// An Entry is a key that a lookup knows.
type Entry struct {
	Args    []Value // the key: arguments that find this entry
	Pos     diag.Pos
	Why     []Reason // what --explain says after it has found the entry
	Derived bool     // rulec made it from an entry that the author wrote, as "__inline__" from "inline"
	Printed bool     // it is not a spelling of its row, but the text that String prints for it
}

// A Reason is one line in the explanation of an entry.
type Reason struct {
	Pos  diag.Pos
	Text string
	Cell Cell // unless its Else is nil, the line ends with the value that this has in the dialect
}

// An Index finds some of the entries of a lookup, by some of the arguments.
type Index struct {
	Params  []int  // the positions of the arguments that it reads
	Fold    bool   // strings match in any ASCII case
	Only    []*Row // if set, the index is tried only when the first argument is one of these rows
	Entries []int  // the entries that it finds

	byKey map[string]int // the same entries, by the result of the method key
}

// NewLookup returns a lookup that has only the miss, and capacity for the given number of other entries.
func NewLookup(name string, capacity int) *Lookup {
	return &Lookup{Name: name, Entries: make([]Entry, 1, capacity+1)}
}

// AddIndex adds an empty index, which is tried after those that l already has.
func (l *Lookup) AddIndex(fold bool, params ...int) *Index {
	index := &Index{Params: params, Fold: fold, byKey: make(map[string]int, cap(l.Entries))}
	l.Indexes = append(l.Indexes, index)
	return index
}

// Add adds e to the lookup and to one of its indexes, and returns its number.
// If that index already has an entry for e.Args, Add returns that entry and false.
func (l *Lookup) Add(index *Index, e Entry) (entry int, added bool) {
	key := index.key(e.Args)
	if existing := index.byKey[key]; existing != 0 {
		return existing, false
	}
	entry = len(l.Entries)
	l.Entries = append(l.Entries, e)
	index.Entries = append(index.Entries, entry)
	index.byKey[key] = entry
	return entry, true
}

// Find returns the entry for the arguments of a call, or 0 if there is none.
func (l *Lookup) Find(args []Value) int {
	for _, index := range l.Indexes {
		if !index.serves(args[0]) {
			continue
		}
		if entry := index.byKey[index.key(args)]; entry != 0 {
			return entry
		}
	}
	return 0
}

// serves reports whether the index is tried for calls with the given first argument.
func (x *Index) serves(first Value) bool {
	row, _ := first.(*Row)
	return x.Only == nil || slices.Contains(x.Only, row)
}

// Text returns a string argument as the index compares it: in lower case, if the index folds.
func (x *Index) Text(arg Value) string {
	if x.Fold {
		return Fold(string(arg.(String)))
	}
	return string(arg.(String))
}

// key packs the arguments that the index reads into one string. Among several arguments,
// a text comes after its length, so that ("a", "bc") and ("ab", "c") differ.
func (x *Index) key(args []Value) string {
	key := make([]byte, 0, 64) // enough for most keys to stay on the stack
	for _, param := range x.Params {
		arg := args[param]
		if _, isText := arg.(String); !isText {
			key = binary.AppendUvarint(key, Number(arg).Bits())
			continue
		}
		text := x.Text(arg)
		if len(x.Params) == 1 {
			return text
		}
		key = binary.AppendUvarint(key, uint64(len(text)))
		key = append(key, text...)
	}
	return string(key)
}
