package lower

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// A storage offers the functions by which the values of an enum or a flag set leave a program and come back.
type storage struct {
	def   *definition
	owner *partOwner
	typ   *model.Type
	// The bodies of the methods that these are named after.
	unmarshalText, scan, value, set model.Body
}

// setter returns a method that stores what it reads from its argument in its receiver.
func (s storage) setter(name, doc string, in *model.Var, body model.Body) *model.Func {
	return &model.Func{
		Name:    name,
		Setter:  true,
		Doc:     doc,
		Params:  params(in),
		Results: results(s.typ, model.ErrorType),
		Body:    body,
	}
}

func (s storage) offer(key string, f *model.Func) *part { return s.def.offer(s.owner, key, f) }

func (s storage) offerUnmarshalText(doc string) {
	s.offer("Text", s.setter("UnmarshalText", doc, param("text", model.BytesType), s.unmarshalText))
}

func (s storage) offerParse(doc string, body model.Body) *part {
	return s.offer("Parse", &model.Func{
		Name:    deriveName("Parse", s.typ.Name, ""),
		Doc:     doc,
		Params:  params(param("s", model.StringType)),
		Results: results(s.typ, model.ErrorType),
		Body:    body,
	})
}

// offerRequested offers the parts that the definition's own type has on request, given its part Parse.
func (s storage) offerRequested(parse *part, valueDoc string) {
	// A flag set has Parse unasked, and a name may appear only when a key asks for it.
	setting := parse.presenceSetting()
	isAsked := parse.kept() && setting != nil
	err := s.owner.partWith(isAsked, "ErrInvalid", deriveName("ErrInvalid", s.typ.Name, ""))
	s.def.takePartName(err)
	if err.kept() {
		s.typ.Parsing.Err = err.name
	}

	const scanDoc = "sets v to the text or the number that a database has, or to zero for NULL."
	s.offer("SQL", s.setter("Scan", scanDoc, param("src", model.ScannedType), s.scan))
	s.offer("SQL", methodOf(s.typ, "Value", valueDoc, s.value, model.StoredType, model.ErrorType))
	s.offer("Flag", s.setter("Set", "sets v from a command line.", param("s", model.StringType), s.set))
	const typeDoc = "returns the name of the type, which package pflag shows in its help."
	s.offer("Flag", methodOf(s.typ, "Type", typeDoc, model.TypeName, model.StringType))
}

func (s storage) offerSuggest() {
	suggest := s.offer("Suggest", &model.Func{
		Name:    deriveName("Suggest", s.typ.Name, ""),
		Doc:     "returns the " + s.typ.Name + " whose spelling is nearest to s, if one is near.",
		Params:  params(param("s", model.StringType)),
		Results: results(s.typ, model.BoolType),
		Body:    model.Suggest,
	})
	s.typ.Parsing.Suggests = suggest.kept()
}

// offerTextFuncs offers the functions between the rows and text.
func (w *wordLookup) offerTextFuncs() {
	e := w.enum
	probe := w.textProbe()
	reading := func(way model.Reading) model.Probe {
		probe.Reading = way
		return probe
	}
	s := storage{
		def:           w.def,
		owner:         e.owner,
		typ:           e.Type,
		unmarshalText: reading(model.Unmarshals),
		scan:          reading(model.Scans),
		value:         model.EnumValue,
		set:           reading(model.Parses),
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
	parse := s.offerParse("returns the row with the given key, spelling or text.", reading(model.Parses))
	s.offerRequested(parse, "returns the key of v for a database, or NULL for a zero that is no row.")
	if e.Words != nil {
		s.offerSuggest()
		e.offerSpellings()
	}
}

// offerSpellings offers the method that yields the key of a row, and then all else that spells it.
func (e *enum) offerSpellings() {
	p := e.owner.resolvePart("Spellings", "Spellings")
	if !p.kept() {
		return // the lists take too long to make for nothing
	}
	aliases := aliasesOf(e.Words)
	column := columnOf(model.SeqOf(model.StringType), e.Rows, func(row *model.Row) model.Value {
		return append(model.List{model.String(row.Key)}, aliases[row]...)
	})
	column.Name = e.Type.Name + p.name
	read := model.Read{Column: column, Field: "spellings"}
	e.def.addPart(p, e.method("", "yields the key of v, and then its aliases.", read, column.Type))
}

// textProbe returns a probe that takes every spelling, and before those the texts that are
// none: the key of a row that is hidden from the lookups, and what String prints.
// It also settles whether the empty text is left for zero.
func (w *wordLookup) textProbe() model.Probe {
	e := w.enum
	_, zeroIsRow := e.Type.Zero().(*model.Row)
	e.EmptyIsZero = !zeroIsRow && !w.isKeyOrSpelling("")
	hidden := slices.DeleteFunc(slices.Clone(e.Rows), func(row *model.Row) bool {
		return w.anyDialect.Cell(w.find(row.Key)).Else == model.Value(row)
	})
	printed := w.rowsNamedByText()
	if len(hidden)+len(printed) == 0 {
		return model.Probe{Lookup: w.Lookup, Columns: []*model.Column{w.anyDialect}}
	}

	lookup := &model.Lookup{Name: w.Name + "Key", Entries: slices.Clone(w.Entries)}
	exact := lookup.AddIndex(false, 0)
	if len(w.sources) > 0 {
		lookup.Indexes = append(lookup.Indexes, w.Indexes...)
	}
	rows := w.anyDialect.Map(lookup.Name+"Row", e.Type, func(v model.Value) model.Value { return v })
	rows.Optional = true
	for _, row := range hidden {
		lookup.Add(exact, model.Entry{Args: []model.Value{model.String(row.Key)}, Pos: row.Pos})
		rows.Append(model.Fixed(row))
	}
	for _, row := range printed {
		lookup.Add(exact, model.Entry{Args: []model.Value{model.String(row.Text)}, Pos: row.Pos, Printed: true})
		rows.Append(model.Fixed(row))
	}
	return model.Probe{Lookup: lookup, Columns: []*model.Column{rows}}
}

// rowsNamedByText returns the rows whose text no other row has, and that stands for nothing else.
func (w *wordLookup) rowsNamedByText() (named []*model.Row) {
	sharers := map[string]int{}
	for _, row := range w.enum.Rows {
		if row.Text != row.Key {
			sharers[row.Text]++
		}
	}
	for _, row := range w.enum.Rows {
		standsForZero := row.Text == "" && w.enum.EmptyIsZero
		if sharers[row.Text] == 1 && !standsForZero && !w.isKeyOrSpelling(row.Text) {
			named = append(named, row)
		}
	}
	return named
}

func (w *wordLookup) find(text string) int { return w.Find([]model.Value{model.String(text)}) }

func (w *wordLookup) isKeyOrSpelling(text string) bool {
	return w.enum.Row(text) != nil || w.find(text) != 0
}
