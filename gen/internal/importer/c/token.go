package c

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
)

type tokenKind int

const (
	punctuation tokenKind = iota
	identifier
	numeral
	quoted     // a string or character literal
	group      // a pair of brackets and the tokens between them; see nest
	unreadable // an unmatched bracket or quote, an #include, or a macro that is too large to expand
)

type token struct {
	kind  tokenKind
	text  string  // for a group, its opening bracket
	inner []token // for a group, the tokens between its brackets
	pos   diag.Pos

	afterSpace bool // white space or a comment comes before it
	startsLine bool

	// undecidedIf is the innermost #if, #elif or #else around the token whose outcome depends on a macro from
	// outside the file. It is zero if the compiler is sure to see the token.
	undecidedIf diag.Pos
}

// is reports whether the token has one of the texts. A group has that of its opening bracket.
func (t token) is(texts ...string) bool { return slices.Contains(texts, t.text) }

// lexemes are the patterns of tokens, in the order in which they are tried.
var lexemes = []struct {
	kind    tokenKind
	pattern *regexp.Regexp
}{
	{quoted, regexp.MustCompile(`(?s)^(u8|[LuU])?(R"\(.*?\)"|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])+')`)},
	// A literal or a comment that is not closed, or a raw string with a delimiter of its own.
	{unreadable, regexp.MustCompile(`^((u8|[LuU])?R".*|["'].*|(?s)/\*.*)`)},
	{identifier, regexp.MustCompile(`^[\pL_$][\pL\pN_$]*`)},
	{numeral, regexp.MustCompile(`^\.?\d([eEpP][-+]|'?\w|\.)*`)},
	{punctuation, regexp.MustCompile(`^(<<|>>|[<>=!]=|&&|\|\||::|->|\+\+|--|\.\.\.)`)},
}

// space matches one blank, one escaped line break or one comment.
var space = regexp.MustCompile(`(?s)^([ \t\r\f\v\n]|\\\n|/\*.*?\*/|//(\\\n|[^\n])*)`)

// scan returns the tokens of text, whose first byte is at the position start.
func scan(text string, start diag.Pos) []token {
	var tokens []token
	next := token{startsLine: true}
	for at := 0; at < len(text); {
		if skipped := space.FindString(text[at:]); skipped != "" {
			next.afterSpace = true
			next.startsLine = next.startsLine || skipped == "\n"
			at += len(skipped)
			continue
		}
		next.kind, next.text = firstLexeme(text[at:])
		next.pos = start.File.At(start.Offset + at)
		tokens = append(tokens, next)
		at += len(next.text)
		next = token{}
	}
	return tokens
}

// firstLexeme returns the token that text starts with. A byte that fits no pattern is punctuation.
func firstLexeme(text string) (tokenKind, string) {
	for _, lexeme := range lexemes {
		if found := lexeme.pattern.FindString(text); found != "" {
			return lexeme.kind, found
		}
	}
	return punctuation, text[:1]
}

// contains reports whether one of the tokens has the given text. It does not look inside groups.
func contains(tokens []token, text string) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.is(text) })
}

// findNested returns the first token that matches, and looks inside groups too.
func findNested(tokens []token, matches func(token) bool) (token, bool) {
	for _, t := range tokens {
		if matches(t) {
			return t, true
		}
		if inner, found := findNested(t.inner, matches); found {
			return inner, true
		}
	}
	return token{}, false
}

// textOf returns tokens as they are written, with one blank for each run of white space and comments.
func textOf(tokens []token) string {
	var text strings.Builder
	for i, t := range tokens {
		if i > 0 && t.afterSpace {
			text.WriteByte(' ')
		}
		text.WriteString(t.text)
		if t.kind == group {
			text.WriteString(textOf(t.inner) + closers[t.text])
		}
	}
	return text.String()
}
