package editor

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/eval"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/view"
)

// maxGoLines limits the Go declarations that a hover shows, since a loop can make any number of constants.
const maxGoLines = 24

// Hover returns a description in Markdown of the name, key or alias at a position, and the range that it describes.
// The description is "" if there is nothing to say.
func (w *Workspace) Hover(path string, p Position) (string, Range) {
	if x, m := w.mentionAt(path, p); m != nil {
		return x.describeSymbol(m.symbol), m.textRange()
	}
	owners := w.owners(path)
	if owners == nil {
		return "", Range{}
	}
	x := w.index(owners[0])
	t, _ := x.underCursor(path, p)
	switch {
	case t == nil:
		return "", Range{}
	case t.isFormatKey():
		return joinParagraphs(view.Code(t.Text), view.Text(t.keyPath.slot.Doc)), t.textRange()
	}
	return x.describeAlias(t), t.textRange()
}

// joinParagraphs joins the paragraphs that are not empty.
func joinParagraphs(paragraphs ...string) string {
	paragraphs = slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" })
	return strings.Join(paragraphs, "\n\n")
}

// describeSymbol says what a symbol is, how Go declares it, what its doc and main settings are, and what becomes
// of it in each profile.
func (x *index) describeSymbol(s *symbol) string {
	category, doc := categoryAndDoc(s)
	paragraphs := []string{view.Code(s.name) + ": " + view.Text(category), goBlock(s)}
	for paragraph := range strings.SplitSeq(doc, "\n\n") {
		paragraphs = append(paragraphs, view.Text(paragraph))
	}
	if s.isWritten() {
		paragraphs = append(paragraphs, mainSettings(s.origin)...)
	}
	paragraphs = append(paragraphs, x.statusByProfile(s.origin, s.name))
	if isBundled(s.origin.file.path) {
		paragraphs = append(paragraphs, "From "+view.Code(s.origin.pos().String()))
	}
	return joinParagraphs(paragraphs...)
}

// categoryAndDoc combines what the model says of a symbol with what is written at its origin.
func categoryAndDoc(s *symbol) (category, doc string) {
	if s.declarations != nil {
		category = s.declarations[0].category
		doc = s.declarations[0].doc
	}
	if s.isWritten() {
		category = cmp.Or(category, describeList(s.origin.keyPath.parent))
		doc = cmp.Or(s.origin.setting(docKey), doc)
	}
	return category, doc
}

// describeList names a list of entries, as in "in profiles" or "in classes of Op".
func describeList(list *keyPath) string {
	const depthWithinDefinition = 3 // as in table.Op.classes
	if len(list.steps()) < depthWithinDefinition {
		return "in " + list.key
	}
	return "in " + list.key + " of " + list.parent.key
}

// mainSettings returns a line for the type and for each condition of the entry that t names.
func mainSettings(t *token) (lines []string) {
	for _, key := range []string{"type", "is", "requires", "when"} {
		if text := t.setting(key); text != "" {
			onOneLine := strings.Join(strings.Fields(text), " ")
			lines = append(lines, key+" "+view.Code(onOneLine))
		}
	}
	return lines
}

// goBlock returns a code block with the Go declarations of a symbol and of all that is derived from it, or "".
func goBlock(s *symbol) string {
	symbols := []*symbol{s}
	// NewDialect has no key of its own and borrows the position of the first option, but is not derived from it.
	if s.isWritten() && !s.is(Option) {
		symbols = s.origin.symbols
	}
	lines := goLines(symbols)
	if lines == nil {
		return ""
	}
	return "```go\n" + strings.Join(lines, "\n") + "\n```"
}

// goLines returns the Go declarations of some symbols, cut short after maxGoLines.
func goLines(symbols []*symbol) (lines []string) {
	for _, s := range symbols {
		for _, d := range s.declarations {
			if d.goCode == nil {
				continue
			}
			// In faulty rules a name may hold any character, and must not break out of the code block.
			line := d.goCode()
			if line == "" || strings.ContainsAny(line, "`\r\n") {
				continue
			}
			if len(lines) == maxGoLines {
				return append(lines, "// and more")
			}
			lines = append(lines, line)
		}
	}
	return lines
}

// describeAlias describes a string that is another spelling of a row. For any other token it returns "".
func (x *index) describeAlias(t *token) string {
	words, entry := x.lookupEntry(t, t.Text)
	if words == nil {
		return ""
	}
	row, isRow := words.Rows.Cell(entry).Else.(*model.Row)
	if !isRow {
		return ""
	}
	return joinParagraphs(view.Code(t.Text)+": spells "+view.Code(row.Key), x.statusByProfile(t, t.Text))
}

// lookupEntry returns the lookup that has the word that origin declares, and the word's entry in it.
// If no lookup has that word, it returns nil.
func (x *index) lookupEntry(origin *token, word string) (_ *model.Words, entry int) {
	for _, def := range x.pkg.Definitions {
		if def.Words == nil {
			continue
		}
		lookup := def.Words.Lookup
		entry := lookup.Find([]model.Value{model.String(word)})
		if x.isDeclaredAt(lookup.Entries[entry].Pos, origin) {
			return def.Words, entry
		}
	}
	return nil, 0
}

// statusByProfile returns a list with a line for each status that a word can have, and the profiles in which it has
// that status. It returns "" for a word that has no status.
func (x *index) statusByProfile(origin *token, word string) string {
	cell, hasStatus := x.statusCell(origin, word)
	if !hasStatus {
		return ""
	}
	var statuses []string // in the order of their first profiles
	profilesByStatus := map[string][]string{}
	for _, profile := range x.pkg.Profiles {
		status := "no valid dialect"
		if dialect, err := eval.New(x.pkg, profile.Options); err == nil {
			status = model.Plain(dialect.Cell(cell))
		}
		if profilesByStatus[status] == nil {
			statuses = append(statuses, status)
		}
		profilesByStatus[status] = append(profilesByStatus[status], view.Code(profile.Name))
	}
	var lines []string
	for _, status := range statuses {
		profiles := strings.Join(profilesByStatus[status], ", ")
		lines = append(lines, fmt.Sprintf("- **%s** in %s", view.Text(status), profiles))
	}
	return strings.Join(lines, "\n")
}

// statusCell returns the status of the word that origin declares. A keyword has a status of its own.
// A row with a `when` is "present" or "absent". Nothing else has one.
func (x *index) statusCell(origin *token, word string) (_ model.Cell, hasStatus bool) {
	if words, entry := x.lookupEntry(origin, word); words != nil && words.Statuses != nil {
		return words.Statuses.Cell(entry), true
	}
	for _, def := range x.pkg.Definitions {
		if def.Table == nil {
			continue
		}
		row := def.Table.Row(word)
		isConditional := row != nil && row.When != nil && row.When != model.True
		if isConditional && x.isDeclaredAt(row.Pos, origin) {
			present := model.Choice{When: row.When, Value: model.String("present")}
			return model.Choose(model.String("absent"), present), true
		}
	}
	return model.Cell{}, false
}
