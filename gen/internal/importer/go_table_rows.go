package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
)

// rowsOfEntries returns a row with a unique key for each entry of the old table. The key is the entry's text, if it has
// one that is free. Otherwise the row is named after its constant, and keeps any text for String alone.
func (t *goTable) rowsOfEntries() []row {
	rows := make([]row, len(t.old.Entries))
	keys := nameSet{}
	var keyless []int
	for i, entry := range t.old.Entries {
		rows[i].Comments = entry.Comments
		text, hasText := t.textOf(i)
		isGap := text == "" && !t.hasStringKeys() // in an array of names, "" means that there is no name
		if !hasText || isGap || keys.has(text) || len(text) > load.MaxKey {
			keyless = append(keyless, i)
			continue
		}
		keys.add(text)
		rows[i].key = text
	}
	for _, i := range keyless {
		rows[i].key = keys.addUnique(truncate(t.nameOfEntry(i)), "_")
		if text, hasText := t.textOf(i); hasText {
			rows[i].settings.addString("text", text)
			rows[i].settings.turnOff("lookup") // the key is made up, so no lookup should find it
		}
	}
	return rows
}

// textOf returns the string that stands for an entry, if there is one.
func (t *goTable) textOf(entry int) (string, bool) {
	value := t.old.Entries[entry].Key.Value
	if t.textColumn != nil {
		value = t.textColumn.Cells[entry].Items[0].Value
	}
	text, isText := value.(model.String)
	return string(text), isText
}

// nameOfEntry returns the name of an entry's constant, or else a name such as row7.
func (t *goTable) nameOfEntry(entry int) string {
	name := cmp.Or(t.old.Entries[entry].Key.Name, "row"+strconv.Itoa(entry))
	if t.boundColumn != nil {
		return cmp.Or(t.boundColumn.Cells[entry].Items[0].Name, name)
	}
	return name
}

// maxSpellings is the most keys with one constant that are taken for spellings of one word, such as "int" and
// "integer". Where there are more, the constant stands for a class of words, and each of those keeps its own row.
const maxSpellings = 8

// addRows adds the rows of the entries to the table. Entries that are spellings of one word become one row with
// aliases, in the place of the entry that their constant is named after.
func (t *goTable) addRows(entryRows []row) {
	alike := map[string][]int{} // the entries that have each fingerprint
	for i := range entryRows {
		fingerprint := t.fingerprint(i)
		alike[fingerprint] = append(alike[fingerprint], i)
	}
	for i, r := range entryRows {
		group := alike[t.fingerprint(i)]
		if t.areSpellings(group, i) {
			if t.binding.namesake(group) != i {
				continue
			}
			for _, other := range group {
				if other != i {
					r.addAlias(entryRows[other])
				}
			}
		}
		if t.binding != nil {
			t.binding.bindRow(&r, i)
		}
		t.rows = append(t.rows, r)
		t.entryOf = append(t.entryOf, i)
	}
}

// areSpellings reports whether an entry and the others of its group, which have the same values, are one word.
func (t *goTable) areSpellings(group []int, entry int) bool {
	hasNamedConstant := t.binding != nil && t.binding.constants[entry].Name != ""
	return t.hasStringKeys() && hasNamedConstant && len(group) > 1 && len(group) <= maxSpellings
}

// addAlias makes another row an alias of r, and takes over its comments.
func (r *row) addAlias(other row) {
	r.aliases = append(r.aliases, other.key)
	r.Above = slices.Concat(r.Above, other.Above)
	r.Beside = strings.TrimSpace(r.Beside + " " + other.Beside)
}

// fingerprint returns a text that is the same for entries that are known to have the same values.
func (t *goTable) fingerprint(entry int) string {
	if t.old.IsPartial {
		return strconv.Itoa(entry) // any two may differ in what was left out
	}
	var text strings.Builder
	for _, c := range t.old.Columns {
		if cell := c.Cells[entry]; cell != nil {
			for _, item := range cell.Items {
				fmt.Fprintf(&text, "%q,", bindText(item))
			}
		}
		text.WriteString(";")
	}
	return text.String()
}
