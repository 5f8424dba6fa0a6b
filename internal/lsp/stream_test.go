package lsp

import (
	"io"
	"slices"
	"strings"
	"testing"
)

func TestReadFrame(t *testing.T) {
	tests := []struct {
		name, input string
		want        []string
	}{
		{"two messages", "Content-Length: 1\r\n\r\naContent-Length: 2\r\n\r\nbc", []string{"a", "bc"}},
		{"other fields", "content-length:1\nContent-Type: x\n\na", []string{"a"}},
		{"no length", "Content-Type: x\r\n\r\naContent-Length: 1\r\n\r\nb", []string{"b"}},
		{"a length that is no number", "Content-Length: x\r\n\r\n", []string{""}},
		{"a body that is cut short", "Content-Length: 999999999999\r\n\r\na", nil},
	}
	for _, test := range tests {
		s := newStream(strings.NewReader(test.input), io.Discard, func() {})
		var got []string
		for {
			body, err := s.readFrame()
			if err != nil {
				break
			}
			got = append(got, string(body))
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}
