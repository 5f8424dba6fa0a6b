package plain

import (
	"slices"
	"strings"

	"pgregory.net/rapid"
)

// RandomContext draws contexts. About one in ten is nested so deep that scores pass 64 bits.
var RandomContext = rapid.Custom(func(t *rapid.T) Context {
	construct := rapid.SampledFrom(strings.Fields("parallel for teams target task simd"))
	constructs := rapid.SliceOfN(construct, 0, 5).Draw(t, "constructs")
	isDeep := rapid.IntRange(0, 9).Draw(t, "deep") == 9
	if isDeep {
		depth := rapid.IntRange(58, 70).Draw(t, "depth")
		constructs = append(slices.Repeat([]string{"parallel"}, depth), constructs...)
	}
	isa := drawWords(t, 1, 3, "sse2 avx avx2")
	return Context{
		Construct:      constructs,
		Device:         map[string][]string{"kind": {"host", "cpu"}, "arch": {"x86_64"}, "isa": isa},
		Implementation: map[string][]string{"vendor": {"llvm"}},
	}
})

// randomTraits lists the traits that a RandomSelector may have.
var randomTraits = []struct {
	set, name     string
	properties    string // to draw from
	maxProperties int
}{
	{"device", "kind", "host cpu gpu", 2},
	{"device", "arch", "x86_64 nvptx64", 1},
	{"device", "isa", "sse2 avx avx2", 2},
	{"implementation", "vendor", "llvm gnu", 1},
	{"user", "condition", "1 x 0", 1},
}

// randomScores ends in 2^64-1 and 2^65.
const randomScores = "none 1 5 100 18446744073709551615 36893488147419103232"

// RandomSelector draws selectors that often match a RandomContext.
var RandomSelector = rapid.Custom(func(t *rapid.T) Selector {
	s := Selector{Constructs: drawWords(t, 0, 2, "parallel for teams target")}
	for _, kind := range randomTraits {
		isDrawn := rapid.IntRange(0, 3).Draw(t, "has") == 3
		// A selector cannot be empty, so it gets the last trait if it has nothing else.
		isNeeded := kind.set == "user" && len(s.Constructs)+len(s.Traits) == 0
		if !isDrawn && !isNeeded {
			continue
		}
		trait := Trait{Set: kind.set, Name: kind.name}
		if kind.set != "device" { // whose traits take no score
			trait.Score = parseScore(drawWords(t, 1, 1, randomScores)[0])
		}
		trait.Properties = drawWords(t, 1, kind.maxProperties, kind.properties)
		s.Traits = append(s.Traits, trait)
	}
	return s
})

// drawWords draws between least and most distinct words from a list that is separated by spaces.
func drawWords(t *rapid.T, least, most int, words string) []string {
	word := rapid.SampledFrom(strings.Fields(words))
	return rapid.SliceOfNDistinct(word, least, most, rapid.ID).Draw(t, "words")
}
