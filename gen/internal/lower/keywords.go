package lower

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// keywords is a keyword set that is being lowered. Each of its words has flags, and those give the word a status
// in each dialect. The rows of its main type are not the words, but the tokens that they spell.
type keywords struct {
	*definition
	spec     *spec.Keywords
	tokens   *records
	statuses *model.Enum // from the weakest, which is "disabled", to the strongest
	flagSet  *model.FlagSet
	flags    []keywordFlag           // for each member of flagSet
	effects  map[model.Flags]*effect // the results of effectOf, since most words share their flags with others
}

// The indexes of the first two statuses.
const (
	disabledStatus = 0
	weakestStatus  = 1 // of those that a flag can give
)

// declareKeywords declares the three types of a keyword set, and returns the function that lowers the rest.
func (d *definition) declareKeywords(s *spec.Keywords) (finish func()) {
	k := &keywords{definition: d, spec: s, effects: map[model.Flags]*effect{}}
	applyClasses(d.builder, s.Classes, s.Words, s.Tokens)
	k.declareTokens()
	k.declareStatuses()
	k.declareFlagType()

	// The spellings are added in the first pass, since an attribute set may check its own against them.
	lookup := k.tokens.newWordLookup(s.Spelling)
	d.keywordSets[d.Name] = lookup
	for i := range s.Words {
		entry := &s.Words[i]
		if entry.Spec.Lookup.Or(true) {
			lookup.addSpellings(i, entry.Node, &entry.Spec.TableRow)
		}
	}
	lookup.addPadded()

	return func() {
		k.readFlags()
		k.offerWordFuncs(lookup)
		lookup.offerTextFuncs()
		k.warnOfUnusedFlags()
		k.tokens.lowerFields()
		k.tokens.offerLexerFuncs(s.Lexing)
	}
}

// declareTokens declares the main type. Its rows are the entries of `tokens`, and the words that are their own tokens.
func (k *keywords) declareTokens() {
	for i := range k.spec.Tokens {
		k.checkToken(&k.spec.Tokens[i])
	}

	// Each of the two lists keeps its order, and they are interleaved as they stand in the files.
	var rows spec.Named[spec.Word]
	tokens := k.spec.Tokens
	for i := range k.spec.Words {
		word := &k.spec.Words[i]
		if !k.checkOwnToken(word) {
			continue
		}
		for len(tokens) > 0 && tokens[0].KeyPos().Compare(word.KeyPos()) < 0 {
			rows = append(rows, tokens[0])
			tokens = tokens[1:]
		}
		rows = append(rows, *word)
	}
	rows = append(rows, tokens...)

	k.tokens = newRecords(k.definition, &k.spec.Records, "is the token of a keyword.", len(rows))
	for i := range rows {
		k.tokens.addRecord(rows[i].Node, &rows[i].Spec.Row)
	}
	k.tokens.endRows(k.spec.Type)
}

// checkToken reports the keys of an entry of `tokens` that only a word can have.
func (k *keywords) checkToken(token *spec.Entry[spec.Word]) {
	k.rejectKeys("a token without a word", "move it to `words`",
		token.Get("flags"), token.Get("readings"), token.Get("aliases"), token.Spec.Token.Node, token.Spec.When.Node)
	if token.Kind != load.Table {
		k.errs.Errorf(token.Pos(), "a token without a word has no flags").Fix("move it to `words`, or write {}")
	}
}

// checkOwnToken returns whether a word declares a token of its own name.
// If the word only spells other tokens, it reports the keys that describe a token.
func (k *keywords) checkOwnToken(word *spec.Entry[spec.Word]) bool {
	s := &word.Spec
	if !s.HasOwnToken(word.Key) {
		tokenKeys := []*load.Node{s.Go.Node, s.Number.Node, s.Text.Node, word.Get("bind")}
		for _, field := range s.Values {
			tokenKeys = append(tokenKeys, word.Get(field.Key))
		}
		k.rejectKeys("a word that spells another token", "give it on that token", tokenKeys...)
		return false
	}
	if token := k.spec.Tokens.Get(word.Key); token != nil {
		k.errs.Errorf(word.KeyPos(), "%s is both a word and a token without one", diag.Quote(word.Key)).
			Note(token.KeyPos(), "the token").Fix("remove it from `tokens`")
		return false
	}
	return true
}

// declareStatuses declares the type Status: "disabled", and then the listed statuses or else "enabled".
func (k *keywords) declareStatuses() {
	e := k.declareSecondaryEnum("Status", "says how far a dialect has a word. A greater one is stronger.")
	e.numbers.next = model.IntOf(disabledStatus) // so that the zero value is "disabled"
	addBuiltIn := func(key string) {
		// The only way to rename its constant is to rename the type.
		e.addRowWithOrigin(e.owner.secondary, load.KeyAt(key, k.Pos), &spec.Row{})
	}
	addBuiltIn("disabled")
	for _, status := range k.spec.Statuses {
		isKeyOfFlag := slices.Contains(spec.ReservedKeys[spec.KeywordFlag](), status.Text)
		if e.Row(status.Text) != nil || isKeyOfFlag {
			const message = "%s cannot be a status: it is one already, or a key of every flag"
			k.errs.Errorf(status.Pos(), message, diag.Quote(status.Text)).Fix("remove or rename it")
			continue
		}
		e.addRowWithOrigin(adviceOrigin("rename the status"), status.AsKey(), &spec.Row{})
	}
	if len(e.Rows) == 1 {
		addBuiltIn("enabled")
	}
	k.statuses = e.endPlainRows()
	k.Roles.Statuses = k.statuses
}

// declareFlagType declares the type Flags, which has a member for each entry of `flags`.
func (k *keywords) declareFlagType() {
	var members []flagMember
	for _, flag := range k.spec.Flags {
		member := plainFlag(flag.Node, flag.Spec.About)
		member.veto = flag.Spec.Veto.Node != nil
		members = append(members, member)
	}
	owner := k.declareSecondaryType("Flags")
	doc := owner.goName + " is a set of the flags that give words their status."
	k.declareFlagSet(owner, doc, members, &spec.Flags{Grouping: k.spec.Grouping})
	k.flagSet = k.Roles.FlagSet
}
