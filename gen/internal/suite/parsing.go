package suite

import (
	"math"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// Before returns what a variable of type t holds before a method such as UnmarshalText stores in it.
// It is not zero if that can be helped, so that a test sees whether an error leaves it as it was.
func Before(t *model.Type) model.Value {
	if t.Flags != nil && len(t.Flags.Members) > 0 {
		return t.Flags.Of(0)
	}
	if t.Enum != nil {
		for _, row := range t.Enum.Rows {
			if row.Number != (model.Int{}) {
				return row
			}
		}
	}
	return t.Zero()
}

// readsRows reports whether one of the table's functions reads a row from a text that may be wrong.
func (t *table) readsRows() bool {
	return slices.ContainsFunc(t.Funcs, func(fn *model.Func) bool {
		probe, _ := fn.Body.(model.Probe)
		return probe.Reading != model.Finds
	})
}

// scans tries Scan with some texts and numbers, and with each other kind of thing that a driver has.
func (t *table) scans(texts []string, numbers []model.Int) {
	try := func(scanned model.SQL) { t.across(args(scanned)) }
	for _, text := range texts {
		try(model.SQL{Value: model.String(text)})
	}
	try(model.SQL{Value: model.String(texts[0]), Bytes: true})
	for _, number := range numbers {
		if model.Int64Type.Holds(number) {
			try(model.SQL{Value: number})
		}
	}
	try(model.SQL{})
	try(model.SQL{Value: model.Bool(true)})
}

func (t *table) rowScans(lookup *model.Lookup) {
	e := t.Funcs[0].Results[0].Enum
	var texts []string
	for _, entry := range lookup.Entries[1:] {
		if text := model.Plain(entry.Args[0]); isSampled(text, len(lookup.Entries)) {
			texts = append(texts, text)
		}
	}
	var numbers []model.Int
	for _, v := range rowsAndMore(e) {
		if row, isRow := v.(*model.Row); !isRow || isSampled(row.Key, len(e.Rows)) {
			numbers = append(numbers, model.Number(v))
		}
	}
	// A conversion would cut this one down to the number of a row.
	const wraps = 1 << 32
	if first := model.Number(Before(e.Type)).Bits(); first < math.MaxInt32 {
		numbers = append(numbers, model.UintOf(first+wraps))
	}
	t.scans(append(texts, "", unknownWord(lookup)), numbers)
}

func (t *table) flagScans(set *model.FlagSet) {
	numbers := []model.Int{model.IntOf(1)}
	if !set.Wide && set.Underlying == set.Underlying.AsArgument() { // what fits an int depends on the machine
		numbers = append(numbers, model.IntOf(-1), model.IntOf(int64(1)<<32))
	}
	var texts []string
	for _, v := range slices.Backward(mixtures(set)) {
		texts = append(texts, strings.Join(v.Keys(), "|"))
	}
	t.scans(append(texts, "?"), numbers)
}

// suggestions tries each spelling as it is, and the first with each kind of slip.
func (t *table) suggestions(typ *model.Type) {
	spellings := typ.Spellings()
	for _, spelling := range spellings {
		if len(spellings) <= plan.MaxReadable || isSampled(spelling.Text, len(spellings)) {
			t.across(args(model.String(spelling.Text)))
		}
	}
	texts := []string{"", "?????"}
	if len(spellings) > 0 {
		texts = append(texts, slips(spellings[0].Text)...)
	}
	for _, text := range texts {
		t.across(args(model.String(text)))
	}
}

// slips returns a text as it may be mistyped.
func slips(text string) []string {
	all := append(nearTexts(text), text+"??", text+"???", text+"????")
	if letters := []rune(text); len(letters) > 1 {
		letters[0], letters[1] = letters[1], letters[0]
		all = append(all, string(letters), string(letters[1:]))
	}
	return all
}
