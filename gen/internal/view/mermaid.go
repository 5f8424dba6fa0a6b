package view

import (
	"fmt"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
)

// An edge is an arrow from one named node to another. A name may be any text.
type edge struct{ from, to string }

// Mermaid refuses to draw a diagram that is larger than this.
const (
	maxDiagramEdges = 500
	maxDiagramBytes = 50_000
)

// graph writes a caption, and then draws some edges in as many Mermaid diagrams as they need.
// It writes nothing if there are no edges.
// The line of an edge depends on no other edge, so a new edge adds one line to the reference and changes none.
func (p *page) graph(caption string, edges []edge) {
	if len(edges) > 0 {
		p.block(caption)
	}
	const heading = "flowchart LR\n"
	for len(edges) > 0 {
		var diagram strings.Builder
		diagram.WriteString(heading)
		drawn := 0
		for _, e := range edges[:min(len(edges), maxDiagramEdges)] {
			line := "  " + mermaidNode(e.from) + " --> " + mermaidNode(e.to) + "\n"
			if drawn > 0 && diagram.Len()+len(line) > maxDiagramBytes {
				break
			}
			diagram.WriteString(line)
			drawn++
		}
		p.block("```mermaid\n" + diagram.String() + "```")
		edges = edges[drawn:]
	}
}

// mermaidNode returns a node that shows just its name. Mermaid reads HTML, Markdown and directives even between quotes,
// so everything except letters and digits is escaped.
func mermaidNode(name string) string {
	id := "n_" + escapeAsNumbers(name, "_%x_")
	label := escapeAsNumbers(diag.Visible(name), "#%d;")
	if label == "" {
		label = " " // Mermaid takes no empty label
	}
	return id + `["` + label + `"]`
}

// escapeAsNumbers replaces each character except ASCII letters and digits by its code point, in the given format.
func escapeAsNumbers(text, format string) string {
	var escaped strings.Builder
	for _, r := range text {
		isLower := 'a' <= r && r <= 'z'
		isUpper := 'A' <= r && r <= 'Z'
		isDigit := '0' <= r && r <= '9'
		if isLower || isUpper || isDigit {
			escaped.WriteRune(r)
		} else {
			fmt.Fprintf(&escaped, format, r)
		}
	}
	return escaped.String()
}
