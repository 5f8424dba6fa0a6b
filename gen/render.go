package gen

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
)

// A Format selects one of the ways in which the rulec command prints a [Diagnostic], an [Answer] or a [Comparison].
type Format string

// The formats. Each Render method lists those that it supports, and treats any other as Text.
const (
	Text     = Format(diag.Text)
	JSON     = Format(diag.JSON)   // one object on each line
	GitHub   = Format(diag.GitHub) // workflow commands of GitHub Actions, which become annotations
	Markdown = Format(diag.Markdown)
)

// Render formats d as [Text], [JSON] or [GitHub]. The result ends in a newline.
// GitHub needs paths that are relative to the root of the repository, so for that format Render looks at the disk.
func (d Diagnostic) Render(format Format) string {
	switch format {
	case JSON:
		return d.renderJSON()
	case GitHub:
		return d.renderGitHub()
	}
	return d.renderText()
}

func (d Diagnostic) renderText() string {
	text := headline(d.Place, string(d.Severity), d.Message) + "\n" + excerpt(d.Place)
	for _, note := range d.Notes {
		text += headline(note.Place, "note", note.Message) + "\n" + excerpt(note.Place)
	}
	for _, line := range d.advice() {
		text += "  " + diag.Visible(line) + "\n"
	}
	return text
}

// advice returns the lines that close a diagnostic: its witness and its fix.
func (d Diagnostic) advice() (lines []string) {
	if d.Witness != "" {
		lines = append(lines, "see: "+d.Witness)
	}
	if d.Fix != "" {
		lines = append(lines, "fix: "+d.Fix)
	}
	return lines
}

// headline returns a line such as "rulec.toml:2:1: error: unknown key". Without a place it starts with "rulec".
func headline(place Place, label, message string) string {
	where := cmp.Or(place.String(), "rulec")
	return diag.Visible(where + ": " + label + ": " + message)
}

// excerpt returns the source line of a place with a caret below the column, or "" if there is no line to show:
//
//	2 | rwos = ['red']
//	  | ^
func excerpt(place Place) string {
	if place.Excerpt == "" && place.Line <= 1 { // the message is about a whole file, or about none
		return ""
	}
	const maxContext = 100 // the bytes shown on each side of the caret
	line := strings.TrimSuffix(place.Excerpt, "\n")
	before, after := cutAtColumn(line, place.Column)
	// Cutting at a byte may split a character. ToValidUTF8 drops what is left of it.
	if len(before) > maxContext {
		before = "..." + strings.ToValidUTF8(before[len(before)-maxContext:], "")
	}
	if len(after) > maxContext {
		after = strings.ToValidUTF8(after[:maxContext], "") + "..."
	}
	indent := blankOut(diag.Visible(before))
	// The gutter also keeps GitHub Actions from taking a source line that starts with "::" for a workflow command.
	return fmt.Sprintf("%5d | %s\n      | %s^\n", place.Line, diag.Visible(before+after), indent)
}

// cutAtColumn splits a line before the character in the given column, which is counted from 1.
func cutAtColumn(line string, column int) (before, after string) {
	current := 1
	for offset := range line {
		if current == column {
			return line[:offset], line[offset:]
		}
		current++
	}
	return line, ""
}

// blankOut replaces each character by a space. It keeps tabs, so that the result is as wide as the text.
func blankOut(text string) string {
	return strings.Map(func(char rune) rune {
		if char == '\t' {
			return char
		}
		return ' '
	}, text)
}

// The JSON forms of a Diagnostic and its parts.
type (
	jsonDiagnostic struct {
		jsonPlace
		Severity Severity   `json:"severity"`
		Message  string     `json:"message"`
		Notes    []jsonNote `json:"notes,omitempty"`
		Witness  string     `json:"witness,omitempty"`
		Fix      string     `json:"fix,omitempty"`
	}
	jsonNote struct {
		jsonPlace
		Message string `json:"message"`
	}
	jsonPlace struct {
		Ref    string `json:"ref,omitempty"`
		File   string `json:"file,omitempty"`
		Line   int    `json:"line,omitempty"`
		Column int    `json:"column,omitempty"`
	}
)

func jsonPlaceOf(p Place) jsonPlace {
	return jsonPlace{Ref: p.Ref, File: filepath.ToSlash(p.File), Line: p.Line, Column: p.Column}
}

func (d Diagnostic) renderJSON() string {
	out := jsonDiagnostic{
		jsonPlace: jsonPlaceOf(d.Place),
		Severity:  d.Severity,
		Message:   d.Message,
		Witness:   d.Witness,
		Fix:       d.Fix,
	}
	for _, note := range d.Notes {
		out.Notes = append(out.Notes, jsonNote{jsonPlace: jsonPlaceOf(note.Place), Message: note.Message})
	}
	line, _ := json.Marshal(out) // strings and numbers cannot fail
	return string(line) + "\n"
}

// The escapes for the two parts of a workflow command, which has the form "::error PROPERTIES::MESSAGE".
var (
	escapeProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	escapeMessage  = strings.NewReplacer("%", "%25", "\n", "%0A")
)

// renderGitHub returns one workflow command. An annotation has only one place, so the notes go into its message.
func (d Diagnostic) renderGitHub() string {
	lines := []string{d.Message}
	for _, note := range d.Notes {
		at := note.Place
		lines = append(lines, fmt.Sprintf("%s:%d:%d: %s", pathInRepository(at), at.Line, at.Column, note.Message))
	}
	lines = append(lines, d.advice()...)
	for i := range lines {
		lines[i] = diag.Visible(lines[i])
	}
	message := escapeMessage.Replace(strings.Join(lines, "\n"))

	properties := ""
	if at := d.Place; at.File != "" {
		file := escapeProperty.Replace(diag.Visible(pathInRepository(at)))
		properties = fmt.Sprintf(" file=%s,line=%d,col=%d", file, at.Line, at.Column)
	}
	return fmt.Sprintf("::%s%s::%s\n", d.Severity, properties, message)
}

func pathInRepository(p Place) string { return filepath.ToSlash(load.InRepository(p.File)) }
