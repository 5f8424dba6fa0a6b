package diff

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/view"
)

// maxLikewise is the most subjects of a folded change that text and Markdown name. They count the rest.
// JSON has them all.
const maxLikewise = 20

// Print writes the changes of the package in dir. It writes nothing if there are none.
func Print(w io.Writer, dir string, changes []*Change, format diag.Format) {
	for i, c := range changes {
		opensDefinition := i == 0 || changes[i-1].Definition != c.Definition
		switch format {
		case diag.JSON:
			c.printJSON(w, dir)
		case diag.Markdown:
			if opensDefinition {
				fmt.Fprintf(w, "\n### %s in %s\n\n", view.Text(c.Definition), view.Code(dir))
			}
			c.printMarkdown(w)
		default:
			if opensDefinition {
				fmt.Fprintln(w, diag.Visible(c.Definition+" in "+dir))
			}
			c.printText(w)
		}
	}
}

func (c *Change) printJSON(w io.Writer, dir string) {
	type line struct {
		Package string `json:"package"`
		*Change
	}
	json.NewEncoder(w).Encode(line{Package: dir, Change: c})
}

// printText writes a line for the change, and an indented line for each of its details.
func (c *Change) printText(w io.Writer) {
	code := func(text string) string { return "`" + text + "`" }
	line := fmt.Sprintf("  %s: %s -> %s", code(c.Subject), c.Old, c.New)
	if c.Truncated {
		line = fmt.Sprintf("  %s has %s; %s", code(c.Subject), c.Old, c.New)
	}
	if c.When != "" {
		line += " when " + c.When
	}
	if c.Breaking {
		line += " (breaking)"
	}
	fmt.Fprintln(w, diag.Visible(line))
	if c.Likewise != nil {
		others := abridged(texts(c.Likewise, code), maxLikewise)
		fmt.Fprintf(w, "      likewise %s\n", diag.Visible(others))
	}
	if c.Also != nil {
		fmt.Fprintf(w, "      also changes %s\n", strings.Join(c.Also, ", "))
	}
	if c.Witness != "" {
		fmt.Fprintf(w, "      %s\n", diag.Visible(c.Witness))
	}
}

// printMarkdown writes the same as printText, as an item of a list.
func (c *Change) printMarkdown(w io.Writer) {
	line := fmt.Sprintf("- %s: %s → %s", view.Code(c.Subject), view.Text(c.Old), view.Text(c.New))
	if c.Truncated {
		line = fmt.Sprintf("- %s **has %s; %s**", view.Code(c.Subject), c.Old, c.New)
	}
	if c.When != "" {
		line += " when " + view.Code(c.When)
	}
	if c.Breaking {
		line += " **(breaking)**"
	}
	fmt.Fprintln(w, line)
	if c.Likewise != nil {
		fmt.Fprintf(w, "  - likewise %s\n", abridged(texts(c.Likewise, view.Code), maxLikewise))
	}
	if c.Also != nil {
		fmt.Fprintf(w, "  - also changes %s\n", strings.Join(texts(c.Also, view.Code), ", "))
	}
	if c.Witness != "" {
		fmt.Fprintf(w, "  - %s\n", view.Code(c.Witness))
	}
}
