package plan

import (
	"math/bits"
	"math/rand/v2"
	"slices"
)

// MaxReadable is the most items of a table that is written for people to read, with one line for each.
// A larger table is packed into a string constant, which is far quicker to compile.
const MaxReadable = 8500

// MaxSwitch is the most keys that are found by a switch. A switch is slower than a hash, but far shorter to read.
const MaxSwitch = 13

// A Placement gives each key a slot of its own, by the method known as "hash and displace".
//
// The top BucketBits of a key's 64-bit hash are its bucket, and the next SlotBits are its home slot.
// Keys can have the same home, so each bucket has a number, its shift, which moves all its keys to free slots:
//
//	slot = home ^ Shifts[bucket]
type Placement struct {
	BucketBits int // 0 for a small table in which every key is at home, and which needs no shifts
	SlotBits   int
	Shifts     []int // for each bucket
	Keys       []int // for each slot, the index of its key, or -1 if it is empty
}

const emptySlot = -1

// A small table is sparse enough for some hash to give every key a home of its own.
// Its ratio, like that of slotsFor, is chosen so that no table doubles in size at a round number of keys.
const (
	maxUnshifted   = 73 // the most keys for which such a hash can be found
	unshiftedRatio = 7  // the least number of slots for each key
)

// How many hashes to try before going on to a table with shifts, or to one of twice the size.
// About one try in three succeeds with shifts, and at worst one in 200 without.
const (
	unshiftedTries = 20_000
	shiftedTries   = 48
)

// slotsFor returns the least number of slots for n keys. With a third of them free, a new key moves few others.
func slotsFor(n int) int { return n + n/2 }

// bitsFor returns how many bits it takes to number n things, but at least one.
func bitsFor(n int) int { return bits.Len(uint(max(n-1, 1))) }

// A rehasher picks a new hash function at random, remembers it, and stores the hash of each key in hashes.
type rehasher func(random *rand.Rand, hashes []uint64)

// findPlacement tries hash functions until it can place all keys. The one that rehash picked last is the one to use.
// A readable table with shifts gets at least minSlots slots.
func findPlacement(numKeys, minSlots int, rehash rehasher) Placement {
	random := rand.New(rand.NewPCG(0x72756c65, 0x63)) // "rulec" in ASCII
	hashes := make([]uint64, numKeys)
	if numKeys <= maxUnshifted {
		const bucketBits = 0
		slotBits := bitsFor(unshiftedRatio * numKeys)
		for range unshiftedTries {
			rehash(random, hashes)
			if p, ok := place(hashes, bucketBits, slotBits); ok {
				return p
			}
		}
	}
	if numKeys > MaxReadable {
		minSlots = numKeys // nobody reads the diff of a packed table, so it needs no spare slots
	}
	for slotBits := bitsFor(minSlots); ; slotBits++ {
		bucketBits := max(slotBits-1, 1)
		for range shiftedTries {
			rehash(random, hashes)
			if p, ok := place(hashes, bucketBits, slotBits); ok {
				return p
			}
		}
	}
}

// bucketOf returns the bucket of a hash.
func (p *Placement) bucketOf(hash uint64) int { return int(hash >> (64 - p.BucketBits)) }

// homeOf returns the slot of a hash before its bucket's shift is applied.
func (p *Placement) homeOf(hash uint64) int {
	return int(hash>>(64-p.BucketBits-p.SlotBits)) & (len(p.Keys) - 1)
}

// place tries to place the keys that have the given hashes.
func place(hashes []uint64, bucketBits, slotBits int) (Placement, bool) {
	p := Placement{
		BucketBits: bucketBits,
		SlotBits:   slotBits,
		Shifts:     make([]int, 1<<bucketBits),
		Keys:       slices.Repeat([]int{emptySlot}, 1<<slotBits),
	}
	buckets := groupBy(len(hashes), len(p.Shifts), func(key int) int { return p.bucketOf(hashes[key]) })
	largest := 0
	for _, keys := range buckets {
		if p.haveCommonHome(keys, hashes) {
			return Placement{}, false // they get the same shift too, so nothing can separate them
		}
		largest = max(largest, len(keys))
	}

	// Large buckets go first, while there is still room for them.
	bySize := groupBy(len(buckets), largest+1, func(bucket int) int { return largest - len(buckets[bucket]) })
	for _, bucket := range slices.Concat(bySize...) {
		shift, found := p.smallestShift(buckets[bucket], hashes)
		if !found {
			return Placement{}, false
		}
		p.Shifts[bucket] = shift
		for _, key := range buckets[bucket] {
			p.Keys[p.homeOf(hashes[key])^shift] = key
		}
	}
	return p, true
}

// haveCommonHome reports whether any two of some keys have the same home.
func (p *Placement) haveCommonHome(keys []int, hashes []uint64) bool {
	for i, key := range keys {
		for _, earlier := range keys[:i] {
			if p.homeOf(hashes[earlier]) == p.homeOf(hashes[key]) {
				return true
			}
		}
	}
	return false
}

// smallestShift returns the smallest shift that moves all the keys of a bucket to empty slots, if there is one.
func (p *Placement) smallestShift(keys []int, hashes []uint64) (int, bool) {
	for shift := range len(p.Keys) {
		collides := func(key int) bool { return p.Keys[p.homeOf(hashes[key])^shift] != emptySlot }
		if !slices.ContainsFunc(keys, collides) {
			return shift, true
		}
	}
	return 0, false
}

// renumber is for a placement of some chosen keys. It replaces each index
// in its slots, which counts only those keys, by the key's index among all.
func (p *Placement) renumber(chosen []int) {
	for slot, key := range p.Keys {
		if key != emptySlot {
			p.Keys[slot] = chosen[key]
		}
	}
}

// groupBy distributes the numbers below n over numGroups groups, each in rising order.
// It counts them first, so that all groups can share one array.
func groupBy(n, numGroups int, groupOf func(int) int) [][]int {
	sizes := make([]int, numGroups)
	for i := range n {
		sizes[groupOf(i)]++
	}
	groups := make([][]int, numGroups)
	unused := make([]int, n)
	for group, size := range sizes {
		groups[group] = unused[:0:size]
		unused = unused[size:]
	}
	for i := range n {
		group := groupOf(i)
		groups[group] = append(groups[group], i)
	}
	return groups
}
