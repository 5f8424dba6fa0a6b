package suite

import (
	"math/bits"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// sampleFlags returns a few values of a flag set: no member, the first, the last, and three together.
// None has more members, as the tests write out the key of each.
func sampleFlags(set *model.FlagSet) []model.Flags {
	values := []model.Flags{set.Of()}
	if n := len(set.Members); n > 0 {
		values = append(values, set.Of(0), set.Of(n-1), set.Of(0, n/2, n-1))
	}
	return slices.Compact(values)
}

// strayFlags returns values that have a bit which is no member: the lowest such bit alone,
// and the highest together with a member.
func strayFlags(set *model.FlagSet) []model.Flags {
	if set.Wide {
		return nil
	}
	freeBits := set.Underlying.Max.Bits() &^ set.Mask()
	if freeBits == 0 {
		return nil
	}
	lowest := set.OfBits(1 << bits.TrailingZeros64(freeBits))
	highest := set.OfBits(1 << (bits.Len64(freeBits) - 1))
	if len(set.Members) > 0 {
		highest = highest.Union(set.Of(0))
	}
	return []model.Flags{lowest, highest}
}

// isSizedInteger reports whether flags are an integer of the same size on every machine, and so not an int or a uint.
// Only then can a test know which numbers are out of range.
func isSizedInteger(set *model.FlagSet) bool {
	return !set.Wide && set.Underlying == set.Underlying.AsArgument()
}

// endKeys returns the keys of the first and the last member of a set, which must have members.
func endKeys(set *model.FlagSet) (first, last string) {
	return set.Members[0].Key, set.Members[len(set.Members)-1].Key
}

// tryFlagValues tries each member and group, a sample of other values, and bits that are no member.
func (b *builder) tryFlagValues(set *model.FlagSet) {
	tried := map[model.Flags]bool{}
	tryOnce := func(v model.Flags) {
		if !tried[v] {
			tried[v] = true
			b.try(args(v))
		}
	}
	for flag := range set.All() {
		tryOnce(flag.Value)
	}
	for _, v := range slices.Concat(sampleFlags(set), strayFlags(set)) {
		tryOnce(v)
	}
}

// tryFlagPairs tries a method such as Has or Union with each pair of sample values.
func (b *builder) tryFlagPairs(set *model.FlagSet) {
	for _, v := range sampleFlags(set) {
		for _, w := range sampleFlags(set) {
			b.try(args(v, w))
		}
	}
}

// tryFlagTexts tries a parser of flags with lists that are well and badly formed, and then with each key.
func (b *builder) tryFlagTexts(set *model.FlagSet) {
	b.tryTexts("", " ", "?", "0x1f")
	if len(set.Members) > 0 {
		first, last := endKeys(set)
		b.tryTexts(last+"|"+first+"|"+first, " "+last+" | "+first+" ", first+"|", first+"x", first+"|0x2")
	}
	if isSizedInteger(set) {
		b.tryTexts("0x100000000")
	}
	for key := range set.Keys() {
		b.tryTexts(key)
	}
}

// tryEnable enables each member where no flag is set, and then tries some samples.
func (b *builder) tryEnable(set *model.FlagSet) {
	for _, member := range set.Members {
		b.try(args(set.Of(), member.Value))
	}
	b.tryImplicationSamples(set)
}

// tryDisable disables each member, and then tries some samples. It starts from the least value that shows the whole
// effect, and not from all flags, so that a new member changes few cases.
func (b *builder) tryDisable(set *model.FlagSet) {
	for _, member := range set.Members {
		b.try(args(member.Disables.Closed(), member.Value))
	}
	b.tryImplicationSamples(set)
}

// tryImplicationSamples tries Enable or Disable with several members at once, and with bits that are no member.
func (b *builder) tryImplicationSamples(set *model.FlagSet) {
	for _, v := range sampleFlags(set) {
		for _, w := range slices.Concat(sampleFlags(set), strayFlags(set)) {
			b.try(args(v.Closed(), w))
		}
	}
	for _, v := range strayFlags(set) {
		b.try(args(v, v))
	}
}

// tryApply tries Apply with both signs in both orders, and with each kind of malformed text.
func (b *builder) tryApply(set *model.FlagSet) {
	texts := []string{"", "+?"}
	for _, member := range set.Members {
		if isSampled(member.Key, len(set.Members)) && member.Implies != nil {
			implied := member.Implies[0]
			texts = append(texts, "+"+member.Key+",-"+implied.Key, "-"+implied.Key+", +"+member.Key)
		}
	}
	if len(set.Members) > 0 {
		first, last := endKeys(set)
		texts = append(texts, "+"+last, "-"+first, "+"+last+","+first, "-"+first+",")
	}
	for _, text := range texts {
		b.try(args(InitialValue(set.Type), model.String(text)))
	}
}
