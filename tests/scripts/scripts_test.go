// Package scripts runs the rulec command as its users do.
//
// Most of its tests are testscript files in testdata, which this file runs. Each has some commands, their input files
// and the exact output to expect; the flag -update rewrites that output. The other Go files hold the tests that a
// script cannot express, such as killing a run, or trying every example in the manual.
package scripts

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/rulec/rulec/internal/cmdline"
	"github.com/rulec/rulec/tests/kit"
)

var (
	update = flag.Bool("update", false, "rewrite the expected output in the scripts")
	rulec  string // the path of the command
)

func TestMain(m *testing.M) {
	// A copy of this test binary is put on the PATH as rulec, so that -cover counts what the scripts run.
	testscript.Main(withCommand{m}, map[string]func(){"rulec": cmdline.Main, "renamed-rulec": cmdline.Main})
}

// withCommand wraps the tests in the set-up that must wait until testscript.Main has put rulec on the PATH.
type withCommand struct{ *testing.M }

func (m withCommand) Run() int {
	// In a hook or under `git rebase --exec`, git sets variables that would make the tests commit
	// to the repository of rulec itself.
	for _, setting := range os.Environ() {
		if name, _, _ := strings.Cut(setting, "="); strings.HasPrefix(name, "GIT_") {
			os.Unsetenv(name)
		}
	}
	path, err := exec.LookPath("rulec")
	if err != nil {
		panic(err)
	}
	rulec = path
	return m.M.Run()
}

// runScripts runs the scripts in a directory. Each starts in an empty module, and $REPO is the root of the repository.
func runScripts(t *testing.T, dir string) {
	t.Parallel()
	settings, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE").Output()
	kit.Must(t, err)
	// A script has no home directory, so it must be told where the go command's caches are.
	caches := strings.Split(string(settings), "\n")
	buildCache, moduleCache := caches[0], caches[1]
	testscript.Run(t, testscript.Params{
		Dir: dir, UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "GOCACHE="+buildCache, "GOMODCACHE="+moduleCache, "GOFLAGS=-buildvcs=false")
			env.Vars = append(env.Vars, "REPO="+kit.Root("."))
			for _, who := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
				env.Vars = append(env.Vars, who+"_NAME=test", who+"_EMAIL=test@example.com")
			}
			env.Vars = append(env.Vars, "GIT_CONFIG_NOSYSTEM=1", "GIT_ALLOW_PROTOCOL=file")
			return os.WriteFile(filepath.Join(env.WorkDir, "go.mod"), []byte("module example\n\ngo 1.24\n"), 0o666)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "replace": replace},
	})
}

func runSlowScripts(t *testing.T, dir string) {
	kit.Slow(t)
	runScripts(t, dir)
}

// status N COMMAND ARG... runs a command that must exit with status N.
func status(ts *testscript.TestScript, _ bool, args []string) {
	want, command := args[0], args[1]
	got := 0
	err := ts.Exec(command, args[2:]...)
	if exit, failed := err.(*exec.ExitError); failed {
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != want {
		ts.Fatalf("exit status %d, want %s", got, want)
	}
}

// replace FILE OLD NEW replaces every OLD in a file, which must have one.
// OLD and NEW may have the escapes \n, \r and \ufeff.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	unescape := strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\ufeff`, "\ufeff").Replace
	file := args[0]
	old := unescape(args[1])
	replacement := unescape(args[2])
	text := ts.ReadFile(file)
	if !strings.Contains(text, old) {
		ts.Fatalf("%s has no %q", file, old)
	}
	text = strings.ReplaceAll(text, old, replacement)
	ts.Check(os.WriteFile(ts.MkAbs(file), []byte(text), 0o666))
}

func TestErrors(t *testing.T)   { runScripts(t, "testdata/errors") }
func TestCommands(t *testing.T) { runSlowScripts(t, "testdata/commands") }
func TestPrograms(t *testing.T) { runSlowScripts(t, "testdata/programs") }
func TestFiles(t *testing.T)    { runSlowScripts(t, "testdata/files") }
func TestGit(t *testing.T)      { runSlowScripts(t, "testdata/git") }
