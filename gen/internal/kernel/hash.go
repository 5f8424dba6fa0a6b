package kernel

import "math/bits"

// A HashTable is a perfect hash table of any number of keys of any length.
// Its arrays are strings, which cost the compiler and the linker next to nothing.
type HashTable struct {
	Fold      bool
	Longest   int // the length of the longest key
	Seed      uint64
	SlotMask  uint64
	ShiftMask uint64 // picks a bucket
	Shifts    string // four bytes a bucket: what to flip in the slots of its keys
	// Slots has eight bytes a slot. From the top they hold where the key starts in
	// Text, its entry, some bits of its hash, and its length.
	Slots                  string
	StartShift, EntryShift uint8
	EntryMask, CheckMask   uint64
	Text                   string // the keys, in lower case if Fold, then 16 bytes to spare
}

// HashLengthMask covers the length in a slot.
const HashLengthMask = 1<<12 - 1

func hashMix(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}

// hashLower lowers the ASCII letters among eight bytes.
func hashLower(x uint64) uint64 {
	const ones = 0x0101010101010101
	low := x & (0x7f * ones)
	return x | (low+(0x80-'A')*ones)&^(low+(0x7f-'Z')*ones)&^x&(0x80*ones)>>2
}

// HashFind returns the entry of s, or 0, and the hash of s.
func HashFind[S LoadText](t *HashTable, s S) (entry uint, h uint64) {
	// a and b are a key of up to 16 bytes, or the last 16 of a longer one.
	var a, b uint64
	n := len(s)
	h = t.Seed
	switch {
	case n > t.Longest:
		return 0, 0
	case n > 16:
		for i := 0; i < n-16; i += 16 {
			if a, b = Load64(s, i), Load64(s, i+8); t.Fold {
				a, b = hashLower(a), hashLower(b)
			}
			h = hashMix(a^t.Seed, b^h) + 0x9e3779b97f4a7c15
		}
		a, b = Load64(s, n-16), Load64(s, n-8)
	case n > 8:
		a, b = Load64(s, 0), Load64(s, n-8)>>(uint(16-n)*8&63)
	case n > 3:
		a = Load32(s, 0) | Load32(s, n-4)<<(uint(n-4)*8&63)
	case n > 0:
		a = uint64(s[0]) | uint64(s[n>>1])<<(uint(n>>1)*8&63) | uint64(s[n-1])<<(uint(n-1)*8&63)
	}
	if t.Fold {
		a, b = hashLower(a), hashLower(b)
	}
	h = hashMix(hashMix(a^t.Seed, b^h)+uint64(n), 0x9e3779b97f4a7c15)

	slot := Load64(t.Slots, int((h>>40^Load32(t.Shifts, int(h>>20&t.ShiftMask)*4))&t.SlotMask)*8)
	if (slot^(h&^HashLengthMask|uint64(n)))&t.CheckMask != 0 {
		return 0, h
	}
	key := t.Text[slot>>(t.StartShift&63):]
	var diff uint64
	if n <= 16 {
		masks := &LoadMasks[n]
		diff = Load64(key, 0)&masks[0] ^ a | (Load64(key, 8)&masks[1] ^ b)
	} else {
		diff = Load64(key, n-16) ^ a | (Load64(key, n-8) ^ b)
		for i := 0; i < n-16; i += 16 {
			if a, b = Load64(s, i), Load64(s, i+8); t.Fold {
				a, b = hashLower(a), hashLower(b)
			}
			diff |= Load64(key, i) ^ a | (Load64(key, i+8) ^ b)
		}
	}
	return LoadIf(diff == 0, uint(slot>>(t.EntryShift&63)&t.EntryMask)), h
}
