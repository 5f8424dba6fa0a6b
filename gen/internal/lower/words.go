package lower

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// words is the lookup from text to the rows of an enum, which tables and keyword sets share.
type words struct {
	*model.Lookup
	d     *definition
	enum  *model.Enum
	strip string
	// owner holds, for each entry but the miss, the index of what it is a spelling of.
	owner []int
	// any is the row of each entry, whatever the dialect.
	any *model.Column
}

func (d *definition) newWords(e *model.Enum, s spec.Spelling) *words {
	w := &words{Lookup: model.NewLookup(e.Type.Name, len(e.Rows)), d: d, enum: e, strip: d.affix(s.Strip)}
	w.AddIndex(s.IgnoreCase.Or(false), 0)
	w.any = w.column("Rows", e.Type, nil, nil)
	return w
}

// affix reads a text to strip. Its limit keeps a padded key within what a hash table takes.
func (r reader) affix(given spec.String) string {
	const maxAffix = 256
	if len(given.Or("")) > maxAffix {
		r.errs.Errorf(given.Pos(), "this has %d bytes; the limit is %d", len(given.Text), maxAffix).Fix("shorten it")
	}
	return given.Or("")
}

// spell enters the key of n and its aliases as spellings of the given owner.
func (w *words) spell(owner int, n *load.Node, aliases []spec.String) {
	w.enter(owner, n.Key, n.KeyPos())
	for _, alias := range aliases {
		if len(alias.Text) > load.MaxKey {
			w.d.errs.Errorf(alias.Pos(), "this alias has %d bytes; the limit is %d", len(alias.Text), load.MaxKey).Fix("shorten it")
		}
		w.enter(owner, alias.Text, alias.Pos())
	}
}

func (w *words) enter(owner int, text string, pos diag.Pos) {
	entry, added := w.Add(w.Indexes[0], model.Entry{Args: []model.Value{model.String(text)}, Pos: pos})
	if other := w.Entries[entry]; added {
		w.owner = append(w.owner, owner)
	} else if other.Args[0] == model.String(text) {
		w.d.errs.Errorf(pos, "the spelling %s is given twice", diag.Quote(text)).Note(other.Pos, "first given here").Fix("remove one")
	} else {
		w.d.errs.Errorf(pos, "%s and %v differ only in case, which this lookup ignores", diag.Quote(text), other.Args[0]).
			Note(other.Pos, "the other spelling").Fix("remove one, or remove `ignore_case`")
	}
}

// pad enters each spelling once more, between two copies of the text to strip. An exact key wins.
func (w *words) pad() {
	if w.strip == "" {
		return
	}
	for i, entry := range w.Entries[1:] {
		padded := model.Entry{Args: []model.Value{model.String(w.strip + model.Plain(entry.Args[0]) + w.strip)}, Pos: entry.Pos, Derived: true}
		padded.Why = []model.Reason{{Pos: entry.Pos, Text: "stripping " + diag.Quote(w.strip) + " leaves " + entry.Args[0].String()}}
		if _, added := w.Add(w.Indexes[0], padded); added {
			w.owner = append(w.owner, w.owner[i])
		}
	}
}

// column returns a column of results: miss, then for each entry the cell of its owner.
// If miss is nil the column is optional.
func (w *words) column(name string, t *model.Type, miss model.Value, cell func(owner int) model.Cell) *model.Column {
	column := &model.Column{Name: w.Name + name, Type: t, Optional: miss == nil}
	column.Append(model.Fixed(miss))
	for _, owner := range w.owner {
		column.Append(cell(owner))
	}
	return column
}

// lookups adds the four forms of the lookup and, if they are a dialect's, the one that ignores it.
func (w *words) lookups(found *model.Column, dialect bool) {
	d, what := w.d, w.enum.Type.Name
	text, bytes := model.StringType, model.BytesType
	start, end := param("start", model.IntType), param("end", model.IntType)
	for _, form := range []struct {
		suffix, doc string
		params      []*model.Var
		model.Form
	}{
		{"", "s spells.", params(param("s", text)), model.OfString},
		{"Bytes", "s spells.", params(param("s", bytes)), model.OfBytes},
		{"At", "src[start:end] spells.\nIt may read src past end, which makes it the fastest form.", params(param("src", text), start, end), model.InString},
		{"BytesAt", "src[start:end] spells.\nIt may read src past end, which makes it the fastest form.", params(param("src", bytes), start, end), model.InBytes},
	} {
		d.add(&model.Func{Name: d.name("Lookup", form.suffix), Doc: "returns the " + what + " that " + form.doc, Dialect: dialect,
			Params: form.params, Results: resultsOf(found), Body: model.Probe{Lookup: w.Lookup, Columns: []*model.Column{found}, Form: form.Form}})
	}
	if dialect && d.pkg.Options != nil {
		w.probe(d.name("LookupAny", ""), "returns the "+what+" that s spells, whatever the dialect.", false, w.any)
	}
}

func (w *words) probe(name, doc string, dialect bool, columns ...*model.Column) {
	w.d.add(&model.Func{Name: name, Doc: doc, Dialect: dialect, Params: params(param("s", model.StringType)),
		Results: resultsOf(columns...), Body: model.Probe{Lookup: w.Lookup, Columns: columns}})
}

// marshal adds MarshalText and UnmarshalText. The second takes every spelling,
// and before those the exact key of each row that its own key does not find.
func (w *words) marshal() {
	t, lookup, rows := w.enum.Type, w.Lookup, w.any
	var hidden *model.Index
	for _, row := range w.enum.Rows {
		args := []model.Value{model.String(row.Key)}
		if w.any.Cell(w.Find(args)).Else == model.Value(row) {
			continue
		}
		if hidden == nil {
			lookup = &model.Lookup{Name: w.Name + "Key", Entries: slices.Clone(w.Entries)}
			hidden = lookup.AddIndex(false, 0)
			if len(w.owner) > 0 {
				lookup.Indexes = append(lookup.Indexes, w.Indexes...)
			}
			rows = w.any.Map(lookup.Name+"Rows", t, func(v model.Value) model.Value { return v })
			rows.Optional = true
		}
		lookup.Add(hidden, model.Entry{Args: args, Pos: row.Pos})
		rows.Append(model.Fixed(row))
	}
	w.d.add(&model.Func{Name: "MarshalText", Doc: "returns the key of v, or an error if it is no row.",
		Method: true, Params: params(param("v", t)), Results: results(model.BytesType, model.ErrorType), Body: model.EnumMarshal})
	w.d.add(&model.Func{Name: t.Name + ".UnmarshalText", Doc: "sets v to the row with the given key or spelling.",
		Params: params(param("text", model.BytesType)), Results: results(t, model.ErrorType), Body: model.Probe{Lookup: lookup, Columns: []*model.Column{rows}}})
}
