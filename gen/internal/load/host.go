package load

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"strconv"
	"strings"
	"unicode"

	gomodule "golang.org/x/mod/module"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A Host is the hand-written part of the Go package that rulec writes into, with its in-package tests.
type Host struct {
	Package string              // its name; "" if no file gives one
	Names   map[string]diag.Pos // what it declares at package level; a method is Type.Method
	Imports map[string]diag.Pos // the names that its files import packages under

	GoVersion    string   // the go line of its module, such as "1.21.3"; "" outside a module
	GoVersionPos diag.Pos // in go.mod
}

// A goFile is a parsed file of the host's directory.
type goFile struct {
	*ast.File
	source *diag.File
	reach  reach
}

// ReadHost parses the Go files of dir. They need not compile: whatever parses counts.
// byHand returns the hand-written part of a file's text, with every offset unchanged, or "" to skip the file.
func ReadHost(dir Dir, byHand func(name, text string) string) Host {
	var files []goFile
	names, _ := dir.Match("*.go") // a directory that is not there yet declares nothing
	for _, name := range names {
		source, _ := dir.Read(name)
		if text := byHand(name, source.Text); text != "" {
			files = append(files, parseGo(source, text))
		}
	}
	host := hostOf(packageOf(files), files)
	if module := moduleOf(dir); module != nil {
		host.GoVersion, host.GoVersionPos = module.goVersion()
	}
	return host
}

// Declared returns the names and imports that a Go file would add to the package of the given name.
func Declared(pkg string, source *diag.File) Host {
	return hostOf(pkg, []goFile{parseGo(source, source.Text)})
}

// parseGo parses text, which is that of source or the hand-written part of it.
func parseGo(source *diag.File, text string) goFile {
	const mode = parser.SkipObjectResolution | parser.ParseComments
	syntax, _ := parser.ParseFile(token.NewFileSet(), source.Name, text, mode)
	file := goFile{File: syntax, source: source, reach: reachOf(syntax)}
	// The go command skips the files of a package named documentation.
	if name := syntax.Name.Name; name == "" || name == "documentation" {
		file.reach = noBuild
	}
	return file
}

// hostOf collects the names and imports of those files that belong to the package of the given name.
func hostOf(pkg string, files []goFile) Host {
	host := Host{Package: pkg, Names: map[string]diag.Pos{}, Imports: map[string]diag.Pos{}}
	for _, file := range files {
		if file.reach != noBuild && file.Name.Name == host.Package {
			file.addNames(host.Names)
			file.addImports(host.Imports)
		}
	}
	return host
}

// packageOf returns the package name of the first file that has the widest reach, or "" if no file gives one.
func packageOf(files []goFile) string {
	name := ""
	widest := noBuild
	for _, file := range files {
		isScript := file.reach == taggedBuilds && file.Name.Name == "main" // such as a magefile
		if file.reach <= widest || isScript {
			continue
		}
		widest = file.reach
		name = file.Name.Name
		if strings.HasSuffix(file.source.Name, "_test.go") {
			name = strings.TrimSuffix(name, "_test")
		}
	}
	return name
}

func (f goFile) posOf(node ast.Node) diag.Pos { return f.source.At(int(node.Pos() - f.FileStart)) }

// addNames adds what f declares at package level to names.
func (f goFile) addNames(names map[string]diag.Pos) {
	ast.Inspect(f.File, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			name := node.Name.Name
			if node.Recv.NumFields() > 0 {
				name = receiverType(node.Recv.List[0].Type) + "." + name
			}
			names[name] = f.posOf(node.Name)
		case *ast.TypeSpec:
			names[node.Name.Name] = f.posOf(node.Name)
		case *ast.ValueSpec:
			for _, id := range node.Names {
				names[id.Name] = f.posOf(id)
			}
		}
		return false
	})
}

// receiverType returns the first name in the type of a receiver, which is L in *L[T].
func receiverType(receiver ast.Expr) string {
	for node := range ast.Preorder(receiver) {
		if id, ok := node.(*ast.Ident); ok {
			return id.Name
		}
	}
	return ""
}

// addImports adds the names that f imports packages under to imports.
func (f goFile) addImports(imports map[string]diag.Pos) {
	for _, spec := range f.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value)
		name := usualName(importPath)
		if spec.Name != nil {
			name = spec.Name.Name
		}
		if token.IsIdentifier(name) && name != "_" {
			imports[name] = f.posOf(spec)
		}
	}
}

// usualName guesses the name of a package from its import path: yaml for both gopkg.in/yaml.v3 and x.org/go-yaml/v2.
func usualName(importPath string) string {
	unversioned, _, _ := gomodule.SplitPathVersion(importPath)
	name := strings.TrimPrefix(path.Base(unversioned), "go-")
	endsName := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	if end := strings.IndexFunc(name, endsName); end >= 0 {
		return name[:end]
	}
	return name
}
