package diag

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestPositions(t *testing.T) {
	file := &File{Name: "f", Text: "ab\né = 1\n\nend"}
	for offset, want := range map[int]string{
		-1: `f:1:1 "ab\n"`,
		2:  `f:1:3 "ab\n"`,
		3:  `f:2:1 "é = 1\n"`,
		5:  `f:2:2 "é = 1\n"`,
		10: `f:3:1 "\n"`,
		99: `f:4:4 "end"`,
	} {
		pos := file.At(offset)
		if got := fmt.Sprintf("%v %q", pos, pos.Excerpt()); got != want {
			t.Errorf("offset %d is %s, want %s", offset, got, want)
		}
	}
}

func TestListSortsAndDropsRepeats(t *testing.T) {
	included := &File{Name: "z", Text: "abc", Order: 1}
	own := &File{Name: "a", Text: "abc", Order: 2}
	var list List
	for i := range 100 {
		list.Errorf(own.At(0), "row %d", i/2)
	}
	list.Warnf(included.At(2), "second")
	list.Warnf(included.At(1), "first")

	var got []string
	for _, d := range list.Sorted() {
		got = append(got, d.Message)
	}
	want := []string{"first", "second", "row 0", "row 1", "row 2", "row 3", "row 4"}
	if !slices.Equal(got, want) || list.ErrorCount() != 100 {
		t.Errorf("got %q and %d errors, want %q and 100", got, list.ErrorCount(), want)
	}
}

func TestUnknownNames(t *testing.T) {
	known := []string{"rows", "fields", "flag", "flat", "x"}
	for name, want := range map[string]string{
		"feilds": `did you mean "fields"?`,
		"ROWS":   `did you mean "rows"?`,
		"flap":   `did you mean "flag"?`,
		"y":      "use one of: fields, flag, flat, rows, x",
		"colour": "use one of: fields, flag, flat, rows, x",
	} {
		for range 2 { // once in each order
			var list List
			got := list.Unknown(Pos{}, "key", name, slices.Values(known)).Remedy
			if got != want {
				t.Errorf("%s among %v: got %s, want %s", name, known, got, want)
			}
			slices.Reverse(known)
		}
	}
}

func TestOnlyTextThatIsCutEndsInDots(t *testing.T) {
	for _, char := range []string{"a", "é", "語"} {
		fits := strings.Repeat(char, maxShown)
		for _, c := range []struct{ got, want string }{
			{Quote(fits), `"` + fits + `"`},
			{Quote(fits + char), `"` + fits + `"...`},
			{Shorten(fits), fits},
			{Shorten(fits + char), fits + "..."},
		} {
			if c.got != c.want {
				t.Errorf("got %s, want %s", c.got, c.want)
			}
		}
	}
}

func TestVisible(t *testing.T) {
	for line, want := range map[string]string{
		"plain é\ttext": "plain é\ttext",
		"a\nb":          `a\nb`,
		"\x1b[0m":       `\x1b[0m`,
		"\u202e":        `\u202e`,
		"\xff":          `\ufffd`,
	} {
		if got := Visible(line); got != want {
			t.Errorf("Visible(%+q) = %s, want %s", line, got, want)
		}
	}
}

func TestShellWord(t *testing.T) {
	for word, want := range map[string]string{
		"./lex/...": "./lex/...",
		"":          "''",
		"a b":       "'a b'",
		"$HOME":     "'$HOME'",
		"it's":      `'it'\''s'`,
	} {
		if got := ShellWord(word); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
