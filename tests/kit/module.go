package kit

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/internal/cli"
)

// A Module is a directory in which a test writes files and runs commands. Its methods take names that are
// relative to Dir and, unless they return an error, end the test when they fail.
type Module struct {
	T   testing.TB
	Dir string
	Env []string // more environment variables for commands, as "NAME=value"
}

// NewModule returns an empty Go module called "example", in a temporary directory.
// Most tests that need one build Go code in it, so it skips the test under -short.
func NewModule(t testing.TB) *Module {
	Slow(t)
	m := &Module{T: t, Dir: t.TempDir()}
	m.Write("go.mod", "module example\n\ngo 1.24\n")
	return m
}

// Repository returns rulec's own module, to run commands in with the given environment variables.
func Repository(t testing.TB, env ...string) *Module {
	return &Module{T: t, Dir: Root("."), Env: env}
}

// Path returns the path of a file of the module.
func (m *Module) Path(name string) string { return filepath.Join(m.Dir, name) }

// Write writes a file, and creates its directory if needed.
func (m *Module) Write(name, text string) {
	Must(m.T, os.MkdirAll(filepath.Dir(m.Path(name)), 0o777))
	Must(m.T, os.WriteFile(m.Path(name), []byte(text), 0o666))
}

// WriteRISCV writes the rules for RV64IMAC to the directory riscv.
func (m *Module) WriteRISCV() {
	paths, err := filepath.Glob(Root("tests/testdata/riscv/*.toml"))
	Must(m.T, err)
	for _, path := range paths {
		m.Write("riscv/"+filepath.Base(path), Read(m.T, path))
	}
}

// CopyFrom copies the contents of a directory into the module.
func (m *Module) CopyFrom(dir string) {
	Must(m.T, os.CopyFS(m.Dir, os.DirFS(dir)))
}

// Read returns the text of a file.
func (m *Module) Read(name string) string { return Read(m.T, m.Path(name)) }

// Generate runs `rulec gen ./...`, which must succeed.
func (m *Module) Generate() {
	m.T.Helper()
	out, err := m.TryGenerate("...")
	if err != nil {
		m.T.Fatalf("rulec gen: %v\n%.4000s", err, out)
	}
}

// TryGenerate runs `rulec gen` on a pattern, and returns what it prints.
func (m *Module) TryGenerate(pattern string) (string, error) {
	return Rulec(func(s cli.Session) error { return s.Generate(m.Path(pattern)) })
}

// Diff runs `rulec diff` on two directories of the module, and returns what it prints.
func (m *Module) Diff(oldDir, newDir string, failOn cli.FailOn) (string, error) {
	return Rulec(func(s cli.Session) error { return s.Diff(m.Path(oldDir), m.Path(newDir), failOn) })
}

// Command returns a command that runs in the module.
func (m *Module) Command(name string, args ...string) *exec.Cmd {
	ignoreSurroundings := []string{"GOFLAGS=-buildvcs=false", "GOWORK=off"}
	cmd := exec.Command(name, args...)
	cmd.Dir = m.Dir
	cmd.Env = slices.Concat(os.Environ(), ignoreSurroundings, m.Env)
	return cmd
}

// Run runs a command, which must succeed, and returns what it prints.
func (m *Module) Run(name string, args ...string) string {
	m.T.Helper()
	out, err := m.Command(name, args...).CombinedOutput()
	if err != nil {
		m.T.Fatalf("%s %s: %v\n%.6000s", name, strings.Join(args, " "), err, out)
	}
	return string(out)
}

// GoEnv returns the value of one of the go command's variables, such as GOROOT.
func (m *Module) GoEnv(name string) string {
	m.T.Helper()
	return strings.TrimSpace(m.Run("go", "env", name))
}

// PathWith returns a value for PATH under which the programs in dir are found first.
func PathWith(dir string) string { return dir + string(os.PathListSeparator) + os.Getenv("PATH") }
