package plan

import (
	"cmp"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// Guesses is a hash table from a few bits of a word, its key, to the pattern that the word most likely has.
//
// A [Search] takes branches that are hard to predict on real machine code, and a guess takes none. The decoder
// checks a guess against the pattern's Hull and Doubt, and searches if that fails. So a wrong guess costs only time.
//
// The slot of a word is (word & Mask) * Multiplier >> Shift, computed in 64 bits.
type Guesses struct {
	Mask       uint64 // the bits of the key
	Multiplier uint64
	Shift      int
	Slots      []*model.Pattern // none is nil
}

const (
	// spareKeyBits is how many more bits a key may have than it takes to number the patterns.
	spareKeyBits = 4
	// maxKeyBits keeps the table within a processor's first-level cache.
	maxKeyBits = 12
)

// A bucket stands for the words that have one value of the key.
type bucket struct {
	key      uint64
	patterns []*model.Pattern // those that such a word may have; never empty
}

// Guess plans the guesses of an encoding. It returns nil if no pattern is worth guessing.
// It builds the key greedily, by adding the bit that helps most until none does.
func Guess(e *model.Encoding) *Guesses {
	var patterns []*model.Pattern
	for _, p := range e.Patterns {
		if IsWorthGuessing(p) {
			patterns = append(patterns, p)
		}
	}
	if len(patterns) == 0 {
		return nil
	}
	var keyMask uint64
	buckets := []bucket{{patterns: patterns}}
	keyBits := min(bits.Len(uint(len(patterns)))+spareKeyBits, maxKeyBits)
	for range keyBits {
		bit := bestBit(buckets, keyMask, e.Width)
		if bit == 0 {
			break
		}
		keyMask |= bit
		buckets = splitBuckets(buckets, bit)
	}
	return hashGuesses(guessesOf(buckets, keyMask), keyMask)
}

// IsWorthGuessing reports whether a pattern belongs in the table of guesses. It does not if much of its hull is in
// doubt, since a guess would often fail its check. Nor does it if many narrower patterns lie inside it,
// since it would take their slots.
func IsWorthGuessing(p *model.Pattern) bool {
	const (
		minDoubtBits = 3 // a doubt that fixes so many more bits is at most an eighth of the hull
		maxNarrower  = 8
	)
	if p.Doubt == nil {
		return true
	}
	doubtBits := bits.OnesCount64(p.Doubt.Mask &^ p.Hull.Mask)
	return doubtBits >= minDoubtBits && len(p.Narrower) <= maxNarrower
}

// share returns the fraction of a bucket's words that a pattern of that bucket has. Each bit that the pattern fixes
// outside the key halves it. Nothing is known of the code to be decoded, so all words are taken to be equally common.
func share(p *model.Pattern, keyMask uint64) float64 {
	fixedOutsideKey := bits.OnesCount64(p.Hull.Mask &^ keyMask)
	return math.Ldexp(1, -fixedOutsideKey)
}

// allows reports whether a pattern may have words in which word&bit == value.
func allows(p *model.Pattern, bit, value uint64) bool {
	return p.Hull.Meets(model.Cube{Mask: bit, Match: value})
}

// bestBit returns the mask of the bit whose addition to the key gains the most right guesses, or 0 if none gains any.
func bestBit(buckets []bucket, keyMask uint64, width int) (best uint64) {
	bestGain := 0.0
	for i := range width {
		bit := uint64(1) << i
		if keyMask&bit != 0 {
			continue
		}
		gain := 0.0
		for _, b := range buckets {
			gain += b.gain(keyMask, bit)
		}
		if gain > bestGain {
			best, bestGain = bit, gain
		}
	}
	return best
}

// gain measures how many more of the bucket's words are guessed right
// if one more bit splits it in two, and each half has a guess of its own.
func (b bucket) gain(keyMask, bit uint64) float64 {
	var whole, ifZero, ifOne float64 // the share of the best guess for the whole bucket, and for each half
	for _, p := range b.patterns {
		whole = max(whole, share(p, keyMask))
		if allows(p, bit, 0) {
			ifZero = max(ifZero, share(p, keyMask|bit))
		}
		if allows(p, bit, bit) {
			ifOne = max(ifOne, share(p, keyMask|bit))
		}
	}
	return (ifZero - whole) + (ifOne - whole)
}

// splitBuckets splits each bucket by one more bit. It drops the halves that have no pattern.
func splitBuckets(buckets []bucket, bit uint64) (halves []bucket) {
	for _, b := range buckets {
		for _, value := range []uint64{0, bit} {
			half := bucket{key: b.key | value}
			for _, p := range b.patterns {
				if allows(p, bit, value) {
					half.patterns = append(half.patterns, p)
				}
			}
			if half.patterns != nil {
				halves = append(halves, half)
			}
		}
	}
	return halves
}

// A guess is the pattern that has the greatest share of the bucket with some key.
type guess struct {
	key     uint64
	pattern *model.Pattern
	share   float64
}

// guessesOf returns the guess for each bucket, those with the greatest share first.
func guessesOf(buckets []bucket, keyMask uint64) (guesses []guess) {
	byShare := func(p, q *model.Pattern) int { return cmp.Compare(share(p, keyMask), share(q, keyMask)) }
	for _, b := range buckets {
		widest := slices.MaxFunc(b.patterns, byShare)
		guesses = append(guesses, guess{key: b.key, pattern: widest, share: share(widest, keyMask)})
	}
	slices.SortStableFunc(guesses, func(a, b guess) int { return cmp.Compare(b.share, a.share) })
	return guesses
}

// hashGuesses puts guesses in a table. The hash need not be perfect, so some of them may be lost to collisions.
func hashGuesses(guesses []guess, keyMask uint64) *Guesses {
	slotBits := max(bits.OnesCount64(keyMask), 1)
	table := &Guesses{Mask: keyMask, Shift: 64 - slotBits, Slots: make([]*model.Pattern, 1<<slotBits)}
	table.Multiplier = table.bestMultiplier(guesses)
	table.fill(guesses, table.Multiplier, math.Inf(1))

	// An empty slot gets a guess that is wrong, which saves the decoder a test for emptiness.
	for slot, p := range table.Slots {
		if p == nil {
			table.Slots[slot] = guesses[0].pattern
		}
	}
	return table
}

// bestMultiplier tries multipliers, and returns the one that loses least. It overwrites the slots.
func (g *Guesses) bestMultiplier(guesses []guess) uint64 {
	const maxTries = 20_000

	// The first just moves the key to the top of the word. It loses nothing if the key's bits are side by side.
	best := uint64(1) << (bits.LeadingZeros64(g.Mask) % 64)
	leastLoss := g.fill(guesses, best, math.Inf(1))

	random := rand.NewPCG(1, 1)
	for try := 0; try < maxTries && leastLoss > 0; try++ {
		// A multiplier with few ones causes few carries, and so few collisions.
		// The tries take turns to have about a half, a quarter and an eighth of their bits set.
		multiplier := random.Uint64()
		for range try % 3 {
			multiplier &= random.Uint64()
		}
		loss := g.fill(guesses, multiplier, leastLoss)
		if loss < leastLoss {
			best, leastLoss = multiplier, loss
		}
	}
	return best
}

// fill refills the slots by a multiplier. A guess whose slot is taken by an earlier one with
// another pattern is lost. It returns the sum of the lost shares, and stops once that reaches limit.
func (g *Guesses) fill(guesses []guess, multiplier uint64, limit float64) (loss float64) {
	clear(g.Slots)
	for _, guess := range guesses {
		slot := guess.key * multiplier >> g.Shift
		if g.Slots[slot] == nil {
			g.Slots[slot] = guess.pattern
		} else if g.Slots[slot] != guess.pattern {
			loss += guess.share
		}
		if loss >= limit {
			break
		}
	}
	return loss
}
