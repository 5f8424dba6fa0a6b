package harness

import (
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
)

type harnessRow interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// HarnessForms is the four forms of one lookup in one dialect.
type HarnessForms[T harnessRow] struct {
	Plain   func(string) (T, bool)
	Bytes   func([]byte) (T, bool)
	At      func(string, int, int) (T, bool)
	BytesAt func([]byte, int, int) (T, bool)
}

// HarnessWords holds a lookup against a plain map of its cases.
type HarnessWords[D any, T harnessRow] struct {
	Suite *HarnessSuite
	Cases string // the first result of each is that of the lookup
	Fold  bool
	Forms func(dialect D) HarnessForms[T]
}

// A harnessLookup is a lookup in one dialect, and what it should answer there.
type harnessLookup[T harnessRow] struct {
	HarnessForms[T]
	dialect string
	fold    bool
	want    map[string]harnessAnswer[T]
	listed  map[string]bool // the words that any dialect has a case for; all others are misses
}

type harnessAnswer[T harnessRow] struct {
	row   T
	found bool
}

// load returns the words of the cases, and the lookup in each of their dialects.
func (w HarnessWords[D, T]) load(t testing.TB) (words []string, lookups []*harnessLookup[T]) {
	byName, listed := map[string]*harnessLookup[T]{}, map[string]bool{}
	for dialects, line := range w.Suite.lines(t, w.Cases) {
		r := harnessReader{t: t, rest: line}
		word, _ := strconv.Unquote(r.token())
		r.token()
		answer := harnessAnswer[T]{r.value(reflect.TypeFor[T]()).Interface().(T), r.token() == "true"}
		for _, d := range dialects {
			if byName[d.name] == nil {
				var dialect D
				if d.value.IsValid() {
					dialect = d.value.Interface().(D)
				}
				byName[d.name] = &harnessLookup[T]{w.Forms(dialect), d.name, w.Fold, map[string]harnessAnswer[T]{}, listed}
				lookups = append(lookups, byName[d.name])
			}
			l := byName[d.name]
			l.want[l.normal(word)], listed[l.normal(word)] = answer, true
		}
	}
	return slices.Sorted(maps.Keys(listed)), lookups
}

func (l *harnessLookup[T]) normal(s string) string {
	if !l.fold {
		return s
	}
	folded := []byte(s)
	for i, c := range folded {
		if 'A' <= c && c <= 'Z' {
			folded[i] = c + 'a' - 'A'
		}
	}
	return string(folded)
}

func (l *harnessLookup[T]) check(t testing.TB, s string) {
	want, given := l.want[l.normal(s)]
	if !given && l.listed[l.normal(s)] {
		return // the cases do not say what it is in this dialect
	}
	expect := func(form string) func(T, bool) {
		return func(got T, ok bool) {
			if got != want.row || ok != want.found {
				t.Fatalf("the %s form, for %q in %s: got %d %t, want %d %t", form, s, l.dialect, got, ok, want.row, want.found)
			}
		}
	}
	// The At forms go one way with room after the word, and another near the end of the source.
	src, end := "<"+s+"\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff", 1+len(s)
	bytes := []byte(src)
	expect("plain")(l.Plain(s))
	expect("Bytes")(l.Bytes(bytes[1:end:end]))
	for _, size := range []int{end, 8, 9, 16, 17, len(src)} {
		if size >= end && size <= len(src) {
			expect("At")(l.At(src[:size], 1, end))
			expect("BytesAt")(l.BytesAt(bytes[:size:size], 1, end))
		}
	}
}

// Test tries every key and its near misses in every form.
func (w HarnessWords[D, T]) Test(t *testing.T) {
	keys, lookups := w.load(t)
	for _, key := range keys {
		for _, l := range lookups {
			l.check(t, key)
		}
		i := slices.IndexFunc(lookups, func(l *harnessLookup[T]) bool { return l.want[key].found })
		if i < 0 || key == "" {
			continue
		}
		l, last := lookups[i], key[len(key)-1:]
		for _, s := range []string{"x" + key, key + "x", key + "\x00", key + " ", strings.ToUpper(key), key + strings.Repeat("\x00", 15) + last, key + strings.Repeat("\x00", 63) + last} {
			l.check(t, s)
		}
		// The more keys there are, the fewer changes to each it takes to reach all of the code.
		for at := len(key) - 1; at >= 0; at -= 1 + len(keys)/1000 {
			l.check(t, key[:at])
			for change := 0x20; change < 0x120; change += 1 + len(keys)/32 {
				l.check(t, key[:at]+string([]byte{key[at] ^ byte(change)})+key[at+1:])
			}
		}
	}
	for n := range 70 {
		lookups[0].check(t, strings.Repeat("x", n))
	}
}

// Fuzz tries any text in every form.
func (w HarnessWords[D, T]) Fuzz(f *testing.F) {
	keys, lookups := w.load(f)
	for i := 0; i < len(keys); i += 1 + len(keys)/8 {
		f.Add(keys[i])
	}
	f.Fuzz(func(t *testing.T, s string) {
		for _, l := range lookups {
			l.check(t, s)
		}
	})
}

// Benchmark times the At form on keys and misses in no order that a processor could learn.
func (w HarnessWords[D, T]) Benchmark(b *testing.B) {
	const words = 1 << 16
	keys, lookups := w.load(b)
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	starts := []int{0}
	for range words {
		text.WriteString(keys[random.IntN(len(keys))] + []string{"", "s"}[random.IntN(2)])
		starts = append(starts, text.Len())
	}
	src, at := text.String(), lookups[0].At
	for i := 0; b.Loop(); i = (i + 1) % words {
		at(src, starts[i], starts[i+1])
	}
}
