package editor

import (
	"testing"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
)

func TestSpliceName(t *testing.T) {
	tests := []struct{ text, name, want string }{
		{`old = 1`, "new", `new = 1`},
		{`old = 1`, "a b", `"a b" = 1`},
		{`k = old`, "new", `k = "new"`},
		{`k = "older || old"`, "new", `k = "older || new"`},
		{`k = "\u0041 || old"`, `a"b`, `k = "\u0041 || a\"b"`},
		{`k = 'A || old'`, `a"b`, `k = 'A || a"b'`},
		{`k = 'A || old'`, "a'b", `k = "A || a'b"`},
	}
	for _, test := range tests {
		var splices []splice
		for _, token := range load.SketchOf(&diag.File{Text: test.text}).Tokens {
			if old, found := findWord(token.Text, "old", 0); found {
				splices = append(splices, spliceName(token, old, test.name))
			}
		}
		if got := applySplices(test.text, splices); got != test.want {
			t.Errorf("%s in %s: got %s, want %s", test.name, test.text, got, test.want)
		}
	}
}
