package model

import "slices"

// Parsing describes the errors that generated code returns for a text which is no value of an enum or a flag set.
type Parsing struct {
	Err      string // the Go name of the error variable that they all wrap, or ""
	Suggests bool   // they suggest the nearest spelling
}

// maxChoices is the most keys that an error lists.
const maxChoices = 12

// Choices returns the keys of an enum or a flag set, for its errors to list. It returns nil if there are too many.
func (t *Type) Choices() []string {
	switch {
	case t.Enum != nil && len(t.Enum.Rows) <= maxChoices:
		return slices.Collect(t.Enum.Keys())
	case t.Flags != nil && len(t.Flags.Members)+len(t.Flags.Groups) <= maxChoices:
		return slices.Collect(t.Flags.Keys())
	}
	return nil
}

// A Spelling is a word as the author wrote it, and the row or the flags that it stands for.
type Spelling struct {
	Text  string
	Value Value
}

// Spellings returns the words that an error may suggest. For a flag set these are its keys.
// For a table they are the keys and aliases that its lookups find in some dialect.
func (t *Type) Spellings() (all []Spelling) {
	if t.Flags != nil {
		for flag := range t.Flags.All() {
			all = append(all, Spelling{Text: flag.Key, Value: flag.Value})
		}
		return all
	}
	words := t.Enum.Words
	for i, entry := range words.Lookup.Entries {
		row, _ := words.Rows.Cell(i).Else.(*Row)
		if row != nil && !entry.Derived {
			all = append(all, Spelling{Text: Plain(entry.Args[0]), Value: row})
		}
	}
	return all
}
