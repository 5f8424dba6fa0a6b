package kernel

import (
	"fmt"
	"strings"
)

// Limits on the text of a selector or a context.
const (
	variantMaxLength = 64 << 10
	variantMaxDepth  = 64 // of brackets in an expression
)

// VariantError tells where and why a selector or a context was refused.
type VariantError struct {
	Offset int // in bytes from the start of the text
	Reason string
}

// Error returns the offset and the reason.
func (e *VariantError) Error() string { return fmt.Sprintf("offset %d: %s", e.Offset, e.Reason) }

// A variantScanner reads tokens. After its first error it sees only the end of the text.
type variantScanner struct {
	text         string
	at           int
	fold         bool
	singleQuotes bool
	err          error
}

func (s *variantScanner) fail(at int, format string, args ...any) {
	if s.err == nil {
		s.err = &VariantError{at, fmt.Sprintf(format, args...)}
	}
	s.at = len(s.text)
}

// next skips blanks and returns the offset of the next token.
func (s *variantScanner) next() int {
	s.at = len(s.text) - len(strings.TrimLeft(s.text[s.at:], " \t\r\n"))
	return s.at
}

func (s *variantScanner) sees(token string) bool { return strings.HasPrefix(s.text[s.next():], token) }

func (s *variantScanner) take(token string) bool {
	found := s.sees(token)
	if found {
		s.at += len(token)
	}
	return found
}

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
	if s.fold {
		return strings.ToLower(s.text[start:s.at])
	}
	return s.text[start:s.at]
}

func (s *variantScanner) identifier(what string) string {
	start, word := s.next(), s.word()
	if !variantIsIdentifier(word) {
		s.fail(start, "expected %s", what)
	}
	return word
}

// name reads an identifier or a string, which are two ways to write one name.
func (s *variantScanner) name() string {
	start := s.next()
	if !s.sees(`"`) && !(s.singleQuotes && s.sees("'")) {
		return s.identifier("a name")
	}
	name, _, closed := strings.Cut(s.text[start+1:], s.text[start:start+1])
	if s.at += len(name) + 2; !closed || name == "" {
		s.fail(start, "expected a name between two quotes")
	}
	return name
}

// quote writes a name so that it reads back the same.
func (s *variantScanner) quote(name string) string {
	switch {
	case variantIsIdentifier(name) && (!s.fold || name == strings.ToLower(name)):
		return name
	case strings.Contains(name, `"`):
		return "'" + name + "'"
	}
	return `"` + name + `"`
}

// expression reads the host language's text up to the parenthesis that closes it,
// and returns that without the blanks that mean nothing.
func (s *variantScanner) expression() string {
	var out, closers []byte
	for start := s.next(); ; {
		blank := s.at < s.next()
		if s.at == len(s.text) {
			s.fail(s.at, `expected ")"`)
			return ""
		}
		c := s.text[s.at]
		if len(closers) == 0 && c == ')' {
			if len(out) == 0 {
				s.fail(start, "expected an expression")
			}
			return string(out)
		}
		if blank && len(out) > 0 && variantWouldJoin(out[len(out)-1], c) {
			out = append(out, ' ')
		}
		if variantIsWordByte(c) {
			out = append(out, s.word()...)
			continue
		}
		end := s.at + 1
		switch bracket := strings.IndexByte("([{)]}", c); {
		case c == '"' || c == '\'':
			end = s.literalEnd()
		case bracket >= 3 && (len(closers) == 0 || closers[len(closers)-1] != c):
			s.fail(s.at, "unexpected %q", string(c))
		case bracket >= 3:
			closers = closers[:len(closers)-1]
		case bracket >= 0:
			if closers = append(closers, ")]}"[bracket]); len(closers) > variantMaxDepth {
				s.fail(s.at, "brackets nest more than %d deep", variantMaxDepth)
			}
		}
		if s.err == nil {
			out, s.at = append(out, s.text[s.at:end]...), end
		}
	}
}

// literalEnd returns the end of the string or character literal that starts here.
func (s *variantScanner) literalEnd() int {
	for i := s.at + 1; i < len(s.text); i++ {
		if s.text[i] == s.text[s.at] {
			return i + 1
		}
		if s.text[i] == '\\' && !s.singleQuotes {
			i++
		}
	}
	s.fail(s.at, "this quote is not closed")
	return s.at
}

// variantWouldJoin reports whether two bytes would be one token without a blank between them.
func variantWouldJoin(a, b byte) bool {
	return variantIsWordByte(a) && variantIsWordByte(b) || a == b && strings.IndexByte("+-&|<>:", a) >= 0 || a == '/' && b == '*'
}

func variantIsWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_'
}

func variantIsIdentifier(s string) bool {
	for i := range len(s) {
		if !variantIsWordByte(s[i]) {
			return false
		}
	}
	return s != "" && s[0] > '9'
}

func variantIsNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }
