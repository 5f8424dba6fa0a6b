package property

import (
	"errors"
	"strings"
	"testing"

	"github.com/rulec/rulec/gen"
	"github.com/rulec/rulec/internal/cli"
	"github.com/rulec/rulec/tests/kit"
	"github.com/rulec/rulec/tests/samples"
)

// Input past a limit gets an error that names the limit, and that stays short however large the input is.
func TestLimits(t *testing.T) {
	t.Parallel()
	const maxLines, maxBytes = 7, 1000
	for _, limit := range samples.PastLimits() {
		m := kit.NewModule(t)
		m.Write("p/rulec.toml", limit.Rules)
		m.Write("p/t.tmpl", limit.Template)
		out, err := m.TryGenerate("p")
		isRefused := errors.Is(err, cli.ErrFault) && strings.Contains(out, limit.Message)
		isShort := strings.Count(out, "\n") <= maxLines && len(out) <= maxBytes
		if !isRefused || !isShort {
			t.Errorf("%s: got %v and\n%.1200s\nwant a few lines with %q", limit.Name, err, out, limit.Message)
		}
	}
}

// The longest key, the deepest expression and the longest expression that are allowed must all work.
func TestUpToTheLimits(t *testing.T) {
	t.Parallel()
	longestKey := strings.Repeat("k", 1024)
	deepest := strings.Repeat("(", 1000) + "A" + strings.Repeat(")", 1000)
	longest := "A" + strings.Repeat(" || A", 13_107) // 65,536 bytes
	m := kit.NewModule(t)
	m.Write("p/rulec.toml", "[options]\nA = 'bool'\n[table.T]\nnames = false\n[table.T.rows]\n"+
		longestKey+" = {}\n"+
		"deep.when = '"+deepest+"'\n"+
		"long.when = '"+longest+"'\n")
	m.Generate()

	const explain = false
	query := gen.Query{Call: "LookupT", Args: []string{"long"}, Set: []string{"A"}}
	out, _ := kit.Rulec(func(s cli.Session) error { return s.Query(m.Path("p"), query, explain) })
	if out != "\"long\", true\n" {
		t.Error(out)
	}
}
