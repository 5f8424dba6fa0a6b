package load

import (
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A Host is the hand-written part of the Go package that rulec writes into.
type Host struct {
	Package string
	Names   map[string]diag.Pos // at package level; a method is Type.Method
}

// ReadHost parses the Go files of dir, but for those whose name and first lines skip
// accepts. They need not compile: whatever parses counts.
func ReadHost(dir Dir, skip func(name, head string) bool) Host {
	host := Host{Names: map[string]diag.Pos{}}
	names, _ := dir.Match("*.go") // a directory that is not there yet declares nothing
	for _, name := range names {
		if head, err := dir.readUpTo(name, 4096); err != nil || skip(name, string(head)) {
			continue
		}
		file, _ := dir.Read(name)
		syntax, _ := parser.ParseFile(token.NewFileSet(), name, file.Text, parser.SkipObjectResolution|parser.ParseComments)
		if syntax == nil || syntax.Name.Name == "" || strings.HasSuffix(syntax.Name.Name, "_test") || isBuildIgnored(syntax) {
			continue
		}
		host.Package = syntax.Name.Name
		declaredNames(syntax, func(prefix string, id *ast.Ident) {
			host.Names[prefix+id.Name] = file.At(int(id.Pos() - syntax.FileStart))
		})
	}
	return host
}

// isBuildIgnored recognises the programs that lie beside a package under `//go:build ignore`.
func isBuildIgnored(file *ast.File) bool {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if expr, err := constraint.Parse(comment.Text); err == nil && comment.Pos() < file.Package {
				needsIgnore := !expr.Eval(func(tag string) bool { return tag != "ignore" })
				return needsIgnore && expr.Eval(func(string) bool { return true })
			}
		}
	}
	return false
}

func declaredNames(file *ast.File, found func(prefix string, id *ast.Ident)) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			prefix := ""
			if node.Recv != nil {
				ast.Inspect(node.Recv, func(part ast.Node) bool {
					if id, ok := part.(*ast.Ident); ok {
						prefix = id.Name + "." // the last one is the type
					}
					return true
				})
			}
			found(prefix, node.Name)
		case *ast.TypeSpec:
			found("", node.Name)
		case *ast.ValueSpec:
			for _, id := range node.Names {
				found("", id)
			}
		}
		return false
	})
}
