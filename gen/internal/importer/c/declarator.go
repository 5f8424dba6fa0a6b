package c

import "slices"

// A declarator is one name of a declaration with all that belongs to it, such as `*names[2]` or `flag : 1`.
type declarator struct {
	member
	isBitField bool
}

// parseFullDeclarator reads a declarator, and the width of a bit field or the default value after it.
func (s scope) parseFullDeclarator(base cType, tokens cursor) (d declarator, ok bool) {
	head := tokens.until(":", "=", "{")
	d.member, ok = s.parseDeclarator(base, head)
	if tokens.peek().is(":") {
		tokens.next()
		width := tokens.until("=", "{")
		d.isBitField = true
		d.typ = bitFieldType(d.member, s.evaluateLength(width))
	}
	tokens.skip("=")
	d.defaultValue = tokens
	isNamedOrPadding := d.name != "" || d.isBitField
	return d, ok && isNamedOrPadding
}

// bitFieldType returns the type of a member that is cut to a width, which may be unknownLength.
func bitFieldType(m member, width int) cType {
	t := m.typ
	if t.kind != integer {
		return t
	}
	if width <= 0 {
		return cType{kind: unknown, name: "the width of " + m.name}
	}
	t.bits = min(width, t.bits)
	return t
}

// parseDeclarator applies the stars, brackets and parameters around a name to the type t. The name may be missing.
//
// C reads a declarator from the outside in: first the stars, then the suffixes from the right, and last what stands
// in parentheses. So `int (*f[2])(void)` is an array of pointers to functions that return int.
func (s scope) parseDeclarator(t cType, tokens cursor) (m member, ok bool) {
	tokens = withoutQualifiers(tokens)
	for startsWithPointer(tokens) {
		tokens.until("*", "&")
		tokens.next()
		t = pointerType
	}

	var parenthesized []token
	first := tokens.peek()
	switch {
	case first.kind == identifier:
		m.name = first.text
		tokens.next()
	case first.is("(") && startsWithPointer(first.inner):
		parenthesized = first.inner
		tokens.next()
	}

	canTakeParams := m.name != "" || parenthesized != nil
	for _, suffix := range slices.Backward(tokens) {
		switch {
		case suffix.is("["):
			t = arrayOf(t, s.evaluateLength(suffix.inner))
		case suffix.is("(") && canTakeParams:
			t = cType{kind: function}
		case !suffix.is("noexcept"):
			return m, false
		}
	}
	if parenthesized != nil {
		return s.parseDeclarator(t, parenthesized)
	}
	m.typ = t
	return m, true
}

// startsWithPointer reports whether a declarator starts with *, & or Class::*.
func startsWithPointer(tokens cursor) bool {
	isMemberPointer := tokens.peekAt(1).is("::") && tokens.peekAt(2).is("*")
	return tokens.peek().is("*", "&") || isMemberPointer
}

// maxLength stands for any greater length. It is far above maxParts, and small enough to multiply without overflow.
const maxLength = 1 << 16

// evaluateLength returns the length of an array, the width of a bit field or an index, or else unknownLength.
func (s scope) evaluateLength(tokens []token) int {
	n := s.evaluate(tokens)
	if n == nil || n.typ.kind != integer || n.isNegativeInt() {
		return unknownLength
	}
	if !n.intValue.IsInt64() {
		return maxLength
	}
	return int(min(n.intValue.Int64(), maxLength))
}
