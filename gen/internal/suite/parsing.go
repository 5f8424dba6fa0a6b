package suite

import (
	"math"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// InitialValue returns what a variable of type t holds before a test
// calls a method that stores in it, such as UnmarshalText.
// It is not zero if the type has another value, so that the test can see that an error leaves the variable alone.
func InitialValue(t *model.Type) model.Value {
	if t.Flags != nil && len(t.Flags.Members) > 0 {
		return t.Flags.Of(0)
	}
	if t.Enum != nil {
		for _, row := range t.Enum.Rows {
			if row.Number != model.IntOf(0) {
				return row
			}
		}
	}
	return t.Zero()
}

// parsesRows reports whether the check has a function such as UnmarshalText, which returns a row or an error.
func (b *builder) parsesRows() bool {
	return slices.ContainsFunc(b.Funcs, func(fn *model.Func) bool {
		probe, isProbe := fn.Body.(model.Probe)
		return isProbe && probe.Reading != model.Finds
	})
}

// trySQL tries the Scan method of sql.Scanner with some texts and numbers. It also tries the first text as bytes,
// NULL, and a value of a type that Scan must refuse.
func (b *builder) trySQL(texts []string, numbers []model.Int) {
	for _, text := range texts {
		b.try(args(model.SQL{Value: model.String(text)}))
	}
	b.try(args(model.SQL{Value: model.String(texts[0]), Bytes: true}))
	for _, number := range numbers {
		if model.Int64Type.Holds(number) { // a driver has no other integers
			b.try(args(model.SQL{Value: number}))
		}
	}
	b.try(args(model.SQL{}))
	b.try(args(model.SQL{Value: model.Bool(true)}))
}

// tryRowsFromSQL tries the Scan method of an enum with a sample of its spellings and numbers, and with some misses.
func (b *builder) tryRowsFromSQL(lookup *model.Lookup) {
	var texts []string
	for _, entry := range lookup.KeyEntries() {
		if text := model.Plain(entry.Args[0]); isSampled(text, len(lookup.Entries)) {
			texts = append(texts, text)
		}
	}
	texts = append(texts, "", unknownWord(lookup))

	e := b.Funcs[0].Results[0].Enum
	var numbers []model.Int
	for _, v := range rowsAndNonRows(e) {
		if row, isRow := v.(*model.Row); !isRow || isSampled(row.Key, len(e.Rows)) {
			numbers = append(numbers, model.Number(v))
		}
	}
	// A Scan that converted this number before checking its range would take it for a row.
	if number := model.Number(InitialValue(e.Type)).Bits(); number < math.MaxInt32 {
		numbers = append(numbers, model.UintOf(number+1<<32))
	}
	b.trySQL(texts, numbers)
}

// tryFlagsFromSQL tries the Scan method of a flag set with a few values as text, and with numbers in and out of range.
func (b *builder) tryFlagsFromSQL(set *model.FlagSet) {
	var texts []string
	for _, v := range slices.Backward(sampleFlags(set)) {
		texts = append(texts, strings.Join(v.Keys(), "|"))
	}
	texts = append(texts, "?")

	numbers := []model.Int{model.IntOf(1)}
	if isSizedInteger(set) {
		numbers = append(numbers, model.IntOf(-1), model.UintOf(1<<32))
	}
	b.trySQL(texts, numbers)
}

// trySuggestions tries Suggest with the spellings as they are, and with the first one mistyped in several ways.
func (b *builder) trySuggestions(t *model.Type) {
	spellings := t.Spellings()
	for _, spelling := range spellings {
		if len(spellings) <= plan.MaxReadable || isSampled(spelling.Text, len(spellings)) {
			b.tryTexts(spelling.Text)
		}
	}
	b.tryTexts("", "?????")
	if len(spellings) > 0 {
		b.tryTexts(typos(spellings[0].Text)...)
	}
}

// typos returns a text with letters added, changed, swapped and dropped.
func typos(text string) []string {
	all := append(nearTexts(text), text+"??", text+"???", text+"????")
	if letters := []rune(text); len(letters) > 1 {
		letters[0], letters[1] = letters[1], letters[0]
		swapped := string(letters)
		withoutSecond := string(letters[1:])
		all = append(all, swapped, withoutSecond)
	}
	return all
}
