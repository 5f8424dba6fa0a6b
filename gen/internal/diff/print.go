package diff

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/view"
)

// Print writes the changes of the package in dir. With none it writes nothing.
func Print(w io.Writer, dir string, changes []*Change, format diag.Format) {
	heading := ""
	for _, c := range changes {
		if format == diag.JSON {
			json.NewEncoder(w).Encode(struct {
				Package string `json:"package"`
				*Change
			}{dir, c})
			continue
		}
		if c.Definition != heading && format == diag.Markdown {
			fmt.Fprintf(w, "\n### %s in %s\n\n", view.Text(c.Definition), view.Code(dir))
		} else if c.Definition != heading {
			fmt.Fprintln(w, diag.Visible(c.Definition+" in "+dir))
		}
		if heading = c.Definition; format == diag.Markdown {
			c.printMarkdown(w)
		} else {
			c.printText(w)
		}
	}
}

func (c *Change) printText(w io.Writer) {
	line := fmt.Sprintf("  `%s`: %s -> %s", c.Subject, c.Old, c.New)
	if c.When != "" {
		line += " when " + c.When
	}
	if c.Breaking {
		line += " (breaking)"
	}
	fmt.Fprintln(w, diag.Visible(line))
	if c.Also != nil {
		fmt.Fprintf(w, "      also changes %s\n", strings.Join(c.Also, ", "))
	}
	if c.Witness != "" {
		fmt.Fprintf(w, "      %s\n", diag.Visible(c.Witness))
	}
}

func (c *Change) printMarkdown(w io.Writer) {
	fmt.Fprintf(w, "- %s: %s → %s", view.Code(c.Subject), view.Text(c.Old), view.Text(c.New))
	if c.When != "" {
		fmt.Fprintf(w, " when %s", view.Code(c.When))
	}
	if c.Breaking {
		fmt.Fprint(w, " **(breaking)**")
	}
	if fmt.Fprintln(w); c.Witness != "" {
		fmt.Fprintf(w, "  - %s\n", view.Code(c.Witness))
	}
}
