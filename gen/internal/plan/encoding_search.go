package plan

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// A SearchStep is one step in the search for the row of a word: the test of one pattern, or a switch on some bits.
// If it finds no row, the next step follows. Each pattern is in just one step, so the code is linear in size.
type SearchStep struct {
	Mask    uint64         // the bits that it examines; the switches around it have examined none of them
	Pattern *model.Pattern // the pattern to test, or nil for a switch
	Arms    []Arm          // for a switch
}

// An Arm of a switch holds the steps for the words in which the switch's bits have one value.
type Arm struct {
	Value uint64
	Steps []SearchStep
}

// Search plans nested switches that find the row of a word. They test each pattern before any that it lies inside.
func Search(e *model.Encoding) []SearchStep { return stepsFor(slices.Clone(e.Patterns), 0) }

// stepsFor returns the steps that tell some patterns apart, given the mask of the bits that are known already.
// It takes the bit that most of them fix, makes a switch of those that do, and goes on with the rest.
func stepsFor(patterns []*model.Pattern, known uint64) (steps []SearchStep) {
	for len(patterns) > 1 {
		bit := mostFixed(patterns, known)
		if bit == 0 {
			break
		}
		// Those that fix the bit can go first. None of the rest lies inside one
		// of them, since a pattern fixes every bit that the patterns around it fix.
		var fixing, rest []*model.Pattern
		for _, p := range patterns {
			if p.Hull.Mask&bit != 0 {
				fixing = append(fixing, p)
			} else {
				rest = append(rest, p)
			}
		}
		steps = append(steps, switchAmong(fixing, known))
		patterns = rest
	}
	for _, p := range model.NarrowestFirst(patterns) {
		steps = append(steps, SearchStep{Mask: p.Hull.Mask &^ known, Pattern: p})
	}
	return steps
}

// mostFixed returns the mask of the bit, other than the known ones, that most patterns fix, or 0 if they fix none.
func mostFixed(patterns []*model.Pattern, known uint64) uint64 {
	var counts [64]int
	for _, p := range patterns {
		uncounted := p.Hull.Mask &^ known
		for uncounted != 0 {
			bit := bits.TrailingZeros64(uncounted)
			counts[bit]++
			uncounted &^= 1 << bit
		}
	}
	most := slices.Max(counts[:])
	if most == 0 {
		return 0
	}
	return 1 << slices.Index(counts[:], most)
}

// switchAmong returns a switch on all the unknown bits that every one of the patterns fixes.
// For a single pattern it returns a test.
func switchAmong(patterns []*model.Pattern, known uint64) SearchStep {
	step := SearchStep{Mask: ^known}
	for _, p := range patterns {
		step.Mask &= p.Hull.Mask
	}
	if len(patterns) == 1 {
		step.Pattern = patterns[0]
		return step
	}
	byValue := map[uint64][]*model.Pattern{}
	for _, p := range patterns {
		value := p.Hull.Match & step.Mask
		byValue[value] = append(byValue[value], p)
	}
	for _, value := range slices.Sorted(maps.Keys(byValue)) {
		inner := stepsFor(byValue[value], known|step.Mask)
		step.Arms = append(step.Arms, Arm{Value: value, Steps: inner})
	}
	return step
}
