package importer

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/importer/c"
)

// A line is a line of a gperf file, or the end of one, without its line break.
type line struct {
	text string
	pos  diag.Pos
}

func (l line) hasText() bool { return strings.TrimSpace(l.text) != "" }

func (l line) isDirective() bool { return strings.HasPrefix(l.text, "%") }

// isComment is for the keywords. Among the declarations, a # starts a directive of the C preprocessor.
func (l line) isComment() bool { return strings.HasPrefix(l.text, "#") }

// from returns the line without its first n bytes.
func (l line) from(n int) line {
	return line{text: l.text[n:], pos: l.pos.File.At(l.pos.Offset + n)}
}

// joinAtOffsets returns the text of some lines of a file, with blanks in place of all others.
// Each byte keeps its offset that way, so positions in the text are right for the file.
func joinAtOffsets(lines []line) string {
	var text strings.Builder
	for _, l := range lines {
		text.WriteString(strings.Repeat(" ", l.pos.Offset-text.Len()))
		text.WriteString(l.text + "\n")
	}
	return text.String()
}

type gperfSections struct{ declarations, keywords, functions []line }

// splitSections cuts the file at its first two %% lines. Only the keywords have to be there.
func (g *gperfImport) splitSections() gperfSections {
	var parts [3][]line
	separators := 0
	offset := 0
	for text := range strings.Lines(g.file.Text) {
		if strings.HasPrefix(text, "%%") && separators < 2 {
			separators++
		} else {
			l := line{text: strings.TrimSuffix(text, "\n"), pos: g.file.At(offset)}
			parts[separators] = append(parts[separators], l)
		}
		offset += len(text)
	}

	hasDeclarations := separators == 2
	if separators == 1 {
		hasDeclarations = g.areDeclarations(parts[0])
	}
	if !hasDeclarations {
		return gperfSections{keywords: parts[0], functions: parts[1]}
	}
	return gperfSections{declarations: parts[0], keywords: parts[1], functions: parts[2]}
}

// areDeclarations tells whether the lines before a file's only %% are declarations or keywords, and reports an error
// if they could be either. Gperf itself goes by its flag -t, which the file does not record.
func (g *gperfImport) areDeclarations(lines []line) bool {
	if slices.ContainsFunc(lines, line.isDirective) {
		return true
	}
	declares, sure := c.DeclaresStruct(joinAtOffsets(lines), g.file.At(0))
	if !sure {
		first := slices.IndexFunc(lines, line.hasText)
		g.errs.Errorf(lines[first].pos, "what stands before %%%% may be the type of the rows, or keywords").
			Fix("put a %%struct-type line before a type, or a %%%% line before keywords")
	}
	return declares
}
