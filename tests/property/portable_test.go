//go:build thorough

package property

import (
	"fmt"
	"os/exec"
	"runtime"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

func TestOtherMachines(t *testing.T) {
	random := kit.NewModule(t)
	for seed := range 3 {
		random.Write(fmt.Sprintf("p%d/rulec.toml", seed), randomPackage(seed))
	}
	random.Generate()
	both := func(t *testing.T, env string, args ...string) {
		(&kit.Module{T: t, Dir: random.Dir, Env: []string{env}}).Run("go", append(args, "./...")...)
		(&kit.Module{T: t, Dir: kit.Root("."), Env: []string{env}}).Run("go", append(args, "./generated/...", "./tests/conformance")...)
	}
	t.Run("Windows", func(t *testing.T) {
		both(t, "GOOS=windows", "build")
		(&kit.Module{T: t, Dir: kit.Root("."), Env: []string{"GOOS=windows"}}).Run("go", "vet", "./cmd/...", "./gen/...")
	})
	t.Run("32 bits", func(t *testing.T) {
		if runtime.GOARCH != "amd64" || runtime.GOOS == "darwin" {
			t.Skip("this machine runs no 386 programs")
		}
		both(t, "GOARCH=386", "test", "-vet=off")
		// The generator itself gives the same bytes there.
		(&kit.Module{T: t, Dir: kit.Root("."), Env: []string{"GOARCH=386"}}).Run("go", "run", "./cmd/rulec", "check", "./rules/...", random.Path("..."))
	})
	t.Run("big-endian", func(t *testing.T) {
		if _, err := exec.LookPath("qemu-s390x"); err != nil {
			both(t, "GOARCH=s390x", "build")
			t.Skip("it builds, but qemu-s390x is not installed to run it")
		}
		both(t, "GOARCH=s390x", "test", "-vet=off", "-exec=qemu-s390x", "-skip=StartUp")
	})
	t.Run("race", func(t *testing.T) {
		(&kit.Module{T: t, Dir: kit.Root(".")}).Run("go", "test", "-race", "-run=Share", "./tests/conformance")
	})
}
