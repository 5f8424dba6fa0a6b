package model

import (
	"go/ast"
	"go/parser"
)

// This file serves the key `bind`, which ties each row to a constant of a Go type that is declared
// outside the rules, such as token.Token. The model calls such a type foreign.

// A BoundLookup is the body that looks up a word, and returns the foreign constant that its row is bound to.
// It combines two other functions, either of which `api` may leave out.
type BoundLookup struct {
	Lookup *Func // from the same arguments to a row; its body is a Probe
	Token  *Func // from a row to its constant; its body is a Read
}

// Miss returns the constant for a word that is not found, or nil for the zero value.
func (b BoundLookup) Miss() Value { return b.Token.Body.(Read).Miss }

// ParseForeign returns the syntax tree of a value of a foreign type, or nil if it is not a Go expression.
func ParseForeign(constant string) ast.Expr {
	syntax, err := parser.ParseExpr(constant)
	if err != nil {
		return nil
	}
	return syntax
}

// ForeignNames returns the identifiers in a value of a foreign type: "Base" for `Base + 1`, and none for `'+'`.
func ForeignNames(constant string) (names []string) {
	syntax := ParseForeign(constant)
	if syntax == nil {
		return nil
	}
	for node := range ast.Preorder(syntax) {
		if id, isName := node.(*ast.Ident); isName {
			names = append(names, id.Name)
		}
	}
	return names
}
