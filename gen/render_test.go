package gen

import (
	"strings"
	"testing"
)

func TestExcerpt(t *testing.T) {
	tests := []struct {
		name, line string
		column     int
		wantLine   string
		wantIndent string // before the caret
	}{
		{"the first column", "a = 1\n", 1, "a = 1", ""},
		{"columns count characters", "é = x\n", 5, "é = x", "    "},
		{"tabs are kept", "\ta = x\n", 2, "\ta = x", "\t"},
		{"past the end", "a =", 4, "a =", "   "},
		{"a cut within a character", "x" + strings.Repeat("é", 60), 1, "x" + strings.Repeat("é", 49) + "...", ""},
	}
	for _, test := range tests {
		got := excerpt(Place{Line: 2, Column: test.column, Excerpt: test.line})
		want := "    2 | " + test.wantLine + "\n      | " + test.wantIndent + "^\n"
		if got != want {
			t.Errorf("%s: got\n%swant\n%s", test.name, got, want)
		}
	}
}
