package bench

import (
	"fmt"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"github.com/rulec/rulec/tests/kit"
)

// A workshop is a module, and a rulec command to run in it. Its methods that end in Job return contenders for race.
type workshop struct {
	*kit.Module
	rulec  string             // the path of the command
	peakMB map[string]float64 // the most memory that each job has used, by its label
}

func newWorkshop(b *testing.B) *workshop {
	rulec, err := kit.BuildRulec(b.TempDir())
	kit.Must(b, err)
	return &workshop{Module: kit.NewModule(b), rulec: rulec, peakMB: map[string]float64{}}
}

// measure runs a command, which must succeed, and returns the resources that it used.
func (w *workshop) measure(name string, args ...string) *os.ProcessState {
	cmd := w.Command(name, args...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		w.T.Fatalf("%s %v: %v\n%.2000s", name, args, err, out)
	}
	return cmd.ProcessState
}

// commandJob runs a command, and notes its memory under the given label.
func (w *workshop) commandJob(label, name string, args ...string) func() {
	return func() {
		state := w.measure(name, args...)
		w.peakMB[label] = max(w.peakMB[label], peakMemory(state))
	}
}

// genJob generates the code for some rules from scratch. Its label is dir.
func (w *workshop) genJob(dir, rules string) func() {
	w.Write(dir+"/rulec.toml", "[package]\nout = 'out'\n"+rules)
	generate := w.commandJob(dir, w.rulec, "gen", dir)
	return func() {
		kit.Must(w.T, os.RemoveAll(w.Path(dir+"/out")))
		generate()
	}
}

// goJob runs "go build" or "go test" on a package. It first changes a file, so that the build cache cannot help.
func (w *workshop) goJob(verb, dir string) func() {
	return func() {
		w.Write(dir+"/fresh.go", fmt.Sprintf("package %s\nconst fresh = %d\n", dir, rand.Int32()))
		w.measure("go", verb, "./"+dir)
	}
}

func (w *workshop) fileSize(path string) int64 {
	info, err := os.Stat(path)
	kit.Must(w.T, err)
	return info.Size()
}

func cpuTime(state *os.ProcessState) time.Duration { return state.UserTime() + state.SystemTime() }

func megabytes(n float64) string { return fmt.Sprintf("%.0f MB", n) }
