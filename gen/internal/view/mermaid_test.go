package view

import (
	"strconv"
	"strings"
	"testing"
)

func TestGraphKeepsTextAsText(t *testing.T) {
	var out page
	out.graph("", []edge{{"end", `a"]`}, {"`<b>\n", ""}})
	const want = "\n```mermaid\nflowchart LR\n" +
		`  n_end["end"] --> n_a_22__5d_["a#34;#93;"]` + "\n" +
		`  n__60__3c_b_3e__a_["#96;#60;b#62;#92;n"] --> n_[" "]` + "\n```\n"
	if got := out.String(); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestGraphStaysWithinMermaidsLimits(t *testing.T) {
	for _, stem := range []string{"n", strings.Repeat("long", 50)} {
		var edges []edge
		for i := range 1200 {
			edges = append(edges, edge{stem + strconv.Itoa(i), stem})
		}
		var out page
		out.graph("", edges)
		if got := strings.Count(out.String(), "-->"); got != len(edges) {
			t.Errorf("%d of %d edges are drawn", got, len(edges))
		}
		for _, diagram := range strings.Split(out.String(), "```mermaid\n") {
			diagram, _, _ = strings.Cut(diagram, "```")
			if count := strings.Count(diagram, "-->"); count > maxDiagramEdges || len(diagram) > maxDiagramBytes {
				t.Errorf("a diagram has %d edges in %d bytes", count, len(diagram))
			}
		}
	}
}
