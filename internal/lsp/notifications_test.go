package lsp

import (
	"fmt"
	"testing"

	protocol "github.com/tliron/glsp/protocol_3_16"
)

// replaceColumns returns the JSON of a change within the first line.
func replaceColumns(start, end int, text string) string {
	const format = `{"range": {"start": {"character": %d}, "end": {"character": %d}}, "text": %q}`
	return fmt.Sprintf(format, start, end, text)
}

func TestApplyChanges(t *testing.T) {
	tests := []struct{ name, changes, want string }{
		{"the whole text", `{"text": "x"}`, "x"},
		{"a range", replaceColumns(1, 2, "xy"), "axyc\nd"},
		{"one after the other", replaceColumns(0, 0, "x") + "," + replaceColumns(1, 2, ""), "xbc\nd"},
		{"past the end of the line", replaceColumns(2, 99, ""), "ab\nd"},
		{"backwards", replaceColumns(2, 1, "x"), "abxc\nd"},
	}
	for _, test := range tests {
		raw := `{"textDocument": {}, "contentChanges": [` + test.changes + `]}`
		params, err := decodeParams[protocol.DidChangeTextDocumentParams]([]byte(raw))
		if err != nil {
			t.Fatal(err)
		}
		if got := applyChanges("abc\nd", params); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}
