package lower

import (
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// A wordLookup is the lookup from text to the rows of a table or a keyword set.
//
// Each spelling has a source, which is known by its index: a row of the table, or a word of the keyword set.
// The spellings are added first. Then columns are made, from a cell for each source.
type wordLookup struct {
	*model.Lookup
	def   *definition
	enum  *enum
	strip string // the text that may stand on both sides of a spelling, or ""
	// anyDialect has the row of each entry, whether or not a dialect has that row.
	anyDialect *model.Column

	sources []int                 // for each entry after the miss, its first source
	shared  map[int][]spellingUse // by entry, if that has several sources
	whens   map[int]*load.Node    // by source, if that has a `when`
}

// newWordLookup returns a lookup for the rows of e that has no spellings yet.
func (e *enum) newWordLookup(s spec.Spelling) *wordLookup {
	w := &wordLookup{
		Lookup:     model.NewLookup(e.Type.Name, len(e.Rows)),
		def:        e.def,
		enum:       e,
		strip:      e.def.readAffix(s.Strip),
		anyDialect: newResultColumn(e.Type.Name+"Row", e.Type),
		shared:     map[int][]spellingUse{},
		whens:      map[int]*load.Node{},
	}
	w.AddIndex(s.IgnoreCase.Or(false), soleParam)
	return w
}

// readAffix reads the key `strip`. Its length is limited so that a padded key still fits a hash table.
func (r reader) readAffix(given spec.String) string {
	const maxAffix = 256
	if len(given.Or("")) > maxAffix {
		r.errs.Errorf(given.Pos(), "this has %d bytes; the limit is %d", len(given.Text), maxAffix).Fix("shorten it")
	}
	return given.Or("")
}

// addSpellings adds the key and the aliases of a row or a word.
func (w *wordLookup) addSpellings(source int, entry *load.Node, row *spec.TableRow) {
	if row.When.Node != nil {
		w.whens[source] = row.When.Node
	}
	w.addSpelling(source, entry.Key, entry.KeyPos())
	for _, alias := range row.Aliases {
		if len(alias.Text) > load.MaxKey {
			w.def.errs.Errorf(alias.Pos(), "this alias has %d bytes; the limit is %d", len(alias.Text), load.MaxKey).
				Fix("shorten it")
		}
		w.addSpelling(source, alias.Text, alias.Pos())
	}
}

func (w *wordLookup) addSpelling(source int, text string, pos diag.Pos) {
	entry, added := w.Add(w.Indexes[0], textEntry(text, pos))
	if added {
		w.sources = append(w.sources, source)
	} else {
		w.shareEntry(entry, newSpellingUse(source, text, pos))
	}
}

// firstSource returns the first source that has the spelling of an entry.
func (w *wordLookup) firstSource(entry int) int { return w.sources[entry-model.FirstEntry] }

// addPadded adds each spelling again with the `strip` text on both sides, as __inline__ for inline.
// If the author has written that very spelling, theirs stays.
func (w *wordLookup) addPadded() {
	if w.strip == "" {
		return
	}
	end := len(w.Entries)
	for entry := model.FirstEntry; entry < end; entry++ {
		plain := w.Entries[entry]
		why := "stripping " + diag.Quote(w.strip) + " leaves " + plain.Args[soleParam].String()
		padded := textEntry(w.strip+entryText(plain)+w.strip, plain.Pos)
		padded.Why = []model.Reason{{Pos: plain.Pos, Text: why}}
		padded.Derived = true
		paddedEntry, added := w.Add(w.Indexes[0], padded)
		if added {
			w.sources = append(w.sources, w.firstSource(entry))
			w.sharePadded(entry, paddedEntry)
		}
	}
}

// column returns a column in which each entry has the cell of its source. The suffix ends the column's name.
// The value miss is the result for an unknown word; if it is nil, the column is optional.
func (w *wordLookup) column(suffix string, t *model.Type, miss model.Value, cellOf cellFunc) *model.Column {
	column := &model.Column{Name: w.Name + suffix, Type: t, Optional: miss == nil}
	column.Grow(len(w.Entries))
	column.Append(model.Fixed(miss))
	for entry := model.FirstEntry; entry < len(w.Entries); entry++ {
		if uses := w.shared[entry]; uses != nil {
			column.Append(sharedCell(uses, column, cellOf))
		} else {
			column.Append(cellOf(w.firstSource(entry)))
		}
	}
	return column
}

// A cellFunc returns the cell that a source has in some column.
type cellFunc func(source int) model.Cell

// offerLookups offers the four forms of the lookup, which return the rows of the column found.
// If they are methods of Dialect, it also offers LookupAny, which is not.
func (w *wordLookup) offerLookups(found *model.Column, needsDialect bool) {
	words := &model.Words{Lookup: w.Lookup, Rows: w.anyDialect, Found: found}
	w.def.Words = words
	w.enum.Words = words

	docStart := "returns the " + w.enum.Type.Name + " that "
	w.enum.lookups = map[model.Form]*model.Func{}
	offer := func(suffix, docEnd string, form model.Form, in ...*model.Var) {
		f := &model.Func{
			Name:    w.def.deriveName("Lookup", suffix),
			Doc:     docStart + docEnd,
			Dialect: needsDialect,
			Params:  in,
			Results: resultsOf(found),
			Body:    model.Probe{Lookup: w.Lookup, Columns: []*model.Column{found}, Form: form},
		}
		w.enum.offer("Lookup"+suffix, f)
		w.enum.lookups[form] = f
	}
	const ofWhole = "s spells."
	const ofSpan = "src[start:end] spells. It may read src past end."
	start := param("start", model.IntType)
	end := param("end", model.IntType)
	offer("", ofWhole, model.OfString, param("s", model.StringType))
	offer("Bytes", ofWhole, model.OfBytes, param("s", model.BytesType))
	offer("At", ofSpan, model.InString, param("src", model.StringType), start, end)
	offer("BytesAt", ofSpan, model.InBytes, param("src", model.BytesType), start, end)
	words.Shared = w.claimUnambiguous(w.enum.lookups[model.OfString])

	if needsDialect && w.def.pkg.Options != nil {
		doc := docStart + "s spells, whatever the dialect."
		w.enum.offer("LookupAny", w.probeFunc(w.def.deriveName("LookupAny", ""), doc, w.anyDialect))
	} else {
		reason := "ignores the dialect, and the lookups of " + w.def.Name + " do not depend on one"
		w.def.withhold(w.enum.owner, []string{"LookupAny"}, reason, "use Lookup instead")
	}
}

// probeFunc returns a function that takes a word, and returns its cell in each of the columns.
func (w *wordLookup) probeFunc(name, doc string, columns ...*model.Column) *model.Func {
	return &model.Func{
		Name:    name,
		Doc:     doc,
		Params:  params(param("s", model.StringType)),
		Results: resultsOf(columns...),
		Body:    model.Probe{Lookup: w.Lookup, Columns: columns},
	}
}
