package model

import (
	"cmp"
	"math"
	"math/big"
	"strconv"
)

// An Int is an integer that fits an int64 or a uint64, so it can hold a value of any Go integer type.
// The zero Int is 0, and == compares two Ints.
type Int struct {
	negative bool
	bits     uint64 // two's complement
}

// IntOf returns n as an Int.
func IntOf[N int | int64](n N) Int { return Int{negative: n < 0, bits: uint64(n)} }

// UintOf returns n as an Int.
func UintOf(n uint64) Int { return Int{bits: n} }

// IntOfBig returns n as an Int, and whether it fits.
func IntOfBig(n *big.Int) (Int, bool) {
	if n.IsInt64() {
		return IntOf(n.Int64()), true
	}
	return UintOf(n.Uint64()), n.IsUint64()
}

// Big returns i for exact arithmetic.
func (i Int) Big() *big.Int {
	if i.negative {
		return big.NewInt(int64(i.bits))
	}
	return new(big.Int).SetUint64(i.bits)
}

// IsNegative reports whether i is less than 0.
func (i Int) IsNegative() bool { return i.negative }

// Bits returns i as Go's conversion to uint64 would.
func (i Int) Bits() uint64 { return i.bits }

// Add returns i+n, and whether the sum fits an Int.
func (i Int) Add(n int) (Int, bool) {
	cannotOverflow := !i.negative && n >= 0 && i.bits <= math.MaxInt64
	if cannotOverflow {
		return UintOf(i.bits + uint64(n)), true
	}
	sum := new(big.Int).Add(i.Big(), big.NewInt(int64(n)))
	return IntOfBig(sum)
}

// Compare returns -1, 0 or 1 as i is less than, equal to or greater than j.
func (i Int) Compare(j Int) int {
	switch {
	case i.negative == j.negative:
		return cmp.Compare(i.bits, j.bits)
	case i.negative:
		return -1
	}
	return 1
}

// Append appends i in decimal.
func (i Int) Append(b []byte) []byte {
	if i.negative {
		return strconv.AppendInt(b, int64(i.bits), 10)
	}
	return strconv.AppendUint(b, i.bits, 10)
}

// String returns i in decimal.
func (i Int) String() string {
	const maxLength = len("-9223372036854775808")
	return string(i.Append(make([]byte, 0, maxLength)))
}
