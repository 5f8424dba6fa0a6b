package view

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
)

// escapeMarkup escapes each character that Markdown, HTML or GitHub gives a meaning, as it does to @name and $x$.
var escapeMarkup = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "#", `\#`, "~", `\~`, "$", `\$`,
	"&", "&amp;", "<", "&lt;", ">", "&gt;", "@", "&#64;",
)

// listMarker matches what would turn a line into a list item or a horizontal rule, such as "- " or "1.".
var listMarker = regexp.MustCompile(`^(\d*)([-+=.)])`)

// Text returns an author's text as one line of Markdown that shows just that text.
func Text(text string) string {
	oneLine := strings.Join(strings.Fields(text), " ")
	line := escapeMarkup.Replace(diag.Visible(oneLine))
	// Most lines start with a letter, and this test spares them the regular expression.
	mayStartWithMarker := line != "" && line[0] <= '='
	if mayStartWithMarker {
		return listMarker.ReplaceAllString(line, `$1\$2`)
	}
	return line
}

// Code returns an author's text as inline code, for a paragraph or a table. It uses backticks where those are safe.
// They are not around a backtick, around a | in a table, or around what some renderer may take for an HTML tag.
func Code(text string) string {
	text = diag.Visible(text)
	comparisons := strings.Count(text, "< ") + strings.Count(text, "<= ")
	mayHoldTag := strings.Count(text, "<") > comparisons
	switch {
	case text == "":
		return ""
	case strings.ContainsAny(text, "`|") || mayHoldTag:
		return "<code>" + escapeMarkup.Replace(text) + "</code>"
	}
	return "`" + text + "`"
}

// codes returns some texts as inline code, with commas between them.
func codes(texts []string) string { return strings.Join(each(texts, Code), ", ") }

// A page collects Markdown, block by block.
type page struct{ strings.Builder }

// block writes a heading, a paragraph or a list, after a blank line. It writes nothing for an empty text.
func (p *page) block(markdown string) {
	if markdown != "" {
		p.WriteString("\n" + markdown + "\n")
	}
}

// prose writes an author's paragraphs.
func (p *page) prose(text string) {
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		p.block(Text(paragraph))
	}
}

// table writes a table, or nothing if it has no lines. Apart from the first, it leaves out each column whose cells are
// all empty. So a caller can pass every column that might apply.
func (p *page) table(header []string, lines [][]string) {
	if len(lines) == 0 {
		return
	}
	shown := make([]bool, len(header))
	shown[0] = true
	for _, cells := range lines {
		for i, cell := range cells {
			shown[i] = shown[i] || cell != ""
		}
	}
	writeLine := func(cells []string) {
		for i, cell := range cells {
			if shown[i] {
				p.WriteString("| " + cell + " ")
			}
		}
		p.WriteString("|\n")
	}
	p.WriteString("\n")
	writeLine(header)
	writeLine(slices.Repeat([]string{"---"}, len(header)))
	for _, cells := range lines {
		writeLine(cells)
	}
}

// mergedLines collects the lines of a table in which items that have the same cells share a line.
type mergedLines struct {
	all   []*mergedLine // in the order of their first items
	byKey map[string]*mergedLine
}

type mergedLine struct{ items, cells []string }

// add puts an item on the line that has these cells.
// The hidden text is not shown, but items share a line only if they agree on it too.
func (m *mergedLines) add(item string, cells []string, hidden string) {
	if m.byKey == nil {
		m.byKey = map[string]*mergedLine{}
	}
	key := strings.Join(cells, "\n") + "\n" + hidden
	line := m.byKey[key]
	if line == nil {
		line = &mergedLine{cells: cells}
		m.byKey[key] = line
		m.all = append(m.all, line)
	}
	line.items = append(line.items, item)
}
