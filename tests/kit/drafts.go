package kit

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// A Draft is a rule package with choices left open, such as
//
//	ignore_case = «false¦true»
//
// Choices that start with the same label, as in «@name this¦that», are made together.
//
// Each draft is an archive in tests/property/testdata/edits. Its first file lists the Words, and the rest are rules.
type Draft struct {
	Name    string
	Words   []string // arguments to try wherever a generated function takes a string
	Choices []Choice
	files   []txtar.File
}

// A Choice is a decision that fills in one or more places of a draft.
type Choice struct {
	Label        string // "@name", or else the number of its one place
	Alternatives int
}

// HostPackages holds the source of the Go packages that the drafts bind rows to, by import path.
// Both are called tok and declare the same constants, with different values.
var HostPackages = map[string]string{
	"example/one/tok": "package tok\ntype Token int\nconst (ADD Token = iota + 1; SUB; OTHER; TokAdd; TokSub)\n",
	"example/two/tok": "package tok\ntype Token int\nconst (TokSub Token = iota + 1; TokAdd; OTHER; SUB; ADD)\n",
}

// WriteHostPackages adds the HostPackages to the module.
func (m *Module) WriteHostPackages() {
	for importPath, source := range HostPackages {
		m.Write(strings.TrimPrefix(importPath, "example/")+"/tok.go", source)
	}
}

// Drafts reads all the drafts.
func Drafts(t testing.TB) (drafts []*Draft) {
	paths, err := filepath.Glob(Root("tests/property/testdata/edits/*.txtar"))
	Must(t, err)
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		Must(t, err)
		drafts = append(drafts, newDraft(strings.TrimSuffix(filepath.Base(path), ".txtar"), archive))
	}
	return drafts
}

func newDraft(name string, archive *txtar.Archive) *Draft {
	words := strings.TrimSpace(string(archive.Files[0].Data))
	d := &Draft{Name: name, Words: strings.Split(words, "\n"), files: archive.Files[1:]}

	// Filling the draft in is the way to visit its choices. The files are not needed.
	d.fill(func(label string, alternatives []string) string {
		c := Choice{Label: label, Alternatives: len(alternatives)}
		if !slices.Contains(d.Choices, c) {
			d.Choices = append(d.Choices, c)
		}
		return ""
	})
	return d
}

// Files returns the draft's files by name, with every choice made.
// The map chosen gives the index of the alternative for each label. A choice that is not in it takes its first.
func (d *Draft) Files(chosen map[string]int) map[string]string {
	return d.fill(func(label string, alternatives []string) string { return alternatives[chosen[label]] })
}

// openChoice matches a choice. Its groups are the label, if there is one, and the alternatives.
var openChoice = regexp.MustCompile(`«(?:(@\w+) )?([^»]*)»`)

// fill returns the draft's files, with each choice replaced by what choose returns for it.
func (d *Draft) fill(choose func(label string, alternatives []string) string) map[string]string {
	files := map[string]string{}
	place := 0
	for _, file := range d.files {
		files[file.Name] = openChoice.ReplaceAllStringFunc(string(file.Data), func(text string) string {
			place++
			groups := openChoice.FindStringSubmatch(text)
			label := cmp.Or(groups[1], strconv.Itoa(place))
			return choose(label, strings.Split(groups[2], "¦"))
		})
	}
	return files
}
