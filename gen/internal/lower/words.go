package lower

import (
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// wordLookup is the lookup from text to the rows of an enum, which tables and keyword sets share.
type wordLookup struct {
	*model.Lookup
	def   *definition
	enum  *enum
	strip string
	// owner holds, for each entry but the miss, the index of what it is a spelling of.
	sources []int
	// any is the row of each entry, whatever the dialect.
	anyDialect *model.Column

	whens  map[int]*load.Node    // of the owners that have one
	shared map[int][]spellingUse // of the entries that have several owners
}

func (e *enum) newWordLookup(s spec.Spelling) *wordLookup {
	w := &wordLookup{Lookup: model.NewLookup(e.Type.Name, len(e.Rows)), def: e.def, enum: e, strip: e.def.readAffix(s.Strip)}
	w.whens = map[int]*load.Node{}
	w.shared = map[int][]spellingUse{}
	w.AddIndex(s.IgnoreCase.Or(false), 0)
	w.anyDialect = w.column("Row", e.Type, nil, nil)
	return w
}

// readAffix reads a text to strip. Its limit keeps a padded key within what a hash table takes.
func (r reader) readAffix(given spec.String) string {
	const maxAffix = 256
	if len(given.Or("")) > maxAffix {
		r.errs.Errorf(given.Pos(), "this has %d bytes; the limit is %d", len(given.Text), maxAffix).Fix("shorten it")
	}
	return given.Or("")
}

// addSpellings enters the key of n and its aliases as spellings of the given owner.
func (w *wordLookup) addSpellings(owner int, n *load.Node, row *spec.TableRow) {
	if row.When.Node != nil {
		w.whens[owner] = row.When.Node
	}
	w.addSpelling(owner, n.Key, n.KeyPos())
	for _, alias := range row.Aliases {
		if len(alias.Text) > load.MaxKey {
			w.def.errs.Errorf(alias.Pos(), "this alias has %d bytes; the limit is %d", len(alias.Text), load.MaxKey).
				Fix("shorten it")
		}
		w.addSpelling(owner, alias.Text, alias.Pos())
	}
}

func (w *wordLookup) addSpelling(owner int, text string, pos diag.Pos) {
	entry, added := w.Add(w.Indexes[0], model.Entry{Args: []model.Value{model.String(text)}, Pos: pos})
	if added {
		w.sources = append(w.sources, owner)
	} else {
		w.shareEntry(entry, newSpellingUse(owner, text, pos))
	}
}

// addPadded enters each spelling once more, between two copies of the text to strip. An exact key wins.
func (w *wordLookup) addPadded() {
	if w.strip == "" {
		return
	}
	for i, entry := range w.Entries[1:] {
		word := entry.Args[0]
		why := "stripping " + diag.Quote(w.strip) + " leaves " + word.String()
		padded := model.Entry{
			Args:    []model.Value{model.String(w.strip + model.Plain(word) + w.strip)},
			Pos:     entry.Pos,
			Why:     []model.Reason{{Pos: entry.Pos, Text: why}},
			Derived: true,
		}
		at, added := w.Add(w.Indexes[0], padded)
		if added {
			w.sources = append(w.sources, w.sources[i])
			w.sharePadded(i+1, at)
		}
	}
}

// column returns a column of results: miss, then for each entry the cell of its owner.
// If miss is nil the column is optional.
func (w *wordLookup) column(name string, t *model.Type, miss model.Value, cell func(owner int) model.Cell) *model.Column {
	column := &model.Column{Name: w.Name + name, Type: t, Optional: miss == nil}
	column.Grow(1 + len(w.sources))
	column.Append(model.Fixed(miss))
	for i, owner := range w.sources {
		if spellers := w.shared[i+1]; spellers != nil {
			column.Append(sharedCell(spellers, column, cell))
		} else {
			column.Append(cell(owner))
		}
	}
	return column
}

// offerLookups offers the four forms of the lookup and, if they are a dialect's, the one that ignores it.
func (w *wordLookup) offerLookups(found *model.Column, dialect bool) {
	w.def.Words = &model.Words{Lookup: w.Lookup, Rows: w.anyDialect, Found: found}
	w.enum.Words = w.def.Words

	const whole = "s spells."
	const span = "src[start:end] spells. It may read src past end."
	start, end := param("start", model.IntType), param("end", model.IntType)
	returns := "returns the " + w.enum.Type.Name + " that "
	w.enum.lookups = map[model.Form]*model.Func{}
	offer := func(suffix, doc string, form model.Form, in ...*model.Var) {
		f := &model.Func{
			Name:    w.def.deriveName("Lookup", suffix),
			Doc:     returns + doc,
			Dialect: dialect,
			Params:  in,
			Results: resultsOf(found),
			Body:    model.Probe{Lookup: w.Lookup, Columns: []*model.Column{found}, Form: form},
		}
		w.enum.offer("Lookup"+suffix, f)
		w.enum.lookups[form] = f
	}
	offer("", whole, model.OfString, param("s", model.StringType))
	offer("Bytes", whole, model.OfBytes, param("s", model.BytesType))
	offer("At", span, model.InString, param("src", model.StringType), start, end)
	offer("BytesAt", span, model.InBytes, param("src", model.BytesType), start, end)
	w.def.Words.Shared = w.claimUnambiguous(w.enum.lookups[model.OfString])
	if dialect && w.def.pkg.Options != nil {
		w.enum.offer("LookupAny", w.probeFunc(w.def.deriveName("LookupAny", ""), returns+"s spells, whatever the dialect.", w.anyDialect))
	}
}

// probeFunc returns a function from a word to its cells in some columns.
func (w *wordLookup) probeFunc(name, doc string, columns ...*model.Column) *model.Func {
	return &model.Func{
		Name:    name,
		Doc:     doc,
		Params:  params(param("s", model.StringType)),
		Results: resultsOf(columns...),
		Body:    model.Probe{Lookup: w.Lookup, Columns: columns},
	}
}
