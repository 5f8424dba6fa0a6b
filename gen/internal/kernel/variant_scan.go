package kernel

import (
	"fmt"
	"math/big"
	"strings"
)

// VariantError tells where and why a selector or a context was refused.
type VariantError struct {
	Offset int // in bytes from the start of the text
	Reason string
}

// Error returns the offset and the reason.
func (e *VariantError) Error() string {
	return fmt.Sprintf("offset %d: %s", e.Offset, e.Reason)
}

// A variantScanner reads tokens. After its first error it sees only the end of the text,
// so its callers need not check for one at each step.
type variantScanner struct {
	text         string
	at           int
	foldCase     bool
	singleQuotes bool
	err          error
}

// fail records an error, unless there is one already, and skips the rest of the text.
func (s *variantScanner) fail(at int, format string, args ...interface{}) {
	if s.err == nil {
		s.err = &VariantError{Offset: at, Reason: fmt.Sprintf(format, args...)}
	}
	s.at = len(s.text)
}

// next skips blanks and returns the offset of the next token.
func (s *variantScanner) next() int {
	for s.at < len(s.text) && variantIsBlank(s.text[s.at]) {
		s.at++
	}
	return s.at
}

// atEnd reports whether only blanks are left.
func (s *variantScanner) atEnd() bool {
	return s.next() == len(s.text)
}

// sees reports whether the given token comes next.
func (s *variantScanner) sees(token string) bool {
	return strings.HasPrefix(s.text[s.next():], token)
}

// take reads the given token if it comes next, and reports whether it did.
func (s *variantScanner) take(token string) bool {
	found := s.sees(token)
	if found {
		s.at += len(token)
	}
	return found
}

// expect reads a token that must come next.
func (s *variantScanner) expect(token string) {
	if !s.take(token) {
		s.fail(s.at, "expected %q", token)
	}
}

// word reads a run of letters, digits and underscores, which may be empty.
func (s *variantScanner) word() string {
	start := s.next()
	for s.at < len(s.text) && variantIsWordByte(s.text[s.at]) {
		s.at++
	}
	return s.fold(s.text[start:s.at])
}

// fold puts a word in lower case if the dialect ignores case.
func (s *variantScanner) fold(word string) string {
	if s.foldCase {
		return strings.ToLower(word)
	}
	return word
}

// identifier reads a word that does not start with a digit. what describes it in the error.
func (s *variantScanner) identifier(what string) string {
	start := s.next()
	word := s.word()
	if !variantIsIdentifier(word) {
		s.fail(start, "expected %s", what)
	}
	return word
}

// name reads an identifier or a string, which are two ways to write one name.
func (s *variantScanner) name() string {
	start := s.next()
	mark := `"`
	if s.singleQuotes && s.sees("'") {
		mark = "'"
	}
	if !s.take(mark) {
		return s.identifier("a name")
	}
	name, _, closed := strings.Cut(s.text[s.at:], mark)
	s.at += len(name) + len(mark)
	if !closed || name == "" {
		s.fail(start, "expected a name between two quotes")
	}
	return name
}

// quote writes a name so that it reads back the same.
func (s *variantScanner) quote(name string) string {
	if variantIsIdentifier(name) && s.fold(name) == name {
		return name
	}
	if strings.Contains(name, `"`) {
		return "'" + name + "'"
	}
	return `"` + name + `"`
}

func variantIsBlank(c uint8) bool {
	return c == ' ' || c == '\t' || c == '\r' || c == '\n'
}

func variantIsDigit(c uint8) bool {
	return '0' <= c && c <= '9'
}

func variantIsWordByte(c uint8) bool {
	isLower := 'a' <= c && c <= 'z'
	isUpper := 'A' <= c && c <= 'Z'
	return isLower || isUpper || variantIsDigit(c) || c == '_'
}

// variantIsRun reports whether text is one or more bytes of a class.
func variantIsRun(text string, inClass func(uint8) bool) bool {
	for i := 0; i < len(text); i++ {
		if !inClass(text[i]) {
			return false
		}
	}
	return text != ""
}

func variantIsIdentifier(text string) bool {
	return variantIsRun(text, variantIsWordByte) && !variantIsDigit(text[0])
}

// variantDecimal returns the number that text spells in decimal digits alone, or nil.
func variantDecimal(text string) *big.Int {
	if !variantIsRun(text, variantIsDigit) {
		return nil
	}
	var number big.Int
	number.SetString(text, 10)
	return &number
}
