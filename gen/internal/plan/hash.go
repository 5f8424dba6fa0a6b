package plan

import (
	"math/rand/v2"

	"github.com/rulec/rulec/gen/internal/kernel"
)

// Integers holds keys that each consist of a few integers. It is stored by part: part j of key i is Integers[j][i].
type Integers [][]uint64

// weightedSum multiplies each part of a key by its factor, and adds them up.
func (parts Integers) weightedSum(key int, factors []uint64) (sum uint64) {
	for j, part := range parts {
		sum += part[key] * factors[j]
	}
	return sum
}

// drawFactors fills factors with random numbers. They are odd, so that multiplying by one loses no bit of a key.
func drawFactors(random *rand.Rand, factors []uint64) {
	for i := range factors {
		factors[i] = random.Uint64() | 1
	}
}

// A Hash is a perfect hash table of integer keys. The hash of a key is the sum of its parts, each times its factor.
type Hash struct {
	Placement
	Factors []uint64 // one for each part
}

// ForIntegers plans the lookup of keys, which must all differ.
func ForIntegers(keys Integers) Hash {
	numKeys := len(keys[0])
	factors := make([]uint64, len(keys))
	placement := findPlacement(numKeys, slotsFor(numKeys), func(random *rand.Rand, hashes []uint64) {
		drawFactors(random, factors)
		for key := range hashes {
			hashes[key] = keys.weightedSum(key, factors)
		}
	})
	return Hash{Placement: placement, Factors: factors}
}

// Texts is a perfect hash table of strings of any length, which kernel.HashFind searches.
// If the keys have integer parts too, the sum of those, each times its factor, is that function's salt.
type Texts struct {
	Hash
	Longest int    // the length of the longest text
	Seed    uint64 // of the kernel's hash function
}

// ForTexts plans the lookup of keys that each consist of a text and, unless
// integers is nil, some integers. The keys must all differ, though their texts need not.
func ForTexts(texts []string, integers Integers) *Texts {
	t := &Texts{Hash: Hash{Factors: make([]uint64, len(integers))}}
	for _, text := range texts {
		t.Longest = max(t.Longest, len(text))
	}

	// HashFind does not return its hash, but passes it to Slot. So a table with no keys serves to record it.
	var lastHash uint64
	recorder := kernel.HashTable{
		Longest: t.Longest,
		Key:     func(uint) string { return "" },
		Slot: func(hash uint64) uint {
			lastHash = hash
			return 0
		},
	}

	// Where keys have several integers, one new row tends to bring many keys,
	// as an attribute does with its spellings. That takes more spare slots.
	minSlots := slotsFor(len(texts))
	if len(integers) > 1 {
		minSlots *= 2
	}
	t.Placement = findPlacement(len(texts), minSlots, func(random *rand.Rand, hashes []uint64) {
		recorder.Seed = random.Uint64()
		drawFactors(random, t.Factors)
		for key, text := range texts {
			salt := integers.weightedSum(key, t.Factors)
			kernel.HashFind(&recorder, salt, text)
			hashes[key] = lastHash
		}
	})
	t.Seed = recorder.Seed
	return t
}
