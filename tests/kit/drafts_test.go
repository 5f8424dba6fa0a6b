package kit

import (
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

func TestDraftChoices(t *testing.T) {
	d := newDraft("sample", txtar.Parse([]byte(`
-- words --
add
-- p/rulec.toml --
«a¦b¦c» «@pair x¦y» «@pair X¦Y»
`)))
	wantChoices := []Choice{{Label: "1", Alternatives: 3}, {Label: "@pair", Alternatives: 2}}
	if !slices.Equal(d.Choices, wantChoices) {
		t.Errorf("got the choices %v, want %v", d.Choices, wantChoices)
	}
	for want, chosen := range map[string]map[string]int{
		"a x X\n": nil,
		"c x X\n": {"1": 2},
		"a y Y\n": {"@pair": 1},
	} {
		if got := d.Files(chosen)["p/rulec.toml"]; got != want {
			t.Errorf("with %v: got %q, want %q", chosen, got, want)
		}
	}
}
