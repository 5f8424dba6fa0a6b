package gen

import (
	"path"
	"path/filepath"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/spec"
	"github.com/rulec/rulec/gen/internal/write"
)

// An input holds everything from the disk that is needed to compile one rule package.
type input struct {
	source      *spec.Source            // the merged rule files
	host        load.Host               // the hand-written Go package that the output joins
	templates   map[string]templateFile // by the file names that the rules use
	regionHosts map[string]string       // the text of each Go file of the host that has regions to fill, by name

	outName      string // the output directory, as messages show it
	outBase      string // its last element as an absolute path, such as "/lexer", which gives the default package name
	rulesFromOut string // the directory of the rules, relative to the output directory
}

// A templateFile is the result of reading a template. The error is reported only when the template is to be run.
type templateFile struct {
	file *diag.File
	err  error
}

// readInput reads the rule package in dir. It returns nil if a rule file is missing or is not valid TOML.
func readInput(dir load.Dir, errs *diag.List) *input {
	source := spec.Read(dir, errs)
	if source == nil {
		return nil
	}
	out := outputDir(source)
	in := &input{
		source:       source,
		templates:    readTemplates(source),
		regionHosts:  map[string]string{},
		outName:      out.Name,
		outBase:      filepath.Join("/", filepath.Base(out.Path())), // absolute, so the working directory has no effect
		rulesFromOut: out.PathTo(dir),
	}
	in.host = load.ReadHost(out, in.handWrittenPart)
	return in
}

// outputDir returns the directory that `out` names, which by default is that of the rules.
func outputDir(source *spec.Source) load.Dir {
	return source.Dir.Include(source.Package.Out.Or("."))
}

// readTemplates reads every template that the rules name, whether for a whole file or for a region.
func readTemplates(source *spec.Source) map[string]templateFile {
	templates := map[string]templateFile{}
	read := func(name spec.String) {
		if name.Node != nil {
			file, err := source.Dir.Read(name.Text)
			templates[name.Text] = templateFile{file: file, err: err}
		}
	}
	for _, entry := range source.Templates {
		read(entry.Spec.Template)
		for _, region := range entry.Spec.Regions {
			read(region.Spec)
		}
	}
	return templates
}

// handWrittenPart returns the part of a Go file in the output directory that belongs to the host.
//
// What an earlier run wrote must not influence this run, so a generated file gives "", and regions are blanked.
// A file that is never built together with the output, because of the `build` constraint, also gives "".
// If the file has regions, its whole text is saved in regionHosts.
func (in *input) handWrittenPart(name, text string) string {
	if write.IsGenerated(name, text) || load.IsAlternative(text, in.source.Package.Build.Or("")) {
		return ""
	}
	for _, entry := range in.source.Templates {
		if path.Clean(entry.Key) != name {
			continue
		}
		in.regionHosts[name] = text
		for _, region := range entry.Spec.Regions {
			text = write.Blank(text, region.Key)
		}
	}
	return text
}
