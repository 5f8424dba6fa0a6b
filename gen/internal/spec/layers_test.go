package spec

import (
	"fmt"
	"testing"
)

// The arrays of a file keep the header of their own package, whatever a package that includes it says.
func TestHeader(t *testing.T) {
	source, _ := readFiles(t, map[string]string{
		"base/rulec.toml": "[matrix.M]\nfrom = 'T'\nto = 'T'\ncells.before = []",
		"base/a.toml":     "[matrix.M]\nheader = ['base']\ncells.beside = []",
		"mid/rulec.toml":  "package.include = '../base'\nmatrix.M.cells.included = []",
		"p/rulec.toml":    "package.include = '../mid'\n[matrix.M]\noverride = true\nheader = ['top']\ncells.own = []",
	})
	cells := source.Matrices.Get("M").Spec.Cells
	for line, want := range map[string]string{
		"before":   "[base]",
		"beside":   "[base]",
		"included": "[base]",
		"own":      "[top]",
	} {
		header := source.Header("M", cells.Get(line).Pos().File)
		if got := fmt.Sprint(Texts(header)); got != want {
			t.Errorf("the line %s has the header %s, want %s", line, got, want)
		}
	}
}
