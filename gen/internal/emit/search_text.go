package emit

import (
	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// textKeyColumn is the column of a table of slots that holds a whole string.
const textKeyColumn = "key"

// A textTable is a perfect hash table of whole strings of any length.
type textTable struct {
	slots *slotTable
	// findSlot is the table's own copy of kernel.HashFind. It takes a salt and a text, and returns a slot and a diff.
	findSlot    expr
	saltFactors []uint64 // the salt is the weightedSum of the other parts of a key
}

// searchText looks up a text by hashing all of it. It serves the keys that are not in a table of words.
//
//	i, diff := keywordLongFindSlot(0, s)
//	return rulecOnlyIf(diff == 0, uint64(keywordLongSlots[i].entry))
func (b *funcBuilder) searchText(s *search, text expr, finish ending) block {
	if s.long == nil {
		stem := s.stem
		if s.stringPlan.Words != nil {
			stem += "Long"
		}
		s.long = b.declareTextTable(s, stem, 0, s.stringPlan.Long)
	}
	i, diff := b.local("i"), b.local("diff")
	noSalt := zero
	findSlot := gofile.Define(gofile.List(i, diff), s.long.findSlot.Call(noSalt, text))
	return append(block{findSlot}, b.finishUnlessDiffers(diff, s.result, s.long.slots.at(i), finish)...)
}

// declareTextTable declares the table for the given part of the keys, which is a string.
// The slots also get the other columns, which are indexed by key.
func (d *definition) declareTextTable(s *search, stem string, part int, p *plan.Texts, others ...column) *textTable {
	text := func(key int) model.Value { return s.keys[key][part] }
	columns := append([]column{{name: textKeyColumn, typ: model.StringType, value: text}}, others...)
	slots := d.declareSlots(s, stem, "is a perfect hash table of whole keys.", &p.Placement, columns...)

	name := d.privateName(stem + "FindSlot")
	seed := d.declareConst(stem+"Seed", "makes a hash that gives each key a slot of its own.", gofile.Hex(p.Seed))
	// With the fields of kernel.HashTable written out as constants, the compiler drops a quarter of the instructions.
	fields := gofile.Known{
		Flags:  map[string]bool{"Fold": s.fold},
		Values: map[string]expr{"Longest": gofile.Int(p.Longest), "Seed": seed},
		Calls: map[string]func(expr) expr{
			"Slot": slots.slotOf,
			"Key":  func(slot expr) expr { return slots.at(slot).get(textKeyColumn) },
		},
	}
	d.support.Add("", d.kernel.Specialize(d.File, "HashFind", name, fields))
	return &textTable{slots: slots, findSlot: gofile.Name(name), saltFactors: p.Factors}
}
