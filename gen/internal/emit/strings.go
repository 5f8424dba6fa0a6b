package emit

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// stringTables is what the templates of a string lookup need to know.
type stringTables struct {
	*plan.Words        // nil if every key is in Table
	Table       string // the name of the kernel's table, if there is one
	SlotArray   string
	FilterArray string
	Slot        string // the expression for the slot of the hash h
	Empty       int    // the entry of the empty key

	Return string // the statements that end a lookup with the entry i
	Plain  string // the call that At falls back on
}

// maxSwitch is the most keys for which Go's own switch is as fast as a hash.
const maxSwitch = 8

// stringFinder writes a function that returns the entry of a string.
// If it is tuned, there are tables for the four forms too, however few the keys.
func (f *file) stringFinder(stem string, keys []plan.Key, fold, tuned bool) *finder {
	found := &finder{name: f.helper(stem + "Find")}
	var body string
	if len(keys) <= maxSwitch && !fold && !tuned || len(keys) == 0 {
		for _, key := range keys {
			body += fmt.Sprintf("case %q:\nreturn %d\n", key.Text, key.Entry)
		}
		if body != "" {
			body = "switch s {\n" + body + "}\n"
		}
		body += "return 0"
	} else {
		found.strings = f.stringTables(stem, plan.ForStrings(keys, fold))
		tables := *found.strings
		tables.Return = "return i"
		body = expand("lookup.plain", tables)
	}
	f.printf("\n// %s returns the entry of s, or 0.\nfunc %[1]s(s string) uint {\n%s\n}\n", found.name, body)
	return found
}

func (f *file) tunedLookup(p model.Probe) string {
	found := f.tunedFinder(p.Lookup)
	if found.strings == nil {
		return "return 0, false"
	}
	tables := *found.strings
	tables.Return = f.result(p.Columns[0])("i")
	if p.Form == model.OfString || p.Form == model.OfBytes {
		return expand("lookup.plain", tables)
	}
	for fn := range f.pkg.Funcs() {
		if plain, ok := fn.Body.(model.Probe); ok && plain.Lookup == p.Lookup && plain.Form == p.Form-model.InString+model.OfString {
			if tables.Plain = fn.Name; fn.Dialect {
				tables.Plain = "d." + fn.Name
			}
		}
	}
	return expand("lookup.at", tables)
}

func (f *file) tunedFinder(l *model.Lookup) *finder {
	index := l.Indexes[0]
	if f.finders[index] == nil {
		f.finders[index] = f.stringFinder(l.Name, keysOf(l, index), index.Fold, true)
	}
	return f.finders[index]
}

func (f *file) stringTables(stem string, p plan.Strings) *stringTables {
	f.kernels["load.go"] = true
	t := &stringTables{Words: p.Words}
	if p.Table != nil {
		t.Table = f.hashTable(stem, p.Table)
	}
	if p.Words == nil {
		return t
	}
	t.Slot, t.SlotArray, t.FilterArray = f.slot(stem, p.Words.Hash), f.helper(stem+"Slots"), f.helper(stem+"Lengths")

	var slots, filter strings.Builder
	for slot, key := range t.Keys {
		if key < 0 {
			continue
		}
		word := t.Slots[key]
		fields := []string{fmt.Sprintf("%#x", word.Bits[0])}
		for _, optional := range []struct {
			is   bool
			bits uint64
		}{{t.Wide, word.Bits[1]}, {t.Fold, word.Letters[0]}, {t.Fold && t.Wide, word.Letters[1]}} {
			if optional.is {
				fields = append(fields, fmt.Sprintf("%#x", optional.bits))
			}
		}
		label := strconv.Quote(word.Text)
		if word.Entry == 0 {
			label = strconv.Quote(word.Text[:16]) + "..."
		} else if word.Text == "" {
			t.Empty = word.Entry
		}
		fmt.Fprintf(&slots, "%d: {%s, %d, %d}, // %s\n", slot, strings.Join(fields, ", "), len(word.Text), word.Entry, label)
	}
	for first, lengths := range t.Filter {
		if lengths != 0 {
			fmt.Fprintf(&filter, "%+q: %#b,\n", rune(first), lengths)
		}
	}
	f.printf("\n%s{\n%s}\n\n%s{\n%s}\n", expand("lookup.slots", t), slots.String(), expand("lookup.filter", t), filter.String())
	return t
}

func (f *file) hashTable(stem string, t *kernel.HashTable) string {
	f.kernels["hash.go"] = true
	named := *t
	named.Shifts, named.Slots, named.Text = f.text(stem+"TableShifts", t.Shifts), f.text(stem+"TableSlots", t.Slots), f.text(stem+"TableText", t.Text)
	name := f.helper(stem + "Table")
	f.printf("\nvar %s = %s\n", name, expand("lookup.table", named))
	return name
}
