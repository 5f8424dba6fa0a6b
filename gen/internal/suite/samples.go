package suite

import (
	"hash/fnv"
	"math/bits"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
)

// isSampled reports whether the thing with the given name is in a sample of a list that has count things.
// The sample has about 12 to 24 of them, or all of a shorter list.
//
// It goes by a hash of the name, and takes one name in a power of two. So a new thing does not change which others are
// picked, unless it takes the list past a doubling; and then the new sample is a part of the old one.
func isSampled(name string, count int) bool {
	const largestSample = 23
	const weakBits = 8 // the low bits of FNV mix poorly
	hash := fnv.New32a()
	hash.Write([]byte(name))
	oneIn := uint32(1) << bits.Len(uint(count/largestSample))
	return (hash.Sum32()>>weakBits)%oneIn == 0
}

// neighbours returns values of type t that differ a little from v.
func neighbours(t *model.Type, v model.Value) (near []model.Value) {
	switch t.Kind {
	case model.KindString:
		for _, text := range nearTexts(model.Plain(v)) {
			near = append(near, model.String(text))
		}
	case model.KindBool:
		near = append(near, !v.(model.Bool))
	case model.KindFlags:
		near = append(near, t.Zero())
	case model.KindInt, model.KindRow:
		for _, step := range []int{-1, 1} {
			n, ok := model.Number(v).Add(step)
			if ok && t.Holds(n) {
				near = append(near, valueOfNumber(t, n))
			}
		}
	}
	return near
}

// valueOfNumber returns a number as a value of an integer type or an enum.
func valueOfNumber(t *model.Type, n model.Int) model.Value {
	if t.Kind == model.KindRow {
		return t.Enum.Numbered(n)
	}
	return n
}

// nearTexts returns near misses of a text: with one more byte, in upper case, and with one character changed.
func nearTexts(text string) []string {
	near := []string{text + "x", strings.Map(upperASCII, text)}
	// A lookup's filter goes by the length and the ends of a key. This miss passes it, and reaches the comparison.
	if runes := []rune(text); len(runes) > 2 {
		runes[len(runes)-2] = '?'
		near = append(near, string(runes))
	}
	return near
}

func upperASCII(r rune) rune {
	if 'a' <= r && r <= 'z' {
		return r - 'a' + 'A'
	}
	return r
}

// unknownWord returns a word that a lookup does not find.
func unknownWord(lookup *model.Lookup) string {
	word := "?"
	for lookup.Find(args(model.String(word))) != model.MissEntry {
		word += "?"
	}
	return word
}
