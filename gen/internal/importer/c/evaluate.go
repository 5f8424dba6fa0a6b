package c

import "strings"

// An evaluator works out expressions that consist of literals, by recursive descent.
// Each of its methods consumes one part of an expression, and returns nil if the value of that is not known.
type evaluator struct {
	scope       scope // for the types of casts
	inDirective bool  // in the test of an #if every integer has 64 bits, and there are no casts
}

// precedence has the binary operators. A higher number binds more tightly.
var precedence = map[string]int{
	"||": 1, "&&": 2, "|": 3, "^": 4, "&": 5, "==": 6, "!=": 6, "<": 7, "<=": 7, ">": 7, ">=": 7,
	"<<": 8, ">>": 8, "+": 9, "-": 9, "*": 10, "/": 10, "%": 10,
}

const lowestPrecedence = 1

// maxExpressionTokens bounds the recursion over a chain of operators.
const maxExpressionTokens = 4096

// evaluate returns the value of an expression outside a directive, or nil.
func (s scope) evaluate(tokens []token) *constant { return evaluator{scope: s}.evaluate(tokens) }

// evaluate returns the value of the tokens, or nil unless all of them make one expression.
func (e evaluator) evaluate(tokens cursor) *constant {
	if len(tokens) > maxExpressionTokens {
		return nil
	}
	value := e.conditional(&tokens)
	if len(tokens) > 0 {
		return nil
	}
	return value
}

// conditional reads `test ? a : b`, or just the test.
func (e evaluator) conditional(tokens *cursor) *constant {
	test := e.operation(tokens, lowestPrecedence)
	if !tokens.peek().is("?") {
		return test
	}
	tokens.next()
	ifTrue := e.conditional(tokens)
	colon := tokens.next()
	ifFalse := e.conditional(tokens)
	if !colon.is(":") || !test.isNumber() || !ifTrue.isNumber() || !ifFalse.isNumber() {
		return nil
	}
	resultType := commonType(ifTrue.typ, ifFalse.typ)
	if test.isZero() {
		return ifFalse.convert(resultType)
	}
	return ifTrue.convert(resultType)
}

// operation reads operands that are joined by binary operators of at least the given precedence.
func (e evaluator) operation(tokens *cursor, minPrecedence int) *constant {
	left := e.operand(tokens)
	for tokens.peek().kind == punctuation && precedence[tokens.peek().text] >= minPrecedence {
		operator := tokens.next().text
		right := e.operation(tokens, precedence[operator]+1)
		left = binary(operator, left, right)
	}
	return left
}

// operand reads a literal or an expression in parentheses, with any unary operators and casts before it.
func (e evaluator) operand(tokens *cursor) *constant {
	if _, isString := stringLiteral(tokens.peek()); isString {
		return joinStrings(tokens)
	}
	t := tokens.next()
	switch {
	case t.is("+", "-", "~", "!"):
		return unary(t.text, e.operand(tokens))
	case t.is("("):
		return e.parenthesesOrCast(t.inner, tokens)
	case t.is("true", "false"):
		return boolConstant(t.is("true"))
	case t.is("NULL", "nullptr"):
		return nullPointer
	case t.kind == numeral && e.inDirective:
		return numberLiteral(t.text, longType.bits)
	case t.kind == numeral:
		return numberLiteral(t.text, intType.bits)
	case t.kind == quoted:
		return characterLiteral(t.text)
	}
	return nil
}

// parenthesesOrCast returns the value of the tokens inside a pair of parentheses. If they are a type instead,
// it consumes an operand from rest and converts that.
func (e evaluator) parenthesesOrCast(inner []token, rest *cursor) *constant {
	value := e.evaluate(inner)
	if value != nil || e.inDirective {
		return value
	}
	// A type with braces or brackets is left unread, as reading it would define structs and evaluate lengths.
	_, hasBrackets := findNested(inner, func(t token) bool { return t.is("{", "[") })
	if hasBrackets {
		return nil
	}
	target, isCast := e.scope.parseType(inner)
	if !isCast {
		return nil
	}
	return e.operand(rest).convert(target)
}

// joinStrings consumes string literals that stand side by side, and returns them as one.
func joinStrings(tokens *cursor) *constant {
	var text strings.Builder
	for {
		piece, isString := stringLiteral(tokens.peek())
		if !isString {
			return &constant{typ: pointerType, text: text.String()}
		}
		text.WriteString(piece)
		tokens.next()
	}
}
