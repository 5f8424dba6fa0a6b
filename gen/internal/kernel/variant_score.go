package kernel

import (
	"math/big"
	"math/bits"
)

// A variantScore is a whole number that allocates only once it outgrows 64 bits.
type variantScore struct {
	small uint64
	large *big.Int // if set, the value; never changed in place
}

// add adds n times 2 to the given power.
func (s *variantScore) add(n uint64, power int) {
	if sum := s.small + n<<uint(power); sum >= s.small && bits.LeadingZeros64(n) >= power && s.large == nil {
		s.small = sum
	} else {
		s.addWide(n, power)
	}
}

func (s *variantScore) addWide(n uint64, power int) {
	if n != 0 {
		s.addBig(new(big.Int).Lsh(new(big.Int).SetUint64(n), uint(power)))
	}
}

func (s *variantScore) addBig(n *big.Int) {
	if sum := new(big.Int).Add(s.big(), n); sum.IsUint64() {
		s.small = sum.Uint64()
	} else {
		s.large = sum
	}
}

func (s variantScore) big() *big.Int {
	if s.large != nil {
		return new(big.Int).Set(s.large)
	}
	return new(big.Int).SetUint64(s.small)
}

func (s variantScore) exceeds(t variantScore) bool {
	if s.large == nil || t.large == nil {
		return t.large == nil && (s.large != nil || s.small > t.small)
	}
	return s.large.Cmp(t.large) > 0
}
