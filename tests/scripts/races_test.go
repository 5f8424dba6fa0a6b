package scripts

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/rulec/rulec/tests/kit"
	"github.com/rulec/rulec/tests/samples"
)

// writeManyFiles writes a version of some rules that make many files, so that writing those takes a while.
func writeManyFiles(m *kit.Module, version int) {
	m.Write("p/rulec.toml", "")
	for i := range 12 {
		rules := strings.ReplaceAll(samples.Rows(50+version), "Op", fmt.Sprint("T", i, "Op"))
		m.Write(fmt.Sprintf("p/t%d.toml", i), rules)
	}
}

// outputs returns the text of each generated file, by its name.
func outputs(m *kit.Module) map[string]string {
	texts := map[string]string{}
	names, _ := filepath.Glob(m.Path("p/*.go"))
	for _, name := range names {
		texts[filepath.Base(name)] = kit.Read(m.T, name)
	}
	return texts
}

func temporaryFiles(m *kit.Module) []string {
	names, _ := filepath.Glob(m.Path("p/.rulec-*"))
	return names
}

// killWhileWriting runs `rulec gen`, and kills it once it has more than the given number of temporary files.
// It reports whether the kill landed: the run may have finished first.
func killWhileWriting(m *kit.Module, temporary int) (landed bool) {
	var printed strings.Builder
	cmd := m.Command(rulec, "gen", "p")
	cmd.Stderr = &printed
	kit.Must(m.T, cmd.Start())
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	for len(temporaryFiles(m)) <= temporary && len(exited) == 0 {
		runtime.Gosched()
	}
	cmd.Process.Kill()
	err := <-exited
	if printed.Len() > 0 {
		m.T.Fatalf("the run failed by itself:\n%s", &printed)
	}
	return err != nil && len(temporaryFiles(m)) > 0
}

// If rulec is killed as it writes, each file must be wholly old or wholly new, and the next run must tidy up.
func TestKilledRun(t *testing.T) {
	t.Parallel()
	m := kit.NewModule(t)
	var versions [2]map[string]string
	for version := range versions {
		writeManyFiles(m, version)
		m.Run(rulec, "gen", "p")
		versions[version] = outputs(m)
	}
	const wantedKills, maxRounds = 8, 100
	kills := 0
	for round := 0; kills < wantedKills; round++ {
		if round == maxRounds {
			t.Fatalf("only %d of %d kills landed while rulec was writing", kills, maxRounds)
		}
		writeManyFiles(m, round%2)
		landed := killWhileWriting(m, 4*kills) // each kill comes later in the run
		if landed {
			kills++
		}
		for name, text := range outputs(m) {
			if text != versions[0][name] && text != versions[1][name] {
				t.Fatalf("%s is half written", name)
			}
		}
		m.Run(rulec, "gen", "p")
		m.Run(rulec, "check", "p")
		if left := temporaryFiles(m); left != nil {
			t.Fatalf("left behind: %v", left)
		}
	}
}

// Several runs on one package at the same time must all succeed, and leave the right output.
func TestRunsAtOnce(t *testing.T) {
	t.Parallel()
	m := kit.NewModule(t)
	for round := range 6 {
		writeManyFiles(m, round)
		runs := []*exec.Cmd{m.Command(rulec, "gen", "p"), m.Command(rulec, "gen", "p"), m.Command(rulec, "gen", "p")}
		for _, run := range runs {
			kit.Must(t, run.Start())
		}
		for _, run := range runs {
			if err := run.Wait(); err != nil {
				t.Error(err)
			}
		}
		m.Run(rulec, "check", "p")
	}
}

// An edit of one rule file must leave the times of the other files' output alone, for the sake of build tools.
func TestUnchangedFilesAreNotRewritten(t *testing.T) {
	t.Parallel()
	m := kit.NewModule(t)
	past := time.Unix(1e9, 0)
	writeManyFiles(m, 0)
	m.Run(rulec, "gen", "p")
	for name := range outputs(m) {
		kit.Must(t, os.Chtimes(m.Path("p/"+name), past, past))
	}
	m.Write("p/t3.toml", strings.ReplaceAll(samples.Rows(50), "Op", "Other"))
	m.Run(rulec, "gen", "p")
	for name := range outputs(m) {
		info, err := os.Stat(m.Path("p/" + name))
		kit.Must(t, err)
		rewritten := !info.ModTime().Equal(past)
		if rewritten != strings.HasPrefix(name, "t3_") {
			t.Errorf("%s was last written at %v", name, info.ModTime())
		}
	}
}
