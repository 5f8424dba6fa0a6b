package property

import (
	"encoding/json"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/internal/cli"
	"github.com/rulec/rulec/tests/kit"
)

var (
	firstSeed = flag.Int("seed", 0, "the first seed of the random packages and tables")
	packages  = flag.Int("packages", 8, "how many random packages to try")
)

// The code for random rules must be the same on each run, be formatted, and pass vet and its own tests.
// Those tests compare it with the interpreter.
func TestRandomPackages(t *testing.T) {
	t.Parallel()
	m := kit.NewModule(t)
	for seed := *firstSeed; seed < *firstSeed+*packages; seed++ {
		m.Write(fmt.Sprintf("p%d/rulec.toml", seed), randomPackage(seed))
	}
	m.Generate()
	out, err := kit.Rulec(func(s cli.Session) error { return s.Check(m.Path("...")) })
	if err != nil {
		t.Errorf("a second run differs from the first:\n%.2000s", out)
	}
	checkFormatted(m)
	m.Run("go", "vet", "./...")
	m.Run("go", "test", "-vet=off", "./...")
}

func checkFormatted(m *kit.Module) {
	m.T.Helper()
	unformatted := m.Run("gofmt", "-l", ".")
	if unformatted != "" {
		m.T.Errorf("not formatted: %s", unformatted)
	}
}

// A randomTable is a table without fields. The program testdata/lookups.go.txt reads it as JSON.
type randomTable struct {
	Keys       []string
	IgnoreCase bool
}

// newRandomTable returns a table of the given size. If that is large, it draws keys until their total is modest.
func newRandomTable(seed, size int) randomTable {
	const largeSize, maxBytes = 3000, 4 << 20
	a := newAuthor(seed)
	ignoreCase := a.maybe()
	keys := a.keys(size, ignoreCase)
	for size > largeSize && len(strings.Join(keys, "")) > maxBytes {
		keys = a.keys(size, ignoreCase)
	}
	return randomTable{Keys: keys, IgnoreCase: ignoreCase}
}

func (r randomTable) rules(name string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "[table.%s]\nnames = false\nignore_case = %t\nrows = [\n", name, r.IgnoreCase)
	for _, key := range r.Keys {
		text.WriteString(kit.Quote(key) + ",\n")
	}
	return text.String() + "]\n"
}

// All four forms of a lookup must agree with a plain Go map, for tables of any size and keys of any style.
func TestRandomTables(t *testing.T) {
	t.Parallel()
	small := []int{0, 1, 2, 3, 8, 25, 25, 64, 65, 200, 256, 257, 500, 500}
	sizes := slices.Concat(small, []int{1024, 1025, 3000, 3000}, small, []int{100_000})

	var tables []randomTable
	var rules, calls strings.Builder
	for i, size := range sizes {
		table := newRandomTable(*firstSeed+i, size)
		tables = append(tables, table)
		rules.WriteString(table.rules(fmt.Sprint("T", i)))
		fmt.Fprintf(&calls, "check(%d, LookupT%[1]d, LookupT%[1]dBytes, LookupT%[1]dAt, LookupT%[1]dBytesAt)\n", i)
	}
	data, err := json.Marshal(tables)
	kit.Must(t, err)

	m := kit.NewModule(t)
	m.Write("tables.json", string(data))
	m.Write("rulec.toml", "[package]\ntests = false\n"+rules.String())
	m.Write("check.go", kit.Read(t, "testdata/lookups.go.txt"))
	m.Write("main.go", "package main\nfunc main() {\n"+calls.String()+"}")
	m.Generate()
	m.Run("go", "run", ".")
}
