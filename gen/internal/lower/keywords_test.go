package lower

import (
	"testing"

	"github.com/rulec/rulec/gen/internal/model"
)

func TestStatusOfAWord(t *testing.T) {
	// The conditions are constants, so each word has one status in every dialect.
	const rules = `
		[keywords.K]
		statuses = ["future", "enabled"]
		flags.ON = true
		flags.OFF = false
		flags.SOON = { future = true }
		flags.VETO = { veto = true }
		flags.NO_VETO = { veto = false }
		groups.EMPTY = []
		words.w = `
	for word, want := range map[string]string{
		`{}`:                                     "enabled",
		`"OFF"`:                                  "disabled",
		`["OFF", "SOON"]`:                        "future",
		`["ON", "SOON"]`:                         "enabled",
		`["ON", "VETO"]`:                         "disabled",
		`"NO_VETO"`:                              "enabled",
		`["OFF", "NO_VETO"]`:                     "disabled",
		`"EMPTY"`:                                "disabled",
		`{ flags = "ON", when = false }`:         "disabled",
		`[{ flags = "ON" }, { flags = "SOON" }]`: "enabled",
	} {
		statuses := lastDefinition(t, rules+word).Words.Statuses
		if got := model.Plain(statuses.Cell(model.FirstEntry).Else); got != want {
			t.Errorf("%s: got %s, want %s", word, got, want)
		}
	}
}
