package kernel

// LoadText is a string or the bytes of one.
type LoadText interface{ string | []byte }

// Load16 reads two bytes, the lower first. Like its wider kin, it compiles to one load.
func Load16[S LoadText](s S, i int) uint64 {
	s = s[i : i+2]
	return uint64(uint16(s[0]) | uint16(s[1])<<8)
}

// Load32 reads four bytes, the lowest first.
func Load32[S LoadText](s S, i int) uint64 {
	s = s[i : i+4]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}

// Load64 reads eight bytes, the lowest first.
func Load64[S LoadText](s S, i int) uint64 {
	s = s[i : i+8]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// LoadLower lowers the ASCII letters among eight bytes.
func LoadLower(x uint64) uint64 {
	const ones = 0x0101010101010101
	low := x & (0x7f * ones)
	return x | (low+(0x80-'A')*ones)&^(low+(0x7f-'Z')*ones)&^x&(0x80*ones)>>2
}

// LoadIf returns n if same is true and otherwise 0, with no branch to mispredict.
func LoadIf(same bool, n uint) uint {
	var mask uint
	if same {
		mask = 1
	}
	return n & -mask
}
