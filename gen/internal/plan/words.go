package plan

import (
	"encoding/binary"
	"slices"
)

// Strings is the plan for a lookup of one string. It has one of its two tables, or both.
// The slots of both hold indexes into the list of all the keys.
type Strings struct {
	// Words is the faster table. It knows a key by its length and its head: its first WordBytes bytes.
	Words *Words
	// Long has all the keys if Words is nil. Otherwise it has those that are longer than a head, and where
	// several of them share a head and a length, Words has just one, which sends the search on to Long.
	Long *Texts
}

// Words is a hash table whose slots hold the heads of their keys as two
// 64-bit machine words, so that a text can be compared with a key without a branch.
type Words struct {
	Hash
	Mix Mix // what is hashed

	Fold  bool // letters match in either case
	Wide  bool // some key reaches into the second word
	Tails bool // some key is longer than the two words
	// Loose is for a table that folds. It says that the hash can simply ignore the case bit of every byte, letter
	// or not, and still tell the keys apart. Otherwise the text must first be put in lower case, which takes longer.
	Loose bool

	// Lengths says, for each length, whether a key in the table has it.
	Lengths [lengthLimit]bool
	// Filter rejects most other texts before they are hashed. It is nil if the keys are too many for that.
	// A text of length n can be a key only if Filter[firstByte%32][lastByte%32] has the bit n%16.
	Filter *[32][32]uint16
}

// A Mix says how to turn the two words and the length of a key into the integers that are hashed.
type Mix uint8

// The mixes, from the cheapest.
const (
	MixFirst  Mix = iota // first
	MixBoth              // first ^ second
	MixLength            // (first ^ second) + length
	MixEach              // three integers: first, second and length
)

// The layout of Words.
const (
	// WordBytes is the size of a head: how much of a key a slot of Words holds.
	WordBytes = 16
	// CaseBits has, in each byte of a word, the bit that tells an upper-case ASCII letter from a lower-case one.
	CaseBits = 0x2020202020202020

	// lengthLimit is one more than the length of the longest key that Words can have.
	lengthLimit = 64
)

// The numbers of keys at which the best form of table changes.
const (
	// With more keys, a filter would let most texts through.
	maxFiltered = 270
	// A loose table has larger slots, and with more keys they would crowd the cache.
	maxLoose = 1100
	// With more keys, cache misses cost more than branches do, and one table of whole keys is the smaller.
	maxWithHeads = 30_000
)

// ForStrings plans the lookup of keys, which must all differ. If fold is set, they must be in lower case.
func ForStrings(keys []string, fold bool) Strings {
	inWords, long := divideKeys(keys)
	if long == nil {
		return Strings{Words: forWords(keys, inWords, fold)}
	}
	// If each long key has a slot of its own in Words, the code compares its tail there and then.
	headsSuffice := len(inWords) == len(keys) && len(keys) <= MaxReadable
	if headsSuffice {
		return Strings{Words: forWords(keys, inWords, fold)}
	}
	mostAreLong := 2*len(long) > len(keys) // so most hits would have to search both tables
	if mostAreLong || len(keys) > maxWithHeads {
		return Strings{Long: ForTexts(keys, nil)}
	}
	s := Strings{Words: forWords(keys, inWords, fold), Long: ForTexts(pick(keys, long), nil)}
	s.Long.renumber(long)
	return s
}

// divideKeys returns the indexes of the keys that a table of Words would have, and of those longer than a head.
// The lists overlap: Words has one long key for each head and length, so that a miss costs no extra branch.
func divideKeys(keys []string) (inWords, long []int) {
	type headAndLength struct {
		head   string
		length int
	}
	seen := map[headAndLength]bool{}
	for i, key := range keys {
		if len(key) <= WordBytes {
			inWords = append(inWords, i)
			continue
		}
		long = append(long, i)
		h := headAndLength{head: key[:WordBytes], length: len(key)}
		if len(key) < lengthLimit && !seen[h] {
			seen[h] = true
			inWords = append(inWords, i)
		}
	}
	return inWords, long
}

// pick returns the keys with the given indexes.
func pick(keys []string, indexes []int) []string {
	picked := make([]string, len(indexes))
	for at, i := range indexes {
		picked[at] = keys[i]
	}
	return picked
}

