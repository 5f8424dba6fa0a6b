package bench

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/rulec/rulec/gen"
	"github.com/rulec/rulec/tests/kit"
)

// BenchmarkImplications times Enable and Disable on the features of x86. The work is done by the program
// tests/testdata/x86/race, whose peer reads the implications from the dump.
func BenchmarkImplications(b *testing.B) {
	m := kit.NewModule(b)
	m.CopyFrom(kit.Root("tests/testdata/x86"))
	m.Generate()
	pkg, err := gen.OnDisk(m.Path("wide")).Load()
	kit.Must(b, err)
	dump, err := pkg.Dump()
	kit.Must(b, err)

	program := m.Command("go", "run", "./race")
	program.Stdin = bytes.NewReader(dump)
	program.Stderr = os.Stderr
	out, err := program.Output()
	kit.Must(b, err)
	printHeader("Call", "ns", "Walking the implications, ns", "Speed-up")
	for result := range strings.Lines(string(out)) {
		name, times, _ := strings.Cut(result, "\t")
		var ours, walk float64
		_, err := fmt.Sscan(times, &ours, &walk)
		kit.Must(b, err)
		printRow(name, ours, walk, ratioOf(walk, ours))
	}
}
