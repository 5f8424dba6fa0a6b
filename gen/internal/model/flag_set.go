package model

import (
	"encoding/binary"
	"iter"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/kernel"
)

// A FlagSet is a Go type whose values are sets of named members, with one bit for each.
// It is narrow if it is one integer, and wide if it is a struct of 64-bit words. Its values are [Flags].
type FlagSet struct {
	Name       string // its name in the rules; its Go name is Type.Name
	Doc        string
	Type       *Type // the set as a type, of KindFlags
	Wide       bool
	Underlying *Type    // the integer type of a narrow set; nil for a wide one
	Pinned     bool     // the author chose Underlying
	Reserved   Reserved // the bits that no member may have
	Members    []*Flag  // in the order of their bits
	Groups     []*Flag  // names for several members at once
}

// A Flag is a named value of a FlagSet: one member, or a group of them.
type Flag struct {
	Key    string // its name in the rules
	Go     string // the name that Go declares for it
	Doc    string
	Effect string // for a flag of a keyword set, a description of what it does to a keyword
	Value  Flags
	Pos    diag.Pos

	// The rest are for a member.
	Bit      int     // the position of its bit, from 0
	Pinned   bool    // the author chose Bit
	Implies  []*Flag // the members that it implies directly, as the author lists them
	Enables  Flags   // itself and every member that it implies, directly or not
	Disables Flags   // itself and every member that implies it, directly or not
}

// Width returns the number of bits up to and including that of the last member.
func (s *FlagSet) Width() int {
	if len(s.Members) == 0 {
		return 0
	}
	return s.Members[len(s.Members)-1].Bit + 1
}

// Stored reports whether the author has pinned or reserved a bit.
// That is taken to mean that programs store the bits, so that moving one breaks them.
func (s *FlagSet) Stored() bool {
	return s.Reserved != nil || slices.ContainsFunc(s.Members, func(f *Flag) bool { return f.Pinned })
}

// HasImplications reports whether a member implies another.
func (s *FlagSet) HasImplications() bool {
	return slices.ContainsFunc(s.Members, func(f *Flag) bool { return f.Implies != nil })
}

// Of returns the value that has the members with the given indexes. With none it returns the empty set.
func (s *FlagSet) Of(members ...int) Flags {
	words := max(1, (s.Width()+63)/64)
	packed := make([]byte, words*wordBytes)
	for _, i := range members {
		bit := s.Members[i].Bit
		packed[bit/8] |= 1 << (bit % 8)
	}
	return Flags{Set: s, bits: string(packed)}
}

// OfBits returns the value of a narrow set that has the given bits, whether or not they are members.
func (s *FlagSet) OfBits(word uint64) Flags {
	return Flags{Set: s, bits: string(binary.LittleEndian.AppendUint64(nil, word))}
}

// OfInteger returns n as a value of the set. It reports false if the set is wide, or n is outside its type's range.
func (s *FlagSet) OfInteger(n Int) (Flags, bool) {
	if s.Wide || !s.Underlying.AsArgument().Holds(n) {
		return s.Of(), false
	}
	return s.OfBits(n.Bits()), true
}

// OfKey returns the value of the member or group with the given key, and whether there is one.
// A narrow set also takes bits in hexadecimal, such as "0x80", which is how [Flags.Terms] writes stray bits.
func (s *FlagSet) OfKey(key string) (Flags, bool) {
	if flag := s.Named(key); flag != nil {
		return flag.Value, true
	}
	word, isHex := kernel.HexBits(key)
	if !isHex || s.Wide {
		return s.Of(), false
	}
	return s.OfInteger(s.OfBits(word).Integer())
}

// Split cuts a text such as "read | write" at each separator, and trims the parts if the set [FlagSet.Trims].
// The empty text has no parts.
func (s *FlagSet) Split(text, separator string) []string {
	parts := strings.Split(text, separator)
	// Trims reads every key, so it is asked only if there is something to trim.
	if slices.ContainsFunc(parts, hasOuterSpace) && s.Trims() {
		for i, part := range parts {
			parts[i] = strings.TrimSpace(part)
		}
	}
	if len(parts) == 1 && parts[0] == "" {
		return nil
	}
	return parts
}

// Trims reports whether parsing ignores white space around a key.
// It does, unless one of the keys itself starts or ends with white space.
func (s *FlagSet) Trims() bool {
	keyHasSpace := func(f *Flag) bool { return hasOuterSpace(f.Key) }
	return !slices.ContainsFunc(s.Members, keyHasSpace) && !slices.ContainsFunc(s.Groups, keyHasSpace)
}

func hasOuterSpace(text string) bool { return text != strings.TrimSpace(text) }

// Mask returns the bits of all the members of a narrow set.
func (s *FlagSet) Mask() (mask uint64) {
	for _, member := range s.Members {
		mask |= 1 << member.Bit
	}
	return mask
}

// HasSpareBits reports whether a value of the set can have stray bits: bits that belong to no member.
func (s *FlagSet) HasSpareBits() bool {
	if s.Wide {
		return false
	}
	hasSignBit := s.Underlying.Signed()
	return hasSignBit || s.Mask() != s.Underlying.AsArgument().Max.Bits()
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
