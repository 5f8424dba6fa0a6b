package write

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rulec/rulec/gen/internal/diag"
)

var header = "# " + Notice("t") + "\n"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// snapshot returns the text of each file below dir, and "/" for each directory.
func snapshot(t *testing.T, dir string) map[string]string {
	found := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			found[name] = "/"
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		found[name] = string(text)
		return err
	}))
	return found
}

// planFor returns a plan that writes an output, and removes the named pages of an earlier run.
func planFor(t *testing.T, output Output, earlier ...string) *Plan {
	var plan Plan
	var errs diag.List
	plan.AddFiles(output, &errs)
	plan.AddEdits(output, &errs)
	keepNone := func(string) bool { return false }
	for _, removal := range EarlierOutputs(output.Dir, Record{Pages: earlier}, keepNone) {
		plan.AddRemoval(removal)
	}
	if errs.ErrorCount() > 0 {
		t.Fatal(errs.Sorted()[0].Message)
	}
	return &plan
}

// everyChange returns a directory, and a plan that creates, replaces, edits and removes files in it.
func everyChange(t *testing.T) (string, *Plan) {
	dir := t.TempDir()
	files := map[string]string{
		"a":    header + "old",
		"z":    header + "old",
		"gone": header,
		"hand": "rulec:begin r\nold\nrulec:end r\n",
	}
	for name, text := range files {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	fresh := []byte(header + "new")
	output := Output{
		Dir:   dir,
		Files: map[string][]byte{"a": fresh, "new/deep/b": fresh, "z": fresh},
		Edits: []Edit{{Name: "hand", Regions: []Region{{Name: "r", Content: "new"}}}},
	}
	return dir, planFor(t, output, "gone")
}

// failingOps returns operations that number their calls from 1, and fail whenever fails accepts the number.
// A failed write leaves half a file, as on a full disk. The others do nothing, as for a file that is open on Windows.
func failingOps(fails func(call int) bool) fileOps {
	calls := 0
	try := func(call func() error) error {
		calls++
		if fails(calls) {
			return errors.New("injected")
		}
		return call()
	}
	return fileOps{
		write: func(path string, content []byte, mode fs.FileMode) error {
			os.WriteFile(path, content[:len(content)/2], mode)
			return try(func() error { return os.WriteFile(path, content, mode) })
		},
		rename: func(from, to string) error { return try(func() error { return os.Rename(from, to) }) },
		remove: func(path string) error { return try(func() error { return os.Remove(path) }) },
	}
}

// Applying the plan of everyChange writes eight temporary files, and then renames or removes five files.
const (
	stagingCalls = 8
	allCalls     = stagingCalls + 5
)

func TestAnyFailureChangesNothing(t *testing.T) {
	for n := 1; n <= allCalls; n++ {
		dir, plan := everyChange(t)
		before := snapshot(t, dir)
		var errs diag.List
		plan.apply(failingOps(func(call int) bool { return call == n }), &errs)
		after := snapshot(t, dir)
		if errs.ErrorCount() != 1 || !maps.Equal(after, before) {
			t.Errorf("a failure of call %d gives %d errors and leaves %q", n, errs.ErrorCount(), after)
		}
	}
}

func TestNoFailureMakesEveryChange(t *testing.T) {
	dir, plan := everyChange(t)
	var errs diag.List
	plan.apply(failingOps(func(call int) bool { return call > allCalls }), &errs)
	want := map[string]string{
		".":          "/",
		"a":          header + "new",
		"hand":       "rulec:begin r\nnew\nrulec:end r\n",
		"new":        "/",
		"new/deep":   "/",
		"new/deep/b": header + "new",
		"z":          header + "new",
	}
	got := snapshot(t, dir)
	if errs.ErrorCount() > 0 || !maps.Equal(got, want) {
		t.Errorf("no failure gives %d errors and leaves %q", errs.ErrorCount(), got)
	}
}

// The first change, which removes "gone", succeeds. Every later call fails, including the one that would restore it.
func TestFailedRollbackIsReported(t *testing.T) {
	_, plan := everyChange(t)
	var errs diag.List
	plan.apply(failingOps(func(call int) bool { return call > stagingCalls+1 }), &errs)
	last := errs.Sorted()[errs.ErrorCount()-1]
	if filepath.Base(last.Pos.File.Name) != "gone" || !strings.Contains(last.Message, "cannot be put back") {
		t.Errorf("%v: %s", last.Pos, last.Message)
	}
}

// Two hard links that are removed together stand in for one file on a disk that ignores case.
func TestRenameThatOnlyChangesCase(t *testing.T) {
	for _, text := range []string{header, header + "changed"} {
		dir := t.TempDir()
		upper := filepath.Join(dir, "Words.txt")
		lower := filepath.Join(dir, "words.txt")
		must(t, os.WriteFile(upper, []byte(header), 0o666))
		if !Exists(lower) {
			must(t, os.Link(upper, lower))
		}
		caseless := realFileOps
		caseless.remove = func(string) error {
			return errors.Join(ignoreNotExist(os.Remove(upper)), ignoreNotExist(os.Remove(lower)))
		}

		plan := planFor(t, Output{Dir: dir, Files: map[string][]byte{"words.txt": []byte(text)}}, "Words.txt")
		plan.apply(caseless, new(diag.List))
		if got := snapshot(t, dir); !maps.Equal(got, map[string]string{".": "/", "words.txt": text}) {
			t.Errorf("the directory holds %q", got)
		}
	}
}
