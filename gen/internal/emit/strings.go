package emit

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// stringTables is what the templates of a string lookup need to know.
type stringTables struct {
	*plan.Words // nil if every key is in the long table

	// The names of the data, where there is any.
	Long, Slots, Filter, Text, Masks string

	LengthMask  int  // covers the length of the longest key
	Tiny, Short bool // some key has 1 to 3 bytes; some has 4 to 8

	// The expressions for the hash h of a key, in the At forms and in the others, and for the slot of h.
	Sum, PlainSum, Slot string

	Empty int // the entry of the empty key

	Return string // the statements that end a lookup with the entry i
	Loads  bool   // whether they index an array with it
}

// maxSwitch is the most keys for which Go's own switch is as fast as a hash.
const maxSwitch = 16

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
		tables.Return, tables.Loads = "return i", true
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
	tables.Loads = strings.ContainsRune(tables.Return, '[') || strings.Contains(tables.Return, "rulecLoad")
	if p.Form == model.OfString || p.Form == model.OfBytes {
		return expand("lookup.plain", tables)
	}
	return expand("lookup.at", tables)
}

func (f *file) tunedFinder(l *model.Lookup) *finder {
	index := l.Indexes[0]
	if f.finders[index] == nil {
		f.finders[index] = f.stringFinder(l.Name, keysOf(l, index, 0), index.Fold, true)
	}
	return f.finders[index]
}

// masks writes the table that cuts two words to each length that a key has, and for a loose hash drops their case bits.
func (f *file) masks(stem string, t *stringTables) {
	keep := uint64(1<<64 - 1)
	if t.Loose {
		keep = ^uint64(plan.CaseBits)
	}
	var items []string
	for n := range plan.MaxTail {
		if !slices.ContainsFunc(t.Words.Words, func(w plan.Word) bool { return len(w.Text) == n }) {
			continue
		}
		item := fmt.Sprintf("%d: {%#x", n, keep&(1<<(8*n)-1))
		if n > 8 && !(t.Loose && t.Mix == plan.MixFirst) {
			item += fmt.Sprintf(", %#x", keep&(1<<(8*(n-8))-1))
		}
		items, t.LengthMask = append(items, item+"}"), 1<<bits.Len(uint(n|3))-1
		t.Tiny, t.Short = t.Tiny || 0 < n && n < 4, t.Short || 4 <= n && n <= 8
	}
	t.Masks = f.helper(stem + "Masks")
	f.printf("\n// %s keeps, of two words, what is hashed of a key of each length.\nvar %[1]s = [%d][2]uint64%s\n", t.Masks, t.LengthMask+1, wrap(items))
}

func (f *file) stringTables(stem string, p plan.Strings) *stringTables {
	t := &stringTables{Words: p.Words}
	if p.Long != nil {
		t.Long = f.longTable(stem+"Long", p.Long)
	}
	w := p.Words
	if w == nil {
		return t
	}
	t.Sum = wordsHash(w, "x", "y", "")
	t.PlainSum = t.Sum
	if w.Loose {
		t.PlainSum = wordsHash(w, "a", "b", fmt.Sprintf("&^%#x", uint64(plan.CaseBits)))
	}
	t.Slot = f.slot(stem, w.Hash)
	f.masks(stem, t)
	for _, word := range w.Words {
		if word.Text == "" {
			t.Empty = word.Entry
		}
	}
	if w.Packed {
		t.Slots = f.text(stem+"Slots", packSlots(w))
	} else {
		f.literalSlots(stem, t)
	}
	return t
}

// wordsHash returns the expression for the hash of two words and the length n, given what to do to a word first.
func wordsHash(w *plan.Words, first, second, prepare string) string {
	both := first
	if w.Wide && w.Mix != plan.MixFirst {
		both = "(" + first + " ^ " + second + ")"
	}
	switch {
	case w.Mix == plan.MixLength:
		return fmt.Sprintf("(%s%s + uint64(n)) * %#x", both, prepare, w.Factors[0])
	case w.Mix != plan.MixEach:
		return fmt.Sprintf("%s%s * %#x", both, prepare, w.Factors[0])
	case w.Wide:
		return fmt.Sprintf("%s%s*%#x + %s%[2]s*%#[5]x + uint64(n)*%#x", first, prepare, w.Factors[0], second, w.Factors[1], w.Factors[2])
	}
	return fmt.Sprintf("%s%s*%#x + uint64(n)*%#x", first, prepare, w.Factors[0], w.Factors[2])
}

