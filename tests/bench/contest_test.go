package bench

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

// A contest is a program that times generated code against its peers. It has three packages:
// "ours" is the generated code, "peer" has the peers, and the main package is testdata/driver.go.txt.
type contest struct {
	*kit.Module
	b          *testing.B
	contenders map[string]string // by name, a Go expression of the driver's type contender
}

func newContest(b *testing.B, rules string) *contest {
	c := &contest{Module: kit.NewModule(b), b: b, contenders: map[string]string{}}
	c.Write("ours/rulec.toml", rules)
	c.Generate()
	return c
}

// addPeer adds the source of a function to the package peer.
func (c *contest) addPeer(function, source string) {
	c.Write("peer/"+function+".go", "package peer\n"+source)
}

// build compiles the program, with any declarations that the contenders need.
func (c *contest) build(declarations string) {
	var entries strings.Builder
	for _, name := range slices.Sorted(maps.Keys(c.contenders)) {
		fmt.Fprintf(&entries, "%q: %s,\n", name, c.contenders[name])
	}
	c.Write("driver.go", kit.Read(c.b, "testdata/driver.go.txt"))
	c.Write("contenders.go", fmt.Sprintf(`package main
		import ("example/ours"; "example/peer")
		%s
		var contenders = map[string]contender{%s}`, declarations, &entries))
	c.Run("go", "build", "-o", "driver", ".")
}

// times holds the mean nanoseconds for one span of a text, by the name of the contender.
type times map[string]float64

// time runs the program on a text. It returns nil if that is empty, as when the machine lacks its files.
func (c *contest) time(t text) (took times) {
	if len(t.spans) == 0 {
		c.b.Logf("skipping %s, of which this machine has none", t.name)
		return nil
	}
	spans, err := json.Marshal(t.spans)
	kit.Must(c.b, err)
	c.Write("text.txt", t.source)
	c.Write("spans.json", string(spans))
	out := c.Run("./driver")
	kit.Must(c.b, json.Unmarshal([]byte(out), &took))
	return took
}

// fastestOf returns the least time among the named contenders that took part.
func (took times) fastestOf(names []string) float64 {
	fastest := math.Inf(1)
	for _, name := range names {
		if took[name] != 0 {
			fastest = min(fastest, took[name])
		}
	}
	return fastest
}

// A scoreboard prints a table with a row for each run of a contest.
// The first column names the run. The notes, the peers and the forms follow.
type scoreboard struct {
	notes []string           // the headings of columns that the caller fills in
	peers []string           // the names of the contenders to beat
	forms []string           // the names of the contenders that are generated code
	leads map[string][]ratio // for each form, how much faster than the fastest peer it was in each row
}

func newScoreboard(notes, peers, forms []string) *scoreboard {
	printHeader(slices.Concat([]string{"Keys, text"}, notes, peers, forms)...)
	return &scoreboard{notes: notes, peers: peers, forms: forms, leads: map[string][]ratio{}}
}

// add prints a row, unless the run was skipped.
func (s *scoreboard) add(k keySet, t text, took times, notes ...any) {
	if took == nil {
		return
	}
	cells := []any{fmt.Sprintf("%s (%d), %s", k.name, len(k.keys), t.name)}
	cells = append(cells, notes...)
	for _, peer := range s.peers {
		cells = append(cells, took[peer])
	}
	for _, form := range s.forms {
		lead := ratioOf(took.fastestOf(s.peers), took[form])
		s.leads[form] = append(s.leads[form], lead)
		cells = append(cells, fmt.Sprintf("%.1f (%v)", took[form], lead))
	}
	printRow(cells...)
}

// printMeans prints the last row, which has the mean lead of each form.
func (s *scoreboard) printMeans() {
	cells := []any{"**geometric mean**"}
	for range len(s.notes) + len(s.peers) {
		cells = append(cells, "")
	}
	for _, form := range s.forms {
		cells = append(cells, fmt.Sprintf("**%v**", geometricMean(s.leads[form])))
	}
	printRow(cells...)
}
