package output

import (
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulec/rulec/gen"
	"github.com/rulec/rulec/tests/kit"
)

// A sample is a rule package among the files of a module.
type sample struct {
	name  string
	dir   string            // of the rule package
	files map[string]string // by their paths in the module
}

// sampleOf returns a sample that has one rule file.
func sampleOf(name, rules string) sample {
	return sample{name: name, dir: "p", files: map[string]string{"p/rulec.toml": rules}}
}

// with returns the sample with one more file.
func (s sample) with(name, text string) sample {
	s.files = maps.Clone(s.files)
	s.files[name] = text
	return s
}

// underGo returns the sample in a module whose go line has the given minor version.
func (s sample) underGo(minor int) sample { return s.with("go.mod", goMod(minor)) }

func goMod(minor int) string { return fmt.Sprintf("module example\n\ngo 1.%d\n", minor) }

func (s sample) source() gen.Source {
	fsys := fstest.MapFS{}
	for name, text := range s.files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return gen.InFS(fsys, s.dir)
}

// A goPackage is a sample that has been compiled.
type goPackage struct {
	sample
	out   string // the output directory
	files files  // the Go files in it, both generated and hand-written
}

// generate compiles a sample that has no fault.
func (s sample) generate(t *testing.T) goPackage {
	t.Helper()
	output, diagnostics := s.source().Compile()
	if err := diagnostics.Err(); err != nil {
		t.Fatalf("%s: %v", s.name, err)
	}
	p := goPackage{sample: s, out: path.Clean(filepath.ToSlash(output.Dir)), files: files{}}
	for name, text := range output.Files {
		if path.Ext(name) == ".go" {
			p.files[name] = string(text)
		}
	}
	for name, text := range s.files {
		if path.Dir(name) == p.out && path.Ext(name) == ".go" {
			p.files[path.Base(name)] = text
		}
	}
	return p
}

// withHandWritten returns the sample with a file hand.go in its output directory, which has the given declarations.
func (p goPackage) withHandWritten(t *testing.T, declarations string) sample {
	file, err := parser.ParseFile(token.NewFileSet(), "", p.files["rulec_gen.go"], parser.PackageClauseOnly)
	kit.Must(t, err)
	return p.with(path.Join(p.out, "hand.go"), "package "+file.Name.Name+"\n"+declarations)
}

// moduleOf writes some packages into a module, with those that they import.
func moduleOf(t *testing.T, minor int, packages []goPackage) *kit.Module {
	m := kit.NewModule(t)
	m.Write("go.mod", goMod(minor))
	m.WriteHostPackages()
	for _, p := range packages {
		for name, text := range p.files {
			m.Write(path.Join("samples", p.name, name), text)
		}
	}
	return m
}

// testAll runs the tests of a module. It builds them without optimisations and debugging information, which is quicker.
func testAll(m *kit.Module) {
	m.T.Helper()
	m.Run("go", "test", "-gcflags=example/...=-N -l", "-ldflags=-s -w", "./...")
}

// packs returns the bundled packs.
func packs(t *testing.T) (all []sample) {
	repository := os.DirFS(kit.Root("."))
	names, err := fs.Glob(repository, "rules/*/*")
	kit.Must(t, err)
	files := map[string]string{} // all the packs share these, as one may include another
	for _, name := range names {
		files[name] = kit.Read(t, kit.Root(name))
		if dir := path.Dir(name); path.Base(name) == "rulec.toml" {
			all = append(all, sample{name: path.Base(dir), dir: dir, files: files})
		}
	}
	return all
}

// everything returns rules that have every kind and every part, and each form of hash.
func everything(t *testing.T) sample {
	var parts []string
	for _, key := range kit.PartKeys(t) {
		parts = append(parts, kit.Quote(key)+" = true")
	}
	rules := "package.api = { " + strings.Join(parts, ", ") + " }\n" +
		kit.Everything(t) +
		kit.Read(t, "testdata/forms.toml")
	return sampleOf("everything", rules)
}

// extremes returns everything, and a table so large that its data is packed into strings.
func extremes(t *testing.T) []sample {
	return []sample{everything(t), sampleOf("packed", kit.Read(t, "testdata/packed.toml"))}
}

// revisions returns revision n of each draft, for each n that is given or, if none is, for every n.
// The drafts have every key of the rule format, so between them their revisions have every feature.
func revisions(t *testing.T, alternatives ...int) (all []sample) {
	for _, draft := range kit.Drafts(t) {
		most := slices.MaxFunc(draft.Choices, func(a, b kit.Choice) int { return a.Alternatives - b.Alternatives })
		for n := range most.Alternatives {
			if alternatives == nil || slices.Contains(alternatives, n) {
				all = append(all, revision(t, draft, n))
			}
		}
	}
	return all
}

// revision takes alternative n of each choice that has one, unless that would make the rules faulty.
// It turns the generated tests on.
func revision(t *testing.T, draft *kit.Draft, n int) sample {
	s := sample{name: fmt.Sprint(draft.Name, n), dir: "p"}
	chosen := map[string]int{}
	for _, choice := range draft.Choices {
		if n == 0 || n >= choice.Alternatives {
			continue
		}
		chosen[choice.Label] = n
		s.files = draft.Files(chosen)
		diagnostics, err := s.source().Check(t.Context())
		kit.Must(t, err)
		if diagnostics.Err() != nil {
			delete(chosen, choice.Label)
		}
	}
	s.files = draft.Files(chosen)
	return s.with("p/rulec.toml", strings.Replace(s.files["p/rulec.toml"], "tests = false", "tests = true", 1))
}
