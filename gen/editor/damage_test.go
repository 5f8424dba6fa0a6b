package editor

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var damages = flag.Int("damages", 150, "how many damaged buffers to try")

// keystrokes holds what damage may type. Most of it means something to TOML or to the counting of positions.
var keystrokes = []string{
	"", `"`, "'", `"""`, "[", "]", "{", "}", ".", ",", "=", "\n", "\r\n", "\r", `\`, "😀", "#", "1",
}

// damage replaces a random stretch of a text by one of the keystrokes, and returns the position after that.
func damage(text string, seed int) (damaged string, cursor Position) {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	start := random.IntN(len(text))
	maxLength := 1 << random.IntN(10) // so that most stretches are short
	end := min(start+random.IntN(maxLength), len(text))
	before := text[:start] + keystrokes[random.IntN(len(keystrokes))]

	const hasBOM = false
	lines := newLineIndex(strings.ReplaceAll(before, "\r\n", "\n"), hasBOM)
	return before + text[end:], lines.position(len(before))
}

// reportedRanges returns the ranges in the answers to each question about a file, other than completions.
func reportedRanges(t *testing.T, w *Workspace, path string, cursor Position) []Range {
	const withDeclarations = true
	ranges := w.References(path, cursor, withDeclarations)
	_, hovered := w.Hover(path, cursor)
	ranges = append(ranges, hovered)
	for _, heading := range w.Outline(path) {
		ranges = append(ranges, heading.Key, heading.Whole)
	}
	problems, err := w.Problems(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, problem := range problems {
		ranges = append(ranges, problem.Range)
	}
	return ranges
}

// A buffer in the middle of an edit gets answers whose ranges lie within it, and no panic.
func TestDamagedBuffers(t *testing.T) {
	rules, err := os.ReadFile("../../tests/property/testdata/everything.toml")
	if err != nil {
		t.Fatal(err)
	}
	path := Path(filepath.Join(t.TempDir(), "rulec.toml"))
	for seed := range *damages {
		text, cursor := damage(string(rules), seed)
		w := New().Edit(path, text)
		for _, completion := range w.Complete(path, cursor) {
			at := completion.Edit.Range
			if at.Start.In(text) > cursor.In(text) || at.End.In(text) < cursor.In(text) {
				t.Fatalf("seed %d: %s replaces %v, which does not hold %v", seed, completion.Name, at, cursor)
			}
		}
		lines := strings.Count(text, "\n") + strings.Count(text, "\r")
		for _, r := range reportedRanges(t, w, path, cursor) {
			if r.Start.In(text) > r.End.In(text) || r.End.Line > lines {
				t.Fatalf("seed %d: the range %v is not in the buffer", seed, r)
			}
		}
	}
}
