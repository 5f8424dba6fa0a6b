package gen_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/rulec/rulec/gen"
)

// mapFS returns a file system with the given text in each file.
func mapFS(texts map[string]string) fstest.MapFS {
	files := fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

func TestAnyFileSystemGivesWhatTheDiskDoes(t *testing.T) {
	files := mapFS(map[string]string{
		"go.mod":           "module m\n\ngo 1.21\n",
		"flang/rulec.toml": "table.Op.rows = ['add']", // has the name of a bundled pack, but is not one
		"rules/text.tmpl":  "// {{.package}}",
		"out/hand.go":      "package lexer\r\n\r\n// rulec:begin r\r\n// rulec:end r\r\n",
		"rules/rulec.toml": `package = { out = "../out", include = ["../flang", "rulec:flang"], tests = false }
			templates."hand.go".regions.r = "text.tmpl"`,
	})
	output, diagnostics := gen.InFS(files, "rules").Compile()
	if diagnostics != nil || output.Dir != "out" {
		t.Fatal(output.Dir, diagnostics)
	}

	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", files); err != nil {
		t.Fatal(err)
	}
	plan, err := gen.NewPlan("rules")
	if err != nil {
		t.Fatal(err)
	}
	if err := plan.Apply(); err != nil {
		t.Fatal(err)
	}
	written, _ := os.ReadDir("out")
	for _, file := range written {
		onDisk, _ := os.ReadFile("out/" + file.Name())
		if string(onDisk) != string(output.Files[file.Name()]) {
			t.Errorf("%s differs", file.Name())
		}
	}
	if len(written) != len(output.Files) {
		t.Errorf("%d files are on disk, and %d in memory", len(written), len(output.Files))
	}
}

func TestFaultsComeAsDiagnostics(t *testing.T) {
	files := mapFS(map[string]string{
		"rulec.toml":   "table.T.rows = ['a']",
		"a/rulec.toml": "package.include = ['../../a', '/a']",
	})
	wantByDir := map[string]string{
		".":       "set `name` in [package]", // the working directory must not lend the package its name
		"a":       "has no rulec.toml",
		"missing": "cannot list missing",
	}
	for dir, want := range wantByDir {
		source := gen.InFS(files, dir)
		output, diagnostics := source.Compile()
		if output.Files != nil || diagnostics.Err() == nil || !strings.Contains(diagnostics[0].Render(gen.Text), want) {
			t.Errorf("%s: %v", dir, diagnostics)
		}
		var failure gen.Diagnostics
		_, err := source.Load()
		if !errors.As(err, &failure) || !reflect.DeepEqual(failure, diagnostics) {
			t.Errorf("%s: %v", dir, err)
		}
	}
}

func TestCheckStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := gen.OnDisk("rulec:clang").Check(ctx)
	if !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

// With -race, this also shows that no call writes to shared state.
func TestGoroutinesAgree(t *testing.T) {
	text, err := os.ReadFile("../tests/property/testdata/everything.toml")
	if err != nil {
		t.Fatal(err)
	}
	source := rules(string(text))
	pkg, errNew := source.Load()
	oldText := strings.ReplaceAll(string(text), "Level > 2", "Level > 3")
	old, errOld := rules(oldText).Load()
	if err := errors.Join(errNew, errOld); err != nil {
		t.Fatal(err)
	}
	useAll := func() string {
		output, diagnostics := source.Compile()
		answer, errAnswer := pkg.Explain(gen.Query{Call: "ClassifyKeyword", Args: []string{"while"}, Profile: "fast"})
		dump, errDump := pkg.Dump()
		changes := gen.Diff(old, pkg).Changes
		if err := errors.Join(diagnostics.Err(), errAnswer, errDump); err != nil || changes == nil {
			t.Error(err, changes)
		}
		return fmt.Sprintf("%s %s %s %s %v", output.Files, answer.Render(gen.JSON), dump, pkg.Reference(), changes)
	}
	results := make([]string, 4)
	var wg sync.WaitGroup
	for i := range results {
		wg.Add(1)
		go func() {
			defer wg.Done()
			results[i] = useAll()
		}()
	}
	wg.Wait()
	for _, result := range results[1:] {
		if result != results[0] {
			t.Error("two goroutines got different results")
		}
	}
}
