package harness

import (
	"math/rand"
	"strings"
	"testing"
)

// A WordMap holds the test cases of a lookup in a plain map, as a reference to compare the lookup with.
type WordMap[T comparable] struct {
	ignoreCase bool
	keys       []string
	cases      map[string]wordCase[T]
}

type wordCase[T comparable] struct {
	forms []WordForm[T]
	want  T
	found bool
}

// NewWordMap returns a map that has no cases yet.
func NewWordMap[T comparable](ignoreCase bool) *WordMap[T] {
	return &WordMap[T]{ignoreCase: ignoreCase, cases: map[string]wordCase[T]{}}
}

// Add adds a case. If a word has cases in several dialects, the first in which it is found is kept.
func (m *WordMap[T]) Add(forms []WordForm[T], s string, want T, found bool) {
	key := m.keyOf(s)
	earlier, known := m.cases[key]
	if !known {
		m.keys = append(m.keys, key)
	}
	if !earlier.found {
		m.cases[key] = wordCase[T]{forms, want, found}
	}
}

func (m *WordMap[T]) keyOf(s string) string {
	key := []byte(s)
	for i, c := range key {
		if m.ignoreCase && 'A' <= c && c <= 'Z' {
			key[i] += 'a' - 'A'
		}
	}
	return string(key)
}

// check compares the lookup of s with the map. If s has no case, it must miss in the dialect of key.
func (m *WordMap[T]) check(t *testing.T, key, s string) {
	c, known := m.cases[m.keyOf(s)]
	if !known {
		c.forms = m.cases[key].forms
	}
	CheckWord(t, c.forms, s, c.want, c.found)
}

// TestNearMisses tries texts that are nearly a key.
func (m *WordMap[T]) TestNearMisses(t *testing.T) {
	for _, key := range m.keys {
		for _, s := range []string{"x" + key, key + "x", key + "\x00", key + " ", strings.ToUpper(key)} {
			m.check(t, key, s)
		}
		// Cut the key short, and change one byte. A large table gets fewer changes to each key, to stay quick.
		for at := len(key) - 1; at >= 0; at -= 1 + len(m.keys)/1000 {
			m.check(t, key, key[:at])
			for flip := 1; flip <= 0xff; flip++ {
				isOneBit := flip&(flip-1) == 0
				if isOneBit || flip%(1+len(m.keys)/8) == 0 {
					m.check(t, key, key[:at]+string([]byte{key[at] ^ byte(flip)})+key[at+1:])
				}
			}
		}
		// These start and end as the key does, and have the same length modulo 16 or 64.
		if last := len(key) - 1; last >= 0 {
			m.check(t, key, key+strings.Repeat("\x00", 15)+key[last:])
			m.check(t, key, key+strings.Repeat("\x00", 63)+key[last:])
		}
	}
	for n := 0; n < 70; n++ {
		m.check(t, m.keys[0], strings.Repeat("x", n))
	}
}

// Fuzz tries any text.
func (m *WordMap[T]) Fuzz(f *testing.F) {
	var seeds []string
	for i := 0; i < len(m.keys); i += 1 + len(m.keys)/8 {
		seeds = append(seeds, m.keys[i])
		f.Add(m.keys[i])
	}
	f.Fuzz(func(t *testing.T, s string) {
		for _, key := range seeds {
			m.check(t, key, s)
		}
	})
}

// Benchmark times one of the forms on keys and misses, in no order that a processor could learn.
func (m *WordMap[T]) Benchmark(b *testing.B, form int) {
	const words = 1 << 16
	random := rand.New(rand.NewSource(1))
	var text strings.Builder
	starts := []int{0}
	for len(starts) <= words {
		text.WriteString(m.keys[random.Intn(len(m.keys))])
		if random.Intn(2) == 1 {
			text.WriteString("s") // which makes a miss of most keys
		}
		starts = append(starts, text.Len())
	}
	src := text.String()
	find := m.cases[m.keys[0]].forms[form].find
	b.ResetTimer()
	for i := 0; i < b.N; i++ {
		find(src, starts[i%words], starts[i%words+1])
	}
}
