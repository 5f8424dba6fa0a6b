package plan

import (
	"encoding/binary"
	"slices"

	"github.com/rulec/rulec/gen/internal/kernel"
)

// A Key is a string and the entry that it finds. For a table that folds, it is in lower case.
type Key struct {
	Text  string
	Entry int
}

// Strings is a way to find strings. At least one of its tables is there.
type Strings struct {
	Words *Words
	Long  *kernel.HashTable // for the keys that Words does not have
}

// Words is a table whose slots hold the first bytes of their keys as two machine words, to compare with no branch.
type Words struct {
	Hash
	Words []Word

	Fold   bool
	Wide   bool // some key reaches into the second word
	Tails  bool // some key is longer than the two words
	Packed bool // the table is too large to be a literal
	// Loose says that the hash may ignore the case bit of every byte, letter or not.
	// Otherwise a table that folds lowers the letters exactly, which takes longer.
	Loose bool
	Mix   Mix
}

// A Mix is a way to make the integers to hash of a key's words and length.
type Mix uint8

// The mixes, from the cheapest.
const (
	MixFirst  Mix = iota // the first word
	MixBoth              // the words, joined by exclusive or
	MixLength            // that, plus the length
	MixEach              // each word, and the length
)

// A Word is a key and its first bytes.
type Word struct {
	Key
	Bits [2]uint64
	Care [2]uint64 // the bits that must match: those of the key, less the case of its letters
}

// The shape of Words.
const (
	// WordBytes is how much of a key a slot of Words holds.
	WordBytes = 16
	// MaxTail is one more than the longest key that Words takes, and the size of its table of masks.
	MaxTail = 64
	// CaseBits is the bit that tells upper from lower case, in each byte of a word.
	CaseBits = 0x2020202020202020

	maxLiteralWords = 1024
)

// ForStrings plans the lookup of keys, which must differ.
func ForStrings(keys []Key, fold bool) Strings {
	short := slices.DeleteFunc(slices.Clone(keys), func(key Key) bool { return len(key.Text) > WordBytes })
	if len(short) == len(keys) {
		return Strings{Words: forWords(keys, fold)}
	}
	// In a small table long keys are best found by their heads, so that a miss costs no branch.
	tooLong := slices.ContainsFunc(keys, func(key Key) bool { return len(key.Text) >= MaxTail || key.Entry > 0xffff })
	if len(keys) <= maxLiteralWords && !tooLong {
		if w := forWords(keys, fold); w != nil {
			return Strings{Words: w}
		}
	}
	// A branch on the length pays only if it nearly always goes one way.
	if 16*len(short) < 15*len(keys) {
		table, _ := Table(keys, nil, fold)
		return Strings{Long: table}
	}
	table, _ := Table(slices.DeleteFunc(slices.Clone(keys), func(key Key) bool { return len(key.Text) <= WordBytes }), nil, fold)
	return Strings{forWords(short, fold), table}
}

// forWords returns nil if two long keys have the same head and length.
func forWords(keys []Key, fold bool) *Words {
	w := &Words{Fold: fold, Packed: len(keys) > maxLiteralWords, Words: make([]Word, len(keys))}
	for i, key := range keys {
		w.Words[i], w.Wide, w.Tails = wordOf(key, fold), w.Wide || len(key.Text) > 8, w.Tails || len(key.Text) > WordBytes
	}
	for _, w.Loose = range slices.Compact([]bool{fold && !w.Packed, false}) {
		for w.Mix = range MixEach + 1 {
			if tuples := w.tuples(); tuples != nil {
				w.Hash = Tuples(tuples, len(tuples[0]))
				return w
			}
		}
	}
	return nil
}

// tuples returns what is hashed of each word, or nil if two are the same.
func (w *Words) tuples() [][]uint64 {
	all, tuples, seen := make([][3]uint64, len(w.Words)), make([][]uint64, len(w.Words)), make(map[[3]uint64]struct{}, len(w.Words))
	for i, word := range w.Words {
		a, b, n := word.Bits[0], word.Bits[1], uint64(len(word.Text))
		if w.Loose {
			a, b = a&^CaseBits, b&^CaseBits
		}
		all[i] = [...][3]uint64{MixFirst: {a}, MixBoth: {a ^ b}, MixLength: {a ^ b + n}, MixEach: {a, b, n}}[w.Mix]
		if seen[all[i]] = struct{}{}; len(seen) <= i {
			return nil
		}
		if tuples[i] = all[i][:]; w.Mix != MixEach {
			tuples[i] = all[i][:1]
		}
	}
	return tuples
}

func wordOf(key Key, fold bool) Word {
	var text, care [WordBytes]byte
	for i := range copy(text[:], key.Text) {
		if care[i] = 0xff; fold && 'a' <= text[i] && text[i] <= 'z' {
			care[i] &^= 0x20
		}
	}
	load := binary.LittleEndian.Uint64
	return Word{key, [2]uint64{load(text[:]), load(text[8:])}, [2]uint64{load(care[:]), load(care[8:])}}
}

// Filtered reports whether there are so few keys that most text is best turned away by a Filter, at the price of a branch.
func (w *Words) Filtered() bool { return len(w.Words) <= 256 }

// Filter returns, for the low five bits of a first and a last byte, a bit for each length of such a key, modulo 16.
func (w *Words) Filter() (lengths [1024]uint16) {
	for _, word := range w.Words {
		if n := len(word.Text); n > 0 {
			lengths[int(word.Text[0]&31)<<5|int(word.Text[n-1]&31)] |= 1 << (n % 16)
		}
	}
	return lengths
}
