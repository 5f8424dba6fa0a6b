package gofile

import (
	"go/doc/comment"
	"regexp"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/diag"
)

// directive matches the lines that Go's tools would read as more than a comment.
var directive = regexp.MustCompile(`^\s*(\+build|go:|lint:)`)

// commentLines returns any text as lines that start with //.
func commentLines(text string) []string { return asComments(harmless(text)) }

// harmless makes text safe to put in a comment. It escapes invisible characters, and quotes lines such as go:generate.
func harmless(text string) string {
	var safe strings.Builder
	for line := range strings.Lines(strings.TrimSpace(text)) {
		line = diag.Visible(strings.TrimRight(line, " \t\r\n"))
		if directive.MatchString(line) {
			line = chars.Quote(line)
		}
		safe.WriteString(line + "\n")
	}
	return safe.String()
}

func asComments(text string) (lines []string) {
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSpace("// "+line))
	}
	return lines
}

// formatDoc formats a doc comment as gofmt does, until that changes nothing more.
// Lists that are indented unevenly need more than one pass.
func formatDoc(text string) string {
	const maxPasses = 8
	var parser comment.Parser
	var printer comment.Printer
	for pass := 0; pass < maxPasses && strings.Count(text, "\n") > 1; pass++ {
		formatted := string(printer.Comment(parser.Parse(text)))
		if formatted == text {
			break
		}
		text = formatted
	}
	return text
}

// Fill breaks lines that are too long for a comment. It is for our own prose; an author's text keeps its lines.
func Fill(text string) string {
	const width = maxWidth - len("// ")
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		for len(line) > width && strings.Contains(line[:width], " ") {
			end := strings.LastIndex(line[:width], " ")
			lines = append(lines, line[:end])
			line = line[end+1:]
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// Documented returns a top-level declaration below its doc comment, which may be empty.
func Documented(doc string, declaration jen.Code) jen.Code { return Commented(0, doc, declaration) }

// Commented returns a line of code below a comment, which may be empty. Both are indented by depth tabs.
// The indent matters even before gofmt: some releases reformat any unindented comment as a doc comment.
func Commented(depth int, text string, code jen.Code) jen.Code {
	if text == "" && depth == 0 {
		return code
	}
	text = harmless(text)
	if depth == 0 {
		text = formatDoc(text)
	}
	var lines []jen.Code
	for _, line := range asComments(text) {
		lines = append(lines, jen.Comment(line))
	}
	options := jen.Options{Open: strings.Repeat("\t", depth), Separator: newline(depth)}
	return jen.Custom(options, append(lines, code)...)
}
