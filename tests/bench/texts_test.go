package bench

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

// streamWords is the most words that a text has. It is so many that no processor can learn their order.
const streamWords = 400_000

var (
	wordPattern = regexp.MustCompile(`[\w[:^ascii:]]+`)
	// commentOrString is good enough for Go, C++ and SQL.
	commentOrString = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*|\n\s*--[^\n]*|"[^"\n]*"`)
)

// A text is some source, and the places in it to look something up.
type text struct {
	name   string
	source string
	spans  []span
}

type span struct{ Start, End int }

func (t text) at(s span) string { return t.source[s.Start:s.End] }

// where returns the text with a span for each match of a pattern.
func (t text) where(pattern *regexp.Regexp) text {
	t.spans = nil
	for _, found := range pattern.FindAllStringIndex(t.source, streamWords) {
		t.spans = append(t.spans, span{found[0], found[1]})
	}
	return t
}

// openEnded returns the text with each span reaching to the end of the source.
func (t text) openEnded() text {
	t.spans = slices.Clone(t.spans)
	for i := range t.spans {
		t.spans[i].End = len(t.source)
	}
	return t
}

// listed returns a text that has a span for each of some words.
func listed(name string, words []string) text {
	t := text{name: name, source: strings.Join(words, " ")}
	start := 0
	for _, word := range words {
		t.spans = append(t.spans, span{start, start + len(word)})
		start += len(word) + 1
	}
	return t
}

// readFiles returns a few megabytes of text from the files below some directories.
// It reads those whose extension is in a list such as ".h .tcc".
func readFiles(extensions string, dirs ...string) string {
	const enough = 8 << 20
	var all strings.Builder
	for _, dir := range dirs {
		filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if all.Len() > enough {
				return filepath.SkipAll
			}
			if err == nil && slices.Contains(strings.Fields(extensions), filepath.Ext(path)) {
				content, _ := os.ReadFile(path)
				all.Write(content)
			}
			return nil
		})
	}
	return all.String()
}

// sourceCode returns real source files without their comments and strings, with a span for each word.
func sourceCode(name, extensions string, dirs ...string) text {
	t := text{name: name, source: commentOrString.ReplaceAllString(readFiles(extensions, dirs...), " ")}
	return t.where(wordPattern)
}

func goRoot(b *testing.B) string { return strings.TrimSpace(output(b, "go", "env", "GOROOT")) }

func goCode(b *testing.B) text {
	return sourceCode("Go source", ".go", goRoot(b)+"/src/go", goRoot(b)+"/src/net")
}

func cxxCode() text { return sourceCode("C++ headers", ".h .tcc", "/usr/include/c++") }

func sqlCode() text { return sourceCode("SQL", ".sql", "/usr/share/postgresql") }

func output(b *testing.B, program string, args ...string) string {
	out, err := exec.Command(program, args...).Output()
	kit.Must(b, err)
	return string(out)
}

// mixedWords returns keys in random order, and among them misses that look much like keys.
func mixedWords(name string, k keySet, percentHits int) text {
	random := rand.New(rand.NewPCG(1, uint64(percentHits)))
	words := make([]string, streamWords)
	for i := range words {
		words[i] = pick(random, k.keys)
		if random.IntN(100) >= percentHits {
			words[i] = lookAlike(random, words[i], pick(random, k.keys))
		}
		if k.ignoreCase && random.IntN(2) == 0 {
			words[i] = strings.ToUpper(words[i])
		}
	}
	return listed(name, words)
}

// lookAlike joins the start of one key to the end of another, and changes a letter.
func lookAlike(random *rand.Rand, first, second string) string {
	start := first[:random.IntN(len(first))]
	end := second[random.IntN(len(second)):]
	word := []byte(start + end)
	changed := random.IntN(len(word))
	word[changed] = byte('a' + random.IntN(26))
	return string(word)
}

func pick[T any](random *rand.Rand, list []T) T { return list[random.IntN(len(list))] }

// madeUpKeys returns distinct identifiers, each made of syllables of two letters.
func madeUpKeys(count, minSyllables, maxSyllables int) []string {
	consonants := []byte("bcdfghklmnprstvz_")
	vowels := []byte("aeiou")
	random := rand.New(rand.NewPCG(2, uint64(count)))
	seen := map[string]bool{}
	var keys []string
	for len(keys) < count {
		var key []byte
		for range minSyllables + random.IntN(maxSyllables-minSyllables+1) {
			key = append(key, pick(random, consonants), pick(random, vowels))
		}
		if !seen[string(key)] {
			seen[string(key)] = true
			keys = append(keys, string(key))
		}
	}
	return keys
}
