package load

import (
	"strconv"
	"strings"
)

// In this file, source is TOML as it stands in the file, and text is what it means once quotes and escapes are read.

// quotesOf returns the one or three quotes that open a string at the start of source, or "" if none starts there.
func quotesOf(source string) string {
	switch {
	case strings.HasPrefix(source, `"""`), strings.HasPrefix(source, `'''`):
		return source[:3]
	case strings.HasPrefix(source, `"`), strings.HasPrefix(source, `'`):
		return source[:1]
	}
	return ""
}

// contentStart returns the offset at which the content of the key or string at the start of source begins.
// That is after any quotes, and after a line feed that directly follows three of them.
func contentStart(source string) int {
	start := len(quotesOf(source))
	isMultiline := start > 1
	if isMultiline && strings.HasPrefix(source[start:], "\n") {
		return start + 1
	}
	return start
}

// readEscape reads the escape sequence that source starts with, and returns its text and its size in source.
// A faulty sequence stands for its backslash alone.
func readEscape(source string) (text string, size int) {
	rest := source[1:]
	endsLine := strings.HasPrefix(strings.TrimLeft(rest, " \t"), "\n")
	if endsLine { // such a backslash swallows all the white space after it
		return "", len(source) - len(strings.TrimLeft(rest, " \t\n"))
	}
	if strings.HasPrefix(source, `\e`) { // the only escape of TOML that Go lacks
		return "\x1b", len(`\e`)
	}
	char, _, tail, err := strconv.UnquoteChar(source, '"')
	if err != nil {
		return `\`, 1
	}
	return string(char), len(source) - len(tail)
}

// unescape returns the text of what stands between double quotes.
func unescape(source string) string {
	if !strings.Contains(source, `\`) {
		return source
	}
	var text strings.Builder
	for {
		plain, _, hasEscape := strings.Cut(source, `\`)
		text.WriteString(plain)
		if !hasEscape {
			return text.String()
		}
		escaped, size := readEscape(source[len(plain):])
		text.WriteString(escaped)
		source = source[len(plain)+size:]
	}
}

// offsetAfter returns the offset in source, which starts with a key or a string, at which the given start of
// its text ends. For the source `"a\tb"` and the text "a\t" that is 4. ok is false if its text starts otherwise.
func offsetAfter(source, text string) (offset int, ok bool) {
	offset = contentStart(source)
	hasEscapes := strings.HasPrefix(source, `"`)
	if !hasEscapes {
		return offset + len(text), strings.HasPrefix(source[offset:], text)
	}
	// Each round matches a run of plain bytes, and then one escape.
	for {
		end := min(offset+len(text), len(source))
		plain, _, _ := strings.Cut(source[offset:end], `\`)
		if !strings.HasPrefix(text, plain) {
			return 0, false
		}
		text = text[len(plain):]
		offset += len(plain)

		if !strings.HasPrefix(source[offset:], `\`) {
			return offset, text == ""
		}
		escaped, size := readEscape(source[offset:])
		if !strings.HasPrefix(text, escaped) {
			return offset, text == ""
		}
		text = text[len(escaped):]
		offset += size
	}
}
