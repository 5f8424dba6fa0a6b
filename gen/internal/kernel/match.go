package kernel

import "math/bits"

// PrefixHash extends the hash of a prefix by its next bytes. The top bits of the result index a filter.
func PrefixHash(hash, bytes uint64) uint64 { return (hash ^ bytes) * 0x9e3779b97f4a7c15 }

// PrefixLengths returns the lengths at which s may start with a key. Bit n of the result is set if s[:n] is a key,
// and is seldom set otherwise. s has at most 63 bytes, and bit 63 stands for 63 and all greater lengths.
// The bits in ignored are cleared from s before it is hashed, which is how case is ignored.
//
// The filter has one byte for each hash of the first 1, 2, 4, 8, 15, 22, ... bytes of a key. Its bits 1 to 7
// mark the lengths of the keys with that prefix, up to the next of those sizes. Bit 0 marks a longer key.
func PrefixLengths[F, S Text](filter F, shift uint, ignored uint64, s S) uint64 {
	return Inline(func() uint64 {
		var head uint64
		if len(s) >= 4 {
			head = Load32(s, 0)
		} else if len(s) > 0 {
			head = LoadTiny(s)
		}
		head &^= ignored
		hash := PrefixHash(0, head)
		slot := filter[hash>>shift]
		slotOfOneByte := filter[PrefixHash(0, head&0xff)>>shift]
		slotOfTwoBytes := filter[PrefixHash(0, head&0xffff)>>shift]
		// The three slots answer for the length 1, for 2 and 3, and for 4 to 7.
		lengths := uint64(slotOfOneByte&0b10 | slotOfTwoBytes&0b1100 | slot&0b11110000)
		for n := 8; slot&1 != 0 && n <= len(s); n += 7 {
			hash = PrefixHash(hash, Load64(s, n-8)&^ignored)
			slot = filter[hash>>shift]
			lengths |= uint64(slot>>1) << (n & 63)
		}
		return lengths
	})
}

// LongestUpTo returns the greatest length that is at most n in a set of lengths, or -1 if there is none.
// Bit i of lengths stands for the length i, and bit 63 for all lengths from 63 up.
func LongestUpTo(lengths uint64, n int) int {
	if n < 63 {
		lengths &= 1<<((n+1)&63) - 1
	} else if lengths>>63 != 0 {
		return n
	}
	return bits.Len64(lengths) - 1
}

// Head returns the first n bytes of s, or all of a shorter one.
func Head[S Text](s S, n int) S {
	if len(s) > n {
		return s[:n]
	}
	return s
}

// LengthThrough returns the length of s up to and including the first c.
// It returns 0 if s is shorter than 16 bytes, or has no c in its first 15.
func LengthThrough[S Text](s S, c byte) int {
	return Inline(func() int {
		const ones = 0x0101010101010101
		if len(s) < 16 {
			return 0
		}
		// The XOR turns each c into a zero byte, and (x-ones)&^x then sets the top bit of the first zero byte.
		first := Load64(s, 0) ^ uint64(c)*ones
		second := Load64(s, 8) ^ uint64(c)*ones
		inFirst := bits.TrailingZeros64((first-ones)&^first&(0x80*ones)) >> 3
		inSecond := bits.TrailingZeros64((second-ones)&^second&(0x80*ones)|1<<63) >> 3
		// inSecond counts only if inFirst is 8, which means no c. With none in either, the sum is 16.
		return (inFirst + inSecond&-(inFirst>>3) + 1) & 15
	})
}
