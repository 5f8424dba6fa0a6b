package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// A matcher builds the private functions behind a Match, which finds the longest key at an offset in a source.
// The general function looks up each possible length in turn. Most sets of keys also get a shortcut in front of it.
type matcher struct {
	*definition
	*plan.Prefixes
	probe   model.Probe
	lookup  *lookupData
	search  *search
	keys    []string      // of the search
	results []*model.Type // of both functions: a row, its end, and whether there is one
}

// match returns the body of a Match, which is one call of the helper that its forms for strings and bytes share.
func (b *funcBuilder) match(l *lookupData, probe model.Probe, results []*model.Type) block {
	if l.matchFunc == nil {
		m := b.newMatcher(l, probe, results)
		l.matchFunc = m.declareShortcut(m.declareGeneral())
	}
	return block{gofile.Return(b.callHelper(l.matchFunc, b.args...))}
}

// newMatcher plans how to match the keys of a probe.
func (d *definition) newMatcher(l *lookupData, probe model.Probe, results []*model.Type) *matcher {
	index := probe.Lookup.Indexes[0]
	s := d.searchOf(l, index)
	keys := plan.PrefixKeys{
		All:           s.texts(0),
		Fold:          s.fold,
		DependsOnNext: probe.Prefix.Boundary != nil || probe.Prefix.Only != nil,
		ZeroIsRow:     !zeroIsNoRow(results[0]),
	}
	for i, entry := range index.Entries {
		if probe.IsOpen(entry) {
			keys.Open = append(keys.Open, keys.All[i])
		}
	}
	return &matcher{
		definition: d,
		Prefixes:   plan.ForPrefixes(keys),
		probe:      probe,
		lookup:     l,
		search:     s,
		keys:       keys.All,
		results:    results,
	}
}

// newMatchFunc starts a function that takes src and start.
func (m *matcher) newMatchFunc() *funcBuilder {
	return m.newFunc(param("src", m.lookup.textType()), param("start", model.IntType))
}

// declareShortcut declares a function that finds the usual keys at once, and calls the general one for all else.
// If the plan has no shortcut, it returns the general function.
func (m *matcher) declareShortcut(general *helper) *helper {
	b := m.newMatchFunc()
	src, start := b.args[0], b.args[1]
	var shortcut block
	var doc string
	switch m.Shortcut {
	case plan.NoShortcut:
		return general
	case plan.ByPairs:
		shortcut = m.tryPairs(b)
		doc = "first tries the keys of one and two bytes, with no branch between them."
	case plan.ByTerminator:
		length := b.kernel.Use("LengthThrough").Call(src.Slice(start, omitted), gofile.Byte(m.Terminator))
		shortcut = m.tryEnd(b, start.Op("+", length))
		doc = "first tries the text up to the byte that most keys end in, and none has elsewhere."
	case plan.ByWholeText:
		shortcut = m.tryEnd(b, b.length(src))
		doc = "first tries all the rest of src."
	}
	body := append(shortcut, gofile.Return(b.callHelper(general, src, start)))
	return b.declareHelper(m.search.stem+"Match", doc, m.results, b.inlined(m.results, body))
}

// tryEnd returns the statements that return the key from start to a guess of its end, if there is such a key.
//
//	end := guess
//	if row, ok := entityFindAt(src, start, end); ok {
//		return row, end, true
//	}
func (m *matcher) tryEnd(b *funcBuilder, guess expr) block {
	src, start := b.args[0], b.args[1]
	row, end, ok := b.local("row"), b.local("end"), b.local("ok")
	lookUp := gofile.Define(gofile.List(row, ok), b.findAt(m.lookup, m.probe, src, start, end))
	return block{
		gofile.Define(end, guess),
		gofile.IfInit(lookUp, ok, gofile.Return(row, end, b.predeclared("true"))),
	}
}

// declareGeneral declares the function that looks up each length that a key may have, from the longest down.
//
//	text := rulecHead(src[start:], 4)
//	lengths := uint64(0x1e)
//	for n := rulecLongestUpTo(lengths, len(text)); n >= 0; n = rulecLongestUpTo(lengths, n-1) {
//		end := start + n
//		row, ok := punctuatorFindAt(src, start, end)
//		if ok {
//			return row, end, true
//		}
//	}
//	return 0, start, false
func (m *matcher) declareGeneral() *helper {
	b := m.newMatchFunc()
	src, start := b.args[0], b.args[1]
	text, lengths, n := b.local("text"), b.local("lengths"), b.local("n")

	head := b.kernel.Use("Head").Call(src.Slice(start, omitted), gofile.Int(m.Longest))
	longestUpTo := func(limit expr) expr { return b.kernel.Use("LongestUpTo").Call(lengths, limit) }
	first := gofile.Define(n, longestUpTo(b.length(text)))
	next := gofile.Assign(n, "=", longestUpTo(n.Op("-", one)))
	eachLength := m.tryLength(b, n)
	body := block{
		gofile.Define(text, head),
		gofile.Define(lengths, m.candidateLengths(b, text)),
		jen.For(first, n.Op(">=", zero), next).Block(eachLength...),
		gofile.Return(zero, start, b.predeclared("false")),
	}
	const doc = "looks up each length that a key at start may have, from the longest down."
	return b.declareHelper(m.search.stem+"Longest", doc, m.results, body)
}

