package editor

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

// TestNeovim sets up a real client with the lines that the manual gives, and has testdata/session.lua edit rules in it.
func TestNeovim(t *testing.T) {
	t.Parallel()
	nvim, err := exec.LookPath("nvim")
	if err != nil {
		t.Skip("nvim is not installed")
	}
	m := newProject(t)
	const failIfOld = "+if has('nvim-0.11') | q | else | cq | endif"
	err = m.Command(nvim, "--clean", "--headless", failIfOld).Run()
	if err != nil {
		t.Skip("nvim is older than 0.11")
	}
	blocks := kit.Blocks(kit.Read(t, kit.Root("docs/editors.md")))
	setup := slices.IndexFunc(blocks, func(b kit.Block) bool { return b.Language == "lua" })
	m.Write("init.lua", blocks[setup].Text)
	m.Env = []string{"PATH=" + kit.PathWith(filepath.Dir(rulec))}
	for _, dir := range []string{"XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"} {
		m.Env = append(m.Env, dir+"="+t.TempDir())
	}
	m.Run(nvim, "--headless", "-n", "-u", "init.lua", "-l", kit.Root("tests/editor/testdata/session.lua"))

	if got, want := m.Read(base), "Recent = { type"; !strings.Contains(got, want) {
		t.Errorf("the rename has not reached the included package:\n%s", got)
	}
	m.Generate()
}
