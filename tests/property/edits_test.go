package property

import (
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	udiff "github.com/aymanbagabas/go-udiff"

	"github.com/rulec/rulec/internal/cli"
	"github.com/rulec/rulec/tests/kit"
)

var (
	rounds           = flag.Int("rounds", 1, "how many times to try each edit of each draft")
	controlsPerDraft = flag.Int("controls", 1, "how many edits of each draft to call although diff reports them")
)

// A revision is a draft with every choice made, and the code that rulec generates for it.
type revision struct {
	dir   string            // where its files are in the module; the rule package is in dir/p
	rules map[string]string // its files, by their names within dir
	out   string            // the directory of its Go package, within dir
	code  []string          // the files of that package
}

func (r *revision) importPath() string { return path.Join("example", r.dir, r.out) }

// An edit leads from one revision to another that differs in one choice.
type edit struct {
	before, after *revision
	words         []string // the Words of the draft
	report        string   // what diff prints for the edit
}

func (e edit) String() string {
	text := ""
	for name, rules := range e.before.rules {
		text += udiff.Unified(name, name, rules, e.after.rules[name])
	}
	text += "\nof which diff says\n" + e.report
	return text + "\nand the whole of the old rules is\n" + e.before.rules["p/rulec.toml"]
}

// A workspace is a module that holds many revisions side by side.
type workspace struct {
	*kit.Module
	random    *author
	library   library // the types of each revision's Go package
	revisions int     // how many there are
}

// This makes random edits to every key of every kind of definition, and checks both promises of diff:
//
//   - If it reports nothing breaking, a program that uses all of the old package compiles with the new one.
//   - If it reports nothing at all, the two packages answer every call alike.
func TestDiffMissesNothing(t *testing.T) {
	t.Parallel()
	w := &workspace{Module: kit.NewModule(t), random: newAuthor(*firstSeed), library: library{}}
	w.WriteHostPackages()
	for importPath, source := range kit.HostPackages {
		kit.Must(t, w.library.add(importPath, source))
	}

	// The controls are a few edits that diff does report. They show that the calls can tell two packages apart.
	var silent, controls []edit
	for _, d := range kit.Drafts(t) {
		var reported []edit
		for _, e := range w.compatibleEdits(w.randomEdits(d)) {
			if e.report != "" {
				reported = append(reported, e)
			} else if !slices.Equal(e.before.code, e.after.code) {
				silent = append(silent, e)
			}
		}
		controls = append(controls, reported[:min(len(reported), *controlsPerDraft)]...)
	}

	differences := w.firstDifferences(slices.Concat(silent, controls))
	for i, e := range silent {
		if differences[i] != "" {
			t.Errorf("diff is silent, but %s\nafter the edit\n%v", differences[i], e)
		}
	}
	differingControls := 0
	for i, e := range controls {
		if differences[len(silent)+i] != "" {
			differingControls++
		} else {
			t.Logf("no call shows what diff reports:\n%s", e.report)
		}
	}
	t.Logf("called %d silent edits, and %d controls of which %d differ", len(silent), len(controls), differingControls)
	if differingControls == 0 {
		t.Error("the calls have tested nothing")
	}
}

// randomEdits takes a random walk through the revisions of a draft, and returns each step in both directions.
// Every edit builds on those before it, and so is made to a random package. One that makes the rules faulty is skipped.
func (w *workspace) randomEdits(d *kit.Draft) (edits []edit) {
	chosen := map[string]int{}
	current, messages := w.generate(d.Files(chosen))
	if current == nil {
		w.T.Fatalf("the draft %s is faulty:\n%s", d.Name, messages)
	}
	steps := w.shuffledChoices(d)
	for _, c := range steps {
		// Move on to any alternative other than the current one.
		distance := 1 + w.random.IntN(c.Alternatives-1)
		next := maps.Clone(chosen)
		next[c.Label] = (chosen[c.Label] + distance) % c.Alternatives
		edited, _ := w.generate(d.Files(next))
		if edited == nil {
			continue
		}
		edits = append(edits, edit{before: current, after: edited, words: d.Words})
		edits = append(edits, edit{before: edited, after: current, words: d.Words})
		chosen = next
		current = edited
	}
	if len(edits) < len(steps) { // each valid step has added two edits
		w.T.Errorf("most edits of the draft %s leave it faulty", d.Name)
	}
	return edits
}

