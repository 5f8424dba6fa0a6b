package kernel

import "math/bits"

// A HashTable is a perfect hash table of keys of any length.
// Generated code has a copy of HashFind for each table, with these fields written out.
type HashTable struct {
	Fold    bool // the keys are in lower case, and match text in any ASCII case
	Longest int  // the length of the longest key
	Seed    uint64
	Slot    func(hash uint64) uint // the only slot that can hold a key with this hash
	Key     func(slot uint) string // the key in a slot
}

// Two odd numbers with their bits well spread.
const (
	hashLeft  = 0x9e3779b97f4a7c15
	hashRight = 0xd6e8feb86659fd93
)

// hashMix makes each bit of its result depend on all the bits of a and b.
func hashMix(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}

// HashFind returns the only slot that could hold s, and a diff that is 0 if it does.
// The salt is the hash of any other parts of the key. As diff is a number and not a bool,
// the caller can merge it with the comparison of those parts, and branch once.
func HashFind[S Text](t *HashTable, salt uint64, s S) (slot uint, diff uint64) {
	n := len(s)
	if n > t.Longest {
		return 0, 1
	}

	// Load s into the words a, b, c and d. They overlap, so any length from 8 to 32 takes the same path.
	var a, b, c, d uint64
	third := (n - 6) * 43 >> 7 // 43/128 is about 1/3, so b and c lie evenly between a and d
	hash := salt + uint64(n)
	switch {
	case n > 32:
		// The four words cover the two ends, and this loop the middle.
		third = 8
		for i := 16; i < n-16; i += 16 {
			x, y := Load64(s, i), Load64(s, i+8)
			if t.Fold {
				x, y = Lower(x), Lower(y)
			}
			hash += hashMix(x^t.Seed, y^hashLeft+hash)
		}
		fallthrough
	case n >= 8:
		a, b, c, d = Load64(s, 0), Load64(s, third), Load64(s, n-8-third), Load64(s, n-8)
	case n >= 4:
		a = Load32(s, 0) | Load32(s, n-4)<<32
	case n > 0:
		a = LoadTiny(s)
	}
	if t.Fold {
		a, b, c, d = Lower(a), Lower(b), Lower(c), Lower(d)
	}
	hash += hashMix(a^t.Seed, b^hashLeft) + hashMix(c^hashRight, d^t.Seed)
	hash = hashMix(hash, hashLeft)

	// Compare s with the key in its slot, loading the key in the same way.
	slot = t.Slot(hash)
	key := t.Key(slot)
	switch {
	case len(key) != n:
		return slot, 1
	case n >= 8:
		diff = (Load64(key, 0) ^ a) | (Load64(key, third) ^ b) | (Load64(key, n-8-third) ^ c) | (Load64(key, n-8) ^ d)
	case n >= 4:
		diff = (Load32(key, 0) | Load32(key, n-4)<<32) ^ a
	case n > 0:
		diff = LoadTiny(key) ^ a
	}
	for i := 16; i < n-16; i += 16 {
		x, y := Load64(s, i), Load64(s, i+8)
		if t.Fold {
			x, y = Lower(x), Lower(y)
		}
		diff |= (Load64(key, i) ^ x) | (Load64(key, i+8) ^ y)
	}
	return slot, diff
}
