package scripts

import (
	"go/version"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

// A pattern must match the directories that it does for the go command. Each directory here is both a Go package and a
// rule package. Its output is missing, so `rulec check` names every one that it finds.
func TestPatternsMatchAsInGo(t *testing.T) {
	t.Parallel()
	m := kit.NewModule(t)
	for _, dir := range strings.Fields(`lex lex/sub lexer lexer/deep/er flex cmd/vendor cmd/vendor/lib a/lex
		a/node_modules/x web web/ui a/web website _old .hidden a/testdata nested nested/inner a/b/c`) {
		m.Write(dir+"/p.go", "package p")
		m.Write(dir+"/rulec.toml", "")
	}
	m.Write("nested/go.mod", "module nested\n\ngo 1.24\n")
	m.Write("flex/go.mod/not-a-module", "")
	toolchain := strings.Fields(m.GoEnv("GOVERSION"))[0]
	hasIgnoreDirective := version.Compare(toolchain, "go1.25") >= 0
	if hasIgnoreDirective {
		m.Write("go.mod", m.Read("go.mod")+"\nignore (\n\t./web\n\tnode_modules\n\tb/c\n)\n")
	}

	missing := regexp.MustCompile(`(?m)^\{"file":"(.*?)/rulec_gen.go"`)
	for _, pattern := range strings.Fields(`./... ./lex... ./lex/... ./.../lex ./...lex... ./l.../deep/... ./a/...
		./cmd/... ./cmd/vendor/... ./.../vendor/... ./web... ./web ./a/../lex/.../`) {
		var want, got []string
		listed := m.Run("go", "list", pattern)
		for importPath := range strings.FieldsSeq(listed) {
			want = append(want, strings.TrimPrefix(importPath, "example/"))
		}
		out, _ := m.Command(rulec, "check", "--format", "json", pattern).CombinedOutput()
		for _, match := range missing.FindAllStringSubmatch(string(out), -1) {
			got = append(got, path.Clean(match[1]))
		}
		slices.Sort(want)
		slices.Sort(got)
		if len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s finds %v, and the go command %v", pattern, got, want)
		}
	}
}
