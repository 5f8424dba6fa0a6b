package output

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

// files holds generated Go files by name.
type files map[string]string

// compile returns the Go files that rulec generates for one rule file.
func compile(t *testing.T, rules string) files {
	t.Helper()
	return sampleOf("the rules", rules).generate(t).files
}

// lines counts the lines of the code and of the tests.
func (f files) lines() (code, tests int) {
	for name, text := range f {
		if strings.HasSuffix(name, "_test.go") {
			tests += strings.Count(text, "\n")
		} else {
			code += strings.Count(text, "\n")
		}
	}
	return code, tests
}

func (f files) bytes() (total int) {
	for _, text := range f {
		total += len(text)
	}
	return total
}

// changedLines has git count the lines that are added and removed between f and after. There must be some.
func (f files) changedLines(t *testing.T, after files) (count int) {
	m := &kit.Module{T: t, Dir: t.TempDir()}
	for name, text := range after {
		m.Write("old/"+name, f[name])
		m.Write("new/"+name, text)
	}
	// The command exits with 1 if the files differ, so its error says nothing. A real failure leaves a count of 0.
	stats, _ := m.Command("git", "diff", "--no-index", "--numstat", "old", "new").Output()
	for line := range strings.Lines(string(stats)) {
		var added, removed int
		_, err := fmt.Sscan(line, &added, &removed)
		kit.Must(t, err)
		count += added + removed
	}
	if count == 0 {
		t.Fatal("git sees no change")
	}
	return count
}
