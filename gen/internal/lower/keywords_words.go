package lower

import (
	"cmp"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// A word is an entry of `words`, with the effects of its flags worked out.
type word struct {
	meanings   []meaning      // the first that holds in a dialect applies
	firstToken *model.Row     // the token of its first reading
	flags      model.Flags    // those of all its readings
	why        []model.Reason // for --explain
	pos        diag.Pos
}

// A meaning says that, under some condition, a word is a certain token with a certain status.
type meaning struct {
	when          *model.Cond
	token, status *model.Row
}

// offerWordFuncs works out each word, and offers the functions that look words up.
func (k *keywords) offerWordFuncs(lookup *wordLookup) {
	lexedFrom := k.readLexedFrom()
	words := k.resolveWords(lookup)

	// byMeaning returns the column in which a word has some value of its first meaning that holds.
	byMeaning := func(suffix string, t *model.Type, miss model.Value, value func(meaning) model.Value) *model.Column {
		return lookup.column(suffix, t, miss, func(i int) model.Cell { return words[i].cell(miss, value) })
	}
	tokenType := k.tokens.Type
	disabled := k.statuses.Rows[disabledStatus]
	tokens := byMeaning("Token", tokenType, tokenType.Zero(), func(m meaning) model.Value { return m.token })
	statuses := byMeaning("Status", k.statuses.Type, disabled, func(m meaning) model.Value { return m.status })
	lexed := byMeaning("Found", tokenType, nil, func(m meaning) model.Value {
		if m.status.Index < lexedFrom.Index {
			return nil
		}
		return m.token
	})
	lookup.anyDialect = lookup.column("Row", tokenType, nil, func(i int) model.Cell {
		return model.Fixed(words[i].firstToken)
	})
	flags := lookup.column("Flags", k.flagSet.Type, k.flagSet.Of(), func(i int) model.Cell {
		return model.Fixed(words[i].flags)
	})

	const classifyDoc = "returns the token and the status of the word s. A disabled word has no token."
	classify := lookup.probeFunc(k.deriveName("Classify", ""), classifyDoc, tokens, statuses)
	classify.Dialect = true
	k.offer(k.mainOwner, "Classify", classify)

	const needsDialect = true
	lookup.offerLookups(lexed, needsDialect)

	flagsOf := lookup.probeFunc(k.deriveName("", "FlagsOf"), "returns the flags of the word s.", flags)
	k.offer(k.mainOwner, "FlagsOf", flagsOf)
	k.Words.Statuses = statuses
	k.Words.Flags = flags
}

// cell returns the cell that has some value of the word's first meaning that holds, or else miss.
func (w *word) cell(miss model.Value, value func(meaning) model.Value) model.Cell {
	var choices []model.Choice
	for _, m := range w.meanings {
		choices = append(choices, model.Choice{When: m.when, Value: value(m), Pos: w.pos})
	}
	return model.Choose(miss, choices...)
}

// readLexedFrom returns the weakest status that the lookups find.
func (k *keywords) readLexedFrom() *model.Row {
	weakest := k.statuses.Rows[weakestStatus]
	given := k.spec.LexedFrom
	if given.Node == nil {
		return weakest
	}
	status := k.rowNamed(k.statuses, given)
	if status == nil {
		return weakest
	}
	if status.Index == disabledStatus {
		k.errs.Errorf(given.Pos(), "a disabled word is never lexed").Fix("name one of `statuses`")
	}
	return status
}

// resolveWords works out every word, and adds its explanation to the entries that spell it.
func (k *keywords) resolveWords(lookup *wordLookup) []word {
	words := make([]word, len(k.spec.Words))
	for i := range words {
		words[i] = k.resolveWord(&k.spec.Words[i])
	}
	for i := model.FirstEntry; i < len(lookup.Entries); i++ {
		entry := &lookup.Entries[i]
		for _, source := range lookup.sourcesOf(i) {
			entry.Why = append(entry.Why, words[source].why...)
		}
	}
	return words
}

// resolveWord works out the meanings of a word, and claims that some dialect has one of them.
func (k *keywords) resolveWord(entry *spec.Entry[spec.Word]) word {
	w := word{flags: k.flagSet.Of(), pos: entry.KeyPos()}
	for _, reading := range readingsOf(&entry.Spec) {
		k.addReading(&w, entry, reading)
	}

	conds := make([]*model.Cond, len(w.meanings))
	for i, m := range w.meanings {
		conds[i] = m.when
	}
	k.claimPossible(entry.Spec.Allowance, "the word", entry.Node, model.Or(conds...))

	// The strongest status wins and, among equals, the later reading.
	slices.Reverse(w.meanings)
	slices.SortStableFunc(w.meanings, func(a, b meaning) int { return b.status.Index - a.status.Index })
	return w
}

// readingsOf returns the readings of a word, of which there is at least one.
// Each has the word's flags besides its own, and the word's token unless it has its own.
func readingsOf(s *spec.Word) []spec.Reading {
	if len(s.Readings) == 0 {
		return []spec.Reading{{Flags: s.Flags, Token: s.Token}}
	}
	var readings []spec.Reading
	for _, own := range s.Readings {
		readings = append(readings, spec.Reading{
			Flags: slices.Concat(own.Flags, s.Flags),
			Token: cmp.Or(own.Token, s.Token),
			When:  own.When,
		})
	}
	return readings
}

// addReading gives w a meaning for each status that one of its readings can have.
func (k *keywords) addReading(w *word, entry *spec.Entry[spec.Word], reading spec.Reading) {
	flags := k.readFlagNames(reading.Flags)
	token := k.tokens.Row(entry.Key)
	if reading.Token.Node != nil {
		token = k.rowNamed(k.tokens.Enum, reading.Token)
	}
	effect := k.effectOf(flags)
	w.why = append(w.why, effect.why...)

	when := model.And(k.readCond(entry.Spec.When.Node), k.readCond(reading.When.Node))
	// A word with no flags is always enabled, but one whose groups are all empty never is.
	if len(reading.Flags) > 0 && flags == k.flagSet.Of() {
		when = model.False
	}
	if when != model.True {
		w.why = append(w.why, model.Reason{Pos: w.pos, Text: "its `when` is", Cell: model.Truth(when, w.pos)})
	}
	if token == nil {
		return
	}

	w.firstToken = cmp.Or(w.firstToken, token)
	w.flags = w.flags.Union(flags)
	for _, status := range k.statuses.Rows[weakestStatus:] {
		hasStatus := model.And(effect.gives[status.Index], when)
		w.meanings = append(w.meanings, meaning{when: hasStatus, token: token, status: status})
	}
}

// readFlagNames returns the union of the named flags and groups. It skips those that are faulty.
func (k *keywords) readFlagNames(names []spec.String) model.Flags {
	flags := k.flagSet.Of()
	for _, name := range names {
		more, ok := k.readValue(name.Node, k.flagSet.Type).(model.Flags)
		if ok {
			flags = flags.Union(more)
		}
	}
	return flags
}
