package kit

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The commands that the manual's examples run, besides go and git.
const (
	RulecCommand = "./cmd/rulec"
	Goyacc       = "golang.org/x/tools/cmd/goyacc"
)

// BuildTool builds a command into dir, at the version that the repository's go.mod gives.
func BuildTool(t testing.TB, dir, importPath string) {
	t.Helper()
	Slow(t)
	Repository(t).Run("go", "build", "-o", dir, importPath)
}

// A Block is a fenced code block of a Markdown page.
type Block struct {
	Language string
	Text     string
}

var (
	fence = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")
	// fileComment matches a first line that holds a file's name, in the comment marks of any language.
	fileComment = regexp.MustCompile(`^\W* ([\w/]+\.\w+)\W*?\n`)
)

// Blocks returns the code blocks of a page, in order.
func Blocks(page string) []Block {
	var blocks []Block
	for _, match := range fence.FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, Block{Language: match[1], Text: match[2]})
	}
	return blocks
}

// FollowPage does what a reader of a page of the manual would, in a new module. It saves each block that starts
// with a file's name, and runs each console block. The directory tools holds the commands, rulec among them.
func FollowPage(t *testing.T, page, tools string) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the examples need a POSIX shell")
	}
	if _, err := exec.LookPath("git"); err != nil && strings.Contains(page, "\n$ git ") {
		t.Skip("git is not installed")
	}
	m := NewModule(t)
	m.Env = append(GitSettings(), "PATH="+PathWith(tools))
	for _, block := range Blocks(page) {
		file := fileComment.FindStringSubmatch(block.Text)
		switch {
		case block.Language == "console":
			m.runConsole(block.Text)
		case file != nil:
			m.Write(file[1], block.Text)
		case block.Language != "sh" && block.Language != "yaml":
			t.Errorf("this block names no file, so nothing runs it:\n%s", block.Text)
		}
	}

	// Rules that the page only queries must compile too.
	manifests, _ := filepath.Glob(m.Path("*/rulec.toml"))
	for _, manifest := range manifests {
		dir := filepath.Base(filepath.Dir(manifest))
		if !strings.Contains(page, "$ rulec gen "+dir) {
			m.Run(filepath.Join(tools, "rulec"), "gen", "--strict", dir)
		}
	}
}

// GitSettings returns variables under which git can commit, whatever the settings of the machine and its user.
func GitSettings() []string {
	return []string{
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_ALLOW_PROTOCOL=file",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	}
}

// runConsole runs each command of a console block. A command must print the lines below it.
// If there are none, it must succeed, and may print anything.
func (m *Module) runConsole(text string) {
	steps := strings.Split("\n"+text, "\n$ ")[1:]
	for _, step := range steps {
		command, want, _ := strings.Cut(strings.TrimSpace(step), "\n")
		got, err := m.Command("sh", "-c", command).CombinedOutput()
		switch {
		case want == "" && err != nil:
			m.T.Errorf("%s: %v\n%s", command, err, got)
		case want != "" && strings.TrimSpace(string(got)) != strings.TrimSpace(want):
			m.T.Errorf("%s prints\n%s\nwant\n%s", command, got, want)
		}
	}
}
