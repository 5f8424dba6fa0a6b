package scripts

import (
	"os"
	"strings"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

// A command whose output cannot be written must fail, and say so once.
func TestFullDisk(t *testing.T) {
	t.Parallel()
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip("this system has no device that is always full")
	}
	defer full.Close()
	m := kit.NewModule(t)
	m.Write("old/rulec.toml", "table.Op.rows = ['add']")
	m.Write("new/rulec.toml", "table.Op.rows = ['add', 'sub']")
	m.Write("words.gperf", "%%\nif\nelse\n")
	for _, line := range []string{
		"diff old new", "diff --format json old new", "diff --format markdown old new", "check old",
		"query old LookupOp add", "query --format json old LookupOp add", "doc old", "dump old",
		"schema", "version", "init fresh", "import gperf words.gperf",
	} {
		var stderr strings.Builder
		cmd := m.Command(rulec, strings.Fields(line)...)
		cmd.Stdout = full
		cmd.Stderr = &stderr
		cmd.Run() // its exit status is checked below
		if cmd.ProcessState.ExitCode() != 1 || strings.Count(stderr.String(), "no space left on device") != 1 {
			t.Errorf("rulec %s: %v\n%s", line, cmd.ProcessState, &stderr)
		}
	}
}