// packSlots returns, for each slot, its words and then four bytes: its entry above its length.
func packSlots(w *plan.Words) string {
	packed := make([]byte, 0, 20*len(w.Keys))
	for _, key := range w.Keys {
		var word plan.Word
		if key >= 0 {
			word = w.Words[key]
		}
		if packed = binary.LittleEndian.AppendUint64(packed, word.Bits[0]); w.Wide {
			packed = binary.LittleEndian.AppendUint64(packed, word.Bits[1])
		}
		packed = binary.LittleEndian.AppendUint32(packed, uint32(word.Entry<<8|len(word.Text)))
	}
	return string(packed)
}

func (f *file) literalSlots(stem string, t *stringTables) {
	w := t.Words
	var slots strings.Builder
	text := " " // so that no key starts at 0
	for slot, key := range w.Keys {
		if key < 0 {
			continue
		}
		word := w.Words[key]
		fields := word.Bits[:]
		if w.Loose {
			fields = []uint64{word.Bits[0], word.Care[0], word.Bits[1], word.Care[1]}
		}
		if !w.Wide {
			fields = fields[:len(fields)/2]
		}
		fmt.Fprintf(&slots, "%d: {", slot)
		for _, field := range fields {
			fmt.Fprintf(&slots, "%#x, ", field)
		}
		if fmt.Fprintf(&slots, "%d, %d", len(word.Text), word.Entry); len(word.Text) > plan.WordBytes {
			fmt.Fprintf(&slots, " | %d<<16", len(text))
			text += word.Text
		}
		fmt.Fprintf(&slots, "}, // %q\n", word.Text)
	}
	if t.Slots = f.helper(stem + "Slots"); w.Tails {
		t.Text = f.text(stem+"LongKeys", text)
	}
	f.printf("\n%s{\n%s}\n", expand("lookup.slots", t), slots.String())

	if !w.Filtered() {
		return
	}
	var filter []string
	for ends, lengths := range w.Filter() {
		if lengths != 0 {
			filter = append(filter, fmt.Sprintf("%d: %#x", ends, lengths))
		}
	}
	t.Filter = f.helper(stem + "Lengths")
	f.printf("\n%s%s\n", expand("lookup.filter", t), wrap(filter))
}

var tableField = regexp.MustCompile(`\bt\.(\w+)`)

// longTable writes the kernel's function for one table, and returns its name. With
// the fields of the table as constants, the compiler drops a quarter of the instructions.
func (f *file) longTable(stem string, t *kernel.HashTable) string {
	var constants strings.Builder
	fields := reflect.ValueOf(*t)
	for i := range fields.NumField() {
		name, value := fields.Type().Field(i).Name, fields.Field(i)
		switch value.Kind() {
		case reflect.String:
			fmt.Fprintf(&constants, "rulec%s = %s\n", name, f.text(stem+name, value.String()))
		case reflect.Uint64:
			fmt.Fprintf(&constants, "rulec%s = %#x\n", name, value.Uint())
		default:
			fmt.Fprintf(&constants, "rulec%s = %v\n", name, value)
		}
	}
	name := f.helper(stem)
	find := sharedKernels()[slices.IndexFunc(sharedKernels(), func(d declaration) bool { return slices.Contains(d.names, "rulecHashFind") })].text
	find = strings.NewReplacer("rulecHashFind", name, "t *rulecHashTable, ", "", "{\n\tn := ", "{\nconst (\n"+constants.String()+")\nn := ").Replace(find)
	f.body.WriteString(tableField.ReplaceAllString(find, "rulec$1"))
	return name
}
