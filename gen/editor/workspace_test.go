package editor

import (
	"path/filepath"
	"testing"
)

// An edit keeps cached results that it cannot affect. A template is no rule file, whatever its extension.
func TestEditOfATemplateIsNoticed(t *testing.T) {
	steps := []struct {
		text         string
		wantProblems int
	}{
		{"valid", 0},
		{"{{", 1},
		{"valid", 0},
	}
	for _, name := range []string{"words.tmpl", "words.toml"} {
		dir := t.TempDir()
		template := Path(filepath.Join(dir, name))
		rules := `
			package = { name = "p", files = [] }
			templates."out.txt" = "` + name + `"`
		w := New().Edit(Path(filepath.Join(dir, "rulec.toml")), rules)
		for _, step := range steps {
			w = w.Edit(template, step.text)
			problems, err := w.Problems(t.Context())
			if err != nil || len(problems) != step.wantProblems {
				t.Errorf("%s holds %q: got %v, %v", name, step.text, problems, err)
			}
		}
	}
}
