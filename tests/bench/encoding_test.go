package bench

import (
	"fmt"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

// BenchmarkDecode decodes the machine code of gofmt, compiled for RISC-V. It does so in a module
// of its own, which keeps the peer golang.org/x/arch out of the modules of rulec's users.
func BenchmarkDecode(b *testing.B) {
	m := kit.NewModule(b)
	m.WriteRISCV()
	m.Generate()
	m.Write("riscv/switch.go", kit.Read(b, "testdata/decode_switch.go.txt"))
	m.Write("main.go", kit.Read(b, "testdata/decode.go.txt"))
	m.Run("go", "get", "golang.org/x/arch@v0.20.0")
	m.Run("go", "build", "-o", "race", ".")

	m.Env = []string{"GOOS=linux", "GOARCH=riscv64"}
	m.Run("go", "build", "-o", "gofmt", "cmd/gofmt")
	printHeader("Instructions", "Count", "rulec, ns", "Nested switch, ns", "riscv64asm, ns",
		"Lead on the switch", "Lead on riscv64asm")
	fmt.Print(m.Run(m.Path("race"), "gofmt"))
}
