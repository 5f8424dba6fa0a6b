package golang

import (
	"fmt"
	"go/ast"
	"go/types"
)

// reachLiteral tells a test how to get at a literal table. If the test has no name for it, it gets its own copy,
// unless that would lack the additions.
func (p *Package) reachLiteral(info *TestInfo, source tableLiteral, additions []element) {
	if !p.fileAt(source.node.Pos()).InLocalBuild {
		return
	}
	info.Expr = source.testExpr
	if info.Expr == "" && len(additions) == 0 {
		p.copyLiteral(info, source.node)
	}
}

// copyLiteral gives a test the source of a literal, if that states its type and uses no local name.
func (p *Package) copyLiteral(info *TestInfo, literal *ast.CompositeLit) {
	if literal.Type == nil || len(literal.Elts) == 0 {
		return
	}
	var imports []string
	for node := range ast.Preorder(literal) {
		name, _ := node.(*ast.Ident)
		object := p.info.Uses[name]
		if object == nil || isPredeclared(object) || object.Parent() == nil { // fields and methods have no parent
			continue
		}
		if imported, isImport := object.(*types.PkgName); isImport {
			imports = append(imports, importSpec(name.Name, imported.Imported()))
		} else if !isGlobal(object) && !covers(literal, object.Pos()) {
			return
		}
	}
	info.Expr = p.sourceOf(literal)
	info.Imports = imports
}

func importSpec(localName string, pkg *types.Package) string {
	return fmt.Sprintf("%s %q", localName, pkg.Path())
}

// reachFunction tells a test how to call the function, if it can do that with nothing but the key.
func (r *switchReader) reachFunction() {
	info := &r.table.ForTest
	if len(info.Results) == 0 || r.subject.variable == nil || !r.fileAt(r.function.Pos()).InLocalBuild {
		return
	}
	info.Expr = r.functionOfKey()
	argumentType := r.subject.variable.Type()
	needsConversion := r.table.KeyType.IsString() && argumentType != types.Typ[types.String]
	if info.Expr == "" || !needsConversion {
		return
	}
	qualifier := func(pkg *types.Package) string {
		if pkg == r.types {
			return ""
		}
		info.Imports = append(info.Imports, importSpec(pkg.Name(), pkg))
		return pkg.Name()
	}
	info.ArgumentType = types.TypeString(argumentType, qualifier)
}

// functionOfKey returns a Go expression for the function whose only argument is the key, or "" if there is none.
func (r *switchReader) functionOfKey() string {
	signature := r.signature()
	if signature.TypeParams() != nil || signature.RecvTypeParams() != nil {
		return ""
	}
	name := r.function.Name.Name
	receiver := signature.Recv()
	params := signature.Params()
	keyIsReceiver := params.Len() == 0 && receiver == r.subject.variable
	keyIsParameter := params.Len() == 1 && params.At(0) == r.subject.variable
	switch {
	case keyIsReceiver:
		return receiverName(r.function) + "." + name
	case keyIsParameter && receiver == nil:
		return name
	case keyIsParameter && !r.isUsed(receiver):
		return "new(" + receiverName(r.function) + ")." + name
	}
	return ""
}

// isUsed reports whether the body of the function mentions a variable.
func (r *switchReader) isUsed(variable types.Object) bool {
	for node := range ast.Preorder(r.function.Body) {
		if name, isName := node.(*ast.Ident); isName && r.info.Uses[name] == variable {
			return true
		}
	}
	return false
}
