//go:build thorough

package property

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

// Generated code must not depend on the system, the size of a word or the order of bytes, nor have data races.
func TestOtherMachines(t *testing.T) {
	samples := kit.NewModule(t)
	for seed := range 3 {
		samples.Write(fmt.Sprintf("p%d/rulec.toml", seed), randomPackage(seed))
	}
	samples.Write("wide/rulec.toml", kit.Read(t, "testdata/wide_integers.toml"))
	samples.Generate()

	// goOnAllOutput runs the go command on the samples and on the packs, with one more environment variable.
	goOnAllOutput := func(t *testing.T, env string, args ...string) {
		inSamples := &kit.Module{T: t, Dir: samples.Dir, Env: []string{env}}
		inSamples.Run("go", slices.Concat(args, []string{"./..."})...)
		kit.Repository(t, env).Run("go", slices.Concat(args, []string{"./generated/...", "./tests/conformance"})...)
	}
	t.Run("Windows", func(t *testing.T) {
		goOnAllOutput(t, "GOOS=windows", "build")
		kit.Repository(t, "GOOS=windows").Run("go", "vet", "./cmd/...", "./gen/...")
	})
	t.Run("32 bits", func(t *testing.T) {
		if runtime.GOARCH != "amd64" || runtime.GOOS == "darwin" {
			t.Skip("this machine runs no 386 programs")
		}
		goOnAllOutput(t, "GOARCH=386", "test", "-vet=off")
		// The generator itself must give the same bytes there.
		kit.Repository(t, "GOARCH=386").Run("go", "run", "./cmd/rulec", "check", "./rules/...", samples.Path("..."))
	})
	t.Run("big-endian", func(t *testing.T) {
		qemu, err := exec.LookPath("qemu-s390x")
		if err != nil {
			goOnAllOutput(t, "GOARCH=s390x", "build")
			t.Skip("it builds, but qemu-s390x is not installed to run it")
		}
		// The go command runs a foreign binary through a program of this name.
		// Unlike the flag -exec, that also reaches any go command that a test starts.
		dir := t.TempDir()
		kit.Must(t, os.Symlink(qemu, filepath.Join(dir, "go_"+runtime.GOOS+"_s390x_exec")))
		t.Setenv("PATH", kit.PathWith(dir))
		// TestNothingRunsAtStartUp starts its own binary directly, and so without the emulator.
		goOnAllOutput(t, "GOARCH=s390x", "test", "-vet=off", "-skip=StartUp")
	})
	t.Run("race", func(t *testing.T) {
		kit.Repository(t, "CGO_ENABLED=1").Run("go", "test", "-race", "-run=Share", "./tests/conformance")
	})
}
