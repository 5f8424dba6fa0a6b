package c

import "strings"

var (
	qualifiers = strings.Fields(`const volatile restrict __restrict __restrict__ __extension__ _Atomic
		mutable typename inline constexpr extern _Nullable _Nonnull`)
	// Each of attributeWords is followed by arguments in parentheses.
	attributeWords = strings.Fields("__attribute__ __declspec alignas _Alignas")
)

// withoutQualifiers drops qualifiers and attributes, as they change no value.
func withoutQualifiers(tokens cursor) []token {
	var out []token
	for len(tokens) > 0 {
		t := tokens.next()
		if t.is(attributeWords...) {
			tokens.skip("(")
			continue
		}
		isAttribute := t.is("[") && cursor(t.inner).peek().is("[") // such as [[deprecated]]
		if !isAttribute && !t.is(qualifiers...) {
			out = append(out, t)
		}
	}
	return out
}

// splitStatements cuts code at each semicolon, and after the body of each function or namespace. An unreadable token
// is a statement of its own. No statement is empty, and none has qualifiers or a label such as `public:`.
func splitStatements(tokens []token) [][]token {
	var statements [][]token
	var current []token
	hasParams := false // current has parentheses, so braces after them are the body of a function
	endStatement := func(statement []token) {
		if len(statement) > 0 {
			statements = append(statements, statement)
		}
		current = nil
		hasParams = false
	}
	for _, t := range nestTemplates(withoutQualifiers(tokens), inDeclaration) {
		endsLabel := t.is(":") && len(current) == 1 && current[0].is("public", "private", "protected")
		isBody := t.is("{") && (hasParams || opensBlock(current))
		switch {
		case endsLabel:
			current = nil
		case t.is(";"):
			endStatement(current)
		case t.kind == unreadable:
			endStatement(current)
			endStatement([]token{t})
		case isBody:
			endStatement(append(current, t))
		default:
			current = append(current, t)
			hasParams = hasParams || t.is("(")
		}
	}
	endStatement(current)
	return statements
}

// opensBlock reports whether a statement is a namespace or an `extern "C"` block.
// The latter starts with its string, as withoutQualifiers drops the word extern.
func opensBlock(statement cursor) bool {
	return statement.peek().is("namespace") || statement.peek().kind == quoted
}
