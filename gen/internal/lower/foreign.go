package lower

import (
	"go/ast"
	"go/printer"
	"go/token"
	"go/types"
	"path"
	"strings"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// A foreign type is a Go type that the rules do not define, such as go/token.Token. Its constants are kept as text.

// foreignType reads Name or import/path.Name. It returns nil after an error.
func (r reader) foreignType(given spec.String) *model.Type {
	t := &model.Type{Kind: model.KindForeign, Name: given.Text, Literals: map[string]string{}}
	valid := chars.IsIdentifier(t.Name)
	if dot := strings.LastIndex(given.Text, "."); dot >= 0 {
		t.Import = given.Text[:dot]
		t.Name = given.Text[dot+1:]
		valid = isImportPath(t.Import) && chars.IsIdentifier(t.Name) && chars.IsExported(t.Name)
	}
	if !valid {
		r.errs.Errorf(given.Pos(), "%s is not a Go type", diag.Quote(given.Text)).Fix("write Name, or import/path.Name")
		return nil
	}
	return t
}

func isImportPath(text string) bool {
	isStray := func(r rune) bool { return isSeparator(r) && !strings.ContainsRune("/.-_~+", r) }
	return path.Clean(text) == text && !strings.ContainsFunc(text, isStray)
}

// foreignConstant reads a constant expression of type t. Literals of equal value all come out as the first of them
// was written, because Go rejects a switch that has cases for both '+' and 43. After an error it returns the text.
func (r reader) foreignConstant(t *model.Type, text string, pos diag.Pos) model.Value {
	reject := func(fix string) model.Value {
		r.errs.Errorf(pos, "%s cannot be a constant of %s", diag.Quote(text), t).Fix("%s", fix)
		return model.String(text)
	}
	syntax := model.ParseForeign(text)
	if !isForeignConstant(syntax, t) {
		return reject(`write its name, without its package, or a literal such as "'+'"`)
	}
	formatted := formatExpr(syntax)
	if model.ForeignNames(formatted) != nil {
		return model.String(formatted) // the values of names are unknown to rulec
	}

	value, ok := evalLiteral(formatted, t)
	if !ok {
		return reject("write a value that the type holds")
	}
	if t.Literals[value] == "" {
		t.Literals[value] = formatted
	}
	return model.String(t.Literals[value])
}

// evalLiteral returns the exact value of an expression that has no names. It returns false if the expression
// has no value, or if t is one of Go's own types and cannot hold it.
func evalLiteral(text string, t *model.Type) (value string, ok bool) {
	eval := func(source string) (types.TypeAndValue, error) {
		return types.Eval(token.NewFileSet(), nil, token.NoPos, source)
	}
	literal, err := eval(text)
	if err != nil {
		return "", false
	}
	isGoType := t.Import == "" && predeclared[t.Name] != nil && t.Name != model.CondType.Name
	if isGoType {
		// An element must be assignable to the type. A conversion would allow more, such as string(43).
		_, err = eval("[]" + t.Name + "{" + text + "}")
		if err != nil {
			return "", false
		}
	}
	return literal.Value.ExactString(), true
}

// formatExpr returns an expression without its comments, and with the usual spacing.
func formatExpr(syntax ast.Expr) string {
	var text strings.Builder
	printer.Fprint(&text, token.NewFileSet(), syntax) // a Builder does not fail
	return text.String()
}

// isForeignConstant reports whether an expression is made of literals, operators and names that t's package exports.
func isForeignConstant(syntax ast.Expr, t *model.Type) bool {
	switch e := syntax.(type) {
	case *ast.BasicLit:
		return true
	case *ast.Ident:
		return isForeignName(e.Name, t)
	case *ast.ParenExpr:
		return isForeignConstant(e.X, t)
	case *ast.UnaryExpr:
		isArithmetic := e.Op == token.SUB || e.Op == token.ADD || e.Op == token.XOR || e.Op == token.NOT
		return isArithmetic && isForeignConstant(e.X, t)
	case *ast.BinaryExpr:
		return isForeignConstant(e.X, t) && isForeignConstant(e.Y, t)
	case *ast.CallExpr:
		_, isConversion := e.Fun.(*ast.Ident)
		return isConversion && len(e.Args) == 1 && isForeignConstant(e.Fun, t) && isForeignConstant(e.Args[0], t)
	}
	return false
}

// isForeignName reports whether generated code could refer to the name in the package of t.
func isForeignName(name string, t *model.Type) bool {
	isVisible := t.Import == "" || chars.IsExported(name)
	return isDeclarable(name) && isVisible
}
