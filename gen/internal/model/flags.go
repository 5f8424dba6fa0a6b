package model

import (
	"encoding/binary"
	"slices"
	"strconv"
)

// Flags is a value of a FlagSet. Its methods return new values, and == compares two of them.
type Flags struct {
	Set  *FlagSet
	bits string // 64-bit words in little-endian order; a string and not a slice, so that == works
}

// wordBytes is the size of one word of Flags.
const wordBytes = 8

// Has reports whether f has Set.Members[i].
func (f Flags) Has(i int) bool {
	bit := f.Set.Members[i].Bit
	return f.bits[bit/8]>>(bit%8)&1 != 0
}

// Members returns the indexes, in Set.Members, of the members that f has.
func (f Flags) Members() (indexes []int) {
	// A wide value has few of its many bits set, so this looks only at the bytes that have any.
	members := f.Set.Members
	compareBit := func(member *Flag, bit int) int { return member.Bit - bit }
	for offset, packed := range []byte(f.bits) {
		if packed == 0 {
			continue
		}
		lowBit := 8 * offset
		first, _ := slices.BinarySearchFunc(members, lowBit, compareBit)
		for i := first; i < len(members) && members[i].Bit < lowBit+8; i++ {
			if f.Has(i) {
				indexes = append(indexes, i)
			}
		}
	}
	return indexes
}

// Union returns the members that are in f or in g.
func (f Flags) Union(g Flags) Flags { return f.combine(g, func(a, b byte) byte { return a | b }) }

// Intersect returns the members that are in f and in g.
func (f Flags) Intersect(g Flags) Flags { return f.combine(g, func(a, b byte) byte { return a & b }) }

// Without returns the members of f that are not in g.
func (f Flags) Without(g Flags) Flags { return f.combine(g, func(a, b byte) byte { return a &^ b }) }

// combine applies op to each byte of f and the same byte of g.
func (f Flags) combine(g Flags, op func(a, b byte) byte) Flags {
	packed := []byte(f.bits)
	for i := range packed {
		packed[i] = op(packed[i], g.bits[i])
	}
	return Flags{Set: f.Set, bits: string(packed)}
}

// Enable returns f plus the members of g and every member that they imply.
func (f Flags) Enable(g Flags) Flags {
	f = f.Union(g)
	for _, i := range g.Members() {
		if member := f.Set.Members[i]; member.Implies != nil {
			f = f.Union(member.Enables)
		}
	}
	return f
}

// Disable returns f less the members of g and every member that implies one of them.
func (f Flags) Disable(g Flags) Flags {
	f = f.Without(g)
	for _, i := range g.Members() {
		f = f.Without(f.Set.Members[i].Disables)
	}
	return f
}

// Closed returns f plus every member that it implies: its closure under implication.
func (f Flags) Closed() Flags { return f.Enable(f) }

// Closed applies [Flags.Closed] to v if it is flags, and returns any other value as it is.
func Closed(v Value) Value {
	if flags, areFlags := v.(Flags); areFlags {
		return flags.Closed()
	}
	return v
}

// Strays returns the bits of f that belong to no member. Wide flags have none.
func (f Flags) Strays() uint64 {
	if f.Set.Wide {
		return 0
	}
	return f.Words()[0] &^ f.Set.Mask()
}

// Integer returns narrow flags as a value of their underlying type.
func (f Flags) Integer() Int {
	if f.Set.Underlying.Signed() {
		return IntOf(int64(f.Words()[0]))
	}
	return UintOf(f.Words()[0])
}

// Words returns the bits of f as 64-bit words, the lowest first. Narrow flags have one word.
func (f Flags) Words() (words []uint64) {
	for word := range slices.Chunk([]byte(f.bits), wordBytes) {
		words = append(words, binary.LittleEndian.Uint64(word))
	}
	return words
}

// Keys returns the keys of the members of f.
func (f Flags) Keys() (keys []string) {
	for _, i := range f.Members() {
		keys = append(keys, f.Set.Members[i].Key)
	}
	return keys
}

// Terms returns the keys of the members of f, and then its stray bits, if it has any, as one term such as "0x80".
func (f Flags) Terms() []string {
	if f.Strays() == 0 {
		return f.Keys()
	}
	return append(f.Keys(), "0x"+strconv.FormatUint(f.Strays(), 16))
}

func (f Flags) String() string {
	var keys List
	for _, key := range f.Terms() {
		keys = append(keys, String(key))
	}
	return keys.String()
}
