package kernel

// Text is a string or the bytes of one.
type Text interface{ string | []byte }

// Load16 reads the two bytes at i, little-endian. It compiles to one load.
func Load16[S Text](s S, i int) uint64 {
	s = s[i : i+2]
	return uint64(uint16(s[0]) | uint16(s[1])<<8)
}

// Load32 reads the four bytes at i, little-endian. It compiles to one load.
func Load32[S Text](s S, i int) uint64 {
	s = s[i : i+4]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}

// Load64 reads the eight bytes at i, little-endian. It compiles to one load.
func Load64[S Text](s S, i int) uint64 {
	s = s[i : i+8]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// LoadTiny reads all of s, which has one to three bytes, with no branch on its length.
func LoadTiny[S Text](s S) uint64 {
	n := len(s)
	return (uint64(s[0]) | uint64(s[n/2])<<8 | uint64(s[n-1])<<16) & (1<<(n*8&63) - 1)
}

// LoadSlowly reads up to sixteen bytes of s as two words, one byte at a time, so that it never passes the end.
func LoadSlowly[S Text](s S) (first, second uint64) {
	for i := len(s) - 1; i >= 0; i-- {
		second = second<<8 | first>>56
		first = first<<8 | uint64(s[i])
	}
	return first, second
}

// Lower puts the ASCII letters among eight bytes in lower case.
func Lower(word uint64) uint64 {
	const ones = 0x0101010101010101
	low := word & (0x7f * ones)
	fromA := low + (0x80-'A')*ones // the top bit of a byte is set if that byte is 'A' or more
	pastZ := low + (0x7f-'Z')*ones // and here if it is more than 'Z'
	// For each capital, move that top bit down to 0x20, the bit that makes it lower case.
	return word | fromA&^pastZ&^word&(0x80*ones)>>2
}

// EqualFold reports whether s equals key if ASCII case is ignored. The key must be in lower case.
func EqualFold[S Text](s S, key string) bool {
	if len(s) != len(key) {
		return false
	}
	for i := 0; i < len(key); i++ {
		if s[i] != key[i] && (s[i]-'A' > 'Z'-'A' || s[i]+('a'-'A') != key[i]) {
			return false
		}
	}
	return true
}
