package property

import "strings"

// keyAlphabets are the sets of characters that random keys are made of.
var keyAlphabets = []string{
	"ab", // keys that differ in very few bits
	"abcdefghijklmnopqrstuvwxyz_",
	"aAbBzZ[{@`_\x7f",  // both cases, and the neighbours of the letters in ASCII
	"a\x00 \x01\"\\\n", // characters that need escapes, and the NUL that pads a short key
	"aéÉſ世k\u212a𝄞",    // characters that Unicode would fold, and some of several bytes
	"0123456789",
}

// keys returns n distinct keys in one of several awkward styles. With ignoreCase, no two differ in case alone.
func (a *author) keys(n int, ignoreCase bool) (keys []string) {
	alphabet := []rune(pick(a, keyAlphabets...))
	prefix := pick(a, "", "", "", "llvm.x86.avx512.mask.", strings.Repeat("p", 15), strings.Repeat("long", 70))
	suffix := pick(a, "", "", "", ".the.same.sixteen.bytes")
	longest := pick(a, 3, 8, 9, 16, 17, 40, 70)
	// Either most keys have the affixes or a few do, as a few long keys among short ones get a plan of their own.
	affixedInEight := pick(a, 7, 2)

	seen := map[string]bool{}
	for tries := 0; len(keys) < n; tries++ {
		// There may be fewer than n short words, so allow one more letter after every 4n tries.
		extraLength := tries / (4*n + 1)
		word := make([]rune, a.IntN(longest+1+extraLength))
		for i := range word {
			word[i] = pick(a, alphabet...)
		}
		key := string(word)
		if a.IntN(8) < affixedInEight {
			key = prefix + key + suffix
		}
		normalized := key
		if ignoreCase {
			normalized = lowerASCII(key)
		}
		if !seen[normalized] {
			seen[normalized] = true
			keys = append(keys, key)
		}
	}
	return keys
}

// lowerASCII folds case as ignore_case does. Unlike strings.ToLower, it leaves letters beyond ASCII alone.
func lowerASCII(s string) string {
	lower := []byte(s)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}
