package gofile

import (
	"strconv"
	"unicode/utf8"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/chars"
)

// An Expr is a jen.Code for an expression or a type on one line, spaced as gofmt would space it.
// Unlike a jen.Statement it never changes, so it can be used many times. It knows its width and
// its parts, which lets Wrapped break it over several lines. The zero Expr is no expression.
type Expr struct {
	jen.Code
	width    int32  // in columns, on one line
	keyWidth int32  // the width of the key, if it is an element of the form key: value
	binding  int32  // the precedence of the operator at its top, or 0 if there is none
	parts    *parts // nil if it cannot be broken
	token    string // its text, if it is one token
}

// parts is an expression seen as a list that can be broken between items.
// For f(a, b), open is "f(", the separator is "," and close is ")".
type parts struct {
	open      Expr
	items     []Expr
	separator string
	close     string
	shape     shape
}

// A shape is a way to break a list over lines.
type shape uint8

const (
	hanging shape = iota // operands or arguments: they start on the first line, and later lines are indented
	filled               // a composite literal with as many items on a line as fit
	listed               // a composite literal with one item on each line
	run                  // several items that count as one in a listed literal
)

// Name returns an identifier, or another token that Go spells as it stands.
func Name(token string) Expr {
	return Expr{Code: jen.Id(token), width: int32(utf8.RuneCountInString(token)), token: token}
}

// Int returns n in decimal.
func Int(n int) Expr { return Name(strconv.Itoa(n)) }

// Hex returns n in hexadecimal.
func Hex(n uint64) Expr { return Name("0x" + strconv.FormatUint(n, 16)) }

// Byte returns a byte as a character if that is easy to read, and otherwise in hexadecimal.
func Byte(c byte) Expr {
	if ' ' <= c && c <= '~' || c == '\t' || c == '\n' || c == '\r' {
		return Name(strconv.QuoteRuneToASCII(rune(c)))
	}
	return Hex(uint64(c))
}

// String returns a string literal. jen.Lit would quote by the Unicode of the Go that built rulec.
func String(text string) Expr { return Name(chars.Quote(text)) }

// Join concatenates some expressions, with no blank between them.
func Join(tokens ...Expr) Expr { return group("", "", "", tokens) }

// group returns the items between open and end, as an expression that cannot be broken.
func group(open, separator, end string, items []Expr) Expr {
	width := int32(len(open) + len(end) + len(separator)*max(len(items)-1, 0))
	for _, item := range items {
		width += item.width
	}
	options := jen.Options{Open: open, Separator: separator, Close: end}
	return Expr{Code: jen.Custom(options, codes(items)...), width: width}
}

// codes returns the code of the items, leaving out any zero Expr.
func codes(items []Expr) []jen.Code {
	list := make([]jen.Code, 0, len(items))
	for _, item := range items {
		if item.Code != nil {
			list = append(list, item.Code)
		}
	}
	return list
}

// list returns an expression that can be broken between the items of p.
func list(p parts) Expr {
	whole := Join(p.open, group("", p.separator+" ", p.close, p.items))
	if len(p.items) > 0 {
		whole.parts = &p
	}
	return whole
}

// after returns e with something in front of it that stays on its first line.
func (e Expr) after(prefix Expr, separator string) Expr {
	whole := group("", separator, "", []Expr{prefix, e})
	if e.parts != nil {
		p := *e.parts
		p.open = Join(group("", "", separator, []Expr{prefix}), p.open)
		whole.parts = &p
	}
	return whole
}

// precedence ranks Go's binary operators.
var precedence = map[string]int32{
	"||": 1,
	"&&": 2,
	"==": 3, "!=": 3, "<": 3, "<=": 3, ">": 3, ">=": 3,
	"+": 4, "-": 4, "|": 4, "^": 4,
	"*": 5, "/": 5, "%": 5, "<<": 5, ">>": 5, "&": 5, "&^": 5,
}

// Infix joins one or more operands by an operator, and puts in parentheses those that need them.
func Infix(operator string, operands ...Expr) Expr {
	if len(operands) == 1 {
		return operands[0]
	}
	binding := precedence[operator]
	items := make([]Expr, len(operands))
	for i, operand := range operands {
		// Equal precedence gets parentheses too, so that a reader need not know how operators associate.
		if operand.binding != 0 && operand.binding <= binding {
			operand = operand.Parens()
		}
		items[i] = operand
	}
	whole := list(parts{items: items, separator: " " + operator})
	whole.binding = binding
	return whole
}

// Op returns e joined to another operand by an operator.
func (e Expr) Op(operator string, right Expr) Expr { return Infix(operator, e, right) }

// Prefix returns e after a unary operator, or after the * or [] of a type.
func Prefix(operator string, e Expr) Expr { return e.operand().after(Name(operator), "") }

// Parens returns e in parentheses.
func (e Expr) Parens() Expr { return list(parts{open: Name("("), items: []Expr{e}, close: ")"}) }

// operand returns e in a form that a unary operator, a dot or an index can be applied to.
func (e Expr) operand() Expr {
	if e.binding != 0 {
		return e.Parens()
	}
	return e
}

// Dot returns a field or a method of e.
func (e Expr) Dot(name string) Expr { return group("", ".", "", []Expr{e.operand(), Name(name)}) }

// Index returns an item of e, or a generic e with its type arguments.
func (e Expr) Index(index ...Expr) Expr { return Join(e.operand(), group("[", ", ", "]", index)) }

// Slice returns e[low:high]. Either bound may be the zero Expr.
func (e Expr) Slice(low, high Expr) Expr {
	return Join(e.operand(), Name("["), low, Name(":"), high, Name("]"))
}

// Call returns a call of e, or a conversion to it.
func (e Expr) Call(args ...Expr) Expr {
	return list(parts{open: Join(e, Name("(")), items: args, separator: ",", close: ")"})
}

// List returns several expressions with commas between them.
func List(items ...Expr) Expr { return list(parts{items: items, separator: ","}) }
