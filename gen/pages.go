package gen

import (
	"go/format"
	"path"
	"path/filepath"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
	"github.com/rulec/rulec/gen/internal/view"
	"github.com/rulec/rulec/gen/internal/write"
)

// A page is an output other than rulec's own Go code: the Markdown reference, or a file that a template writes.

// addPages adds the pages to an output, along with the regions that templates fill.
func (in *input) addPages(pkg *model.Package, output *write.Output, errs *diag.List) {
	reference := in.source.Package.Reference
	hasReference := reference.Node != nil
	hasTemplates := in.source.Templates != nil
	if !hasReference && !hasTemplates {
		return
	}
	b := newPageBuilder(in, output, errs)
	data := view.Of(pkg)
	if hasReference {
		b.addFile(reference.Node, data.Reference(), write.Notice(load.Manifest))
	}
	if hasTemplates {
		b.addTemplates(data)
	}
}

// checkPages reports the same faults as addPages. If there are no templates, it saves the work of building the view
// and the reference: nothing can be wrong with the text of the reference, only with its name.
func (in *input) checkPages(pkg *model.Package, output *write.Output, errs *diag.List) {
	if in.source.Templates != nil {
		in.addPages(pkg, output, errs)
		return
	}
	if reference := in.source.Package.Reference; reference.Node != nil {
		b := newPageBuilder(in, output, errs)
		b.addFile(reference.Node, "", write.Notice(load.Manifest))
	}
}

// A pageBuilder adds the pages of one package to its output.
// In its methods, target is the TOML key or string that names the file to write.
type pageBuilder struct {
	in     *input
	output *write.Output
	taken  map[string]bool // the foldPath of each name so far
	runner *view.Templates // set by addTemplates
	errs   *diag.List
}

func newPageBuilder(in *input, output *write.Output, errs *diag.List) *pageBuilder {
	return &pageBuilder{in: in, output: output, taken: map[string]bool{}, errs: errs}
}

// addTemplates runs each entry of the [templates] section on the given data.
func (b *pageBuilder) addTemplates(data *view.Package) {
	runner, err := view.NewTemplates(data)
	if err != nil {
		b.errs.Errorf(b.in.source.Manifest.At(0), "%v", err)
		return
	}
	b.runner = runner
	for _, entry := range b.in.source.Templates {
		b.addTemplate(entry.AsValue(), entry.Spec)
	}
}

func (b *pageBuilder) addTemplate(target *load.Node, entry spec.Template) {
	isWholeFile := entry.Template.Node != nil
	hasRegions := entry.Regions != nil
	switch {
	case isWholeFile == hasRegions: // both, or neither
		b.errs.Errorf(target.Pos(), "%s needs either `template` or `regions`", diag.Quote(target.Text)).
			Fix("give one of them; a file name with a dot in it needs quotes")
	case hasRegions:
		b.addRegions(target, entry.Regions)
	default:
		text, ok := b.runTemplate(entry.Template)
		if ok {
			b.addFile(target, text, noticeOf(entry.Template))
		}
	}
}

// runTemplate returns the output of the named template. If it fails, it reports why and returns false.
func (b *pageBuilder) runTemplate(name spec.String) (text string, ok bool) {
	template := b.in.templates[name.Text]
	if template.err != nil {
		b.errs.Errorf(name.Pos(), "cannot read the template: %v", template.err).
			Fix("name a file relative to %s", load.Manifest)
		return "", false
	}
	return b.runner.Run(template.file, noticeOf(name), b.errs)
}

// noticeOf returns the "Code generated" line for the output of the named template.
func noticeOf(template spec.String) string { return write.Notice(path.Base(template.Text)) }

// reserveName returns the cleaned file name of a target, and marks it as taken.
// If the name is outside the output directory or is not free, it reports that and returns false.
func (b *pageBuilder) reserveName(target *load.Node) (name string, ok bool) {
	name = path.Clean(target.Text)
	folded := foldPath(name)
	switch {
	case !filepath.IsLocal(name) || name == "." || strings.Contains(name, `\`):
		b.errs.Errorf(target.Pos(), "%s is not inside the output directory", diag.Quote(target.Text)).
			Fix("write a relative path with / and without ..")
	case write.IsGoOutput(folded):
		b.errs.Errorf(target.Pos(), "%s is, or could be, another output's name", diag.Quote(name)).
			Fix("choose another; names that end in _gen.go are rulec's own")
	case b.taken[folded]:
		b.errs.Errorf(target.Pos(), "%s is another output's name too", diag.Quote(name)).
			Fix("choose one that differs by more than case, which some disks ignore")
	default:
		b.taken[folded] = true
		return name, true
	}
	return name, false
}

// addFile adds a page with the given text. It marks the text with the notice, and formats it if it is Go.
func (b *pageBuilder) addFile(target *load.Node, text, notice string) {
	name, ok := b.reserveName(target)
	if !ok {
		return
	}
	marked, ok := write.Mark(name, text, notice)
	if !ok {
		b.errs.Errorf(target.Pos(), "%s can hold no comment, so rulec cannot mark it as generated", diag.Quote(name)).
			Fix("write {{notice}} in a string in the template's first three lines")
		return
	}
	content := []byte(marked)
	if path.Ext(name) == ".go" {
		formatted, err := format.Source(content)
		if err != nil {
			b.errs.Errorf(target.Pos(), "the template does not write valid Go: %v", err).Fix("correct the template")
			return
		}
		content = formatted
	}
	b.output.Files[name] = content
}

// addRegions adds an edit that fills each region of a hand-written file with the output of its template.
func (b *pageBuilder) addRegions(target *load.Node, regions spec.Named[spec.String]) {
	name, ok := b.reserveName(target)
	if !ok {
		return
	}
	edit := write.Edit{Name: name, Pos: target.Pos()}
	for _, region := range regions {
		content, ok := b.runTemplate(region.Spec)
		if ok {
			edit.Regions = append(edit.Regions, write.Region{Name: region.Key, Content: content, Pos: region.KeyPos()})
		}
	}
	b.output.Edits = append(b.output.Edits, edit)
}
