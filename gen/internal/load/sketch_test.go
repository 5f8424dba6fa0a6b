package load

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/gen/internal/diag"
)

func hasDate(n *Node) bool { return n.Kind == Date || slices.ContainsFunc(n.Items, hasDate) }

// SketchOf takes any text, keeps its tokens in order, and agrees with Parse on valid TOML.
func FuzzSketch(f *testing.F) {
	f.Add("a.b = -1_0 # c\n[t.'u v']\n\"k\\u00e9\" = [0x1f, [2.5, -inf, true], " +
		"{ x = 'y', z.w = \"\"\"\na\\\n  \\\"b\"\"\"\"\" },]\n")
	f.Add("[[a]]\nb = [\n[1],\n[true],\n['c'],\n]\n[a.c]\n[[a]]\n[[a.d]]\n[e.f]\n[e]\ng = {\n  h = '''x''''',\n}\n")
	f.Add("[a\nb = { c = [\"\\x\nd\n= '''")
	f.Fuzz(func(t *testing.T, text string) {
		file := NewFile("f", []byte(text))
		sketch := SketchOf(file)
		end := 0
		for _, token := range sketch.Tokens {
			first := token.Offset(0)
			last := token.Offset(len(token.Text))
			if !slices.IsSorted([]int{end, token.Start, first, last, token.End, len(file.Text)}) {
				t.Fatalf("%+v runs from %d to %d", token, first, last)
			}
			end = token.End
		}
		root := Parse(file, new(diag.List))
		if root == nil || hasDate(root) || strings.ContainsAny(file.Text, "\r\ufeff") {
			return
		}
		got := fmt.Sprint(plain(sketch.Root))
		if want := fmt.Sprint(plain(root)); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	})
}

func TestSketchReadsNumbersAsParseDoes(t *testing.T) {
	const numbers = "1 +1 -1 +0 1_000 0x1_f 0o17 0b11 1.5 +1.5 -1e3 1e+3 1_0.2_5 1e1_0 inf +inf -inf nan +nan -nan"
	for number := range strings.FieldsSeq(numbers) {
		file := &diag.File{Text: "a = " + number}
		got := SketchOf(file).Root.Get("a")
		want := Parse(file, new(diag.List)).Get("a")
		if got.Kind != want.Kind || fmt.Sprint(plain(got)) != fmt.Sprint(plain(want)) {
			t.Errorf("%s is %v, %v; want %v, %v", number, got.Kind, plain(got), want.Kind, plain(want))
		}
	}
}

func TestSketchRecovers(t *testing.T) {
	for text, want := range map[string]string{
		"[a\nb = 1":                "map[a:map[b:1]]",
		"a = ['x',\n[b]\nc = 1":    "map[a:[x] b:map[c:1]]",
		"a = ['x',\nb = 1":         "map[a:[x] b:1]",
		"a = { b = 'x }\nc = word": "map[a:map[b:x] c:word]",
		"a\n?\nb =\nc = 1\nc = 2":  "map[a:map[] b:map[] c:2]",
	} {
		sketch := SketchOf(&diag.File{Text: text})
		if got := fmt.Sprint(plain(sketch.Root)); got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}
