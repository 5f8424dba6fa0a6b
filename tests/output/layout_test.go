package output

import (
	"flag"
	"fmt"
	"go/format"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	udiff "github.com/aymanbagabas/go-udiff"

	"github.com/rulec/rulec/tests/kit"
)

var layoutCount = flag.Int("layouts", 12, "how many ways to lengthen the names of testdata/layouts.toml")

// newCharacter came with Unicode 16, so only some releases of Go take it to be printable.
const newCharacter = "\U0001FAE9"

// docLines are lines that gofmt may take for the markup of a doc comment, and rewrite.
var docLines = []string{
	"Plain text.", "A list:", "", "", "- one", "  * two", " 1) three", "# Heading", "Old Heading",
	"    code()", "\ttabbed", "``quoted''", "[link]: https://example.com", "go:embed x", newCharacter,
}

// These match the places to fill in, in testdata/layouts.toml.
var (
	nameToLengthen = regexp.MustCompile(`\w*~`)
	docToWrite     = regexp.MustCompile(`DOC`)
)

// layouts returns versions of testdata/layouts.toml with names of random lengths and random docs.
func layouts(t *testing.T) (all []sample) {
	template := kit.Read(t, "testdata/layouts.toml")
	for seed := range *layoutCount {
		random := rand.New(rand.NewPCG(1, uint64(seed)))
		maxExtra := 10 << (seed % 4) // 10, 20, 40 or 80 letters
		lengthened := map[string]string{}
		rules := nameToLengthen.ReplaceAllStringFunc(template, func(name string) string {
			if lengthened[name] == "" {
				lengthened[name] = strings.TrimSuffix(name, "~") + strings.Repeat("x", random.IntN(maxExtra))
			}
			return lengthened[name]
		})
		rules = docToWrite.ReplaceAllStringFunc(rules, func(string) string { return kit.Quote(randomDoc(random)) })
		all = append(all, sampleOf(fmt.Sprint("layout", seed), rules))
	}
	return all
}

func randomDoc(random *rand.Rand) string {
	lines := make([]string, 1+random.IntN(7))
	for i := range lines {
		lines[i] = docLines[random.IntN(len(docLines))]
	}
	return strings.Join(lines, "\n")
}

// padded matches a keyed element that gofmt has aligned with another. Its releases disagree on where to do that.
var padded = regexp.MustCompile(`(?m)^\t+\w+:  +\S.*,$`)

// The output must be as gofmt leaves it, and avoid all that another release of Go might format differently.
func TestLayoutLeavesGofmtNoChoice(t *testing.T) {
	kit.Slow(t)
	t.Parallel()
	for _, s := range slices.Concat(layouts(t), extremes(t), revisions(t, 1)) {
		for name, text := range s.generate(t).files {
			formatted, err := format.Source([]byte(text))
			kit.Must(t, err)
			if string(formatted) != text {
				t.Errorf("gofmt changes %s:\n%.1500s", s.name, udiff.Unified(name, name, text, string(formatted)))
			}
			if line := padded.FindString(text); line != "" {
				t.Errorf("%s/%s has an aligned line:\n%s", s.name, name, line)
			}
			if strings.Contains(text, newCharacter) {
				t.Errorf("%s/%s has a character that only some releases can print", s.name, name)
			}
		}
	}
}
