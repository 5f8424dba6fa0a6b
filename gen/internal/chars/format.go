package chars

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/template"
)

// Quote is strconv.Quote, but escapes each character that is not known.
func Quote(text string) string { return escapeUnknown(strconv.Quote(text), goEscape) }

// goEscape returns the escape for r in a Go literal.
func goEscape(r rune) string { return strings.Trim(strconv.QuoteRuneToASCII(r), "'") }

// escapeUnknown escapes the unknown characters in a text that the standard library has already escaped.
// A newer toolchain takes such characters for printable, and leaves them as they are.
func escapeUnknown(escaped string, escape func(rune) string) string {
	if !strings.ContainsFunc(escaped, isUnknown) {
		return escaped
	}
	var b strings.Builder
	for _, r := range escaped {
		if Known(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(escape(r))
		}
	}
	return b.String()
}

// JSEscape is template.JSEscaper, but escapes each character that is not known.
func JSEscape(args ...any) string {
	return escapeUnknown(template.JSEscaper(args...), func(r rune) string { return fmt.Sprintf(`\u%04X`, r) })
}

// Sprintf is fmt.Sprintf, but with %q it quotes strings, alone or in lists, as Quote does.
func Sprintf(format string, args ...any) string {
	return fmt.Sprintf(format, wrapUnknownTexts(args)...)
}

// wrapUnknownTexts returns a copy of values in which each string that has an unknown character is an unknownText.
func wrapUnknownTexts(values []any) []any {
	wrapped := slices.Clone(values)
	for i, value := range values {
		switch value := value.(type) {
		case []any:
			wrapped[i] = wrapUnknownTexts(value)
		case string:
			if strings.ContainsFunc(value, isUnknown) {
				wrapped[i] = unknownText(value)
			}
		}
	}
	return wrapped
}

// An unknownText is a string with a character that is not known.
type unknownText string

// Format prints t as fmt prints a string, except that %q escapes the unknown characters.
func (t unknownText) Format(out fmt.State, verb rune) {
	text := fmt.Sprintf(fmt.FormatString(out, verb), string(t))
	isRaw := out.Flag('#') && strconv.CanBackquote(string(t))
	if verb == 'q' && !isRaw {
		text = escapeUnknown(text, goEscape)
	}
	io.WriteString(out, text)
}
