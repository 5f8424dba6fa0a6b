package emit

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/write"
)

// The endings of the names of generated files.
const (
	codeSuffix = "_gen.go"
	testSuffix = "_gen_test.go"
)

// A file is one Go file of a package.
type file struct {
	*Package
	*gofile.File
	sources []string // the rule files that it is generated from
	notes   []string // lines of comment below the "Code generated" notice
}

// sharedFile returns the file for what all definitions share, such as the Dialect and the kernels.
func (p *Package) sharedFile(suffix string) *file { return p.fileFor(load.Manifest, suffix) }

// fileOf returns the file that a definition is written to.
func (p *Package) fileOf(def *model.Definition, suffix string) *file {
	if def.Kind == "options" {
		return p.sharedFile(suffix)
	}
	return p.fileFor(filepath.Base(def.Pos.File.Name), suffix)
}

// fileFor returns the output file for a rule file. Several rule files may share one.
func (p *Package) fileFor(source, suffix string) *file {
	name := fileStem(source) + suffix
	f := p.files[name]
	if f == nil {
		f = &file{Package: p, File: gofile.NewFile(p.scope, p.pkg.Name)}
		p.files[name] = f
	}
	if !slices.Contains(f.sources, source) {
		f.sources = append(f.sources, source)
	}
	return f
}

// fileStem returns how the names of a rule file's outputs start: "x86_ops" for "X86.ops.toml". It drops what would
// trouble the go command: differences of case alone, dots and other punctuation, and a leading _ or -.
func fileStem(source string) string {
	safe := func(r rune) rune {
		if r == '-' || chars.IsLetterOrDigit(r) {
			return r
		}
		return '_'
	}
	stem := chars.ToLower(strings.TrimSuffix(source, ".toml"))
	stem = strings.TrimLeft(strings.Map(safe, stem), "_-")
	return cmp.Or(stem, "rules")
}

// Render returns the text of each file, by file name. If it reports an error, the texts must not be used.
func (p *Package) Render(errs *diag.List) map[string][]byte {
	p.reportShadowed(errs)
	names := slices.Sorted(maps.Keys(p.files))
	texts := make([][]byte, len(names))
	failures := make([]error, len(names))
	var group errgroup.Group
	for i, name := range names {
		group.Go(func() error {
			texts[i], failures[i] = p.files[name].render()
			return nil
		})
	}
	group.Wait()

	files := map[string][]byte{}
	for i, name := range names {
		if failures[i] != nil {
			errs.Errorf(diag.Pos{}, "%s is not valid Go: %.300v", name, failures[i]).
				Fix("this is a fault in rulec; please report it, with the rules")
		}
		files[name] = texts[i]
	}
	return files
}

// reportShadowed reports each hand-written declaration that hides a predeclared name, such as len, which the output
// uses.
func (p *Package) reportShadowed(errs *diag.List) {
	for name := range p.scope.ReliedOn() {
		if pos, hidden := p.pkg.HandWritten(name); hidden {
			errs.Errorf(pos, "this declaration hides Go's own %s, which the generated code cannot do without", name).
				Fix("rename it, or generate into another package with `out`")
		}
	}
}

func (f *file) render() ([]byte, error) {
	notice := append([]string{write.Notice(f.sources...)}, f.notes...)
	f.Heading(f.pkg.Header)
	f.Heading(strings.Join(notice, "\n"))
	if f.pkg.Build != "" {
		f.Constrain(f.pkg.Build)
	}
	return f.File.Render()
}
