package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// A search is a private function that maps a fixed set of keys to rows or to ordinals. searchBody chooses its form.
type search struct {
	stem    string
	params  []*model.Var
	keys    [][]model.Value // each has a part for each parameter
	fold    bool            // the strings in the keys are in lower case, and match in any ASCII case
	results []model.Value   // by key
	result  searchResult

	// The rest is worked out or declared on first use.
	function   expr          // see searchFunc
	stringPlan *plan.Strings // for a search of one string among many
	words      *wordTables   // if that plan has Words
	long       *textTable    // if that plan has Long
}

// A searchResult is the kind of thing that a search finds.
// A search for a row returns (row, ok). One for an ordinal returns a uint64 that counts from 1, and 0 for a miss.
type searchResult struct {
	name   string      // for fields, variables and comments
	typ    *model.Type // as the search returns it
	stored *model.Type // as a table keeps it
}

func rowResult(t *model.Type) searchResult { return searchResult{name: "row", typ: t, stored: t} }

func ordinalResult(name string, greatest int) searchResult {
	return searchResult{name: name, typ: model.Uint64Type, stored: smallestUnsigned(greatest)}
}

func (r searchResult) isRow() bool { return r.typ.Kind == model.KindRow }

// types returns the result types of the function that does the search.
func (r searchResult) types() []*model.Type {
	if r.isRow() {
		return []*model.Type{r.typ, model.BoolType}
	}
	return []*model.Type{r.typ}
}

// An ending builds the return statements of a search. It lets the same search be
// a function of its own, or the first half of a function that goes on to read a table.
type ending struct {
	found       func(result expr) block // the search has found this
	miss        func() block            // it has found nothing
	foundOrZero func(result expr) block // it has found this, unless it is 0
}

// returningResult is the ending of a function that returns what its search finds.
func (b *funcBuilder) returningResult(r searchResult) ending {
	if !r.isRow() {
		returnIt := func(ordinal expr) block { return block{gofile.Return(ordinal)} }
		return ending{found: returnIt, foundOrZero: returnIt, miss: func() block { return returnIt(zero) }}
	}
	return ending{
		found: func(row expr) block { return block{gofile.Return(row, b.predeclared("true"))} },
		miss:  func() block { return block{gofile.Return(zero, b.predeclared("false"))} },
		foundOrZero: func(rowOrZero expr) block {
			row := b.local("row")
			return block{gofile.Define(row, rowOrZero), gofile.Return(row, row.Op("!=", zero))}
		},
	}
}

// searchFunc returns the function that does a search, and declares it on first use.
func (d *definition) searchFunc(s *search) expr {
	if isSet(s.function) {
		return s.function
	}
	b := d.newFunc(s.params...)
	body := b.searchBody(s, b.returningResult(s.result))
	const maxKeysInlinedUnasked = 4 // the compiler inlines so small a switch without help
	if s.params[0].Type == anyText && len(s.keys) > maxKeysInlinedUnasked {
		body = b.inlined(s.result.types(), body)
	}
	doc := "returns the " + s.result.name + " that has a key, or 0."
	s.function = b.declarePrivate(s.stem+"Find", doc, s.result.types(), body)
	return s.function
}

// searchBody returns the statements that look up the function's arguments, in the way that best suits the keys.
func (b *funcBuilder) searchBody(s *search, finish ending) block {
	switch {
	case len(s.keys) == 0:
		return finish.miss()
	case s.isDense():
		return b.searchArray(s, finish)
	case s.isSwitch():
		return b.searchSwitch(s, finish)
	case !s.isOneString():
		return b.searchParts(s, finish)
	}
	if b.wordTablesOf(s) != nil {
		return b.searchWords(s, finish)
	}
	return b.searchText(s, b.args[0], finish)
}

// isSwitch reports whether the search is left to a switch statement. That suits a few keys,
// and is the only way for the host's constants, whose values rulec cannot see.
func (s *search) isSwitch() bool {
	return len(s.keys) <= plan.MaxSwitch || s.params[0].Type.Kind == model.KindForeign
}

func (s *search) isOneString() bool {
	return len(s.params) == 1 && s.params[0].Type.Kind == model.KindString
}

// isPacked reports whether there are so many keys that their tables are packed into strings.
func (s *search) isPacked() bool { return len(s.keys) > plan.MaxReadable }

// texts returns one part of every key. That part must be a string.
func (s *search) texts(part int) []string {
	texts := make([]string, len(s.keys))
	for i, key := range s.keys {
		texts[i] = model.Plain(key[part])
	}
	return texts
}

// searchSwitch looks up the arguments with a switch. Neighbouring keys that have the same result share a case.
//
//	switch string(s) {
//	case "done", "closed":
//		return StageDone, true
//	}
//	return 0, false
func (b *funcBuilder) searchSwitch(s *search, finish ending) block {
	// A switch on a value compiles to a binary search, so it is better than one that tests conditions in turn.
	ignoresCase := s.fold && s.isOneString()
	isOnValue := len(s.params) == 1 && !ignoresCase
	var cases block
	var labels []expr
	for i, key := range s.keys {
		if isOnValue {
			labels = append(labels, b.value(s.params[0].Type, key[0]))
		} else {
			labels = append(labels, b.argsEqual(s, key))
		}
		nextSharesCase := i+1 < len(s.keys) && numberOf(s.results[i+1]) == numberOf(s.results[i])
		if !nextSharesCase {
			result := b.value(s.result.typ, s.results[i])
			cases = append(cases, gofile.Case(labels, finish.found(result)...))
			labels = nil
		}
	}
	subject := omitted
	if isOnValue {
		subject = b.args[0]
		if s.params[0].Type == anyText {
			subject = b.convert("string", subject) // in a switch, this does not copy the bytes
		}
	}
	return append(block{jen.Switch(subject.Code).Block(cases...)}, finish.miss()...)
}

// argsEqual returns the condition that the function's arguments are the parts of a key.
func (b *funcBuilder) argsEqual(s *search, key []model.Value) expr {
	terms := make([]expr, len(key))
	for i, part := range key {
		t := s.params[i].Type
		switch {
		case s.fold && t.Kind == model.KindString:
			terms[i] = b.kernel.Use("EqualFold").Call(b.args[i], b.value(t, part))
		case part == model.Bool(true):
			terms[i] = b.args[i]
		case part == model.Bool(false):
			terms[i] = not(b.args[i])
		default:
			terms[i] = b.args[i].Op("==", b.value(t, part))
		}
	}
	return gofile.Infix("&&", terms...)
}
