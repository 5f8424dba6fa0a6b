package editor

import (
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/expr"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/view"
)

// A Completion is a name that may stand at the cursor.
type Completion struct {
	Name   string
	Kind   Kind
	Detail string // what the name stands for, such as "row of Color", or the Go signature of a generated function
	Doc    string // in Markdown
	Edit   Edit   // replaces the word at the cursor by the name, with any quotes or escapes that it needs
}

// Complete returns the names that may stand at a position, sorted by name. It does not filter them by what has been
// typed so far, which is left to the editor. The file need not be valid TOML.
func (w *Workspace) Complete(path string, p Position) []Completion {
	owners := w.owners(path)
	if owners == nil {
		return nil
	}
	// The names that the rules declare come from the compiler's errors about the caret.
	withCaret, caretPosition := w.withCaret(path, p)
	result := withCaret.runTrial(owners[0], path, caretPosition, dropRowLists)
	if result.cursor == nil {
		return nil
	}
	if result.needsRowLists() {
		result = withCaret.runTrial(owners[0], path, caretPosition, keepRowLists)
	}
	c := completer{cursor: result.cursor, byName: map[string]Completion{}}
	for _, m := range result.misses {
		c.addKnownNames(m, result.pkg)
	}

	// The keys and values that the rule format defines come from its schema.
	if c.IsKey {
		c.addFormatKeys()
		c.adjustForSiblings()
	} else {
		c.addFormatValues()
	}
	return c.sorted()
}

// A completer collects the completions for one cursor.
type completer struct {
	*cursor
	byName map[string]Completion
}

// add adds a completion that replaces a word of the cursor's token.
// It skips a name that it has already, and those that exist only for the sake of the trial.
func (c completer) add(word span, completion Completion) {
	name := completion.Name
	_, isPresent := c.byName[name]
	isMadeUp := strings.Contains(name, caret) || strings.Contains(name, standInPrefix)
	if isPresent || isMadeUp {
		return
	}
	completion.Edit = c.file.editOf(spliceName(c.Token, word, name))
	c.byName[name] = completion
}

func (c completer) addKnownNames(m miss, pkg *model.Package) {
	for _, completion := range describeNames(m.known, pkg) {
		c.add(m.word, completion)
	}
	if m.isOperand {
		for name := range expr.Functions() {
			c.add(m.word, Completion{Name: name, Kind: Function, Detail: "function"})
		}
	}
}

// describeNames returns a completion for each of the names that are valid in one place, with its kind, detail and doc.
//
// The compiler lists only names, and several things may share one: "red" may be a row of both Color and Wine. Names
// that are valid in one place tend to be alike, so it picks the thing whose category is the most common among them.
func describeNames(names []string, pkg *model.Package) []Completion {
	candidates := make(map[string][]declaration, len(names))
	for _, name := range names {
		candidates[name] = nil
	}
	countByCategory := map[string]int{}
	for d := range declarations(pkg) {
		if others, isWanted := candidates[d.name]; isWanted {
			candidates[d.name] = append(others, d)
			countByCategory[d.category]++
		}
	}
	byCount := func(a, b declaration) int { return countByCategory[a.category] - countByCategory[b.category] }

	completions := make([]Completion, len(names))
	for i, name := range names {
		if candidates[name] == nil {
			completions[i] = Completion{Name: name, Kind: Entry}
			continue
		}
		d := slices.MaxFunc(candidates[name], byCount)
		completions[i] = Completion{Name: name, Kind: d.kind, Detail: d.category, Doc: view.Text(d.doc)}
		if d.kind == Function {
			completions[i].Detail = d.goCode()
		}
	}
	return completions
}

// addFormatKeys adds the keys that the rule format defines for the cursor's table.
func (c completer) addFormatKeys() {
	_, tableSlot := c.parent()
	for _, key := range tableSlot.Keys() {
		keySlot, _ := tableSlot.At(key)
		delete(c.byName, key) // a miss may have added it, but without its doc
		c.add(wholeText(c.Token), Completion{Name: key, Kind: Key, Doc: view.Text(keySlot.Doc)})
	}
}

// adjustForSiblings takes account of the keys that the cursor's table has already. A key that has a plain value
// cannot be given again. A key that holds a table can, and in a header the author may well want to add to that table.
func (c completer) adjustForSiblings() {
	table, tableSlot := c.parent()
	for _, sibling := range table.Items {
		if sibling.Kind != load.Table {
			delete(c.byName, sibling.Key)
		} else if tableSlot.HasAuthorKeys() && c.isInHeader() {
			c.add(wholeText(c.Token), Completion{Name: sibling.Key, Kind: kindOfEntries(table.Key)})
		}
	}
}

// addFormatValues adds the strings that the rule format defines for the cursor's key.
// If nothing else fits and no quote has been typed, it adds the booleans.
func (c completer) addFormatValues() {
	slot := c.slot()
	for _, choice := range slot.Choices() {
		c.add(wholeText(c.Token), Completion{Name: choice, Kind: Value})
	}
	if c.Quotes() != "" || len(c.byName) > 0 || !slot.TakesBool() {
		return
	}
	for _, name := range []string{"false", "true"} {
		unquoted := splice{start: c.Start, end: c.End, text: name} // c.add would put it in quotes
		c.byName[name] = Completion{Name: name, Kind: Value, Edit: c.file.editOf(unquoted)}
	}
}

// sorted returns the completions by name. It corrects their ranges for the real buffer, which has no caret.
func (c completer) sorted() []Completion {
	all := make([]Completion, 0, len(c.byName))
	for _, name := range slices.Sorted(maps.Keys(c.byName)) {
		completion := c.byName[name]
		end := &completion.Edit.Range.End
		if end.Line == c.position.Line {
			end.Column -= len(caret)
		}
		all = append(all, completion)
	}
	return all
}
