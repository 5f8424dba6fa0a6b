package plan

import (
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rulec/rulec/gen/internal/kernel"
)

// MaxPrefix is the highest bit of a set of lengths. It stands for that length and all greater ones.
const MaxPrefix = 63

// Prefixes is the plan for finding the longest key at the start of a text.
//
// The general way is to look up the first n bytes of the text, for each n that may be the length of
// a key, from the greatest down. A filter cuts down those lengths, and a shortcut may come first.
type Prefixes struct {
	Shortcut   Shortcut
	Terminator byte // for ByTerminator

	// These describe the keys that more text may follow.
	Lengths uint64 // bit n is set if one of them has the length n
	Longest int    // the length of the longest

	// These are the arguments of kernel.PrefixLengths, which says which lengths are worth trying for a given text.
	// Filter is nil if the keys have so few lengths that the code tries them all.
	Filter  []byte
	Shift   int    // a hash, shifted right by this, is an index into Filter
	Ignored uint64 // the bits of the text that are not hashed
}

// A Shortcut is a way to find most keys without a search for their length.
type Shortcut uint8

// The shortcuts.
const (
	NoShortcut   Shortcut = iota
	ByPairs               // the keys are like operators, and the first two bytes identify most of them
	ByTerminator          // most keys end in a byte that no key has elsewhere, as HTML's entities end in ";"
	ByWholeText           // some keys match only as the whole rest of the text, and only this shortcut finds them
)

// PrefixKeys describes the keys that a search for the longest key must find.
type PrefixKeys struct {
	All  []string // in lower case, if Fold is set
	Open []string // those of All that may match with more text after them
	Fold bool     // letters match in either case
	// DependsOnNext says that whether a key matches can depend on the text after it.
	DependsOnNext bool
	// ZeroIsRow says that some row has the number zero, so that a table cannot use zero to mark a miss.
	ZeroIsRow bool
}

// ForPrefixes plans the search for the longest key.
func ForPrefixes(keys PrefixKeys) *Prefixes {
	p := &Prefixes{}
	p.Shortcut, p.Terminator = chooseShortcut(keys)
	for _, key := range keys.Open {
		p.Lengths |= 1 << min(len(key), MaxPrefix)
		p.Longest = max(p.Longest, len(key))
	}
	if p.needsFilter() {
		if keys.Fold {
			p.Ignored = CaseBits
		}
		p.fillFilter(keys.Open)
	}
	return p
}

// needsFilter reports whether the keys have too many lengths to try them all.
func (p *Prefixes) needsFilter() bool {
	if p.Longest >= MaxPrefix {
		return true // the top bit of Lengths stands for many
	}
	maxLengths := 2
	if p.Shortcut == ByPairs {
		maxLengths = 5 // this shortcut leaves few texts to the general search
	}
	return bits.OnesCount64(p.Lengths) > maxLengths
}

// chooseShortcut returns the shortcut that suits the keys and, if that is ByTerminator, the byte.
func chooseShortcut(keys PrefixKeys) (shortcut Shortcut, terminator byte) {
	if len(keys.Open) < len(keys.All) {
		return ByWholeText, 0
	}
	areFew := len(keys.All) <= MaxSwitch
	hasEmptyKey := slices.Contains(keys.All, "")
	if keys.DependsOnNext || areFew || hasEmptyKey {
		return NoShortcut, 0
	}
	if areLikeOperators(keys.All, keys.Fold) && !keys.ZeroIsRow {
		return ByPairs, 0
	}
	if terminator, found := terminatorOf(keys.All, keys.Fold); found {
		return ByTerminator, terminator
	}
	return NoShortcut, 0
}

// terminatorOf looks for a byte that more than half of the keys end in, and that no key has anywhere else.
func terminatorOf(keys []string, fold bool) (terminator byte, found bool) {
	var keysEndingIn [256]int
	for _, key := range keys {
		keysEndingIn[key[len(key)-1]]++
	}
	most := slices.Max(keysEndingIn[:])
	terminator = byte(slices.Index(keysEndingIn[:], most))
	if 2*most <= len(keys) || hasTwoCases(terminator, fold) {
		return 0, false
	}
	hasItInside := func(key string) bool { return strings.IndexByte(key[:len(key)-1], terminator) >= 0 }
	return terminator, !slices.ContainsFunc(keys, hasItInside)
}

// hasTwoCases reports whether a byte of a key matches two different bytes of a text.
func hasTwoCases(c byte, fold bool) bool { return fold && isLowerCase(c) }

// areLikeOperators reports whether more than half of the keys have
// one or two bytes, and each byte of those keys is ASCII and matches only itself.
func areLikeOperators(keys []string, fold bool) bool {
	numShort := 0
	for _, key := range keys {
		if len(key) > 2 {
			continue
		}
		for _, c := range []byte(key) {
			if c >= utf8.RuneSelf || hasTwoCases(c, fold) {
				return false
			}
		}
		numShort++
	}
	return 2*numShort > len(keys)
}

// How many slots a filter has for each hash in it. A sparse filter rarely has
// a wrong bit, but a large one must be denser if it is to stay in the cache.
const (
	sparseRatio     = 6
	denseRatio      = 3
	maxSparseHashes = 1 << 13
)

// fillFilter sets Filter and Shift. Hashes may share a slot, as that only makes the search try some lengths in vain.
func (p *Prefixes) fillFilter(keys []string) {
	marksByHash := map[uint64]byte{}
	for _, key := range keys {
		p.markKey(marksByHash, key[:min(len(key), MaxPrefix)])
	}
	ratio := sparseRatio
	if len(marksByHash) > maxSparseHashes {
		ratio = denseRatio
	}
	slotBits := bits.Len(uint(ratio * len(marksByHash)))
	p.Shift = 64 - slotBits
	p.Filter = make([]byte, 1<<slotBits)
	for hash, marks := range marksByHash {
		p.Filter[hash>>p.Shift] |= marks
	}
}

// markKey records the bits that kernel.PrefixLengths must find in the filter for a key. It mirrors that function.
//
// The kernel hashes the first 1, 2, 4, 8, 15, 22, ... bytes of a text. The key's length is marked at the greatest
// of these sizes that the key reaches: as bit n for a length n below 8, and from there on as bit 1 for the size
// itself, bit 2 for one byte more, and so on. At each smaller size from 4 up, bit 0 says to go on hashing.
func (p *Prefixes) markKey(marksByHash map[uint64]byte, key string) {
	const goOn = 1 << 0
	n := len(key)
	if n == 0 {
		return
	}
	firstSize := 1
	switch {
	case n >= 4:
		firstSize = 4
	case n >= 2:
		firstSize = 2
	}
	firstBytes := Head(key[:firstSize])[0]
	hash := kernel.PrefixHash(0, firstBytes&^p.Ignored)
	lengthBit := n
	for size := 8; size <= n; size += 7 {
		marksByHash[hash] |= goOn
		hash = kernel.PrefixHash(hash, kernel.Load64(key, size-8)&^p.Ignored)
		lengthBit = 1 + n - size
	}
	marksByHash[hash] |= 1 << lengthBit
}
