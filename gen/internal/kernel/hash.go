package kernel

import "math/bits"

// A HashTable is a perfect hash table of keys of any length.
// Its arrays are strings, which cost the compiler and the linker next to nothing.
// Generated code has a copy of HashFind for each table, with the fields as constants.
type HashTable struct {
	Fold                       bool
	Large                      bool // loading its text for nothing costs more than a mispredicted branch
	Longest                    int  // the length of the longest key
	Seed0, Seed1, Seed2, Seed3 uint64
	SlotMask                   uint64
	ShiftMask                  uint64 // picks a bucket
	Shifts                     string // four bytes a bucket: what to flip in the slots of its keys
	// Slots has eight bytes a slot. From the top they hold where the key starts in
	// Text, its entry, and its length.
	Slots                  string
	StartShift, EntryShift uint8
	EntryMask              uint64
	Text                   string // the keys, in lower case if Fold, and eight bytes to spare
}

// HashLengthMask covers the length in a slot.
const HashLengthMask = 1<<12 - 1

func hashMix(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}

// HashFind returns the one entry whose key could be s with the given salt, and a diff that is 0 if its key is s.
// Callers can so check the rest of a key while the text is still being loaded. It also returns the hash.
// From 8 to 32 bytes, no branch depends on the length.
func HashFind[S LoadText](t *HashTable, salt uint64, s S) (entry uint, diff, h uint64) {
	n := len(s)
	if n > t.Longest {
		return 0, 1, 0
	}
	// Four words that overlap cover up to 32 bytes, or else the two ends.
	var a, b, c, d uint64
	third := (n - 6) * 43 >> 7 // of the way from the first word to the last
	h = salt + uint64(n)
	switch {
	case n > 32:
		third = 8
		for i := 16; i < n-16; i += 16 {
			x, y := Load64(s, i), Load64(s, i+8)
			if t.Fold {
				x, y = LoadLower(x), LoadLower(y)
			}
			h += hashMix(x^t.Seed0, y^t.Seed1+h)
		}
		fallthrough
	case n >= 8:
		a, b, c, d = Load64(s, 0), Load64(s, third), Load64(s, n-8-third), Load64(s, n-8)
	case n >= 4:
		a = Load32(s, 0) | Load32(s, n-4)<<((n-4)*8&63)
	case n > 0:
		a = (uint64(s[0]) | uint64(s[n/2])<<8 | uint64(s[n-1])<<16) & (1<<(n*8&63) - 1)
	}
	if t.Fold {
		a, b, c, d = LoadLower(a), LoadLower(b), LoadLower(c), LoadLower(d)
	}
	h = hashMix(hashMix(a^t.Seed0, b^t.Seed1)+hashMix(c^t.Seed2, d^t.Seed3)+h, t.Seed1)

	slot := Load64(t.Slots, int((h>>40^Load32(t.Shifts, int(h>>20&t.ShiftMask)*4))&t.SlotMask)*8)
	diff = slot&HashLengthMask ^ uint64(n)
	start := int(slot >> t.StartShift)
	if t.Large && diff != 0 || start+n > len(t.Text) {
		return 0, 1, h
	}
	if n < 8 {
		diff |= Load64(t.Text, start)&(1<<(n*8&63)-1) ^ a
	} else {
		key := t.Text[start : start+n]
		diff |= Load64(key, 0) ^ a | (Load64(key, third) ^ b) | (Load64(key, n-8-third) ^ c) | (Load64(key, n-8) ^ d)
		for i := 16; i < n-16; i += 16 {
			x, y := Load64(s, i), Load64(s, i+8)
			if t.Fold {
				x, y = LoadLower(x), LoadLower(y)
			}
			diff |= Load64(key, i) ^ x | (Load64(key, i+8) ^ y)
		}
	}
	return uint(slot >> t.EntryShift & t.EntryMask), diff, h
}
