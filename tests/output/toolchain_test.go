//go:build thorough

package output

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

// Built with another release of Go, rulec must write the same bytes. That release's gofmt must leave them alone,
// and the generated tests must pass with it. Name it in RULEC_TOOLCHAIN as in GOTOOLCHAIN, such as go1.27.3.
func TestAnotherToolchainAgrees(t *testing.T) {
	toolchain := os.Getenv("RULEC_TOOLCHAIN")
	if toolchain == "" {
		t.Skip("RULEC_TOOLCHAIN names no second toolchain")
	}
	ours := moduleOf(t, newestGo, nil)
	for _, s := range slices.Concat(layouts(t), extremes(t), revisions(t, 1)) {
		for name, text := range s.files {
			ours.Write(path.Join("samples", s.name, name), text)
		}
	}
	ours.Generate()

	env := "GOTOOLCHAIN=" + toolchain
	theirs := &kit.Module{T: t, Dir: ours.Dir, Env: []string{env}}
	repository := kit.Repository(t, env)
	repository.Run("go", "run", "./cmd/rulec", "check", "./rules/...", ours.Path("..."))
	gofmt := filepath.Join(theirs.GoEnv("GOROOT"), "bin", "gofmt")
	testAll(ours)
	testAll(theirs)
	changes := theirs.Run(gofmt, "-d", "samples", kit.Root("generated"))
	if changes != "" {
		t.Errorf("the gofmt of %s changes the output:\n%.3000s", toolchain, changes)
	}
	repository.Run("go", "test", "./generated/...")
}
