package gen

import (
	"cmp"
	"go/format"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
	"github.com/rulec/rulec/gen/internal/view"
	"github.com/rulec/rulec/gen/internal/write"
)

// notes returns what the shared file records: where the rules are, and the pages that they have made.
func (u *unit) notes(pages write.Output) (notes []string) {
	if rules := u.out.PathTo(u.source.Dir); rules != "." {
		notes = append(notes, write.Note(write.RulesNote, rules))
	}
	for _, name := range slices.Sorted(maps.Keys(pages.Files)) {
		if !pages.Edited[name] {
			notes = append(notes, write.Note(write.OutputNote, name))
		}
	}
	return notes
}

// checkOwner refuses a directory that other rules still write to, since each would remove the other's files.
func (u *unit) checkOwner(errs *diag.List) {
	shared, _ := u.out.Read(write.SharedFile)
	for _, name := range append(write.Notes(shared.Text, write.RulesNote), ".") {
		owner := u.out.Include(name)
		if owner.ID() == u.source.Dir.ID() || !write.IsGenerated(shared.Text) || !owner.IsPackage() {
			continue
		}
		if other := spec.Read(owner, new(diag.List)); other != nil && owner.Include(other.Package.Out.Or(".")).ID() == u.out.ID() {
			sharedOutput(u.source.Manifest.At(0), u.out.Name, owner.Name, errs)
		}
	}
}

func sharedOutput(pos diag.Pos, out, owner string, errs *diag.List) {
	errs.Errorf(pos, "the rules in %s write to %s too, and one package owns a directory", owner, out).Fix("choose another `out`, or `include` one package in the other")
}

// addPages adds the reference and what the templates write.
func (u *unit) addPages(output write.Output, errs *diag.List) {
	reference, entries := u.source.Package.Reference, u.source.Templates
	if reference.Node == nil && entries == nil {
		return
	}
	p := pages{unit: u, output: output, errs: errs}
	data := view.Of(u.Package)
	if reference.Node != nil {
		p.addWhole(reference.Node, data.Reference(), write.Notice(load.Manifest))
	}
	if entries == nil {
		return
	}
	var err error
	if p.templates, err = view.NewTemplates(data); err != nil {
		errs.Errorf(u.source.Manifest.At(0), "%v", err)
		return
	}
	for _, entry := range entries {
		switch s := entry.Spec; {
		case (s.Template.Node == nil) == (s.Regions == nil):
			errs.Errorf(entry.KeyPos(), "%s needs either `template` or `regions`", diag.Quote(entry.Key)).Fix("give one of them; a file name with a dot in it needs quotes")
		case s.Regions != nil:
			p.addRegions(entry.AsValue(), s.Regions)
		default:
			if text, ok := p.run(s.Template); ok {
				p.addWhole(entry.AsValue(), text, write.Notice(path.Base(s.Template.Text)))
			}
		}
	}
}

type pages struct {
	*unit
	output    write.Output
	templates *view.Templates
	errs      *diag.List
}

func (p pages) run(template spec.String) (string, bool) {
	file, err := p.source.Dir.Read(template.Text)
	if err != nil {
		p.errs.Errorf(template.Pos(), "cannot read the template: %v", err).Fix("name a file relative to %s", load.Manifest)
		return "", false
	}
	return p.templates.Run(file, write.Notice(path.Base(template.Text)), p.errs)
}

// target returns the clean name of a page, if it is free and inside the output directory.
func (p pages) target(given *load.Node) (name string, ok bool) {
	name = path.Clean(given.Text)
	switch {
	case !filepath.IsLocal(name) || name == "." || strings.Contains(name, `\`):
		p.errs.Errorf(given.Pos(), "%s is not inside the output directory", diag.Quote(given.Text)).Fix("write a relative path with / and without ..")
	case p.output.Files[name] != nil || write.IsGoOutput(model.Fold(name)):
		p.errs.Errorf(given.Pos(), "%s is, or could be, another output's name", diag.Quote(name)).Fix("choose another; names that end in _gen.go are rulec's own")
	default:
		return name, true
	}
	return name, false
}

func (p pages) addWhole(given *load.Node, text, notice string) {
	name, ok := p.target(given)
	marked, hasComments := write.Mark(name, text, notice)
	if !hasComments {
		p.errs.Errorf(given.Pos(), "%s can hold no comment, so rulec cannot mark it as generated", diag.Quote(name)).Fix("write {{notice}} in a string in the template's first three lines")
	}
	if !ok || !hasComments {
		return
	}
	p.output.Files[name] = []byte(marked)
	if strings.HasSuffix(name, ".go") {
		var err error
		if p.output.Files[name], err = format.Source([]byte(marked)); err != nil {
			p.errs.Errorf(given.Pos(), "the template does not write valid Go: %v", err).Fix("correct the template")
		}
	}
}

func (p pages) addRegions(given *load.Node, regions spec.Named[spec.String]) {
	name, ok := p.target(given)
	if !ok {
		return
	}
	old, _, err := write.Read(p.out.Name, name)
	if old == nil {
		p.errs.Errorf(given.Pos(), "cannot fill regions of %s: %v", diag.Quote(name), cmp.Or(err, fs.ErrNotExist)).Fix("write that file by hand, with the markers in it")
		return
	}
	text := string(old)
	for _, region := range regions {
		if content, ok := p.run(region.Spec); ok {
			text = write.Splice(text, region.Key, content, region.KeyPos(), p.errs)
		}
	}
	p.output.Files[name], p.output.Edited[name] = []byte(text), true
}
