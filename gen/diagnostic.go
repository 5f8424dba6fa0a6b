package gen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A Severity says whether a diagnostic stops generation.
type Severity string

// The severities. An error stops generation, and a warning does not.
const (
	Error   = Severity(diag.Error)
	Warning = Severity(diag.Warning)
)

// A Diagnostic describes one error or warning, and how to fix it.
type Diagnostic struct {
	Place    Place
	Severity Severity
	Message  string
	Notes    []Note // other places that are involved
	Witness  string // a rulec command that shows the fault, as for a failed proof; may be empty
	Fix      string // what to do about it, in words

	// Unknown is the name that could not be resolved, if that is what the diagnostic is about.
	Unknown string
	// Suggestion is the known name that was most likely meant by Unknown. It is empty if none is similar.
	Suggestion string
}

// A Note is a remark about a place in the rules, such as the first of two clashing declarations.
type Note struct {
	Place   Place
	Message string
}

// A Place is a position in a file. A diagnostic that is about no file has the zero Place.
type Place struct {
	File    string // if the directory of the [Source] is relative, this is relative to the same place
	Ref     string // the git ref that the file was read from, if any
	Line    int    // counted from 1
	Column  int    // in characters, counted from 1
	Offset  int    // in bytes, not counting a byte order mark or the CR of a CRLF
	Excerpt string // the text of the line, which ends in "\n" unless it is the file's last
}

func placeOf(pos diag.Pos) Place {
	if pos.File == nil {
		return Place{}
	}
	return Place{
		File:    pos.File.Name,
		Ref:     pos.File.Revision,
		Line:    pos.Line(),
		Column:  pos.Column(),
		Offset:  pos.Offset,
		Excerpt: pos.Excerpt(),
	}
}

// String returns "file:line:column", or "ref:file:line:column" for a file from git. For the zero Place it returns "".
func (p Place) String() string {
	if p.File == "" {
		return ""
	}
	place := fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
	if p.Ref != "" {
		return p.Ref + ":" + place
	}
	return place
}

// Diagnostics lists the errors and warnings of one call. Those of each package are sorted by file and position.
//
// The type implements error, but a list may hold only warnings. Use [Diagnostics.Err] to test for failure.
type Diagnostics []Diagnostic

// diagnosticsOf converts the compiler's diagnostics to their public form.
func diagnosticsOf(errs *diag.List) Diagnostics {
	var all Diagnostics
	for _, found := range errs.Sorted() {
		d := Diagnostic{
			Place:      placeOf(found.Pos),
			Severity:   Severity(found.Severity),
			Message:    found.Message,
			Witness:    found.Witness,
			Fix:        found.Remedy,
			Unknown:    found.Name,
			Suggestion: found.Suggestion,
		}
		for _, note := range found.Notes {
			d.Notes = append(d.Notes, Note{Place: placeOf(note.Pos), Message: note.Message})
		}
		all = append(all, d)
	}
	return all
}

// usageError returns an error about the arguments of a call, which has no place in any file.
func usageError(fix, format string, args ...any) error {
	return Diagnostics{{Severity: Error, Message: fmt.Sprintf(format, args...), Fix: fix}}
}

// Err returns the whole list if it holds an error, and nil if it is empty or holds only warnings.
func (all Diagnostics) Err() error {
	if slices.ContainsFunc(all, func(d Diagnostic) bool { return d.Severity == Error }) {
		return all
	}
	return nil
}

// Error returns one line for each diagnostic, with its place, severity and message.
// [Diagnostic.Render] gives the notes and the fix too.
func (all Diagnostics) Error() string {
	lines := make([]string, len(all))
	for i, d := range all {
		lines[i] = headline(d.Place, string(d.Severity), d.Message)
	}
	return strings.Join(lines, "\n")
}
