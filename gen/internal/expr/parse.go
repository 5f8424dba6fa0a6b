package expr

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
)

// Limits on an expression.
const (
	maxLength = 64 << 10 // in bytes
	maxDepth  = 1000     // of brackets and unary operators
)

// An Expr is a parsed expression.
type Expr struct {
	text string
	root ast.Expr
	pos  func(offset int) diag.Pos // the place in the rules of a byte of text
	errs *diag.List                // evaluation reports here too
}

// Parse parses text, or returns nil after reporting an error. pos gives the place in the rules of a byte of text.
func Parse(text string, pos func(offset int) diag.Pos, errs *diag.List) *Expr {
	if len(text) > maxLength {
		errs.Errorf(pos(0), "this expression has %d bytes; the limit is %d", len(text), maxLength).
			Fix("split it with derived options or computed fields")
		return nil
	}
	e := &Expr{text: text, pos: pos, errs: errs}
	source, ok := e.goSource()
	if !ok {
		return nil
	}
	root, err := parser.ParseExprFrom(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		e.reportSyntax(err)
		return nil
	}
	e.root = root
	return e
}

// IsExpression reports whether Parse would accept text.
func IsExpression(text string) bool {
	nowhere := func(int) diag.Pos { return diag.Pos{} }
	return Parse(text, nowhere, new(diag.List)) != nil
}

// reportSyntax reports the first error of Go's parser.
func (e *Expr) reportSyntax(err error) {
	first := &scanner.Error{Msg: err.Error()}
	var list scanner.ErrorList
	if errors.As(err, &list) {
		first = list[0]
	}
	e.errs.Errorf(e.pos(first.Pos.Offset), "in this expression: %.200s", first.Msg).
		Fix("write it as in Go, with ! && || == and parentheses")
}

// goSource returns the text with small changes that make Go's parser read it as we mean it. No offset changes.
// It reports an error and returns false if the text holds a pitfall, or is too deep to evaluate.
func (e *Expr) goSource() (source []byte, ok bool) {
	source = []byte(e.text)
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", firstPos, len(source))
	s.Init(file, []byte(e.text), nil, scanner.ScanComments)
	var nest nesting
	for {
		pos, tok, literal := s.Scan()
		if tok == token.EOF {
			return source, true
		}
		at := offsetOf(pos)
		if message, fix := pitfall(tok, literal); message != "" {
			e.errs.Errorf(e.pos(at), "%s", message).Fix("%s", fix)
			return nil, false
		}
		nest.count(tok)
		if nest.depth() > maxDepth {
			e.errs.Errorf(e.pos(at), "this expression is nested more than %d deep", maxDepth).Fix("flatten it")
			return nil, false
		}

		// Go ends a statement at a line break, but here the next line may start with &&.
		if tok == token.SEMICOLON && literal == "\n" && at < len(source) {
			source[at] = ' '
		}
		// Keywords such as "type" are good names here. The parser sees "_ype", and sourceOf gives the real name.
		if tok.IsKeyword() {
			source[at] = '_'
		}
	}
}

// pitfall returns an error message and its fix if a token means something else
// in Go than an author would think. For any other token both are "".
func pitfall(tok token.Token, literal string) (message, fix string) {
	switch {
	case tok == token.COMMENT:
		return "an expression cannot hold a comment", "move it outside the quotes, after a #"
	case tok == token.CHAR:
		return "single quotes do not make a string in an expression",
			`write "text", and put the whole expression in single quotes`
	case tok == token.INT && hasLeadingZero(literal):
		return "a number with a leading zero would be octal", "drop the zero, or write 0o for octal"
	case tok == token.ARROW:
		return `"<-" is one operator in Go`, `write "< -"`
	case tok == token.ASSIGN:
		return `"=" does not compare`, `write "=="`
	}
	return "", ""
}

// hasLeadingZero is true for 010, and false for 0 and 0x10.
func hasLeadingZero(integer string) bool {
	return len(integer) > 1 && integer[0] == '0' && strings.ContainsRune("0123456789_", rune(integer[1]))
}

// A nesting tracks how deep a scan is inside an expression.
type nesting struct {
	brackets int // that are open
	unary    int // operators in a row before the next operand, as in !!x
}

func (n *nesting) depth() int { return n.brackets + n.unary }

// count takes in the next token.
func (n *nesting) count(tok token.Token) {
	switch tok {
	case token.NOT, token.SUB, token.ADD, token.XOR:
		n.unary++
		return
	case token.LPAREN, token.LBRACK, token.LBRACE:
		n.brackets++
	case token.RPAREN, token.RBRACK, token.RBRACE:
		n.brackets--
	}
	n.unary = 0
}

// Names returns the names that e takes from its scope, from the left.
func (e *Expr) Names() (names []string) {
	for _, name := range e.namesIn(e.root) {
		names = append(names, e.sourceOf(name))
	}
	return names
}

// namesIn returns the identifiers under root, except true, false and the names of fields and functions.
func (e *Expr) namesIn(root ast.Expr) (names []*ast.Ident) {
	var visit func(node ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			if !isBoolLiteral(e.sourceOf(node)) {
				names = append(names, node)
			}
		case *ast.SelectorExpr:
			ast.Inspect(node.X, visit)
			return false
		case *ast.CallExpr:
			if _, isFunction := functions[e.sourceOf(node.Fun)]; !isFunction {
				return true // the callee is no function of ours, so it counts as a name too
			}
			for _, arg := range node.Args {
				ast.Inspect(arg, visit)
			}
			return false
		}
		return true
	}
	ast.Inspect(root, visit)
	return names
}

func isBoolLiteral(name string) bool { return name == "true" || name == "false" }

// firstPos is the token.Pos of the first byte of an expression, each of which has a token.FileSet of its own.
const firstPos = 1

func offsetOf(pos token.Pos) int { return int(pos) - firstPos }

// posOf returns the place of a node in the rules.
func (e *Expr) posOf(node ast.Node) diag.Pos { return e.pos(offsetOf(node.Pos())) }

// sourceOf returns a node as the author wrote it.
func (e *Expr) sourceOf(node ast.Node) string {
	return e.text[offsetOf(node.Pos()):offsetOf(node.End())]
}