// forWords plans a table of the keys with the chosen indexes. No two of those may have the same head and length.
func forWords(keys []string, chosen []int, fold bool) *Words {
	w := &Words{Fold: fold}
	if len(chosen) <= maxFiltered {
		w.Filter = filterOf(keys) // of all keys, since a chosen one may stand for others with another last byte
	}
	texts := pick(keys, chosen)
	for _, text := range texts {
		w.addLength(len(text))
	}

	w.Loose = fold && len(chosen) <= maxLoose
	mix, integers := w.cheapestMix(texts)
	if integers == nil {
		// Some keys differ only in the case bit of a byte that is not a letter, as "[" and "{" do.
		w.Loose = false
		mix, integers = w.cheapestMix(texts)
	}
	w.Mix = mix
	w.Hash = ForIntegers(integers)
	w.renumber(chosen)
	return w
}

// addLength records that the table has a key of length n.
func (w *Words) addLength(n int) {
	w.Lengths[n] = true
	w.Wide = w.Wide || n > WordBytes/2
	w.Tails = w.Tails || n > WordBytes
}

// filterOf returns the Words.Filter that lets the given keys through.
func filterOf(keys []string) *[32][32]uint16 {
	filter := new([32][32]uint16)
	for _, key := range keys {
		if n := len(key); n > 0 {
			filter[key[0]%32][key[n-1]%32] |= 1 << (n % 16)
		}
	}
	return filter
}

// cheapestMix returns the first mix that tells all keys apart, and what it makes of them.
// The integers are nil if there is no such mix, which can happen only in a loose table.
func (w *Words) cheapestMix(keys []string) (Mix, Integers) {
	for mix := MixFirst; mix <= MixEach; mix++ {
		if integers := w.mixAll(keys, mix); integers != nil {
			return mix, integers
		}
	}
	return MixEach, nil
}

// mixAll returns the integers that a mix makes of each key, or nil if they are the same for two keys.
func (w *Words) mixAll(keys []string, mix Mix) Integers {
	parts := make(Integers, 1)
	if mix == MixEach {
		parts = make(Integers, len(mixedKey{}))
	}
	// The keys differ in head or length, so MixEach tells them apart unless their case bits are dropped.
	mayCollide := mix != MixEach || w.Loose
	// Nothing is allocated in advance, since a mix that fails usually does so early.
	seen := map[mixedKey]struct{}{}
	for i, key := range keys {
		mixed := w.mixKey(key, mix)
		if mayCollide {
			seen[mixed] = struct{}{}
			isRepeat := len(seen) <= i // the map has not grown
			if isRepeat {
				return nil
			}
		}
		for j := range parts {
			parts[j] = append(parts[j], mixed[j])
		}
	}
	return parts
}

// A mixedKey holds the integers that a mix makes of a key. Only MixEach uses more than the first.
type mixedKey [3]uint64

func (w *Words) mixKey(key string, mix Mix) mixedKey {
	head := Head(key)
	first, second := head[0], head[1]
	if w.Loose {
		first &^= CaseBits
		second &^= CaseBits
	}
	length := uint64(len(key))
	switch mix {
	case MixFirst:
		return mixedKey{first}
	case MixBoth:
		return mixedKey{first ^ second}
	case MixLength:
		return mixedKey{(first ^ second) + length}
	}
	return mixedKey{first, second, length}
}

// Head returns the first WordBytes bytes of a key as two little-endian words. A shorter key is padded with zeros.
func Head(key string) [2]uint64 {
	var head [WordBytes]byte
	copy(head[:], key)
	return [2]uint64{binary.LittleEndian.Uint64(head[:8]), binary.LittleEndian.Uint64(head[8:])}
}

// Care returns the mask under which a loose table compares a text with the Head of a key.
// It has all the bits of the key's bytes, except for the case bit of each letter.
func Care(key string) [2]uint64 {
	care := slices.Repeat([]byte{0xff}, min(len(key), WordBytes))
	for i := range care {
		if isLowerCase(key[i]) {
			care[i] &^= 'a' - 'A'
		}
	}
	return Head(string(care))
}

func isLowerCase(c byte) bool { return 'a' <= c && c <= 'z' }
