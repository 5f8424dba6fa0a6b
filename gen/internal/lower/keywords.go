package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

type keywords struct {
	*definition
	spec     *spec.Keywords
	tokens   *records
	statuses *model.Enum // row 0 is disabled, and the last is the strongest
	set      *model.FlagSet
	flags    []keywordFlag
	effects  map[model.Flags]*effect
}

type keywordFlag struct {
	gives []*model.Cond // by status
	veto  *model.Cond
	used  bool
}

// An effect is what a set of flags does to a word. Most words share theirs.
type effect struct {
	gives []*model.Cond // by status
	why   []model.Reason
}

// A meaning is one way in which a word can be a token.
type meaning struct {
	when          *model.Cond
	token, status *model.Row
}

func (d *definition) declareKeywords(s *spec.Keywords) func() {
	k := &keywords{definition: d, spec: s, effects: map[model.Flags]*effect{}}
	applyClasses(d.builder, s.Classes, s.Words, s.Tokens)
	k.declareTokens()
	k.declareStatuses()
	var members []flagMember
	for _, flag := range s.Flags {
		member := plainFlag(flag.Node, flag.Spec.About)
		member.veto = flag.Spec.Veto.Node != nil
		members = append(members, member)
	}
	flags := d.declareSecondaryType("Flags")
	doc := flags.goName + " is a set of the flags that give words their status."
	d.declareFlagSet(flags, doc, members, &spec.Flags{Grouping: s.Grouping})
	k.set = d.FlagSet

	w := k.tokens.newWordLookup(s.Spelling)
	d.keywordSets[d.Name] = w
	for i, word := range s.Words {
		if word.Spec.Lookup.Or(true) {
			w.addSpellings(i, word.Node, &word.Spec.TableRow)
		}
	}
	w.addPadded()
	return func() {
		k.defineFlags()
		k.defineWords(w)
		k.tokens.lowerFields()
		k.tokens.offerLexerFuncs(s.Lexing)
	}
}

// readingsOf returns the readings of a word, each with the flags and the token that the word itself gives.
func readingsOf(word *spec.Word) (readings []spec.Reading) {
	for _, r := range word.Readings {
		readings = append(readings, spec.Reading{Flags: slices.Concat(r.Flags, word.Flags), Token: cmp.Or(r.Token, word.Token), When: r.When})
	}
	if readings == nil {
		return []spec.Reading{{Flags: word.Flags, Token: word.Token}}
	}
	return readings
}

func (k *keywords) declareTokens() {
	var rows spec.Named[spec.Word]
	tokens := k.spec.Tokens
	for _, token := range tokens {
		k.rejectKeys("a token without a word", "move it to `words`", token.Get("flags"), token.Get("readings"), token.Get("aliases"), token.Spec.Token.Node, token.Spec.When.Node)
		if token.Kind != load.Table {
			k.errs.Errorf(token.Pos(), "a token without a word has no flags").Fix("move it to `words`, or write {}")
		}
	}
	for _, word := range k.spec.Words {
		s := &word.Spec
		if !s.HasOwnToken(word.Key) {
			own := []*load.Node{s.Go.Node, s.Number.Node, s.Text.Node, word.Get("bind")}
			for _, value := range s.Values {
				own = append(own, word.Get(value.Key))
			}
			k.rejectKeys("a word that spells another token", "give it on that token", own...)
		} else if token := k.spec.Tokens.Get(word.Key); token != nil {
			k.errs.Errorf(word.KeyPos(), "%s is both a word and a token without one", diag.Quote(word.Key)).Note(token.KeyPos(), "the token").Fix("remove it from `tokens`")
		} else {
			// The two lists keep their own orders, and interleave as they stand in the files.
			for ; len(tokens) > 0 && tokens[0].KeyPos().Compare(word.KeyPos()) < 0; tokens = tokens[1:] {
				rows = append(rows, tokens[0])
			}
			rows = append(rows, word)
		}
	}
	rows = append(rows, tokens...)
	k.tokens = newRecords(k.definition, &k.spec.Records, "is the token of a keyword.", len(rows))
	for i := range rows {
		k.tokens.addRecord(rows[i].Node, &rows[i].Spec.Row)
	}
	k.tokens.endRows(k.spec.Type)
}

