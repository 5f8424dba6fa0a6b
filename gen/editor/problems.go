package editor

import (
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen"
	"github.com/rulec/rulec/gen/internal/load"
)

// A Problem is an error or a warning, in the form that an editor shows: with a range of text to underline.
type Problem struct {
	Range    Range
	Severity gen.Severity
	Message  string // the lines after the first give the command that shows a failed proof, and the fix
	Notes    []Note
	QuickFix *QuickFix // nil if there is none
}

// A Note points at another range that is involved in a problem.
type Note struct {
	Range   Range
	Message string
}

// A QuickFix replaces an unknown name by the known one that was most likely meant.
type QuickFix struct {
	Name string // the known name
	Edit Edit
}

// Problems returns the errors, warnings and failed proofs of the packages that the open files belong to.
// It fails only if ctx is done.
func (w *Workspace) Problems(ctx context.Context) ([]Problem, error) {
	return w.problemsOfOpenFiles(ctx, w.owners)
}

// AllProblems is like [Workspace.Problems], but also checks the packages that include an open file.
// It is slower, because it has to search for them.
func (w *Workspace) AllProblems(ctx context.Context) ([]Problem, error) {
	return w.problemsOfOpenFiles(ctx, w.readers)
}

// problemsOfOpenFiles checks the packages that packagesOf returns for each open file.
func (w *Workspace) problemsOfOpenFiles(ctx context.Context, packagesOf func(file string) []string) ([]Problem, error) {
	var dirs []string
	for _, file := range w.Open() {
		dirs = append(dirs, packagesOf(file)...)
	}
	slices.Sort(dirs)

	var all []Problem
	for _, dir := range slices.Compact(dirs) {
		problems, err := w.problemsIn(ctx, dir)
		if err != nil {
			return nil, err
		}
		all = append(all, problems...)
	}
	return withoutRepeats(all), nil
}

// withoutRepeats keeps only the first of the problems that have the same range and first line.
// Repeats arise because each package that includes a faulty one reports its faults again.
func withoutRepeats(problems []Problem) (unique []Problem) {
	type identity struct {
		at       Range
		headline string
	}
	seen := map[identity]bool{}
	for _, p := range problems {
		headline, _, _ := strings.Cut(p.Message, "\n")
		id := identity{at: p.Range, headline: headline}
		if !seen[id] {
			seen[id] = true
			unique = append(unique, p)
		}
	}
	return unique
}

// problemsIn returns the problems of the package in dir.
func (w *Workspace) problemsIn(ctx context.Context, dir string) ([]Problem, error) {
	if cached, isCached := w.problems.lookup(dir); isCached {
		return cached, nil
	}
	diagnostics, err := gen.Unsaved(dir, w.buffers).Check(ctx)
	if err != nil {
		return nil, err
	}
	b := problemBuilder{workspace: w, dir: dir, files: map[string]*file{}}
	var problems []Problem
	for _, d := range diagnostics {
		problems = append(problems, b.problem(d))
	}
	w.problems.store(dir, problems)
	return problems, nil
}

// A problemBuilder turns the diagnostics of one package into problems. A diagnostic says only where its text starts,
// so the builder reads the file to find where it ends.
type problemBuilder struct {
	workspace *Workspace
	dir       string
	files     map[string]*file // those read so far, by name
}

func (b problemBuilder) file(name string) *file {
	if b.files[name] == nil {
		b.files[name] = b.workspace.read(name)
	}
	return b.files[name]
}

func (b problemBuilder) problem(d gen.Diagnostic) Problem {
	located := b.locate(d.Place, d.Message)
	p := Problem{Range: located.Range, Severity: d.Severity, Message: located.Message}
	if d.Witness != "" {
		p.Message += "\nsee: " + d.Witness
	}
	if d.Fix != "" {
		p.Message += "\nfix: " + d.Fix
	}
	for _, note := range d.Notes {
		p.Notes = append(p.Notes, b.locate(note.Place, note.Message))
	}
	if d.Unknown != "" && canOpen(d.Place) {
		b.narrowToUnknownName(&p, d)
	}
	return p
}

// canOpen reports whether a place is in a file that an editor can open.
func canOpen(place gen.Place) bool { return place.File != "" && !isBundled(place.File) }

// locate gives a message the range of the text at its place. If an editor cannot open that place, the message is
// shown in the package's manifest instead.
func (b problemBuilder) locate(place gen.Place, message string) Note {
	if canOpen(place) {
		f := b.file(place.File)
		return Note{Range: f.rangeOf(place.Offset, f.endOfItemAt(place.Offset)), Message: message}
	}
	if isBundled(place.File) {
		message = place.String() + ": " + message
	}
	manifest := b.file(filepath.Join(b.dir, load.Manifest))
	return Note{Range: manifest.includeOf(place.File), Message: message}
}

// narrowToUnknownName shrinks the range of p from a whole key or string to the unknown name within it.
// It also adds the quick fix, if the diagnostic has a suggestion.
func (b problemBuilder) narrowToUnknownName(p *Problem, d gen.Diagnostic) {
	f := b.file(d.Place.File)
	i, ok := f.tokenAt(d.Place.Offset)
	if !ok {
		return
	}
	t := f.Tokens[i]
	name, isWritten := findName(t, d.Place.Offset, d.Unknown)
	if !isWritten {
		return
	}
	p.Range = f.rangeOfSpan(t, name)
	if d.Suggestion != "" {
		edit := f.editOf(spliceName(t, name, d.Suggestion))
		p.QuickFix = &QuickFix{Name: d.Suggestion, Edit: edit}
	}
}

// includeOf returns the range in the manifest f that includes the pack of a bundled file, or else the start of f.
func (f *file) includeOf(bundledFile string) Range {
	pack := filepath.Dir(bundledFile)
	for _, t := range f.Tokens {
		if isBundled(t.Text) && t.Text == pack {
			return f.rangeOf(t.Start, t.End)
		}
	}
	return f.rangeOf(0, 0)
}

// lexeme matches a string or a word of an expression, or else one character other than a line feed.
var lexeme = regexp.MustCompile(`^("[^"\n]*"|[\pL\pN_]+|.)?`)

// endOfItemAt returns the end of what starts at an offset: a key, a value, or a word within an expression.
func (f *file) endOfItemAt(offset int) int {
	if i, ok := f.tokenAt(offset); ok && f.Tokens[i].Start == offset {
		return f.Tokens[i].End
	}
	text := f.source.Text
	rest := text[min(offset, len(text)):]
	if strings.HasPrefix(rest, "[") || strings.HasPrefix(rest, "{") {
		for _, arrayOrTable := range f.Containers {
			if arrayOrTable.Start == offset {
				return arrayOrTable.End
			}
		}
	}
	return offset + len(lexeme.FindString(rest))
}