// shuffledChoices lists, for each round, every choice of a draft as often as it has alternatives besides its first.
func (w *workspace) shuffledChoices(d *kit.Draft) (choices []kit.Choice) {
	for range *rounds {
		for _, c := range d.Choices {
			for range c.Alternatives - 1 {
				choices = append(choices, c)
			}
		}
	}
	w.random.Shuffle(len(choices), func(i, j int) { choices[i], choices[j] = choices[j], choices[i] })
	return choices
}

// generate writes a revision and its code. If the rules have faults, it returns nil and rulec's messages.
func (w *workspace) generate(rules map[string]string) (*revision, string) {
	w.revisions++
	r := &revision{dir: fmt.Sprint("r", w.revisions), rules: rules}
	for name, text := range rules {
		w.Write(path.Join(r.dir, name), text)
	}
	messages, err := w.TryGenerate(path.Join(r.dir, "p"))
	if err != nil {
		return nil, messages
	}

	// The rules may choose where the output goes, so look for it.
	err = fs.WalkDir(os.DirFS(w.Path(r.dir)), ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".go" {
			r.out = path.Dir(name)
			r.code = append(r.code, w.Read(path.Join(r.dir, name)))
		}
		return err
	})
	kit.Must(w.T, err)
	if err := w.library.add(r.importPath(), r.code...); err != nil {
		w.T.Fatalf("%v, in the code for\n%s", err, rules["p/rulec.toml"])
	}
	return r, ""
}

// compatibleEdits runs `diff --breaking` on each edit. It returns those that pass, with their reports filled in,
// and checks that they do not break a caller.
func (w *workspace) compatibleEdits(edits []edit) (compatible []edit) {
	for _, e := range edits {
		report, err := w.Diff(e.before.dir+"/p", e.after.dir+"/p", cli.FailOn{Breaking: true})
		e.report = report
		isBreaking := err != nil
		if isBreaking != strings.Contains(report, "(breaking)") {
			w.T.Errorf("diff ends with %v after the edit\n%v", err, e)
		}
		if isBreaking {
			continue
		}
		err = w.library.add("main", w.caller(e, e.after, "_"))
		if err != nil {
			w.T.Errorf("--breaking passes, but a caller stops compiling: %v\nafter the edit\n%v", err, e)
			continue
		}
		compatible = append(compatible, e)
	}
	return compatible
}

// caller returns a Go file that uses all of the package as it was before an edit, but imports it from the given side.
func (w *workspace) caller(e edit, side *revision, function string) string {
	return callerOf(w.library[e.before.importPath()], path.Join("example", side.dir, e.before.out), function)
}

// firstDifferences builds and runs one program that calls both sides of all the edits.
// For each edit it describes the first call that they answer differently, or has "" if there is none.
func (w *workspace) firstDifferences(edits []edit) []string {
	main := "package main\nfunc main() {\n"
	for i, e := range edits {
		before := fmt.Sprint("before", i)
		after := fmt.Sprint("after", i)
		w.Write("caller/"+before+".go", w.caller(e, e.before, before))
		w.Write("caller/"+after+".go", w.caller(e, e.after, after))
		main += fmt.Sprintf("compare(%d, %#v, %s(), %s())\n", i, e.words, before, after)
	}
	w.Write("caller/main.go", main+"}\n")
	w.Write("caller/caller.go", kit.Read(w.T, "testdata/caller.go.txt"))

	// The program is large, so it is built without optimisations and debugging information.
	out := w.Run("go", "run", "-gcflags=example/...=-N -l", "-ldflags=-s -w", "./caller")
	differences := make([]string, len(edits))
	for line := range strings.Lines(out) {
		var found struct {
			Edit       int
			Difference string
		}
		kit.Must(w.T, json.Unmarshal([]byte(line), &found))
		differences[found.Edit] = found.Difference
	}
	return differences
}

// Two random packages share the names of some definitions and little else. Diff must cope, and report something.
func TestDiffOfUnrelatedPackages(t *testing.T) {
	t.Parallel()
	m := kit.NewModule(t)
	for seed := *firstSeed; seed < *firstSeed+*packages; seed++ {
		m.Write("old/rulec.toml", randomPackage(seed))
		m.Write("new/rulec.toml", randomPackage(seed+1))
		report, err := m.Diff("old", "new", cli.FailOn{})
		if err != nil || report == "" {
			t.Errorf("with seed %d, diff ends with %v and says\n%.2000s", seed, err, report)
		}
	}
}