func (k *keywords) declareStatuses() {
	e := k.declareSecondaryEnum("Status", "says how far a dialect has a word. A greater one is stronger.")
	e.numbers.next = model.Int{}
	fixed := func(key string) { e.addRowWithOrigin(e.owner.secondary, load.KeyAt(key, k.Pos), &spec.Row{}) }
	fixed("disabled")
	for _, status := range k.spec.Statuses {
		if e.Row(status.Text) != nil || slices.Contains(spec.OwnKeys[spec.KeywordFlag](), status.Text) {
			k.errs.Errorf(status.Pos(), "%s cannot be a status: it is one already, or a key of every flag", diag.Quote(status.Text)).Fix("remove or rename it")
		} else {
			e.addRowWithOrigin(adviceOrigin("rename the status"), status.AsKey(), &spec.Row{})
		}
	}
	if len(e.Rows) == 1 {
		fixed("enabled")
	}
	k.statuses = e.endPlainRows()
	k.Statuses = k.statuses
}

func (k *keywords) defineFlags() {
	strongest := len(k.statuses.Rows) - 1
	for i, entry := range k.spec.Flags[:len(k.set.Members)] {
		s := entry.Spec
		flag := keywordFlag{gives: slices.Repeat([]*model.Cond{model.False}, strongest+1), veto: model.False}
		if s.When.Node != nil {
			flag.gives[strongest] = k.readCond(s.When.Node)
		}
		for _, given := range s.Statuses {
			if status := k.statuses.Row(given.Key); status != nil && status.Index > 0 {
				k.errs.Use(given.KeyPos(), given.Key, status.Pos)
				flag.gives[status.Index] = model.Or(flag.gives[status.Index], k.readCond(given.Node))
			} else {
				statuses := model.Names(k.statuses.Rows[1:], func(r *model.Row) string { return r.Key })
				k.errs.Unknown(given.KeyPos(), "key or status", given.Key, concat(statuses, slices.Values(spec.OwnKeys[spec.KeywordFlag]())))
			}
		}
		if s.Veto.Node != nil {
			flag.veto = k.readCond(s.Veto.Node)
		}
		k.flags, k.set.Members[i].Effect = append(k.flags, flag), k.describe(flag)
	}
}

func (k *keywords) describe(flag keywordFlag) string {
	var parts []string
	for status, when := range slices.Backward(flag.gives) {
		if when != model.False {
			parts = append(parts, k.statuses.Rows[status].Key+" if "+when.String())
		}
	}
	if flag.veto != model.False {
		parts = append(parts, "veto if "+flag.veto.String())
	}
	return strings.Join(parts, "; ")
}

func (k *keywords) effectOf(flags model.Flags) *effect {
	if known := k.effects[flags]; known != nil {
		return known
	}
	e, members := &effect{}, flags.Members()
	terms, vetoes, onlyVetoes := make([][]*model.Cond, len(k.statuses.Rows)), []*model.Cond{}, true
	for _, i := range members {
		flag, name, pos := &k.flags[i], k.set.Members[i].Key, k.set.Members[i].Pos
		flag.used = true
		var choices []model.Choice
		for status := len(terms) - 1; status > 0; status-- {
			terms[status] = append(terms[status], flag.gives[status])
			choices = append(choices, model.Choice{When: flag.gives[status], Value: k.statuses.Rows[status]})
		}
		gives := model.Choose(k.statuses.Rows[0], choices...)
		isVeto := k.spec.Flags[i].Spec.Veto.Node != nil
		if isVeto {
			vetoes, e.why = append(vetoes, flag.veto), append(e.why, model.Reason{Pos: pos, Text: "flag " + name + " vetoes", Cell: model.Truth(flag.veto, pos)})
		}
		if !isVeto || len(gives.Choices) > 0 || gives.Else != model.Value(k.statuses.Rows[0]) {
			onlyVetoes, e.why = false, append(e.why, model.Reason{Pos: pos, Text: "flag " + name + " gives", Cell: gives})
		}
	}
	if onlyVetoes {
		terms[len(terms)-1] = []*model.Cond{model.True}
	}
	for _, term := range terms {
		e.gives = append(e.gives, model.And(model.Or(term...), model.Not(model.Or(vetoes...))))
	}
	k.effects[flags] = e
	return e
}

// A word is an entry of `words`, worked out.
type word struct {
	meanings []meaning // the first that holds wins
	first    *model.Row
	flags    model.Flags
	why      []model.Reason
	pos      diag.Pos
}

