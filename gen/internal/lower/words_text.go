package lower

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// offerTextFuncs offers the functions between the rows and text: MarshalText, UnmarshalText and,
// for the main type of a definition, those that come on request.
func (w *wordLookup) offerTextFuncs() {
	e := w.enum
	_, zeroIsRow := e.Type.Zero().(*model.Row)
	e.EmptyIsZero = !zeroIsRow && !w.isKeyOrSpelling("")

	probe := w.textProbe()
	bodyThat := func(reads model.Reading) model.Probe {
		body := probe
		body.Reading = reads
		return body
	}
	s := storage{
		def:           w.def,
		owner:         e.owner,
		typ:           e.Type,
		unmarshalText: bodyThat(model.Unmarshals),
		scan:          bodyThat(model.Scans),
		value:         model.EnumValue,
		set:           bodyThat(model.Parses),
	}

	marshalDoc := "returns the key of v, or an error if it is no row."
	if e.EmptyIsZero {
		marshalDoc = "returns the key of v, no text for zero, or an error for any other value."
	}
	s.offer("Text", e.method("MarshalText", marshalDoc, model.EnumMarshal, model.BytesType, model.ErrorType))
	s.offerUnmarshalText("sets v to the row with the given key, spelling or text.")
	if e.owner.secondary != nil {
		return
	}
	parse := s.offerParse("returns the row with the given key, spelling or text.", bodyThat(model.Parses))
	s.offerRequested(parse, "returns the key of v for a database, or NULL for a zero that is no row.")
	if e.Words != nil {
		s.offerSuggest()
		e.offerSpellings()
	}
}

// textProbe returns the probe that reads a row from text. Besides every spelling it accepts two kinds of text that
// the lookups do not, and tries them first: the keys that do not find their own rows, and what String prints.
func (w *wordLookup) textProbe() model.Probe {
	hidden := w.hiddenRows()
	printed := w.rowsNamedByText()
	if len(hidden) == 0 && len(printed) == 0 {
		return model.Probe{Lookup: w.Lookup, Columns: []*model.Column{w.anyDialect}}
	}

	// Copy the lookup and its column, and put an index for the new entries in front.
	lookup := &model.Lookup{Name: w.Name + "Key", Entries: slices.Clone(w.Entries)}
	exact := addExactIndex(lookup, soleParam)
	if len(w.sources) > 0 {
		lookup.Indexes = append(lookup.Indexes, w.Indexes...)
	}
	unchanged := func(v model.Value) model.Value { return v }
	rows := w.anyDialect.Map(lookup.Name+"Row", w.enum.Type, unchanged)
	rows.Optional = true

	for _, row := range hidden {
		lookup.Add(exact, textEntry(row.Key, row.Pos))
		rows.Append(model.Fixed(row))
	}
	for _, row := range printed {
		entry := textEntry(row.Text, row.Pos)
		entry.Printed = true
		lookup.Add(exact, entry)
		rows.Append(model.Fixed(row))
	}
	return model.Probe{Lookup: lookup, Columns: []*model.Column{rows}}
}

// hiddenRows returns the rows that the lookup does not find by their keys, such as those with lookup = false.
func (w *wordLookup) hiddenRows() []*model.Row {
	var hidden []*model.Row
	for _, row := range w.enum.Rows {
		found := w.anyDialect.Cell(findText(w.Lookup, row.Key)).Else
		if found != model.Value(row) {
			hidden = append(hidden, row)
		}
	}
	return hidden
}

// rowsNamedByText returns the rows whose `text` identifies them: no other row has it, and it means nothing else.
func (w *wordLookup) rowsNamedByText() []*model.Row {
	rowsWithText := map[string]int{}
	for _, row := range w.enum.Rows {
		if row.Text != row.Key {
			rowsWithText[row.Text]++
		}
	}
	var named []*model.Row
	for _, row := range w.enum.Rows {
		standsForZero := row.Text == "" && w.enum.EmptyIsZero
		if rowsWithText[row.Text] == 1 && !standsForZero && !w.isKeyOrSpelling(row.Text) {
			named = append(named, row)
		}
	}
	return named
}

func (w *wordLookup) isKeyOrSpelling(text string) bool {
	return w.enum.Row(text) != nil || findText(w.Lookup, text) != model.MissEntry
}

// offerSpellings offers the method that yields the key of a row, and then its other spellings.
func (e *enum) offerSpellings() {
	p := e.owner.resolvePart("Spellings", "Spellings")
	if !p.kept() {
		return // the lists are too costly to build if nothing uses them
	}
	aliases := aliasesOf(e.Words)
	column := columnOf(model.SeqOf(model.StringType), e.Rows, func(row *model.Row) model.Value {
		return append(model.List{model.String(row.Key)}, aliases[row]...)
	})
	column.Name = e.Type.Name + p.name
	read := model.Read{Column: column, Field: "spellings"}
	e.def.addPart(p, e.method(p.name, "yields the key of v, and then its aliases.", read, column.Type))
}

// aliasesOf returns the spellings of each row other than its key. A shared spelling is listed for each of its rows.
func aliasesOf(words *model.Words) map[*model.Row]model.List {
	aliases := map[*model.Row]model.List{}
	add := func(text string, cell model.Cell) {
		if row, _ := cell.Else.(*model.Row); row != nil && row.Key != text {
			aliases[row] = append(aliases[row], model.String(text))
		}
	}
	for i, entry := range words.Lookup.Entries {
		if i == model.MissEntry || entry.Derived {
			continue
		}
		sharers := words.Shared[i]
		if sharers == nil {
			add(entryText(entry), words.Rows.Cell(i))
		}
		for _, sharer := range sharers {
			add(sharer.Spelling, sharer.Cells[words.Rows])
		}
	}
	return aliases
}
