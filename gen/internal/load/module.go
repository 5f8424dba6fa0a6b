package load

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A module is the Go module around a directory.
type module struct {
	root       Dir
	source     *diag.File // go.mod
	directives *modfile.File
}

// moduleOf returns the module that holds dir, which need not exist yet, or nil if there is none.
func moduleOf(dir Dir) *module {
	for root := range dir.Upwards() {
		if root.IsModule() {
			return readModule(root)
		}
	}
	return nil
}

// readModule reads the go.mod in dir. It returns nil if that fails, and leaves it to the go command to say why.
func readModule(dir Dir) *module {
	source, err := dir.Read("go.mod")
	if err != nil {
		return nil
	}
	// The lax parser skips the directives that it does not know, such as those of a newer Go.
	directives, err := modfile.ParseLax(source.Name, []byte(source.Text), nil)
	if err != nil {
		return nil
	}
	return &module{root: dir, source: source, directives: directives}
}

// goVersion returns the version on the module's go line, and the place of that line.
func (m *module) goVersion() (string, diag.Pos) {
	line := m.directives.Go
	if line == nil {
		return "1.16", m.source.At(0) // as the go command assumes
	}
	return line.Version, m.source.At(line.Syntax.Start.Byte)
}

// ignores reports whether an ignore directive hides dir. One that starts
// with "./" names a path from the module's root, and any other a path at any depth.
func (m *module) ignores(dir Dir) bool {
	relative, _ := relativeWithin(m.root.path, dir.path)
	dirPath := "/" + filepath.ToSlash(relative) + "/" // with slashes at both ends, only whole elements match
	return slices.ContainsFunc(m.directives.Ignore, func(directive *modfile.Ignore) bool {
		name, isRooted := strings.CutPrefix(directive.Path, "./")
		name = "/" + strings.Trim(filepath.ToSlash(name), "/") + "/"
		if isRooted {
			return strings.HasPrefix(dirPath, name)
		}
		return strings.Contains(dirPath, name)
	})
}

// dirOf returns the directory of a package, and whether the package lies in m and exists. m may be nil.
func (m *module) dirOf(importPath string) (string, bool) {
	if m == nil || m.directives.Module == nil {
		return "", false
	}
	rest, isBelow := strings.CutPrefix(importPath+"/", m.directives.Module.Mod.Path+"/")
	dir := filepath.Join(m.root.path, rest)
	_, err := os.Stat(dir)
	return dir, isBelow && err == nil
}

// HasTool reports whether the go.mod of the module around dir names a package as a tool.
func HasTool(dir Dir, importPath string) bool {
	m := moduleOf(dir)
	if m == nil {
		return false
	}
	// The lax parser does not interpret tool directives, but keeps them in the syntax tree.
	isTheTool := func(words ...string) bool {
		return len(words) == 2 && words[0] == "tool" && strings.Trim(words[1], `"`) == importPath
	}
	for _, statement := range m.directives.Syntax.Stmt {
		switch statement := statement.(type) {
		case *modfile.Line:
			if isTheTool(statement.Token...) {
				return true
			}
		case *modfile.LineBlock:
			for _, line := range statement.Line {
				if isTheTool(slices.Concat(statement.Token, line.Token)...) {
					return true
				}
			}
		}
	}
	return false
}
