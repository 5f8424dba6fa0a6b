package emit

import (
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// A lookup is written in layers. For a set of keywords they are:
//
//	LookupKeyword     the public function: it calls a finder, and reads its results from the table of entries
//	keywordEntries    that table, which lookups that only return a row do without (lookup_entries.go)
//	keywordFindFirst  the finder, if the lookup has several indexes to try in turn
//	keywordFind       the search of one index (search.go), which is also the finder if there is no other

// probe returns the body of a function that looks up its arguments.
func (b *funcBuilder) probe(fn *model.Func, probe model.Probe) block {
	if probe.Reading != model.Finds {
		return b.parseRow(fn, probe)
	}
	l := b.lookupDataOf(probe.Lookup)
	switch probe.Form {
	case model.General, model.OfString, model.OfBytes:
		return b.lookUp(l, probe, b.args...)
	case model.InString, model.InBytes:
		return b.lookUpAt(l, probe)
	case model.Scanning:
		return b.scan(l, probe)
	case model.Matching:
		return b.match(l, probe, fn.Results)
	}
	panic("rulec: unknown form of a probe")
}

// lookUp returns the statements that find the entry for some arguments, and return its cells.
func (b *funcBuilder) lookUp(l *lookupData, probe model.Probe, args ...expr) block {
	found := b.finderOf(l, probe.Lookup).Call(args...)
	if l.findsRows() {
		return block{gofile.Return(found)}
	}
	if c := probe.Columns[0]; c.Type.Kind == model.KindList { // the rows of an index that is not unique
		rows := l.entries.at(found).stored(l.stored[c].value)
		return b.yieldItems(c.Type.Elem, rows, func(row expr) expr { return row })
	}
	return b.returningCells(l, probe.Columns...).foundOrZero(found)
}

// lookUpAt returns the body of a function that looks up src[start:end].
func (b *funcBuilder) lookUpAt(l *lookupData, probe model.Probe) block {
	src, start, end := b.args[0], b.args[1], b.args[2]
	s := b.searchOf(l, probe.Lookup.Indexes[0])
	if b.wordTablesOf(s) == nil { // only a search by words gains from seeing the rest of src
		return b.lookUp(l, probe, src.Slice(start, end))
	}
	return block{gofile.Return(b.findAt(l, probe, src, start, end))}
}

// returningCells is the ending of a function that returns some cells of the entry that its search finds.
// A miss needs no branch, as record 0 of the table holds the results for it.
func (b *funcBuilder) returningCells(l *lookupData, columns ...*model.Column) ending {
	returnCells := func(ordinal expr) block {
		entries := b.entriesFor(l, columns...)
		entry := b.local("entry")
		return append(block{gofile.Define(entry, ordinal)}, b.returnCells(entries.at(entry), l.stored, columns...)...)
	}
	return ending{found: returnCells, foundOrZero: returnCells, miss: func() block { return returnCells(zero) }}
}

// entriesFor returns the table of entries from which to read some columns.
// That is the copy in the function's Dialect only if one of those columns depends on it.
func (b *funcBuilder) entriesFor(l *lookupData, columns ...*model.Column) *table {
	if slices.ContainsFunc(columns, (*model.Column).Varies) {
		return l.entries.inDialectOf(b)
	}
	return l.entries
}

// keyParams returns the parameters of the private functions that find a key: the parts of a whole key.
func (l *lookupData) keyParams() []*model.Var {
	fn := l.funcs[0]
	takesOneString := len(fn.Params) == 1 && fn.Params[0].Type == model.StringType
	keyIsOneText := takesOneString || fn.Setter || fn.Body.(model.Probe).Form != model.General
	if keyIsOneText {
		return []*model.Var{param("s", l.textType())}
	}
	return fn.Params
}

// textType returns the type for a key that is one text: anyText if any function takes it as bytes, or else string.
func (l *lookupData) textType() *model.Type {
	for _, fn := range l.funcs {
		if fn.Params[0].Type == model.BytesType {
			return anyText
		}
	}
	return model.StringType
}

// searchOf returns the search for the keys of one index.
func (d *definition) searchOf(l *lookupData, index *model.Index) *search {
	if l.searches[index] == nil {
		l.searches[index] = l.newSearch(index)
	}
	return l.searches[index]
}

// newSearch collects the keys of an index, in the form in which it compares them, and the result for each.
func (l *lookupData) newSearch(index *model.Index) *search {
	s := &search{
		stem:    l.stemOf(index),
		fold:    index.Fold,
		keys:    make([][]model.Value, len(index.Entries)),
		results: make([]model.Value, len(index.Entries)),
		result:  l.result,
	}
	params := l.keyParams()
	for _, arg := range index.Params {
		s.params = append(s.params, params[arg])
	}

	// The parts of all the keys share one array, as there may be very many keys.
	width := len(index.Params)
	parts := make([]model.Value, len(index.Entries)*width)
	for k, entry := range index.Entries {
		key := parts[k*width : (k+1)*width]
		for i, arg := range index.Params {
			key[i] = l.largest.Entries[entry].Args[arg]
			if index.Fold && params[arg].Type.Kind == model.KindString {
				key[i] = model.String(index.Text(key[i]))
			}
		}
		s.keys[k] = key
		s.results[k] = l.results[entry]
	}
	return s
}

// stemOf returns the stem for the search of an index. The last index of the base lookup has the name of that lookup,
// and the earlier ones add a number: attr1Find, attr2Find, attrFind.
func (l *lookupData) stemOf(index *model.Index) string {
	i := slices.Index(l.base.Indexes, index)
	switch {
	case i < 0:
		return l.largest.Name
	case i < len(l.base.Indexes)-1:
		return l.base.Name + strconv.Itoa(i+1)
	}
	return l.base.Name
}

// finderOf returns the private function that takes a whole key of a lookup, and returns the searchResult for it.
func (d *definition) finderOf(l *lookupData, lookup *model.Lookup) expr {
	first := lookup.Indexes[0]
	firstTakesAnyKey := len(first.Params) == len(l.keyParams()) && first.Only == nil
	if len(lookup.Indexes) == 1 && firstTakesAnyKey {
		return d.searchFunc(d.searchOf(l, first))
	}
	if !isSet(l.finders[lookup]) {
		l.finders[lookup] = d.declareFindFirst(l, lookup)
	}
	return l.finders[lookup]
}

// declareFindFirst declares the finder that tries the indexes of a lookup in turn.
//
// A branch on the result of a search is hard to predict, and is resolved late. So the finder first branches on the
// values of its first argument that have indexes of their own. Calls with any other value then need a single search.
//
//	if syntax == AttrSyntaxPragma {
//		if entry := attr1Find(syntax, name); entry != 0 {
//			return entry
//		}
//		return attrFind(syntax, scope, name)
//	}
//	return attrFind(syntax, scope, name)
func (d *definition) declareFindFirst(l *lookupData, lookup *model.Lookup) expr {
	b := d.newFunc(l.keyParams()...)
	var body block
	for _, row := range rowsWithOwnIndexes(lookup) {
		isRow := b.args[0].Op("==", b.row(row))
		body = append(body, gofile.If(isRow, b.tryIndexes(l, lookup, row)...))
	}
	body = append(body, b.tryIndexes(l, lookup, nil)...)
	return b.declarePrivate(lookup.Name+"FindFirst", "tries each index in turn.", l.result.types(), body)
}

// rowsWithOwnIndexes returns the values of a lookup's first argument that some index is restricted to.
func rowsWithOwnIndexes(lookup *model.Lookup) (rows []*model.Row) {
	for _, index := range lookup.Indexes {
		for _, row := range index.Only {
			if !slices.Contains(rows, row) {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// tryIndexes returns the statements that return the first hit in the indexes which apply if the first argument is
// firstArg. A nil firstArg stands for any value that has no index of its own.
func (b *funcBuilder) tryIndexes(l *lookupData, lookup *model.Lookup, firstArg *model.Row) (body block) {
	var calls []expr
	for _, index := range lookup.Indexes {
		if index.Only != nil && !slices.Contains(index.Only, firstArg) {
			continue
		}
		var args []expr
		for _, arg := range index.Params {
			args = append(args, b.args[arg])
		}
		find := b.searchFunc(b.searchOf(l, index))
		calls = append(calls, find.Call(args...))
	}

	found := b.local(l.result.name)
	variables, isHit := found, found.Op("!=", zero)
	if l.findsRows() {
		isHit = b.local("ok")
		variables = gofile.List(found, isHit)
	}
	last := len(calls) - 1
	for _, call := range calls[:last] {
		returnHit := b.returningResult(l.result).found(found)
		body = append(body, jen.If(gofile.Define(variables, call), isHit).Block(returnHit...))
	}
	return append(body, gofile.Return(calls[last]))
}

// findAt returns a call that gives the row which src[start:end] spells, and whether there is one.
func (b *funcBuilder) findAt(l *lookupData, probe model.Probe, src, start, end expr) expr {
	s := b.searchOf(l, probe.Lookup.Indexes[0])
	words := b.wordTablesOf(s)
	if words == nil && l.findsRows() {
		return b.searchFunc(s).Call(src.Slice(start, end))
	}
	if l.findAtFunc == nil {
		l.findAtFunc = b.declareFindAt(l, s, probe.Columns[0])
	}
	return b.callHelper(l.findAtFunc, src, start, end)
}

// declareFindAt declares the helper behind findAt, which serves strings and bytes alike.
// rows is the column that has the row of each entry.
func (d *definition) declareFindAt(l *lookupData, s *search, rows *model.Column) *helper {
	b := d.newFunc(param("src", l.textType()), param("start", model.IntType), param("end", model.IntType))
	src, start, end := b.args[0], b.args[1], b.args[2]
	finish := b.returningResult(l.result)
	if !l.findsRows() {
		finish = b.returningCells(l, rows)
	}
	doc := "looks up src[start:end]."
	var body block
	if s.words == nil {
		body = finish.foundOrZero(b.searchFunc(s).Call(src.Slice(start, end)))
	} else {
		body = b.searchWordsAt(s, finish)
		doc += " It reads whole words, past end if src goes on, to spare a branch on the length."
	}
	results := []*model.Type{rows.Type, model.BoolType}
	return b.declareHelper(s.stem+"FindAt", doc, results, b.inlined(results, body))
}
