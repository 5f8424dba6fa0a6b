package gen

import (
	"go/ast"
	"regexp"
	"strings"
	"testing"
)

// usesToolchainUnicode matches the functions whose results depend on the Unicode version of the Go that built rulec.
// Generated files must not.
var usesToolchainUnicode = regexp.MustCompile(
	`^(unicode\.\w+|strconv\.(Quote|QuoteRune|AppendQuote|IsPrint|IsGraphic)|` +
		`strings\.To(Upper|Lower|Title)|token\.Is(Identifier|Exported))$`)

func TestOutputIsShapedByFixedUnicode(t *testing.T) {
	fset, packages := parseCompiler(t)
	const packagesThatShapeOutput = "gen diag write model expr spec lower eval plan suite gofile emit view"
	for name := range strings.FieldsSeq(packagesThatShapeOutput) {
		for _, file := range packages[name] {
			for node := range ast.Preorder(file) {
				if used := qualifiedName(node); usesToolchainUnicode.MatchString(used) {
					t.Errorf("%v: use package chars, not %s", fset.Position(node.Pos()), used)
				}
			}
		}
	}
}

// qualifiedName returns "strings.ToUpper" for that expression, and "" for a node of any other shape.
func qualifiedName(node ast.Node) string {
	if selector, ok := node.(*ast.SelectorExpr); ok {
		if pkg, ok := selector.X.(*ast.Ident); ok {
			return pkg.Name + "." + selector.Sel.Name
		}
	}
	return ""
}
