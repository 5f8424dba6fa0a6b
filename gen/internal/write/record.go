package write

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/chars"
)

// SharedFile is the one Go file that every rule package generates. Its header holds the Record of the directory.
const SharedFile = "rulec_gen.go"

// A Record tells later runs which rules an output directory belongs to, and what they wrote there besides the files
// that IsGoOutput knows by name. It is stored in comments below the notice of the shared file:
//
//	// Rules: "../rules"
//	// Also generated: "README.md"
type Record struct {
	Rules string   // the directory of the rules, relative to the output directory
	Pages []string // the names of the reference and of the files that templates write whole
}

// The labels that start the lines of a record.
const (
	rulesLabel = "Rules: "
	pageLabel  = "Also generated: "
)

// Notes returns the lines that store r in the shared file, without their comment marks.
func (r Record) Notes() (notes []string) {
	if r.Rules != "." {
		notes = append(notes, rulesLabel+chars.Quote(r.Rules))
	}
	for _, name := range r.Pages {
		notes = append(notes, pageLabel+chars.Quote(name))
	}
	return notes
}

// ReadRecord returns the record of a directory, and whether it has one.
// If it has none, the result says that the rules are in the directory itself.
func ReadRecord(dir string) (Record, bool) {
	shared, _ := readExisting(dir, SharedFile) // Plan.AddFiles reports this error, if the file is to be written
	return parseRecord(shared.Old)
}

// parseRecord returns the record in the text of a shared file, and whether rulec wrote that file.
func parseRecord(text []byte) (Record, bool) {
	record := Record{Rules: "."}
	header := goHeader(text)
	noticeAt := slices.IndexFunc(header, goNotice.MatchString)
	if noticeAt < 0 {
		return record, false
	}
	for _, line := range header[noticeAt:] {
		if rules, ok := parseNote(line, rulesLabel); ok {
			record.Rules = rules
		}
		// Pages may be removed, so an edited record must not reach outside the directory.
		if page, ok := parseNote(line, pageLabel); ok && filepath.IsLocal(page) {
			record.Pages = append(record.Pages, page)
		}
	}
	return record, true
}

// parseNote returns the path in a comment line of the form `// Label: "path"`, if the line has the given label.
func parseNote(line, label string) (path string, ok bool) {
	quoted, hasLabel := strings.CutPrefix(line, "// "+label)
	path, err := strconv.Unquote(quoted)
	return path, hasLabel && err == nil
}

// EarlierOutputs finds the files that earlier runs wrote to a directory, and returns a removal for each.
// It leaves out the files that keep accepts, and those whose notice someone has deleted to make them hand-written.
func EarlierOutputs(dir string, record Record, keep func(name string) bool) (removals []Change) {
	names := slices.Clone(record.Pages)
	entries, _ := os.ReadDir(dir) // a directory that does not exist yet has no outputs
	for _, entry := range entries {
		if IsGoOutput(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if keep(name) {
			continue
		}
		c, err := readExisting(dir, name)
		if err == nil && IsGenerated(name, c.Old) {
			removals = append(removals, c)
		}
	}
	return removals
}