func (k *keywords) word(entry *spec.Entry[spec.Word]) word {
	w := word{flags: k.set.Of(), pos: entry.KeyPos()}
	var exists []*model.Cond
	for _, reading := range readingsOf(&entry.Spec) {
		flags := k.set.Of()
		for _, name := range reading.Flags {
			if more, ok := k.readValue(name.Node, k.set.Type).(model.Flags); ok {
				flags = flags.Union(more)
			}
		}
		token := k.tokens.Row(entry.Key)
		if reading.Token.Node != nil {
			token = k.rowNamed(k.tokens.Enum, reading.Token)
		}
		e, when := k.effectOf(flags), model.And(k.readCond(entry.Spec.When.Node), k.readCond(reading.When.Node))
		if len(reading.Flags) > 0 && flags == k.set.Of() {
			when = model.False // its groups are empty, which is not the same as having no flags
		}
		if w.why = append(w.why, e.why...); when != model.True {
			w.why = append(w.why, model.Reason{Pos: w.pos, Text: "its `when` is", Cell: model.Truth(when, w.pos)})
		}
		if token == nil {
			continue
		}
		w.first, w.flags = cmp.Or(w.first, token), w.flags.Union(flags)
		for status, gives := range e.gives[1:] {
			m := meaning{model.And(gives, when), token, k.statuses.Rows[status+1]}
			w.meanings, exists = append(w.meanings, m), append(exists, m.when)
		}
	}
	slices.Reverse(w.meanings)
	slices.SortStableFunc(w.meanings, func(a, b meaning) int { return b.status.Index - a.status.Index })
	k.claimPossible(entry.Spec.Allowance, "the word", entry.Node, model.Or(exists...))
	return w
}

func (k *keywords) defineWords(w *wordLookup) {
	lexedFrom := k.statuses.Rows[1]
	if given := k.spec.LexedFrom; given.Node != nil {
		if lexedFrom = cmp.Or(k.rowNamed(k.statuses, given), lexedFrom); lexedFrom.Index == 0 {
			k.errs.Errorf(given.Pos(), "a disabled word is never lexed").Fix("name one of `statuses`")
		}
	}
	all := make([]word, len(k.spec.Words))
	for i := range all {
		all[i] = k.word(&k.spec.Words[i])
	}
	for entry := 1; entry < len(w.Entries); entry++ {
		for _, owner := range w.sourcesOf(entry) {
			w.Entries[entry].Why = append(w.Entries[entry].Why, all[owner].why...)
		}
	}
	column := func(name string, t *model.Type, miss model.Value, value func(meaning) model.Value) *model.Column {
		return w.column(name, t, miss, func(i int) model.Cell {
			var choices []model.Choice
			for _, m := range all[i].meanings {
				choices = append(choices, model.Choice{When: m.when, Value: value(m), Pos: all[i].pos})
			}
			return model.Choose(miss, choices...)
		})
	}
	t := k.tokens.Type
	w.anyDialect = w.column("Row", t, nil, func(i int) model.Cell { return model.Fixed(all[i].first) })
	tokens := column("Token", t, t.Zero(), func(m meaning) model.Value { return m.token })
	statuses := column("Status", k.statuses.Type, k.statuses.Rows[0], func(m meaning) model.Value { return m.status })
	const classifyDoc = "returns the token and the status of the word s. A disabled word has no token."
	classify := w.probeFunc(k.deriveName("Classify", ""), classifyDoc, tokens, statuses)
	classify.Dialect = true
	k.offer(k.mainOwner, "Classify", classify)
	w.offerLookups(column("Found", t, nil, func(m meaning) model.Value {
		if m.status.Index < lexedFrom.Index {
			return nil
		}
		return m.token
	}), true)
	flags := w.column("Flags", k.set.Type, k.set.Of(), func(i int) model.Cell { return model.Fixed(all[i].flags) })
	k.offer(k.mainOwner, "FlagsOf", w.probeFunc(k.deriveName("", "FlagsOf"), "returns the flags of the word s.", flags))
	k.Words.Statuses = statuses
	k.Words.Flags = flags
	w.offerTextFuncs()

	for i, flag := range k.flags {
		if entry := k.spec.Flags[i]; !k.checkAllowance(entry.Spec.Allowance) && !flag.used && k.errs.Errors() == 0 {
			k.warnUnused(entry.Spec.Allowance, entry.KeyPos(), "the flag %s is on no word", diag.Quote(entry.Key))
		}
	}
}
