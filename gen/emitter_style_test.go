package gen

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// The emitter tracks every name that generated code uses, so that it can avoid those of the host. A "shortcut" is
// a call that bypasses this: it pastes a piece of Go as text, or has jennifer write a name or a literal directly.
func TestEmitBuildsGoTokenByToken(t *testing.T) {
	compiler := loadCompiler(t)
	i := slices.IndexFunc(compiler.packages, func(pkg listedPackage) bool { return pkg.Name == "emit" })
	emit := compiler.packages[i]
	for _, fault := range compiler.shortcuts(t, emit.ImportPath, compiler.filesOf(t, emit)) {
		t.Error(fault)
	}
}

func TestShortcutsAreFound(t *testing.T) {
	const source = `package sample
		import ("github.com/dave/jennifer/jen"; "` + gofilePath + `")
		func _(name string) []jen.Code {
			return []jen.Code{
				jen.Len(nil), jen.Var().Id("x").Any(), jen.Lit("text"), jen.Qual("fmt", "Sprint"),
				jen.Id("make"), gofile.Name("len(" + name + ")"),
				jen.Op(":= new"), gofile.Prefix("[]byte", gofile.Int(1)),
				jen.Id("_").Op(":=").Id(name + "Case"), gofile.Name("Lines"), gofile.Prefix("[]", gofile.String("a b")),
			}
		}`
	compiler := loadCompiler(t)
	file := compiler.parse(t, "sample.go", source)
	faults := compiler.shortcuts(t, "sample", []*ast.File{file})
	all := strings.Join(faults, "\n")
	if len(faults) != 8 || strings.Contains(all, "sample.go:8:") {
		t.Errorf("want a fault for each of the 8 items on lines 5 to 7, and none on line 8; got:\n%s", all)
	}
}

const (
	jenPath    = "github.com/dave/jennifer/jen"
	gofilePath = "github.com/rulec/rulec/gen/internal/gofile"
)

var (
	// unguarded matches the functions of jennifer that write a name which the host may have taken, or whose
	// quoting depends on the toolchain's Unicode. Those that write a predeclared name, such as Len, are found apart.
	unguarded = regexp.MustCompile(`^(Lit\w*|Qual|Err)$`)

	// verbatim lists the functions that write their first argument as it is, and the text that each may be given.
	verbatim = map[string]*regexp.Regexp{
		"Id": oneName, "Name": oneName, "Dot": oneName,
		"Op": oneOperator, "Infix": oneOperator, "Prefix": oneOperator,
	}
	oneName     = regexp.MustCompile(`^(\w*|\.\.\.)$`)
	oneOperator = regexp.MustCompile(`^([-+*/%&|^<>=!:.]+|\[\])$`)
)

// shortcuts describes each shortcut in the files of a package.
func (c *compilerSource) shortcuts(t *testing.T, path string, files []*ast.File) (faults []string) {
	info := c.typeCheck(t, path, files)
	for _, file := range files {
		for node := range ast.Preorder(file) {
			call, isCall := node.(*ast.CallExpr)
			if !isCall {
				continue
			}
			if fault := shortcutIn(call, info); fault != "" {
				faults = append(faults, c.fset.Position(call.Lparen).String()+": "+fault)
			}
		}
	}
	return faults
}

// shortcutIn says what is wrong with a call, or returns "" if it is no shortcut.
func shortcutIn(call *ast.CallExpr, info *types.Info) string {
	selector, isSelector := call.Fun.(*ast.SelectorExpr)
	if !isSelector || info.Uses[selector.Sel].Pkg() == nil {
		return ""
	}
	name := selector.Sel.Name
	from := info.Uses[selector.Sel].Pkg().Path()
	buildsGo := from == jenPath || from == gofilePath
	switch {
	case from == jenPath && types.Universe.Lookup(strings.ToLower(name)) != nil:
		return "use predeclared, not jennifer's " + name
	case from == jenPath && unguarded.MatchString(name):
		return "use package gofile, not jennifer's " + name
	case !buildsGo || verbatim[name] == nil:
		return ""
	}
	for _, text := range literalsIn(call.Args[0]) {
		if !verbatim[name].MatchString(text) {
			return strconv.Quote(text) + " is pasted Go"
		}
		if types.Universe.Lookup(text) != nil && name != "Dot" {
			return "use predeclared for " + text
		}
	}
	return ""
}

// literalsIn returns the string literals in a concatenation such as "len(" + name + ")".
func literalsIn(e ast.Expr) []string {
	switch e := e.(type) {
	case *ast.BasicLit:
		text, _ := strconv.Unquote(e.Value)
		return []string{text}
	case *ast.BinaryExpr:
		return append(literalsIn(e.X), literalsIn(e.Y)...)
	}
	return nil
}
