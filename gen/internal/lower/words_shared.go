package lower

import (
	"fmt"
	"maps"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

// Several rows may have the same spelling if no dialect has two of them. They then share one entry of the lookup,
// whose cells choose among them by dialect.

// A spellingUse is one source's use of a shared spelling.
type spellingUse struct {
	*model.Sharer
	source int
	pos    diag.Pos
}

func newSpellingUse(source int, text string, pos diag.Pos) spellingUse {
	sharer := &model.Sharer{Spelling: text, Cells: map[*model.Column]model.Cell{}}
	return spellingUse{Sharer: sharer, source: source, pos: pos}
}

// shareEntry adds another use of a spelling that has an entry already.
// That is an error unless it comes from another source, and both sources have a `when`.
func (w *wordLookup) shareEntry(entry int, later spellingUse) {
	uses := w.shared[entry]
	if uses == nil {
		first := w.Entries[entry]
		uses = []spellingUse{newSpellingUse(w.firstSource(entry), entryText(first), first.Pos)}
	}
	earlier := uses[len(uses)-1]
	bothHaveWhen := w.whens[earlier.source] != nil && w.whens[later.source] != nil
	if earlier.source != later.source && bothHaveWhen {
		w.shared[entry] = append(uses, later)
		return
	}
	note := "first given here"
	if earlier.Spelling != later.Spelling {
		note = "the other spelling"
	}
	fault, remedy := describeSpellingClash(earlier, later)
	w.def.errs.Errorf(later.pos, "%s", fault).Note(earlier.pos, "%s", note).Fix("%s", remedy)
}

// describeSpellingClash words the error for two uses of one entry.
func describeSpellingClash(first, second spellingUse) (fault, remedy string) {
	if first.Spelling == second.Spelling {
		return "the spelling " + diag.Quote(first.Spelling) + " is given twice", "remove one"
	}
	const message = "%s and %s differ only in case, which this lookup ignores"
	fault = fmt.Sprintf(message, diag.Quote(second.Spelling), diag.Quote(first.Spelling))
	return fault, "remove one, or remove `ignore_case`"
}

// sharePadded gives the padded form of an entry the same sources, if the entry is shared.
func (w *wordLookup) sharePadded(entry, padded int) {
	for _, use := range w.shared[entry] {
		text := w.strip + use.Spelling + w.strip
		w.shared[padded] = append(w.shared[padded], newSpellingUse(use.source, text, use.pos))
	}
}

// sourcesOf returns all the sources that have the spelling of an entry.
func (w *wordLookup) sourcesOf(entry int) []int {
	if w.shared[entry] == nil {
		i := entry - model.FirstEntry
		return w.sources[i : i+1]
	}
	var sources []int
	for _, use := range w.shared[entry] {
		sources = append(sources, use.source)
	}
	return sources
}

// sharedCell returns the cell of a shared entry, which has the choices of all its sources. If none of them holds,
// as in a column that ignores the dialect, the first source decides. Each use also keeps its own cell.
func sharedCell(uses []spellingUse, column *model.Column, cellOf cellFunc) model.Cell {
	var joined model.Cell
	for _, use := range uses {
		cell := cellOf(use.source)
		use.Cells[column] = cell
		joined.Choices = append(joined.Choices, cell.Choices...)
	}
	joined.Else = uses[0].Cells[column].Else
	return joined
}

// claimUnambiguous has the prover check that no dialect has two rows for one spelling.
// It returns the uses of each shared entry.
func (w *wordLookup) claimUnambiguous(lookup *model.Func) map[int][]*model.Sharer {
	sharers := map[int][]*model.Sharer{}
	for _, entry := range slices.Sorted(maps.Keys(w.shared)) {
		uses := w.shared[entry]
		claim := model.Shared{
			Call:  model.Call{Func: lookup, Args: w.Entries[entry].Args},
			Fault: func(i, j int) (string, string) { return describeSpellingClash(uses[i], uses[j]) },
		}
		for _, use := range uses {
			when := w.def.readCond(w.whens[use.source])
			claim.Rivals = append(claim.Rivals, model.Choice{When: when, Pos: use.pos})
			sharers[entry] = append(sharers[entry], use.Sharer)
		}
		if !w.Entries[entry].Derived { // a padded entry would only repeat the claim of the plain one
			w.def.claimShared(claim)
		}
	}
	return sharers
}
