package lower

import (
	"fmt"
	"maps"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

// Rows that no dialect has together may share a spelling. Its entry then has the choices of them all.

// A spellingUse is one row's use of a spelling.
type spellingUse struct {
	*model.Sharer
	source int
	pos    diag.Pos
}

func newSpellingUse(owner int, text string, pos diag.Pos) spellingUse {
	return spellingUse{&model.Sharer{Spelling: text, Cells: map[*model.Column]model.Cell{}}, owner, pos}
}

// shareEntry takes a spelling that has an entry already. It is an error unless both rows have a `when`.
func (w *wordLookup) shareEntry(entry int, later spellingUse) {
	spellers := w.shared[entry]
	if spellers == nil {
		first := w.Entries[entry]
		spellers = []spellingUse{newSpellingUse(w.sources[entry-1], model.Plain(first.Args[0]), first.Pos)}
	}
	last := spellers[len(spellers)-1]
	if last.source != later.source && w.whens[last.source] != nil && w.whens[later.source] != nil {
		w.shared[entry] = append(spellers, later)
		return
	}
	note := "first given here"
	if last.Spelling != later.Spelling {
		note = "the other spelling"
	}
	fault, remedy := clashOfSpellings(last, later)
	w.def.errs.Errorf(later.pos, "%s", fault).Note(last.pos, "%s", note).Fix("%s", remedy)
}

func clashOfSpellings(first, second spellingUse) (fault, remedy string) {
	if first.Spelling == second.Spelling {
		return "the spelling " + diag.Quote(first.Spelling) + " is given twice", "remove one"
	}
	const message = "%s and %s differ only in case, which this lookup ignores"
	return fmt.Sprintf(message, diag.Quote(second.Spelling), diag.Quote(first.Spelling)),
		"remove one, or remove `ignore_case`"
}

// sharePadded lets a padded entry have the rows of the entry that it pads.
func (w *wordLookup) sharePadded(entry, padded int) {
	for _, s := range w.shared[entry] {
		w.shared[padded] = append(w.shared[padded], newSpellingUse(s.source, w.strip+s.Spelling+w.strip, s.pos))
	}
}

// sourcesOf returns the indexes of all that an entry is a spelling of.
func (w *wordLookup) sourcesOf(entry int) (owners []int) {
	if w.shared[entry] == nil {
		return w.sources[entry-1 : entry]
	}
	for _, s := range w.shared[entry] {
		owners = append(owners, s.source)
	}
	return owners
}

// sharedCell joins the cells that some rows have in a column. Where that ignores the dialect, the first wins.
func sharedCell(spellers []spellingUse, column *model.Column, cell func(owner int) model.Cell) (joined model.Cell) {
	for _, s := range spellers {
		s.Cells[column] = cell(s.source)
		joined.Choices = append(joined.Choices, s.Cells[column].Choices...)
	}
	joined.Else = spellers[0].Cells[column].Else
	return joined
}

// claimUnambiguous has the prover show that no dialect finds two rows for a spelling, and returns those that are shared.
func (w *wordLookup) claimUnambiguous(lookup *model.Func) map[int][]*model.Sharer {
	sharers := map[int][]*model.Sharer{}
	for _, entry := range slices.Sorted(maps.Keys(w.shared)) {
		spellers := w.shared[entry]
		claim := model.Shared{
			Call:  model.Call{Func: lookup, Args: w.Entries[entry].Args},
			Fault: func(i, j int) (string, string) { return clashOfSpellings(spellers[i], spellers[j]) },
		}
		for _, s := range spellers {
			claim.Rivals = append(claim.Rivals, model.Choice{When: w.def.readCond(w.whens[s.source]), Pos: s.pos})
			sharers[entry] = append(sharers[entry], s.Sharer)
		}
		if !w.Entries[entry].Derived {
			w.def.claimShared(claim)
		}
	}
	return sharers
}

// aliasesOf returns all that spells each row, but for its key. A spelling that is shared counts for each of its rows.
func aliasesOf(w *model.Words) map[model.Value]model.List {
	aliases := map[model.Value]model.List{}
	add := func(text string, cell model.Cell) {
		if row, _ := cell.Else.(*model.Row); row != nil && row.Key != text {
			aliases[row] = append(aliases[row], model.String(text))
		}
	}
	for i, entry := range w.Lookup.Entries {
		if i == 0 || entry.Derived {
			continue
		}
		for _, sharer := range w.Shared[i] {
			add(sharer.Spelling, sharer.Cells[w.Rows])
		}
		if w.Shared[i] == nil {
			add(model.Plain(entry.Args[0]), w.Rows.Cell(i))
		}
	}
	return aliases
}
