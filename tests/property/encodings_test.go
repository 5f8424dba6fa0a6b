package property

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

// The decoders and encoders of random encodings must agree with a model that works bit by bit.
// They must also pass their generated tests, which compare them with the interpreter.
func TestRandomEncodings(t *testing.T) {
	t.Parallel()
	m := kit.NewModule(t)
	seeds := max(*packages/3, 1) // each seed makes several packages
	var imports, calls strings.Builder
	for seed := *firstSeed; seed < *firstSeed+seeds; seed++ {
		for _, width := range []int{8, 16, 32, 64} {
			pkg := fmt.Sprintf("seed%d_width%d", seed, width)
			e := newRandomEncoding(seed, width)
			data, err := json.Marshal(e)
			kit.Must(t, err)
			m.Write(pkg+"/rulec.toml", e.rules())
			m.Write(pkg+"/model.json", string(data))
			fmt.Fprintf(&imports, "import %q\n", "example/"+pkg)
			calls.WriteString(e.checkStatement(pkg))
		}
	}
	m.Generate()
	checkFormatted(m)
	m.Write("check.go", kit.Read(t, "testdata/encodings.go.txt"))
	m.Write("main.go", "package main\n"+imports.String()+"func main() {\n"+calls.String()+"}\n")
	m.Run("go", "run", ".")
	m.Run("go", "test", "./...")
}

// checkStatement returns Go code that calls check, in testdata/encodings.go.txt, on the encoding in each dialect.
func (e *randomEncoding) checkStatement(pkg string) string {
	// The functions are methods of the dialect if any row depends on it.
	owner := pkg
	if slices.ContainsFunc(e.Rows, func(row *randomRow) bool { return row.NeedsOption }) {
		owner = "d"
	}
	return fmt.Sprintf(`for _, on := range []bool{false, true} {
		if d, _ := %s.NewDialect(%[1]s.Options{On: on}); d != nil {
			check(%[1]q, on, %[1]s.InstValues(), %[2]s.DecodeInst, %[2]s.EncodeInst)
		}
	}
	`, pkg, owner)
}
