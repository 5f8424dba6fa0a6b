package editor

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/spec"
)

// A Heading is one item in the outline of a file, such as a table or one of its rows.
type Heading struct {
	Name     string
	Detail   string // the key of the list that holds the item, such as "rows"; empty for a section such as [options]
	Kind     Kind
	Key      Range // the name alone
	Whole    Range // from the name to the end of the item's content
	Children []Heading
}

// Outline returns a heading for each definition and each other section of a file, in the order of the file.
// Their children are their rows, fields and other entries.
func (w *Workspace) Outline(path string) (headings []Heading) {
	if !w.IsRuleFile(path) {
		return nil
	}
	o := newOutliner(w.read(path))
	for _, section := range o.file.Root.Items {
		slot, isFormatKey := spec.Top().At(section.Key)
		entries := o.entries(section, slot)
		if holdsDefinitions(section.Key) {
			headings = append(headings, entries...) // show Color, rather than table with Color below it
		} else if isFormatKey {
			headings = append(headings, o.heading(section, "", entries))
		}
	}
	sortHeadings(headings)
	return headings
}

// holdsDefinitions reports whether a top-level key is a kind of definition, such as table.
func holdsDefinitions(key string) bool {
	_, isKind := spec.Sections()[key]
	return isKind
}

func sortHeadings(headings []Heading) {
	slices.SortFunc(headings, func(a, b Heading) int { return compareRanges(a.Key, b.Key) })
}

// An outliner makes the headings of one file.
type outliner struct {
	file       *file
	firstToken map[*load.Node]load.Token
	lastEnd    map[*load.Node]int // the offset at which the last token of the node itself ends
}

func newOutliner(f *file) outliner {
	o := outliner{file: f, firstToken: map[*load.Node]load.Token{}, lastEnd: map[*load.Node]int{}}
	for _, t := range slices.Concat(f.Tokens, f.Containers) {
		if _, isSeen := o.firstToken[t.Node]; !isSeen {
			o.firstToken[t.Node] = t
		}
		o.lastEnd[t.Node] = max(o.lastEnd[t.Node], t.End)
	}
	return o
}

// entries returns a heading for each entry within n whose key the author chose.
// It looks through the keys of the format, so that the rows of a table become children of the table itself.
func (o outliner) entries(n *load.Node, slot spec.Slot) (headings []Heading) {
	for _, item := range n.Items {
		itemSlot, isFormatKey := slot.At(item.Key)
		hasName := n.Kind == load.Table || item.Kind == load.String // a key, or a string in an array of keys
		switch {
		case slot.HasAuthorKeys() && hasName:
			children := o.entries(item, itemSlot)
			headings = append(headings, o.heading(item, n.Key, children))
		case isFormatKey:
			headings = append(headings, o.entries(item, itemSlot)...)
		}
	}
	sortHeadings(headings)
	return headings
}

// heading returns the heading of n, which is an entry of the list with the given key.
func (o outliner) heading(n *load.Node, list string, children []Heading) Heading {
	key := o.firstToken[n]
	return Heading{
		Name:     key.Text,
		Detail:   list,
		Kind:     kindOfEntries(list),
		Key:      o.file.rangeOf(key.Start, key.End),
		Whole:    o.file.rangeOf(key.Start, o.end(n)),
		Children: children,
	}
}

// end returns the offset at which n and everything within it has ended.
func (o outliner) end(n *load.Node) int {
	end := o.lastEnd[n]
	for _, item := range n.Items {
		end = max(end, o.end(item))
	}
	return end
}

// kindOfEntries returns the kind of the entries in the list with the given key. The key "" is the top of the file.
func kindOfEntries(list string) Kind {
	if holdsDefinitions(list) {
		return Type
	}
	for _, section := range spec.Sections() {
		if slices.Contains(section.Rows, list) {
			return Row
		}
	}
	switch list {
	case "":
		return Key
	case "options":
		return Option
	case "fields", "inputs", "outputs":
		return Field
	}
	return Entry
}
