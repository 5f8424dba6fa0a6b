package c

import "slices"

// closers gives the closing bracket for each opening one.
var closers = map[string]string{"(": ")", "[": "]", "{": "}", "<": ">"}

// maxDepth is how deeply groups and macros may nest. It bounds every recursion over them.
const maxDepth = 64

// A nester builds groups out of a flat list of tokens.
type nester struct {
	out  []token
	open []int // the indexes in out of the brackets that are still open, the innermost last
}

// openGroup adds an opening bracket. Past maxDepth it is added as a plain token, which nothing will close.
func (n *nester) openGroup(bracket token) {
	if len(n.open) < maxDepth {
		n.open = append(n.open, len(n.out))
	}
	n.out = append(n.out, bracket)
}

// closeGroup makes a group of the innermost open bracket and all the tokens after it.
func (n *nester) closeGroup() {
	opener := n.open[len(n.open)-1]
	n.open = n.open[:len(n.open)-1]
	n.out[opener].kind = group
	n.out[opener].inner = slices.Clone(n.out[opener+1:])
	n.out = n.out[:opener+1]
}

// isCloser reports whether t is the partner of the innermost open bracket.
func (n *nester) isCloser(t token) bool {
	if len(n.open) == 0 {
		return false
	}
	opener := n.out[n.open[len(n.open)-1]]
	return t.is(closers[opener.text])
}

// nest makes one token of each pair of (), [] and {}. A bracket without a partner becomes unreadable.
func nest(tokens []token) []token {
	var n nester
	for _, t := range tokens {
		if t.kind == punctuation && t.is("(", ")", "[", "]", "{", "}") {
			t.kind = unreadable // until closeGroup finds its partner
		}
		switch {
		case n.isCloser(t):
			n.closeGroup()
		case t.is("(", "[", "{"):
			n.openGroup(t)
		default:
			n.out = append(n.out, t)
		}
	}
	return n.out
}

// A context is the kind of code that tokens come from, which decides what < and > can mean.
type context int

const (
	inDeclaration context = iota
	inExpression
)

// nestTemplates makes a group of the arguments of each template, so that the comma in pair<int, int> separates
// nothing. In an expression, a > before an operand is a comparison, so `X < Y, Z > 1` stays two values.
func nestTemplates(tokens []token, where context) []token {
	var n nester
	for i, t := range tokens {
		followsName := i > 0 && tokens[i-1].kind == identifier
		operandFollows := i+1 < len(tokens) && !tokens[i+1].is("(", "{", "::", ",", ">", ">>")
		isOperator := where == inExpression && operandFollows
		switch {
		case t.is("<") && followsName:
			n.openGroup(t)
		case t.is(">", ">>") && len(t.text) <= len(n.open) && !isOperator:
			for range len(t.text) { // >> closes two templates
				n.closeGroup()
			}
		case t.is(">", ">>", ";", "=", "?", "{"):
			n.open = nil // each < so far was a comparison
			n.out = append(n.out, t)
		default:
			n.out = append(n.out, t)
		}
	}
	return n.out
}
