package importer

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// maxBits is the widest `bits` that fits in an integer of the rules.
const maxBits = 64

// areBits reports whether a series of lists is taken for `bits`. A dump writes those just like a list, so this is
// a guess: the lists must hold only 0 and 1, and all have one length. Bits that are all unset are an absent value.
func (s series) areBits() bool {
	width := 0
	for _, v := range s.data {
		if !v.isSet() {
			continue
		}
		if width == 0 {
			width = len(v.items)
		}
		if len(v.items) != width || width == 0 || width > maxBits {
			return false
		}
		isAbsent := !s.areItems && !slices.ContainsFunc(v.items, datum.isSet)
		if !isAbsent && bitsAsNumber(v) == nil {
			return false
		}
	}
	return true
}

// bitsAsNumber reads a list as bits, the lowest first. It returns nil unless that has 1 to 64 items, each 0 or 1.
func bitsAsNumber(bits datum) model.Value {
	if len(bits.items) == 0 || len(bits.items) > maxBits {
		return nil
	}
	var n uint64
	for i, bit := range bits.items {
		if !bit.isBit() {
			return nil
		}
		n |= uint64(bit.number) << i
	}
	return model.UintOf(n)
}

func (v datum) isBit() bool { return v.kind == integerDatum && (v.number == 0 || v.number == 1) }
