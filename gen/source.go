package gen

import (
	"context"
	"io/fs"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/write"
)

// A Source is the location of a rule package. Get one from [InFS], [OnDisk], [Unsaved] or [Find].
// It caches nothing: each method reads the files again.
type Source struct{ dir load.Dir }

// InFS returns the package whose rulec.toml is in the directory dir of fsys. Its includes, its templates, its go.mod
// and the Go files of its output directory come from fsys too. It can also include the packs that are bundled
// with rulec.
func InFS(fsys fs.FS, dir string) Source { return Source{load.OpenFS(fsys, dir)} }

// OnDisk returns the package in a directory on disk. In place of a directory, dir may name a pack that is bundled
// with rulec, such as "rulec:clang".
func OnDisk(dir string) Source { return Source{load.Open(dir)} }

// Unsaved is like [OnDisk], for an editor with unsaved changes. The map gives the text to use for some files,
// by their paths. Those files need not exist on disk. The caller must not change the map afterwards.
func Unsaved(dir string, buffers map[string]string) Source {
	return Source{load.NewOverlay(buffers).Open(dir)}
}

// An Output holds the files that a package generates.
type Output struct {
	// Dir is the output directory. If the directory of the [Source] is relative, Dir is relative to the same place.
	Dir string
	// Files maps the slash-separated name of each file within Dir to its content. If templates fill regions of
	// a hand-written file, the whole of that file is here too.
	Files map[string][]byte
}

// Compile checks the rules, runs their examples and proofs, and returns the generated files. It writes nothing.
// If any diagnostic is an error, the output is empty.
func (s Source) Compile() (Output, Diagnostics) {
	var errs diag.List
	in := readInput(s.dir, &errs)
	if in == nil {
		return Output{}, diagnosticsOf(&errs)
	}
	output := in.compile(&errs)
	fillRegions(outputDir(in.source), output, &errs)
	if errs.ErrorCount() > 0 {
		return Output{}, diagnosticsOf(&errs)
	}
	return Output{Dir: output.Dir, Files: output.Files}, diagnosticsOf(&errs)
}

// Check returns the diagnostics of [Source.Compile] in a fraction of the time. It generates no Go code, and so misses
// the few clashes of names that show only in that code.
//
// Faults in the rules are not errors of Check. It fails only if ctx is done, which also stops a running proof.
func (s Source) Check(ctx context.Context) (Diagnostics, error) {
	var errs diag.List
	in := readInput(s.dir, &errs)
	if in != nil && ctx.Err() == nil {
		output := in.check(ctx, &errs)
		fillRegions(outputDir(in.source), output, &errs)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return diagnosticsOf(&errs), nil
}

// fillRegions reads each hand-written file that the output edits, fills its regions, and adds it to output.Files.
func fillRegions(out load.Dir, output write.Output, errs *diag.List) {
	for _, edit := range output.Edits {
		text, err := out.ReadBytes(edit.Name)
		if err != nil {
			errs.Errorf(edit.Pos, "cannot read %s: %v", diag.Quote(edit.Name), err).
				Fix("name a hand-written file in the output directory")
			continue
		}
		output.Files[edit.Name] = []byte(edit.Fill(string(text), errs))
	}
}

// Load reads the rules so that they can be queried, documented or compared. It runs no proofs, so you can use it to
// investigate one that fails. To see the warnings of valid rules, use [Source.Check] or [Source.Compile].
func (s Source) Load() (*Package, error) {
	var errs diag.List
	pkg := loadModel(s.dir, &errs)
	if pkg == nil {
		return nil, diagnosticsOf(&errs)
	}
	return &Package{pkg}, nil
}

// loadModel reads and lowers the rule package in dir. It returns nil if the rules have an error.
func loadModel(dir load.Dir, errs *diag.List) *model.Package {
	in := readInput(dir, errs)
	if in == nil {
		return nil
	}
	return in.lower(errs)
}
