package kernel

import "math/bits"

// A HashTable is a perfect hash table of keys of more than 16 bytes.
// Its arrays are strings, which cost the compiler and the linker next to nothing.
type HashTable struct {
	Fold      bool
	Middle    bool // the first and last 16 bytes do not tell all keys apart
	Seeds     [4]uint64
	SlotMask  uint64
	ShiftMask uint64 // picks a bucket
	Shifts    string // four bytes a bucket: what to flip in the slots of its keys
	// Slots has eight bytes a slot. From the top they hold where the key starts in
	// Text, its entry, some bits of its hash, and its length.
	Slots                  string
	StartShift, EntryShift uint8
	EntryMask, CheckMask   uint64
	Text                   string // the keys, in lower case if Fold
}

// HashLengthMask covers the length in a slot.
const HashLengthMask = 1<<12 - 1

func hashMix(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}

// HashFind returns the entry of s, or 0, and the hash of s, which must be longer than 16 bytes.
func HashFind[S LoadText](t *HashTable, s S) (entry uint, h uint64) {
	n := len(s)
	if n <= 16 || n > HashLengthMask {
		return 0, 0
	}
	a, b, y, z := Load64(s, 0), Load64(s, 8), Load64(s, n-16), Load64(s, n-8)
	if t.Fold {
		a, b, y, z = LoadLower(a), LoadLower(b), LoadLower(y), LoadLower(z)
	}
	h = hashMix(a^t.Seeds[0], b^t.Seeds[1]) + hashMix(y^t.Seeds[2], z^t.Seeds[3]) + uint64(n)
	for i := 16; t.Middle && i < n-16; i += 16 {
		c, d := Load64(s, i), Load64(s, i+8)
		if t.Fold {
			c, d = LoadLower(c), LoadLower(d)
		}
		h += hashMix(c^t.Seeds[0], d^h)
	}
	h = hashMix(h, t.Seeds[1])

	slot := Load64(t.Slots, int((h>>40^Load32(t.Shifts, int(h>>20&t.ShiftMask)*4))&t.SlotMask)*8)
	if (slot^(h&^HashLengthMask|uint64(n)))&t.CheckMask != 0 {
		return 0, h
	}
	key := t.Text[slot>>(t.StartShift&63):][:n]
	diff := Load64(key, 0) ^ a | (Load64(key, 8) ^ b) | (Load64(key, n-16) ^ y) | (Load64(key, n-8) ^ z)
	for i := 16; i < n-16; i += 16 {
		c, d := Load64(s, i), Load64(s, i+8)
		if t.Fold {
			c, d = LoadLower(c), LoadLower(d)
		}
		diff |= Load64(key, i) ^ c | (Load64(key, i+8) ^ d)
	}
	return LoadIf(diff == 0, uint(slot>>(t.EntryShift&63)&t.EntryMask)), h
}
