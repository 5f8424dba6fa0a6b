package kernel

// OnlyIf returns n if a condition holds and otherwise 0, with no branch to mispredict.
func OnlyIf(holds bool, n uint64) uint64 {
	var mask uint64
	if holds {
		mask = 1
	}
	return n & -mask
}

// AtMost16 returns the lesser of n and 16, with no branch to mispredict.
func AtMost16(n int) int {
	excess := n - 16
	return n - excess&^(excess>>31) // the shift gives all ones if excess is negative
}

// ToInt converts at run time, so that a 64-bit constant does not break the build on 32-bit machines.
func ToInt(n int64) int { return int(n) }

// ToUint converts at run time, so that a 64-bit constant does not break the build on 32-bit machines.
func ToUint(n uint64) uint { return uint(n) }

// IsLongHit is diff == 0 && n > 16, with one branch in place of two.
func IsLongHit(diff uint64, n int) bool { return diff|uint64(n-17)>>63 == 0 }
