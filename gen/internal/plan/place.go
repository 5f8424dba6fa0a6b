// Package plan decides how generated code finds things: perfect hashes for keys,
// and trees for decisions. Every search is seeded, so a plan depends on its input alone.
package plan

import (
	"math/bits"
	"math/rand/v2"
	"slices"
)

// A Placement gives each key a slot of its own: the slot that its hash names,
// with those bits flipped that are set in the shift of its bucket.
type Placement struct {
	SlotBits, BucketBits int   // with no BucketBits there are no shifts
	Shifts               []int // by bucket
	Keys                 []int // by slot; -1 where it is empty
}

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(0x72756c65, 0x63)) }

// bitsFor returns how many bits it takes to number n things, but at least one.
func bitsFor(n int) int { return bits.Len(uint(max(n-1, 1))) }

// place tries to place n keys, given the bucket and the first slot of each.
func place(n, slotBits, bucketBits int, split func(key int) (bucket, slot int)) (Placement, bool) {
	p := Placement{slotBits, bucketBits, make([]int, 1<<bucketBits), slices.Repeat([]int{-1}, 1<<slotBits)}
	homes, next := make([]int, n), make([]int, n) // next links the keys of a bucket
	first, sizes := slices.Repeat([]int{-1}, len(p.Shifts)), make([]int, len(p.Shifts))
	for key := range n {
		bucket, home := split(key)
		for other := first[bucket]; other >= 0; other = next[other] {
			if homes[other] == home {
				return p, false // no shift can part them
			}
		}
		homes[key], next[key], first[bucket] = home, first[bucket], key
		sizes[bucket]++
	}

	// Large buckets go first, while there is room.
	free := 0
	for size := slices.Max(sizes); size > 0; size-- {
		for bucket, head := range first {
			if sizes[bucket] != size {
				continue
			}
			shift := 0
			if size == 1 {
				free += slices.Index(p.Keys[free:], -1)
				shift = free ^ homes[head]
			}
			for key := head; key >= 0; {
				if p.Keys[homes[key]^shift] < 0 {
					key = next[key]
				} else if key, shift = head, shift+1; shift == len(p.Keys) {
					return p, false
				}
			}
			for key := head; key >= 0; key = next[key] {
				p.Keys[homes[key]^shift] = key
			}
			p.Shifts[bucket] = shift
		}
	}
	return p, true
}

// A Hash is a perfect hash of tuples of integers. It multiplies each integer by
// a factor of its own; the top bits of the sum are the bucket, and the next the slot.
type Hash struct {
	Placement
	Factors []uint64
}

// maxUnshifted is the most keys for which factors alone can be found that part them all.
const maxUnshifted = 64

// Tuples returns a hash of the given keys, which must differ.
func Tuples(keys [][]uint64, width int) Hash {
	random, n := newRandom(), len(keys)
	h := Hash{Factors: make([]uint64, width)}
	sum := func(key int) (sum uint64) {
		for i, factor := range h.Factors {
			sum += keys[key][i] * factor
		}
		return sum
	}
	draw := func() {
		for i := range h.Factors {
			h.Factors[i] = random.Uint64() | 1
		}
	}
	if n <= maxUnshifted {
		// A draw succeeds once in about e^(n*n/2/slots) times.
		h.SlotBits = bitsFor(max(n, n*n/16))
		h.Keys = make([]int, 1<<h.SlotBits)
		for range 20_000 {
			draw()
			for slot := range h.Keys {
				h.Keys[slot] = -1
			}
			key := 0
			for ; key < n && h.Keys[sum(key)>>(64-h.SlotBits)] < 0; key++ {
				h.Keys[sum(key)>>(64-h.SlotBits)] = key
			}
			if key == n {
				return h
			}
		}
	}
	for try := 0; ; try++ {
		draw()
		slotBits, ok := bitsFor(n)+try/triesPerSize, false
		bucketBits := max(slotBits-1, 1)
		if h.Placement, ok = place(n, slotBits, bucketBits, func(key int) (int, int) {
			top := sum(key) >> (64 - bucketBits - slotBits)
			return int(top >> slotBits), int(top & (1<<slotBits - 1))
		}); ok {
			return h
		}
	}
}

// triesPerSize is how often a table is tried before it is doubled. A try succeeds about one time in three.
const triesPerSize = 48
