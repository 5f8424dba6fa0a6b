package emit

import (
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// probe returns the body of a function that looks up its arguments.
func (b *function) probe(fn *model.Func, probe model.Probe) block {
	e, args := b.entriesOf(probe.Lookup), b.args
	switch probe.Form {
	case model.General, model.OfString, model.OfBytes:
	case model.InString, model.InBytes:
		if s := b.searchOf(e, probe.Lookup.Indexes[0]); b.wordTablesOf(s) != nil {
			return block{gofile.Return(b.findAt(e, probe, args[0], args[1], args[2]))}
		}
		args = []expr{args[0].Slice(args[1], args[2])}
	case model.Scanning:
		return b.scan(e, probe)
	case model.Matching:
		return b.match(fn, e, probe)
	}
	found := b.finderOf(e, probe.Lookup).Call(args...)
	switch first := probe.Columns[0]; {
	case e.table == nil:
		return block{gofile.Return(found)}
	case first.Type.Kind == model.KindList:
		rows := e.table.at(found).stored(e.stored[first].value)
		return b.yieldAll(first.Type.Elem, rows, func(row expr) expr { return row })
	}
	return b.returningCells(e, probe.Columns...).maybe(found)
}

// returningCells is the ending of a function that returns some cells of the entry that is found.
func (b *function) returningCells(e *entries, columns ...*model.Column) ending {
	end := func(ordinal expr) block {
		table, entry := b.tableOf(e, columns...), b.local("entry")
		return append(block{gofile.Define(entry, ordinal)}, b.returnCells(table.at(entry), e.stored, columns...)...)
	}
	return ending{maybe: end, found: end, miss: func() block { return end(zero) }}
}

// tableOf returns the table to read some columns of the entries from: the Dialect's own, if one of them depends on it.
func (b *function) tableOf(e *entries, columns ...*model.Column) *table {
	if slices.ContainsFunc(columns, (*model.Column).Varies) {
		return e.table.in(b)
	}
	return e.table
}

// keyParams returns the parameters of the private functions that find the keys of a lookup.
func (e *entries) keyParams() []*model.Var {
	fn := e.funcs[0]
	takesOneString := len(fn.Params) == 1 && fn.Params[0].Type == model.StringType
	if fn.Body.(model.Probe).Form != model.General || fn.Setter || takesOneString {
		return []*model.Var{param("s", e.textType())}
	}
	return fn.Params
}

// textType returns the type of the one string that is the key of a lookup: anyText, if a function has it as bytes.
func (e *entries) textType() *model.Type {
	for _, fn := range e.funcs {
		if fn.Params[0].Type == model.BytesType {
			return anyText
		}
	}
	return model.StringType
}

// searchOf returns the search for the keys of one index.
func (d *definition) searchOf(e *entries, index *model.Index) *search {
	if e.searches[index] != nil {
		return e.searches[index]
	}
	s := &search{stem: e.main.Name, fold: index.Fold, result: e.result}
	// The last index is the usual one. The others serve rare cases, and are told apart by a number.
	switch place := slices.Index(e.main.Indexes, index); {
	case place < 0:
		s.stem = e.lookup.Name
	case place < len(e.main.Indexes)-1:
		s.stem += strconv.Itoa(place + 1)
	}
	params := e.keyParams()
	for _, place := range index.Params {
		s.params = append(s.params, params[place])
	}
	parts := make([]model.Value, len(index.Entries)*len(index.Params))
	s.keys = slices.AppendSeq(make([][]model.Value, 0, len(index.Entries)), slices.Chunk(parts, len(index.Params)))
	s.results = make([]model.Value, len(index.Entries))
	for k, entry := range index.Entries {
		key := s.keys[k]
		for i, place := range index.Params {
			key[i] = e.lookup.Entries[entry].Args[place]
			if index.Fold && params[place].Type.Kind == model.KindString {
				key[i] = model.String(index.Text(key[i]))
			}
		}
		s.results[k] = e.found[entry]
	}
	e.searches[index] = s
	return s
}

// finderOf returns the function from the arguments of a lookup to what they find.
func (d *definition) finderOf(e *entries, lookup *model.Lookup) expr {
	params := e.keyParams()
	if only := lookup.Indexes[0]; len(lookup.Indexes) == 1 && len(only.Params) == len(params) && only.Only == nil {
		return d.searchFunc(d.searchOf(e, only))
	}
	if e.finders[lookup].Code != nil {
		return e.finders[lookup]
	}
	// A branch on what was found is hard to predict and late to resolve. So the first arguments
	// that some index is kept for go their own way, and all others need no more than one try.
	b := d.newFunction(params...)
	var body block
	var special []*model.Row
	for _, index := range lookup.Indexes {
		for _, row := range index.Only {
			if !slices.Contains(special, row) {
				special = append(special, row)
				body = append(body, gofile.If(b.args[0].Op("==", b.row(row)), b.tryIndexes(e, lookup, row)...))
			}
		}
	}
	body = append(body, b.tryIndexes(e, lookup, nil)...)
	e.finders[lookup] = b.declare(d.private(lookup.Name+"FindFirst"), "tries each index in turn.", e.result.types(),
		body)
	return e.finders[lookup]
}

// tryIndexes returns the statements that end a function with the first hit in the indexes that serve a first argument.
func (b *function) tryIndexes(e *entries, lookup *model.Lookup, first *model.Row) (body block) {
	var calls []expr
	for _, index := range lookup.Indexes {
		if index.Only == nil || slices.Contains(index.Only, first) {
			var args []expr
			for _, place := range index.Params {
				args = append(args, b.args[place])
			}
			calls = append(calls, b.searchFunc(b.searchOf(e, index)).Call(args...))
		}
	}
	value := b.local(e.result.name)
	results, hit := value, value.Op("!=", zero)
	if e.result.isRow() {
		hit = b.local("ok")
		results = gofile.List(value, hit)
	}
	for _, call := range calls[:len(calls)-1] {
		body = append(body, jen.If(gofile.Define(results, call), hit).Block(b.returning(e.result).found(value)...))
	}
	return append(body, gofile.Return(calls[len(calls)-1]))
}

// findAt returns the call that gives the row which src[start:end] spells, and whether there is one.
// The function that it calls does all the work, for strings and bytes alike.
func (b *function) findAt(e *entries, probe model.Probe, src, start, end expr) expr {
	s := b.searchOf(e, probe.Lookup.Indexes[0])
	if b.wordTablesOf(s) == nil && e.table == nil {
		return b.searchFunc(s).Call(src.Slice(start, end))
	}
	if e.atFinder.name.Code == nil {
		e.atFinder = b.declareFindAt(e, s, probe.Columns[0])
	}
	return b.callHelper(e.atFinder, src, start, end)
}

func (d *definition) declareFindAt(e *entries, s *search, rows *model.Column) helper {
	b := d.newFunction(param("src", e.textType()), param("start", model.IntType), param("end", model.IntType))
	end := b.returning(e.result)
	if e.table != nil {
		end = b.returningCells(e, rows)
	}
	results, doc := []*model.Type{rows.Type, model.BoolType}, "looks up src[start:end]."
	var body block
	if s.words == nil {
		body = end.maybe(b.searchFunc(s).Call(b.args[0].Slice(b.args[1], b.args[2])))
	} else {
		body = b.searchWordsAt(s, end)
		doc += " It reads whole words, past end if src goes on, to spare a branch on the length."
	}
	return b.declareHelper(s.stem+"FindAt", doc, results, b.inlined(results, body))
}
