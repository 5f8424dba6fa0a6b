// Package kit holds the helpers that the end-to-end tests and the benchmarks share.
//
// Most tests call NewModule, write rules into it, call Generate, and then Run the go command on the output.
// Start with module.go. The other files stand alone:
//
//   - kit.go reads the repository's files and test data;
//   - rulec.go runs rulec in this process, or builds the command;
//   - drafts.go reads the drafts, which are rule packages with open choices;
//   - manual.go runs the examples on a page of the manual;
//   - editor.go is a client of the language server;
//   - property.go runs a property test from a fixed seed;
//   - importer.go lets go/types import the standard library.
package kit

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Slow skips a test under -short.
func Slow(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("this test takes seconds or more")
	}
}

// Root returns the absolute path of a file, given its path from the root of the repository.
func Root(name string) string {
	_, here, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(here), "..", "..", name)
}

// Read returns the text of a file.
func Read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	Must(t, err)
	return string(text)
}

// Everything returns a rule file that has every kind of definition.
func Everything(t testing.TB) string {
	return Read(t, Root("tests/property/testdata/everything.toml"))
}

// Lines returns the lines of a file in tests/testdata.
func Lines(t testing.TB, name string) []string {
	text := Read(t, Root("tests/testdata/"+name))
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

// Table returns the rows of a tab-separated file in tests/testdata. Each maps the names in the header to its cells.
func Table(t testing.TB, name string) (rows []map[string]string) {
	lines := Lines(t, name)
	header := strings.Split(lines[0], "\t")
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, cell := range strings.Split(line, "\t") {
			row[header[i]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

// Records returns the records of a JSON Lines file in tests/testdata.
func Records[T any](t testing.TB, name string) []T {
	lines := Lines(t, name)
	records := make([]T, len(lines))
	for i, line := range lines {
		Must(t, json.Unmarshal([]byte(line), &records[i]))
	}
	return records
}

// Quote returns text as a TOML string. That is a JSON string, except that TOML also wants DEL escaped.
func Quote(text string) string {
	quoted, _ := json.Marshal(text)
	return strings.ReplaceAll(string(quoted), "\x7f", `\u007f`)
}
