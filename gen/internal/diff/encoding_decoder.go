package diff

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
)

// compareDecoders reports one word for each way in which words have changed their meaning.
// Only a word that an edited row matches, in either version, can have changed.
func (d *differ) compareDecoders(f pair[*model.Func], decoders pair[model.Decode]) {
	e := d.newEncodingDiffer(f, pairOf(decoders.old.Encoding, decoders.new.Encoding))
	if e == nil {
		return
	}
	compared := map[*model.Pattern]bool{}
	for _, row := range e.rows() {
		if !e.isEdited(row) {
			continue
		}
		for _, p := range present(row) {
			e.compareWordsOf(p, compared)
			compared[p] = true
		}
	}
	e.failIfExhausted()
}

// compareWordsOf compares the words that match a pattern, except those of the patterns that were compared before.
func (e *encodingDiffer) compareWordsOf(p *model.Pattern, compared map[*model.Pattern]bool) {
	words := e.space.Matching(p)
	var overlapping []*model.Pattern // p is among them
	for _, other := range slices.Concat(e.encodings.old.Overlapping(p.Hull), e.encodings.new.Overlapping(p.Hull)) {
		if compared[other] {
			words = e.space.Minus(words, e.space.Matching(other))
		} else {
			overlapping = append(overlapping, other)
		}
	}
	e.splitIntoRegions(words, overlapping, nil)
}

// splitIntoRegions splits a set of words into regions, in each of which all words match the same patterns, and compares
// each region. All the words are known to match the patterns in matching. Those in undecided are still to be tried.
func (e *encodingDiffer) splitIntoRegions(words model.WordSet, undecided, matching []*model.Pattern) {
	for i, p := range undecided {
		if words == model.NoWords {
			return
		}
		if !p.Hull.Meets(e.space.Hull(words)) {
			continue
		}
		inside := e.space.And(words, e.space.Matching(p))
		if inside != model.NoWords {
			e.splitIntoRegions(inside, undecided[i+1:], append(slices.Clip(matching), p))
			words = e.space.Minus(words, inside)
		}
	}
	if words != model.NoWords {
		e.compareRegion(words, matching)
	}
}

// compareRegion compares a set of words that all match the same patterns. Any one word shows whether they decode as
// another row. A row that reads its operands differently needs a word of its own.
func (e *encodingDiffer) compareRegion(words model.WordSet, matching []*model.Pattern) {
	var patterns pair[[]*model.Pattern]
	for _, p := range model.NarrowestFirst(slices.Clone(matching)) {
		if p.Row.Enum == e.encodings.old.Rows {
			patterns.old = append(patterns.old, p)
		} else {
			patterns.new = append(patterns.new, p)
		}
	}
	e.compareWord(e.space.Near(words, 0), patterns)
	for _, row := range shared(patterns, patternKey) {
		changed := e.wordsWithOtherOperands(row, words)
		if changed != model.NoWords {
			e.compareWord(e.space.Near(changed, 0), patterns)
		}
	}
}

// A rowChange says that some words decode as one row in the old version, and as another in the new.
// It is reported once, though those words may lie in many regions.
type rowChange struct {
	rows pair[*model.Row] // nil for no instruction
	when string
}

// compareWord reports how the meaning of a word has changed, given the patterns that it matches, narrowest first.
func (e *encodingDiffer) compareWord(word uint64, patterns pair[[]*model.Pattern]) {
	subject := e.encodings.new.Show(word)
	cells := pairOf(meaningOf(word, patterns.old), meaningOf(word, patterns.new))
	for o := range e.listedOutcomes(subject, cells) {
		options := e.options.records(o.witness)
		change := rowChange{
			rows: pairOf(chosenRow(patterns.old, o.choices.old), chosenRow(patterns.new, o.choices.new)),
			when: e.when(options, both(cells, model.Cell.Conds)),
		}
		if e.reported[change] {
			continue
		}
		e.reported[change] = true
		meanings := both(o.values(cells), model.Plain)
		e.add(&Change{
			Subject: subject,
			Old:     meanings.old,
			New:     meanings.new,
			When:    change.when,
			Witness: e.witness(e.calls(e.funcs, []model.Value{model.UintOf(word)}, options)),
		})
	}
}

// meaningOf returns what a word decodes as in each dialect, as a text such as "add{Rd: 1, Rs: 2}".
// The cell has a choice for each of the patterns.
func meaningOf(word uint64, patterns []*model.Pattern) model.Cell {
	cell := model.Fixed(model.String("no instruction"))
	for _, p := range patterns {
		var operands []string
		for _, v := range p.Operands() {
			operands = append(operands, v.Go+": "+model.Plain(p.Read(v, word)))
		}
		slices.Sort(operands)
		text := p.Row.Key + "{" + strings.Join(operands, ", ") + "}"
		cell.Choices = append(cell.Choices, model.Choice{When: p.Row.When, Value: model.String(text)})
	}
	return cell
}

// chosenRow returns the row behind a choice of the cell that meaningOf returns, or nil for its Else.
func chosenRow(patterns []*model.Pattern, choice int) *model.Row {
	if choice == len(patterns) {
		return nil
	}
	return patterns[choice].Row
}
