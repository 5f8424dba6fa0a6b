package kernel

import "math/bits"

// WordEnd returns the offset at which the word at start ends: at a byte c with ends[c] == 1, or at len(src).
// It looks at twelve bytes at a time, as a branch on each byte would be mispredicted once in every word.
func WordEnd[S Text](ends *[256]uint8, src S, start int) int {
	return Inline(func() int {
		i := start
		for ; i >= 0 && i <= len(src)-12; i += 12 {
			ahead := src[i : i+12]
			marks := markEnds(ends, ahead[:4]) | markEnds(ends, ahead[4:8])<<4 | markEnds(ends, ahead[8:])<<8
			if marks != 0 {
				return i + bits.TrailingZeros(marks)
			}
		}
		for i < len(src) && ends[src[i]] == 0 {
			i++
		}
		return i
	})
}

// markEnds returns four bits, of which bit i is set if s[i] ends a word.
func markEnds[S Text](ends *[256]uint8, s S) uint {
	return uint(ends[s[0]]) + 2*uint(ends[s[1]]) + 4*(uint(ends[s[2]])+2*uint(ends[s[3]]))
}
