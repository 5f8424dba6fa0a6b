package gen

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/write"
)

// templateNames holds the Go names that this run's templates add to the output package, with the position of each.
// They are not part of the host, because the files on disk are from an earlier run or do not exist yet.
type templateNames struct {
	declared map[string]diag.Pos // at package level
	imported map[string]diag.Pos // the names under which packages are imported
}

// findTemplateNames parses the Go files that templates write or edit in the output directory itself.
func (in *input) findTemplateNames(pkg *model.Package, output write.Output) templateNames {
	names := templateNames{declared: map[string]diag.Pos{}, imported: map[string]diag.Pos{}}
	addFile := func(name, text string) {
		file := &diag.File{Name: filepath.Join(output.Dir, name), Text: text}
		found := load.Declared(pkg.Name, file)
		maps.Copy(names.declared, found.Names)
		maps.Copy(names.imported, found.Imports)
	}
	for _, name := range slices.Sorted(maps.Keys(output.Files)) {
		isInSubdirectory := strings.Contains(name, "/")
		if path.Ext(name) == ".go" && !isInSubdirectory {
			addFile(name, string(output.Files[name]))
		}
	}
	for _, edit := range output.Edits {
		if text, isHostFile := in.regionHosts[edit.Name]; isHostFile {
			var ignored diag.List // faulty markers are reported later, when the regions are filled for real
			addFile(edit.Name, edit.Fill(text, &ignored))
		}
	}
	return names
}

// reserve makes the emitter avoid these names, as it avoids hand-written ones.
func (t templateNames) reserve(pkg *model.Package) {
	wasTaken := pkg.Taken
	pkg.Taken = func(name string) bool {
		_, isDeclared := t.declared[name]
		_, isImported := t.imported[name]
		return isDeclared || isImported || wasTaken(name)
	}
	findInHost := pkg.HandWritten
	pkg.HandWritten = func(name string) (diag.Pos, bool) {
		if pos, isDeclared := t.declared[name]; isDeclared {
			return pos, true
		}
		return findInHost(name)
	}
}

// checkClashes reports each of these names that the generated Go files declare too.
func (t templateNames) checkClashes(pkg *model.Package, goFiles map[string][]byte, errs *diag.List) {
	if len(t.declared) == 0 && len(t.imported) == 0 {
		return
	}
	for fileName, text := range goFiles {
		generated := load.Declared(pkg.Name, load.NewFile(fileName, text))
		for name := range generated.Names {
			pos := cmp.Or(t.declared[name], t.imported[name])
			isInTemplate := pos.File != nil
			mayRepeat := name == "_" || name == "init"
			if isInTemplate && !mayRepeat {
				errs.Errorf(pos, "a template writes the Go name %s, which the rules generate too", name).
					Fix("rename it in the template, or in the rules with go = \"Name\"")
			}
		}
	}
}
