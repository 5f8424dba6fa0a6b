package kernel

import "strings"

// variantMaxDepth is how deep the brackets of an expression may nest.
const variantMaxDepth = 64

// expression reads an expression of the host language, up to the parenthesis that closes it.
// The result keeps a blank only where two tokens would otherwise run together.
func (s *variantScanner) expression() string {
	var out strings.Builder
	var previous string
	var closers string // the brackets that are still to be closed, innermost first
	for {
		afterPrevious := s.at
		start := s.next()
		if s.atEnd() {
			s.fail(start, `expected ")"`)
			break
		}
		if closers == "" && s.sees(")") {
			break
		}
		token := s.hostToken()
		closers = s.nest(closers, token, start)
		if start > afterPrevious && variantWouldJoin(previous, token) {
			out.WriteString(" ")
		}
		out.WriteString(token)
		previous = token
	}
	if previous == "" {
		s.fail(s.at, "expected an expression")
	}
	return out.String()
}

// hostToken reads a word, a string or character literal, or else one byte.
func (s *variantScanner) hostToken() string {
	start := s.at
	first := s.text[start]
	if variantIsWordByte(first) {
		return s.word()
	}
	s.at++
	if first == '"' || first == '\'' {
		s.finishLiteral(start)
	}
	return s.text[start:s.at]
}

// finishLiteral skips the rest of a literal whose opening quote is at start.
// A language with single-quoted strings has no backslash escapes.
func (s *variantScanner) finishLiteral(start int) {
	for s.at < len(s.text) {
		c := s.text[s.at]
		s.at++
		if c == s.text[start] {
			return
		}
		if c == '\\' && !s.singleQuotes {
			s.at++
		}
	}
	s.fail(start, "this quote is not closed")
}

// nest updates the brackets that are still to be closed, after a token that may open or close one.
func (s *variantScanner) nest(closers, token string, at int) string {
	switch token {
	case "(":
		closers = ")" + closers
	case "[":
		closers = "]" + closers
	case "{":
		closers = "}" + closers
	case ")", "]", "}":
		if !strings.HasPrefix(closers, token) {
			s.fail(at, "unexpected %q", token)
		}
		closers = strings.TrimPrefix(closers, token)
	}
	if len(closers) > variantMaxDepth {
		s.fail(at, "brackets nest more than %d deep", variantMaxDepth)
	}
	return closers
}

// variantWouldJoin reports whether two tokens would be one without a blank between them.
func variantWouldJoin(left, right string) bool {
	switch left + right {
	case "++", "--", "&&", "||", "<<", ">>", "::", "/*":
		return true
	}
	return variantIsRun(left, variantIsWordByte) && variantIsRun(right, variantIsWordByte)
}
