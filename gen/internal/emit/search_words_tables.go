package emit

import (
	"math"
	"math/bits"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// wordTables is the plan of a wordSearch, and the tables that both of its forms read.
type wordTables struct {
	*plan.Words
	slots *slotTable
	// longKeys holds, by slot, the keys that are longer than two words.
	// It is nil if there are none, or if they are in a textTable.
	longKeys *table
}

// lengthColumn is the column of the slots that holds the length of the key.
const lengthColumn = "length"

// careColumn returns the column of a loose table that has the bits of a word which must match.
func careColumn(word string) string { return word + "Care" }

// wordTablesOf returns the tables of a search, and declares them on first use.
// It returns nil if the search is not a wordSearch.
func (d *definition) wordTablesOf(s *search) *wordTables {
	if s.isSwitch() || !s.isOneString() {
		return nil
	}
	if s.stringPlan == nil {
		texts := s.texts(0)
		chosen := plan.ForStrings(texts, s.fold)
		s.stringPlan = &chosen
		if chosen.Words != nil {
			s.words = d.declareWordTables(s, texts)
		}
	}
	return s.words
}

// declareWordTables declares the tables that the plan of a search asks for. texts is the keys of the search.
func (d *definition) declareWordTables(s *search, texts []string) *wordTables {
	t := &wordTables{Words: s.stringPlan.Words}
	doc := "is a perfect hash table. It holds the first bytes of each key as words, the first byte lowest."
	if t.Loose {
		doc += "\nBeside each word are the bits that must match: all of the key's, but for the case of its letters."
	}
	t.slots = d.declareSlots(s, s.stem, doc, &t.Placement, t.keyColumns(texts)...)

	if t.Tails && s.stringPlan.Long == nil {
		keyIfLong := func(key int) model.Value {
			if len(texts[key]) <= plan.WordBytes {
				return nil
			}
			return s.keys[key][0]
		}
		const doc = "holds, by slot, the keys that are longer than their words."
		keys := column{name: textKeyColumn, typ: model.StringType, value: keyIfLong}
		t.longKeys = d.declareTable(specBySlot(s.stem+"LongKeys", doc, &t.Placement, keys))
	}
	return t
}

// wordNames returns the names of the words, which serve both for the columns of the slots and for variables.
func (t *wordTables) wordNames() []string {
	if t.Wide {
		return []string{"first", "second"}
	}
	return []string{"first"}
}

// keyColumns returns the columns that describe the key in a slot, indexed by key: its words and its length.
func (t *wordTables) keyColumns(texts []string) (columns []column) {
	addWord := func(name string, wordOf func(text string) uint64) {
		columns = append(columns, column{
			name:  name,
			typ:   model.Uint64Type,
			value: func(key int) model.Value { return model.UintOf(wordOf(texts[key])) },
			spell: func(key int) expr { return gofile.Hex(wordOf(texts[key])) },
		})
	}
	for i, name := range t.wordNames() {
		addWord(name, func(text string) uint64 { return plan.Head(text)[i] })
		if t.Loose {
			addWord(careColumn(name), func(text string) uint64 { return plan.Care(text)[i] })
		}
	}
	// A comment after the first word shows the key to a reader.
	spellFirst := columns[0].spell
	columns[0].spell = func(key int) expr { return gofile.Annotated(spellFirst(key), texts[key]) }

	length := func(key int) model.Value { return model.IntOf(len(texts[key])) }
	return append(columns, column{name: lengthColumn, typ: t.lengthType(), value: length})
}

// lengthType returns the type of the lengths in the slots. An int takes the fewest instructions to compare,
// so a smaller type is used only for a table that would otherwise crowd the cache.
func (t *wordTables) lengthType() *model.Type {
	const maxCachedSlots = 2048
	if len(t.Keys) <= maxCachedSlots {
		return model.IntType
	}
	return smallestUnsigned(len(t.Lengths))
}

// declareWordMasks declares an array that has, for each length of a key, a mask for each word that keeps just so many
// bytes. For a loose table the masks also drop the case bits. The size of the array is a power of two,
// so that n&indexMask is in range for any length n.
//
//	var keywordMasks = [16][2]uint64{
//		2: {0xffff},
//		9: {0xffffffffffffffff, 0xff},
//	}
func (d *definition) declareWordMasks(s *search) (array expr, indexMask int) {
	t := s.words
	kept := uint64(math.MaxUint64)
	if t.Loose {
		kept &^= plan.CaseBits
	}
	maskOf := func(bytes int) expr { return gofile.Hex(kept & model.Ones(8*min(bytes, bytesPerWord))) }
	words := len(t.wordNames())
	if t.Loose && t.Mix == plan.MixFirst {
		words = 1 // a loose table masks only what it hashes
	}

	var lines []expr
	longest := 0
	for n, someKeyHasIt := range t.Lengths {
		if !someKeyHasIt {
			continue
		}
		masks := []expr{maskOf(n)}
		if n > bytesPerWord && words > 1 {
			masks = append(masks, maskOf(n-bytesPerWord))
		}
		lines = append(lines, gofile.Keyed(gofile.Int(n), gofile.Composite(omitted, masks...)))
		longest = n
	}
	size := 1 << bits.Len(uint(longest))
	typ := gofile.Array(gofile.Int(size), gofile.Array(gofile.Int(words), d.predeclared("uint64")))
	const doc = "keeps, of the words at the start of a text, what is hashed of a key of each length."
	return d.declareVar(s.stem+"Masks", doc, gofile.Lines(typ, lines...)), size - 1
}

// declareWordFilter declares the array for plan.Words.Filter, which ifFilteredOut reads.
func (d *definition) declareWordFilter(s *search) expr {
	filter := s.words.Filter
	var lines []expr
	for first, byLast := range filter {
		var items []expr
		for last, lengths := range byLast {
			if lengths != 0 {
				items = append(items, gofile.Keyed(gofile.Int(last), gofile.Hex(uint64(lengths))))
			}
		}
		if items != nil {
			lines = append(lines, gofile.Keyed(gofile.Int(first), gofile.Composite(omitted, items...)))
		}
	}
	side := gofile.Int(len(filter))
	typ := gofile.Array(side, gofile.Array(side, d.predeclared("uint16")))
	const doc = "has, for the low bits of a first and of a last byte, a bit for each length of such a key."
	return d.declareVar(s.stem+"Lengths", doc, gofile.Lines(typ, lines...))
}
