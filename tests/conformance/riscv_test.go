package conformance

import (
	"compress/gzip"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

// beyondRV64IMAC lists what llvm-mc decodes whatever the extensions. The README of the recordings says what each is.
var beyondRV64IMAC = strings.Fields("csrrw csrrs csrrc csrrwi csrrsi csrrci fence.i sret mret dret wfi sfence.vma")

// A disassembler on the generated decoders must print what llvm-mc does. It also encodes each word again.
func TestRISCV(t *testing.T) {
	t.Parallel()
	m := kit.NewModule(t)
	m.WriteRISCV()
	m.Write("main.go", kit.Read(t, kit.Root("tests/testdata/riscv/disassemble.go.txt")))
	m.Generate()
	m.Run("go", "test", "./riscv")

	recorded := recording(t, "llvm16.tsv.gz") + recording(t, "llvm32.tsv.gz")
	m.Write("words.tsv", recorded)
	want := strings.Split(recorded, "\n")
	out := m.Run("go", "run", ".", "words.tsv")
	got := strings.Split(out, "\n")
	const leastWords = 1<<16 + 50_000 // every 16-bit word, and a sample of the 32-bit ones
	if len(got) != len(want) || len(want) < leastWords {
		t.Fatalf("%d answers for %d words", len(got), len(want))
	}

	const maxShown = 20
	beyond, wrong := 0, 0
	for i, line := range want {
		if got[i] == line {
			continue
		}
		mnemonic := strings.Fields(line)[1]
		if slices.Contains(beyondRV64IMAC, mnemonic) && strings.HasSuffix(got[i], "invalid") {
			beyond++
			continue
		}
		t.Errorf("got %q, and llvm-mc has %q", got[i], line)
		wrong++
		if wrong == maxShown {
			t.FailNow()
		}
	}
	t.Logf("of %d words, %d are instructions beyond RV64IMAC", len(want)-1, beyond)
}

// recording returns the text of a compressed file in tests/testdata/riscv.
func recording(t *testing.T, name string) string {
	packed := kit.Read(t, kit.Root("tests/testdata/riscv/"+name))
	reader, err := gzip.NewReader(strings.NewReader(packed))
	kit.Must(t, err)
	text, err := io.ReadAll(reader)
	kit.Must(t, err)
	return string(text)
}
