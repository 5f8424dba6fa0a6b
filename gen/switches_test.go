package gen

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
	"testing"
)

// closedTypes are the types of package model over which every switch must name every case, and have no default.
// When someone adds a case, the test then points at each switch that has yet to handle it.
var closedTypes = []string{"Body", "Builtin", "KernelOp", "ReadPart", "Form"}

const modelPath = "github.com/rulec/rulec/gen/internal/model"

func TestSwitchesNameEveryCase(t *testing.T) {
	compiler := loadCompiler(t)
	for _, pkg := range compiler.packages {
		for _, fault := range compiler.faultySwitches(t, pkg.ImportPath, compiler.filesOf(t, pkg)) {
			t.Error(fault)
		}
	}
}

func TestFaultySwitchesAreFound(t *testing.T) {
	const source = `package sample
		import "` + modelPath + `"
		func _(f *model.Func, read model.Read) {
			switch body := f.Body.(type) {
			case model.Builtin, model.Read, *model.Decision:
				_ = body
			}
			switch read.Part {
			case model.Whole, model.Length:
			default:
			}
		}`
	compiler := loadCompiler(t)
	file := compiler.parse(t, "sample.go", source)
	faults := strings.Join(compiler.faultySwitches(t, "sample", []*ast.File{file}), "\n")
	for _, want := range []string{"Body lacks Probe", "ReadPart lacks Item", "ReadPart has a default"} {
		if !strings.Contains(faults, want) {
			t.Errorf("%q is not among the faults:\n%s", want, faults)
		}
	}
	for _, named := range []string{"Decision", "Builtin", "Whole"} {
		if strings.Contains(faults, named) {
			t.Errorf("%s is named, yet among the faults:\n%s", named, faults)
		}
	}
}

// faultySwitches describes each switch over a closed type that lacks a case or has a default.
func (c *compilerSource) faultySwitches(t *testing.T, path string, files []*ast.File) (faults []string) {
	info := c.typeCheck(t, path, files)
	for _, file := range files {
		for node := range ast.Preorder(file) {
			subject, clauses := switchOf(node)
			closed, _ := info.TypeOf(subject).(*types.Named)
			if closed == nil || !isClosed(closed.Obj()) {
				continue
			}
			for _, fault := range faultsOf(closed, clauses, info) {
				place := c.fset.Position(node.Pos())
				faults = append(faults, fmt.Sprintf("%v: the switch over %s %s", place, closed.Obj().Name(), fault))
			}
		}
	}
	return faults
}

func isClosed(name *types.TypeName) bool {
	return name.Pkg() != nil && name.Pkg().Path() == modelPath && slices.Contains(closedTypes, name.Name())
}

// switchOf returns the expression that a switch examines, and its clauses. For any other node it returns nil.
func switchOf(node ast.Node) (subject ast.Expr, clauses []ast.Stmt) {
	switch node := node.(type) {
	case *ast.SwitchStmt:
		return node.Tag, node.Body.List
	case *ast.TypeSwitchStmt:
		for inner := range ast.Preorder(node.Assign) {
			if assertion, ok := inner.(*ast.TypeAssertExpr); ok {
				return assertion.X, node.Body.List
			}
		}
	}
	return nil, nil
}

// faultsOf checks the clauses of one switch over a closed type.
func faultsOf(closed *types.Named, clauses []ast.Stmt, info *types.Info) (faults []string) {
	var named []types.TypeAndValue
	for _, clause := range clauses {
		list := clause.(*ast.CaseClause).List
		if list == nil {
			faults = append(faults, "has a default")
		}
		for _, expr := range list {
			named = append(named, info.Types[expr])
		}
	}
	scope := closed.Obj().Pkg().Scope()
	for _, name := range scope.Names() {
		matches, isCase := caseMatcher(closed, scope.Lookup(name))
		if isCase && !slices.ContainsFunc(named, matches) {
			faults = append(faults, "lacks "+name)
		}
	}
	return faults
}

// caseMatcher reports whether a declaration is a case of a closed type: a constant of that type, or a type that
// implements it. If so, it also returns a function that recognises that case in a clause.
func caseMatcher(closed *types.Named, declared types.Object) (matches func(types.TypeAndValue) bool, isCase bool) {
	if constant, ok := declared.(*types.Const); ok && types.Identical(constant.Type(), closed) {
		hasSameValue := func(e types.TypeAndValue) bool {
			return e.Value != nil && e.Value.ExactString() == constant.Val().ExactString()
		}
		return hasSameValue, true
	}
	_, isType := declared.(*types.TypeName)
	closedInterface, isInterface := closed.Underlying().(*types.Interface)
	if !isType || !isInterface || types.IsInterface(declared.Type()) {
		return nil, false
	}
	for _, t := range []types.Type{declared.Type(), types.NewPointer(declared.Type())} {
		if types.Implements(t, closedInterface) {
			hasSameType := func(e types.TypeAndValue) bool { return types.Identical(e.Type, t) }
			return hasSameType, true
		}
	}
	return nil, false
}
