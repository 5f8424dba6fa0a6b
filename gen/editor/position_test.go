package editor

import "testing"

func TestPositionIn(t *testing.T) {
	const text = "a😀b\r\nc\rd\n"
	tests := []struct {
		name         string
		line, column int
		wantRest     string
	}{
		{"after a character of two code units", 0, 3, "b\r\nc\rd\n"},
		{"within that character", 0, 2, "😀b\r\nc\rd\n"},
		{"past the end of a line", 0, 99, "\r\nc\rd\n"},
		{"after CRLF", 1, 0, "c\rd\n"},
		{"after CR", 2, 0, "d\n"},
		{"past the last line", 99, 0, ""},
	}
	for _, test := range tests {
		offset := Position{Line: test.line, Column: test.column}.In(text)
		if rest := text[offset:]; rest != test.wantRest {
			t.Errorf("%s: the position is before %q, want %q", test.name, rest, test.wantRest)
		}
	}
}

func TestLineIndexConvertsBothWays(t *testing.T) {
	const text = "a😀\n\nb\rc"
	for _, hasBOM := range []bool{false, true} {
		lines := newLineIndex(text, hasBOM)
		for offset := range text {
			p := lines.position(offset)
			if got := lines.offset(p); got != offset {
				t.Errorf("hasBOM %v: offset %d gives %v, which gives %d", hasBOM, offset, p, got)
			}
		}
	}
}
