package plan

import (
	"encoding/binary"
	"math/bits"
	"strings"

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
	Table *kernel.HashTable // for the keys that Words has only the head of, or for all
}

// Words is a table whose slots hold their keys as two machine words, to compare with no branch.
type Words struct {
	Hash
	Fold   bool
	Wide   bool // some key reaches into the second word
	Length bool // the hash must count the length too
	Slots  []Word
	// Filter has a bit for each length, modulo 64, of a key with the given first byte.
	Filter [256]uint64
}

// A Word is a key of at most 16 bytes or, with Entry 0, the head of some longer keys.
type Word struct {
	Key
	Bits, Letters [2]uint64 // Letters has the bit that case changes, for each letter
}

// Limits of Words. More keys would no longer fit the processor's nearer caches.
const (
	wordBytes = 16
	maxWords  = 4096
)

// CaseBits is the bit that tells upper from lower case, in each byte of a word.
const CaseBits = 0x2020202020202020

// ForStrings plans the lookup of keys, which must differ.
func ForStrings(keys []Key, fold bool) Strings {
	var long []Key
	for _, key := range keys {
		if len(key.Text) > wordBytes {
			long = append(long, key)
		}
	}
	var s Strings
	if len(keys) <= maxWords && 2*len(long) <= len(keys) {
		s.Words = forWords(keys, fold)
	}
	if s.Words == nil {
		s.Table = forTable(keys, fold)
	} else if long != nil {
		s.Table = forTable(long, fold)
	}
	return s
}

// forWords returns nil for keys that the hash cannot tell apart, such as "[" and "{" if it folds.
func forWords(keys []Key, fold bool) *Words {
	w := &Words{Fold: fold}
	type head struct {
		bits   [2]uint64
		length int
	}
	var words []Word
	seen := map[head]bool{}
	for _, key := range keys {
		word := wordOf(key)
		if h := (head{word.Bits, len(key.Text)}); !seen[h] {
			words, seen[h] = append(words, word), true
		}
		if w.Wide = w.Wide || len(key.Text) > 8; key.Text != "" {
			w.Filter[key.Text[0]] |= 1 << (len(key.Text) % 64)
			if fold && 'a' <= key.Text[0] && key.Text[0] <= 'z' {
				w.Filter[key.Text[0]&^0x20] |= 1 << (len(key.Text) % 64)
			}
		}
	}
	tuples := w.tuples(words)
	if w.Length = tuples == nil; w.Length {
		tuples = w.tuples(words)
	}
	if tuples == nil {
		return nil
	}
	w.Hash = Tuples(tuples, 2)
	w.Slots = words
	return w
}

// tuples returns what is hashed of each word, or nil if two are the same.
func (w *Words) tuples(words []Word) [][]uint64 {
	tuples, seen := make([][]uint64, 0, len(words)), map[[2]uint64]bool{}
	for _, word := range words {
		hashed := word.Bits
		if w.Fold {
			hashed = [2]uint64{hashed[0] | CaseBits, hashed[1] | CaseBits}
		}
		if w.Length {
			hashed[0] += uint64(len(word.Text))
		}
		if !w.Wide {
			hashed[1] = 0
		}
		if seen[hashed] {
			return nil
		}
		tuples, seen[hashed] = append(tuples, hashed[:]), true
	}
	return tuples
}

func wordOf(key Key) Word {
	var text, letters [wordBytes]byte
	// A length that wraps around the table of masks keeps as few bytes as it does at run time.
	for i := range min(len(key.Text)%len(kernel.LoadMasks), wordBytes) {
		if text[i] = key.Text[i]; 'a' <= text[i] && text[i] <= 'z' {
			letters[i] = 0x20
		}
	}
	if len(key.Text) > wordBytes {
		key.Entry = 0
	}
	load := binary.LittleEndian.Uint64
	return Word{key, [2]uint64{load(text[:]), load(text[8:])}, [2]uint64{load(letters[:]), load(letters[8:])}}
}

// Spare is what follows the last key in a text, so that a load there stays inside.
const Spare = "                "

func forTable(keys []Key, fold bool) *kernel.HashTable {
	var text strings.Builder
	t, starts, lastEntry := &kernel.HashTable{Fold: fold}, make([]int, len(keys)), 0
	for i, key := range keys {
		starts[i], t.Longest, lastEntry = text.Len(), max(t.Longest, len(key.Text)), max(lastEntry, key.Entry)
		text.WriteString(key.Text)
	}
	entryBits := bits.Len(uint(lastEntry))
	t.StartShift = uint8(64 - bits.Len(uint(text.Len()|1)))
	t.EntryShift, t.EntryMask = t.StartShift-uint8(entryBits), 1<<entryBits-1
	t.CheckMask = 1<<min(t.EntryShift, 20) - 1
	t.Text = text.String() + Spare

	random, hashes := newRandom(), make([]uint64, len(keys))
	for try := 0; ; try++ {
		// With no shifts and one empty slot, the kernel only hashes.
		t.Seed, t.Shifts, t.Slots = random.Uint64(), Spare, string(make([]byte, 8))
		for i, key := range keys {
			_, hashes[i] = kernel.HashFind(t, key.Text)
		}
		slotBits := bitsFor(len(keys)) + try/triesPerSize
		bucketBits := min(slotBits-1, 20)
		p, ok := place(len(keys), slotBits, bucketBits, func(key int) (int, int) {
			return int(hashes[key] >> 20 & (1<<bucketBits - 1)), int(hashes[key] >> 40 & (1<<slotBits - 1))
		})
		if !ok {
			continue
		}
		var shifts, slots []byte
		for _, shift := range p.Shifts {
			shifts = binary.LittleEndian.AppendUint32(shifts, uint32(shift))
		}
		for _, i := range p.Keys {
			slot := uint64(0)
			if i >= 0 {
				check := hashes[i]&^kernel.HashLengthMask&t.CheckMask | uint64(len(keys[i].Text))
				slot = uint64(starts[i])<<t.StartShift | uint64(keys[i].Entry)<<t.EntryShift | check
			}
			slots = binary.LittleEndian.AppendUint64(slots, slot)
		}
		t.SlotMask, t.ShiftMask, t.Shifts, t.Slots = 1<<slotBits-1, 1<<bucketBits-1, string(shifts), string(slots)
		return t
	}
}
