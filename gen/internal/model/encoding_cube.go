package model

// A Cube is a set of words that is given by fixing some bits and leaving the others free, as in 10??0.
// It holds the words for which word&Mask == Match. The zero Cube holds all words.
type Cube struct{ Mask, Match uint64 }

// Ones returns the number whose lowest n bits are set.
func Ones(n int) uint64 { return 1<<n - 1 }

// Meets reports whether some word is in both cubes.
func (c Cube) Meets(other Cube) bool {
	fixedInBoth := c.Mask & other.Mask
	return (c.Match^other.Match)&fixedInBoth == 0
}

// Join returns the smallest cube that contains both cubes. It fixes the bits that they fix to the same value.
func (c Cube) Join(other Cube) Cube {
	mask := c.Mask & other.Mask &^ (c.Match ^ other.Match)
	return Cube{Mask: mask, Match: c.Match & mask}
}

// With returns c with one more bit fixed, to the value 0 or 1.
func (c Cube) With(bit int, value uint64) Cube {
	return Cube{Mask: c.Mask | 1<<bit, Match: c.Match | value<<bit}
}

// A bitState is what a cube says about one bit.
type bitState uint8

const (
	fixedZero bitState = iota
	fixedOne
	freeBit
	numBitStates
)

// at returns what c says about a bit.
func (c Cube) at(bit int) bitState {
	if c.Mask>>bit&1 == 0 {
		return freeBit
	}
	return bitState(c.Match >> bit & 1)
}

// meets reports whether some value of a bit suits both states.
func (s bitState) meets(other bitState) bool { return s == other || s == freeBit || other == freeBit }
