package promises

import (
	"path/filepath"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

// Every example in the last release's manual must still work, and print what that manual shows.
func TestReleasedManual(t *testing.T) {
	t.Parallel()
	tools := t.TempDir()
	kit.BuildTool(t, tools, kit.RulecCommand)
	kit.BuildTool(t, tools, kit.Goyacc)
	pages, _ := filepath.Glob("testdata/manual/*.md")
	if len(pages) == 0 {
		t.Fatal("the record has no pages")
	}
	for _, page := range pages {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			kit.FollowPage(t, kit.Read(t, page), tools)
		})
	}
}
