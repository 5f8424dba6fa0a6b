package scripts

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	modzip "golang.org/x/mod/zip"

	"github.com/rulec/rulec/tests/kit"
)

const (
	modulePath  = "github.com/rulec/rulec"
	commandPath = modulePath + "/cmd/rulec"

	// The two sources have different versions, so that the shared module cache cannot serve one for the other.
	proxyVersion = "v0.1.0"
	gitVersion   = "v0.2.0"
)

// This follows a new user's first minute, for each way to get rulec. It needs no network: the module proxy and the
// git repository are made here from the work tree, and rulec's dependencies come from the module cache.
func TestFirstMinute(t *testing.T) {
	t.Parallel()
	release := publish(t)
	viaProxy := "GOPROXY=" + fileURL(release.Path("proxy")) + "," + release.dependencies

	moduleCache := t.TempDir()
	newUser := func(t *testing.T, env ...string) *kit.Module {
		m := kit.NewModule(t)
		m.Env = append(env, "GOMODCACHE="+moduleCache, "GOSUMDB=off", "GOFLAGS=-modcacherw -buildvcs=false")
		return m
	}
	t.Run("run", func(t *testing.T) { startWithRun(newUser(t, viaProxy)) })
	t.Run("install", func(t *testing.T) {
		bin := t.TempDir()
		m := newUser(t, viaProxy, "GOBIN="+bin, "PATH="+kit.PathWith(bin))
		m.Run("go", "install", commandPath+"@latest")
		m.Run(filepath.Join(bin, "rulec"), "init", "lex")
		generateAndTest(m, "rulec")
	})
	t.Run("tool", func(t *testing.T) { startWithTool(newUser(t, viaProxy), proxyVersion) })
	t.Run("git", func(t *testing.T) {
		if _, err := exec.LookPath("git"); err != nil {
			t.Skip("git is not installed")
		}
		gitConfig := release.commitToGit(t)
		m := newUser(t, "GOPROXY="+release.dependencies, "GONOPROXY="+modulePath,
			"GIT_CONFIG_GLOBAL="+gitConfig, "GIT_ALLOW_PROTOCOL=file")
		startWithTool(m, gitVersion)
	})
}

func fileURL(path string) string { return "file://" + filepath.ToSlash(path) }

// A release is a directory from which the go command can fetch the work tree. Its subdirectory "proxy" is a GOPROXY.
type release struct {
	*kit.Module
	dependencies string // a GOPROXY that has the modules which rulec needs
}

// proxyDir is where a module proxy has the versions of rulec.
const proxyDir = "proxy/" + modulePath + "/@v/"

var proxyModule = module.Version{Path: modulePath, Version: proxyVersion}

func publish(t *testing.T) release {
	r := release{Module: kit.NewModule(t)}
	var archive bytes.Buffer
	kit.Must(t, modzip.CreateFromDir(&archive, proxyModule, kit.Root(".")))
	r.Write(proxyDir+"list", proxyVersion+"\n")
	r.Write(proxyDir+proxyVersion+".info", fmt.Sprintf(`{"Version":%q}`, proxyVersion))
	r.Write(proxyDir+proxyVersion+".mod", kit.Read(t, kit.Root("go.mod")))
	r.Write(proxyDir+proxyVersion+".zip", archive.String())

	repository := kit.Repository(t)
	repository.Run("go", "mod", "download")
	r.dependencies = fileURL(repository.GoEnv("GOMODCACHE")) + "/cache/download"
	return r
}

// commitToGit puts the release into a new git repository. It returns the path of a configuration file
// under which git fetches rulec from there.
func (r release) commitToGit(t *testing.T) (gitConfig string) {
	clone := &kit.Module{T: t, Dir: r.Path("clone")}
	kit.Must(t, modzip.Unzip(clone.Dir, proxyModule, r.Path(proxyDir+proxyVersion+".zip")))
	// In a linked worktree .git is a file, which the archive takes along. Git would follow it to rulec's repository.
	kit.Must(t, os.RemoveAll(clone.Path(".git")))
	clone.Run("git", "init", "-q")
	clone.Run("git", "add", ".")
	clone.Run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "release")
	clone.Run("git", "tag", gitVersion)

	gitConfig = r.Path("gitconfig")
	redirect := fmt.Sprintf("[url \"%s\"]\ninsteadOf = https://%s\n", fileURL(clone.Dir), modulePath)
	kit.Must(t, os.WriteFile(gitConfig, []byte(redirect), 0o666))
	return gitConfig
}

// startWithRun uses rulec through `go run`, which must work under an old go line and leave go.mod alone.
func startWithRun(m *kit.Module) {
	const goMod = "module example\n\ngo 1.18\n"
	m.Write("go.mod", goMod)
	m.Run("go", "run", commandPath+"@latest", "init", "lex")
	generateAndTest(m, "go run "+commandPath+"@"+proxyVersion)
	if m.Read("go.mod") != goMod {
		m.T.Errorf("go.mod has changed:\n%s", m.Read("go.mod"))
	}
}

// startWithTool adds rulec as a tool of the module, which must not raise the module's version of Go.
func startWithTool(m *kit.Module, version string) {
	m.Run("go", "get", "-tool", commandPath+"@"+version)
	m.Run("go", "tool", "rulec", "init", "lex")
	generateAndTest(m, "go tool rulec")
	m.Run("go", "tool", "rulec", "check", "./...")
	out := m.Run("go", "tool", "rulec", "version")
	if !strings.Contains(out, version) {
		m.T.Errorf("the version is %s", out)
	}
	if goMod := m.Read("go.mod"); !strings.Contains(goMod, "\ngo 1.24\n") || strings.Contains(goMod, "toolchain") {
		m.T.Errorf("the go line has changed:\n%s", goMod)
	}
}

// generateAndTest takes the steps after init, which must have written a go:generate line with the given command.
func generateAndTest(m *kit.Module, command string) {
	if file := m.Read("lex/generate.go"); !strings.Contains(file, "\n//go:generate "+command+" gen\n") {
		m.T.Errorf("this does not run %s:\n%s", command, file)
	}
	m.Run("go", "generate", "./...")
	out := m.Run("go", "test", "./...")
	if !strings.Contains(out, "ok  \texample/lex") {
		m.T.Errorf("no tests ran: %s", out)
	}
}
