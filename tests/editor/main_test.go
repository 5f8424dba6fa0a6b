package editor

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/rulec/rulec/tests/kit"
)

var rulec string // the path of the command

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "rulec")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	rulec, err = kit.BuildRulec(dir)
	if err != nil {
		panic(err)
	}
	m.Run()
}

// The files of the project in testdata.
const (
	base = "base/rulec.toml"
	ops  = "base/ops.toml"
	app  = "app/rulec.toml"
)

// newProject returns a module with a copy of testdata/project.
func newProject(t testing.TB) *kit.Module {
	m := kit.NewModule(t)
	m.CopyFrom("testdata/project")
	return m
}

// cursor marks a place in the text of a test.
const cursor = "‸"

// endOf returns the position at the end of a text. The protocol counts columns in UTF-16 code units.
func endOf(text string) protocol.Position {
	line := text[strings.LastIndex(text, "\n")+1:]
	return protocol.Position{
		Line:      protocol.UInteger(strings.Count(text, "\n")),
		Character: protocol.UInteger(len(utf16.Encode([]rune(line)))),
	}
}

// find looks in a text for a snippet such as "&& Mod‸ern", and returns the position of the snippet's cursor there.
func find(t testing.TB, text, snippet string) protocol.Position {
	t.Helper()
	start := strings.Index(text, strings.Replace(snippet, cursor, "", 1))
	if start < 0 {
		t.Fatalf("there is no %q", snippet)
	}
	return endOf(text[:start+strings.Index(snippet, cursor)])
}

// at finds a snippet in a file on disk, and returns its cursor as the parameters of a request.
func at(e *kit.Editor, name, snippet string) protocol.TextDocumentPositionParams {
	e.T.Helper()
	return e.At(name, find(e.T, e.Read(name), snippet))
}

func textIn(text string, r protocol.Range) string {
	start, end := r.IndexesIn(text)
	return text[start:end]
}

// applyEdits applies edits from the last to the first, so that none moves the range of another.
func applyEdits(text string, edits ...protocol.TextEdit) string {
	lastFirst := func(a, b protocol.TextEdit) int { return b.Range.Start.IndexIn(text) - a.Range.Start.IndexIn(text) }
	for _, edit := range slices.SortedFunc(slices.Values(edits), lastFirst) {
		start, end := edit.Range.IndexesIn(text)
		text = text[:start] + edit.NewText + text[end:]
	}
	return text
}

// nameOf is the inverse of e.URI.
func nameOf(e *kit.Editor, uri string) string { return strings.TrimPrefix(uri, e.URI(".")+"/") }

// show describes places in files on disk as "file:line text".
func show(e *kit.Editor, locations []protocol.Location) string {
	var lines []string
	for _, l := range locations {
		name := nameOf(e, l.URI)
		lines = append(lines, fmt.Sprintf("%s:%d %s", name, l.Range.Start.Line+1, textIn(e.Read(name), l.Range)))
	}
	return strings.Join(lines, ", ")
}
