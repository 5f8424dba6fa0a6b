package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/rulec/rulec/tests/kit"
	"github.com/rulec/rulec/tests/samples"
)

// A cost is what rulec needs for some rules.
type cost struct {
	gen, check, diff time.Duration // CPU time, which other work on the machine changes little
	outputBytes      int64
}

// leastCPUTime returns the lesser CPU time of two runs of rulec.
func (w *workshop) leastCPUTime(args ...string) time.Duration {
	first := w.measure(w.rulec, args...)
	second := w.measure(w.rulec, args...)
	return min(cpuTime(first), cpuTime(second))
}

// costOf measures a shape at one size. The diff is with the same shape, a little larger.
func (w *workshop) costOf(shape samples.Shape, size int) (c cost) {
	const manifest = "[package]\nname = 'p'\nout = 'out'\n"
	kit.Must(w.T, os.RemoveAll(w.Path("old")))
	w.Write("old/rulec.toml", manifest+shape.Rules(size))
	w.Write("new/rulec.toml", manifest+shape.Rules(size+5))
	c.gen = w.leastCPUTime("gen", "old")
	c.check = w.leastCPUTime("check", "old")
	c.diff = w.leastCPUTime("diff", "old", "new")
	files, _ := filepath.Glob(w.Path("old/out/*"))
	for _, file := range files {
		c.outputBytes += w.fileSize(file)
	}
	return c
}

// BenchmarkScaling shows how the cost of each shape grows when its rules grow fivefold. The aim is 5x.
func BenchmarkScaling(b *testing.B) {
	w := newWorkshop(b)
	printHeader("Five times the", "`gen` from", "To", "`gen`", "`check`", "`diff`", "Output")
	for _, shape := range samples.Shapes() {
		small := w.costOf(shape, shape.Size)
		large := w.costOf(shape, 5*shape.Size)
		printRow(fmt.Sprintf("%s (%d)", shape.Name, shape.Size), small.gen, large.gen,
			ratioOf(large.gen, small.gen), ratioOf(large.check, small.check),
			ratioOf(large.diff, small.diff), ratioOf(large.outputBytes, small.outputBytes))
	}
}
