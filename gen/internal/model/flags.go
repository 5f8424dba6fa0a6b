package model

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A FlagSet is a Go type whose values are sets of named members.
type FlagSet struct {
	Name    string // as rules refer to it
	Doc     string
	Type    *Type
	Wide    bool    // a struct of words rather than one integer
	Members []*Flag // member i has bit i
	Groups  []*Flag
}

// A Flag is a named value of a FlagSet: one member, or a group of them.
type Flag struct {
	Key, Go, Doc string
	Effect       string // what it does to a keyword, in words
	Value        Flags
	Pos          diag.Pos
}

// Flags is a value of a FlagSet.
type Flags struct {
	Set  *FlagSet
	bits string // little-endian words; a string, so that == works
}

// Of returns the value that has the members with the given indexes.
func (s *FlagSet) Of(members ...int) Flags {
	packed := make([]byte, max(1, (len(s.Members)+63)/64)*8)
	for _, i := range members {
		packed[i/8] |= 1 << (i % 8)
	}
	return Flags{s, string(packed)}
}

// All yields the members and then the groups.
func (s *FlagSet) All() iter.Seq[*Flag] { return slices.Values(slices.Concat(s.Members, s.Groups)) }

// Named returns the member or group with the given key, or nil.
func (s *FlagSet) Named(key string) *Flag {
	for _, flags := range [][]*Flag{s.Members, s.Groups} {
		if i := slices.IndexFunc(flags, func(f *Flag) bool { return f.Key == key }); i >= 0 {
			return flags[i]
		}
	}
	return nil
}

// Keys yields the keys of the members and groups.
func (s *FlagSet) Keys() iter.Seq[string] {
	return Names(slices.Collect(s.All()), func(f *Flag) string { return f.Key })
}

// Has reports whether f has member i.
func (f Flags) Has(i int) bool { return f.bits[i/8]>>(i%8)&1 != 0 }

// Members returns the indexes of the members of f.
func (f Flags) Members() (indexes []int) {
	for i := range f.Set.Members {
		if f.Has(i) {
			indexes = append(indexes, i)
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

func (f Flags) combine(g Flags, op func(a, b byte) byte) Flags {
	packed := []byte(f.bits)
	for i := range packed {
		packed[i] = op(packed[i], g.bits[i])
	}
	return Flags{f.Set, string(packed)}
}

// Strays returns the bits of narrow flags that are no member.
func (f Flags) Strays() uint64 { return f.Words()[0] &^ (1<<len(f.Set.Members) - 1) }

// WithStray returns f with the highest bit of its integer type, if that is no member.
func (f Flags) WithStray() (Flags, bool) {
	if f.Set.Wide {
		return f, false
	}
	f = f.Union(f.Set.Of(bits.Len64(f.Set.Underlying().Max.Bits()) - 1))
	return f, f.Strays() != 0
}

// Underlying returns the integer type behind a set that is not wide.
func (s *FlagSet) Underlying() *Type { return SmallestInt(Int{}, UintOf(1<<len(s.Members)-1)) }

// Words returns f as Go holds it.
func (f Flags) Words() (words []uint64) {
	for word := range slices.Chunk([]byte(f.bits), 8) {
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

func (f Flags) String() string {
	var keys List
	for _, key := range f.Keys() {
		keys = append(keys, String(key))
	}
	return keys.String()
}
