package write

import (
	"strings"
	"testing"

	"github.com/rulec/rulec/gen/internal/diag"
)

// withMarkers replaces each B and E in a text by the markers that begin and end a region.
var withMarkers = strings.NewReplacer("B", "rulec:begin", "E", "rulec:end").Replace

// fillR fills the region r of a text.
func fillR(text, content string, errs *diag.List) string {
	edit := Edit{Regions: []Region{{Name: "r", Content: content}}}
	return edit.Fill(text, errs)
}

func TestFill(t *testing.T) {
	tests := []struct{ name, text, content, want string }{
		{"adds a line feed", "a\n# B r\nold\n# E r\nz", "new", "a\n# B r\nnew\n# E r\nz"},
		{"empties", "# B r\nold\n# E r", "", "# B r\n# E r"},
		{"keeps CRLF", "# B r\r\n# E r\r\n", "1\n2\n", "# B r\r\n1\r\n2\r\n# E r\r\n"},
		{"block comments", "/*B r*/\n<!--E r-->", "new", "/*B r*/\nnew\n<!--E r-->"},
		{"a longer name", "B r2\nold\nE r2\nB r\nE r", "new", "B r2\nold\nE r2\nB r\nnew\nE r"},
	}
	for _, test := range tests {
		var errs diag.List
		got := fillR(withMarkers(test.text), test.content, &errs)
		if want := withMarkers(test.want); got != want || errs.ErrorCount() > 0 {
			t.Errorf("%s: got %q and %d errors, want %q", test.name, got, errs.ErrorCount(), want)
		}
	}
}

func TestFillReportsFaultyMarkers(t *testing.T) {
	tests := []struct{ text, content, wantError string }{
		{"B r\n", "new", "exactly once"},
		{"E r\nB r\n", "new", "exactly once"},
		{"B r\nE r\nB r\nE r\n", "new", "exactly once"},
		{"B r\nB s\nE r\nE s\n", "new", "overlaps another"},
		{"B r\nE r\n", "E s", "writes a marker"},
	}
	for _, test := range tests {
		var errs diag.List
		text := withMarkers(test.text)
		got := fillR(text, withMarkers(test.content), &errs)
		if got != text {
			t.Errorf("%q has become %q", text, got)
		}
		if errs.ErrorCount() != 1 || !strings.Contains(errs.Sorted()[0].Message, test.wantError) {
			t.Errorf("%q does not give one error that says %q", text, test.wantError)
		}
	}
}

func TestBlankKeepsOffsets(t *testing.T) {
	got := Blank(withMarkers("B r\nab\nE r\n"), "r")
	if want := withMarkers("B r\n   E r\n"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