// tryLength returns the body of the general function's loop, for a key of n bytes.
func (m *matcher) tryLength(b *funcBuilder, n expr) block {
	src, start := b.args[0], b.args[1]
	end, row, ok := b.local("end"), b.local("row"), b.local("ok")
	body := block{gofile.Define(end, start.Op("+", n))}
	if m.probe.Prefix.Boundary != nil {
		body = append(body, m.skipUnlessBoundary(b, end))
	}
	body = append(body, gofile.Define(gofile.List(row, ok), b.findAt(m.lookup, m.probe, src, start, end)))
	if m.probe.Prefix.Only != nil {
		body = append(body, m.checkRowAllowsMore(b, row, end, ok))
	}
	return append(body, gofile.If(ok, gofile.Return(row, end, b.predeclared("true"))))
}

// skipUnlessBoundary skips a length if the byte after it is not one of those that may follow a key.
//
//	if end < len(src) && src[end] != '.' {
//		continue
//	}
func (m *matcher) skipUnlessBoundary(b *funcBuilder, end expr) jen.Code {
	src := b.args[0]
	terms := []expr{end.Op("<", b.length(src))}
	for c, isBoundary := range m.probe.Prefix.Boundary {
		if isBoundary {
			terms = append(terms, src.Index(end).Op("!=", gofile.Byte(byte(c))))
		}
	}
	return gofile.If(gofile.Infix("&&", terms...), jen.Continue())
}

// checkRowAllowsMore clears ok if the source goes on after a key, and a field of its row says that it must not.
//
//	if ok && end < len(src) {
//		ok = row.Overloaded()
//	}
func (m *matcher) checkRowAllowsMore(b *funcBuilder, row, end, ok expr) jen.Code {
	accessor := m.probe.Prefix.Only
	if accessor.Dialect {
		b.passesDialect = true
	}
	results := ok
	if isOptional := len(accessor.Results) > 1; isOptional {
		results = gofile.List(ok, blank)
	}
	goesOn := ok.Op("&&", end.Op("<", b.length(b.args[0])))
	return gofile.If(goesOn, gofile.Assign(results, "=", b.callOrStandIn(accessor, row)))
}

// candidateLengths returns a uint64 that has a bit for each length which is worth trying at the start of a text.
func (m *matcher) candidateLengths(b *funcBuilder, text expr) expr {
	if m.Filter == nil {
		return b.convert("uint64", gofile.Hex(m.Lengths))
	}
	if m.Longest > plan.MaxPrefix {
		text = b.kernel.Use("Head").Call(text, gofile.Int(plan.MaxPrefix))
	}
	filter := m.declarePrefixFilter()
	lengths := b.kernel.Use("PrefixLengths").Call(filter, gofile.Int(m.Shift), gofile.Hex(m.Ignored), text)
	if hasEmptyKey := m.Lengths&1 != 0; hasEmptyKey {
		return lengths.Op("|", one) // the filter has no bit for that length
	}
	return lengths
}

// declarePrefixFilter declares the filter that kernel.PrefixLengths reads, and returns it as a string or a slice.
func (m *matcher) declarePrefixFilter() expr {
	const doc = "has, by a hash of a key's first bytes, a bit for its length."
	stem := m.search.stem + "Prefixes"
	if m.search.isPacked() {
		name := m.privateName(stem)
		m.support.AddBlob(name+" "+doc, name, m.Filter)
		return gofile.Name(name)
	}
	// Each line covers a fixed range of slots, so that a new key does not reflow the other lines.
	const slotsPerLine = 32
	var lines []expr
	for first := 0; first < len(m.Filter); first += slotsPerLine {
		var line []expr
		for slot := first; slot < min(first+slotsPerLine, len(m.Filter)); slot++ {
			if m.Filter[slot] != 0 {
				line = append(line, gofile.Keyed(gofile.Int(slot), gofile.Hex(uint64(m.Filter[slot]))))
			}
		}
		if line != nil {
			lines = append(lines, gofile.Run(line...))
		}
	}
	typ := gofile.Array(gofile.Int(len(m.Filter)), m.predeclared("uint8"))
	return asSlice(m.declareVar(stem, doc, gofile.Lines(typ, lines...)))
}
