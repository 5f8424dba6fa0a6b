package lower

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// offerLexerFuncs offers the calls that `scan` and `prefix` ask for. The lookups and the fields must have been defined.
func (r *records) offerLexerFuncs(s spec.Lexing) {
	prefix := s.Prefix
	given := cmp.Or(prefix.Match.Node, prefix.Boundary.Node, prefix.Only.Node, r.def.entry.Get("prefix"))
	matches := prefix.Match.Or(given != nil)
	if s.Scan.Node != nil {
		probe := r.offerScan(s.Scan)
		// Beside Match, the keys that are no words are there for it to find.
		if !matches {
			r.warnOfCutKeys(probe, s.Scan)
		}
	}
	if matches {
		r.offerMatch(prefix, given.Pos())
	}
}

func (r *records) offerScan(class spec.String) model.Probe {
	probe := r.lookups[model.OfString].Body.(model.Probe)
	probe.Form = model.Scanning
	probe.Word = r.def.wordBytes(class, probe.Lookup.Indexes[0].Fold)
	doc := "finds the end of the word at src[start:], and the " + r.Type.Name + " that it spells.\n" +
		"A word is made of " + chars.Quote(class.Text) + " and of the bytes from 0x80 up."
	r.offerBothForms("Scan", doc, probe, class.Pos())
	return probe
}

func (r *records) offerMatch(s spec.Prefix, pos diag.Pos) {
	probe := r.lookups[model.OfString].Body.(model.Probe)
	probe.Form = model.Matching
	probe.Prefix = &model.Prefix{}
	for _, entry := range probe.Lookup.Entries[1:] {
		probe.Prefix.Longest = max(probe.Prefix.Longest, len(model.Plain(entry.Args[0])))
	}

	doc := "finds the longest key at src[start:], and returns its " + r.Type.Name + " and its end.\n" +
		"On a miss, end is start."
	if s.Boundary.Node != nil {
		probe.Prefix.Boundary = r.def.boundaryBytes(s.Boundary, probe.Lookup.Indexes[0].Fold)
		doc += "\nThe key must be followed by one of " + chars.Quote(s.Boundary.Text) + " or by the end of src."
	}
	if s.Only.Node != nil {
		probe.Prefix.Only = r.boolAccessor(s.Only)
		doc += "\nIt must reach the end of src, unless the field " + model.TOMLKey(s.Only.Text) + " is true."
	}
	r.offerBothForms("Match", doc, probe, pos)
}

// offerBothForms offers one of the calls, for a string and for bytes.
func (r *records) offerBothForms(key, doc string, probe model.Probe, pos diag.Pos) {
	needsDialect := r.lookups[model.OfString].Dialect
	if probe.Prefix != nil && probe.Prefix.Only != nil {
		needsDialect = needsDialect || probe.Prefix.Only.Dialect
	}
	offer := func(suffix string, text *model.Type) {
		r.offer(key+suffix, &model.Func{
			Name:    r.def.deriveName(key, suffix),
			Doc:     doc,
			Dialect: needsDialect,
			Params:  params(param("src", text), param("start", model.IntType)),
			Results: results(r.Type, model.IntType, model.BoolType),
			Body:    probe,
			Pos:     pos,
		})
	}
	offer("", model.StringType)
	offer("Bytes", model.BytesType)
}

// boolAccessor returns the function that reads a field, which must be a bool or a condition.
func (r *records) boolAccessor(name spec.String) *model.Func {
	useKey(r.def.errs, name.Pos(), name.Text, r.spec.Fields)
	if r.fieldsByName[name.Text] == nil {
		r.def.errs.Unknown(name.Pos(), "field", name.Text, r.spec.Fields.Keys)
		return nil
	}
	i := slices.IndexFunc(r.Fields, func(f *model.Field) bool { return f.Name == name.Text })
	if i < 0 {
		return nil // the field has an error of its own
	}
	if t := r.Fields[i].Column.Type; t != model.BoolType {
		r.def.errs.Errorf(name.Pos(), "the field %s has the type %v", diag.Quote(name.Text), t).
			Fix("name a bool or a condition; `is` can compute one from this field")
		return nil
	}
	return r.Fields[i].Accessor
}

// warnOfCutKeys tells of the first key that is a word only in part, as Scan then stops in the middle of it.
func (r *records) warnOfCutKeys(probe model.Probe, class spec.String) {
	for _, entry := range probe.Lookup.Entries[1:] {
		key := model.Plain(entry.Args[0])
		end := probe.Word.WordEnd(key, 0)
		if entry.Derived || end == 0 || end == len(key) {
			continue
		}
		const message = "Scan never finds %s, as %s is no byte of a word"
		r.def.errs.Warnf(entry.Pos, message, diag.Quote(key), diag.Quote(key[end:end+1])).
			Note(class.Pos(), "the bytes of a word").
			Fix("add it to `scan`, or set `prefix = true` and find such keys with Match")
		return
	}
}

// wordBytes reads a class such as "A-Za-z0-9_". The bytes from 0x80 up are always in it.
func (r reader) wordBytes(class spec.String, anyCase bool) *model.ByteSet {
	set := new(model.ByteSet)
	for c := utf8.RuneSelf; c < len(set); c++ {
		set[c] = true
	}
	if !r.checkByteList(class) || r.looksLikeRegexp(class) {
		return set
	}
	for rest := class.Text; rest != ""; {
		first, last, size := rest[0], rest[0], 1
		if len(rest) >= 3 && rest[1] == '-' {
			last, size = rest[2], 3
		}
		if first > last {
			r.errs.Errorf(class.Pos(), "the range %s runs backwards", diag.Quote(rest[:size])).
				Fix("swap its ends, or put the \"-\" last to make it a byte of words")
		}
		for c := first; c <= last; c++ {
			addByte(set, c, anyCase)
		}
		rest = rest[size:]
	}
	return set
}

// boundaryBytes reads a list of characters. It has no ranges, as "-" is a usual boundary.
func (r reader) boundaryBytes(list spec.String, anyCase bool) *model.ByteSet {
	set := new(model.ByteSet)
	if r.checkByteList(list) {
		for _, c := range []byte(list.Text) {
			addByte(set, c, anyCase)
		}
	}
	return set
}

func addByte(set *model.ByteSet, c byte, anyCase bool) {
	const caseBit = 'a' - 'A'
	set[c] = true
	if lower := c | caseBit; anyCase && 'a' <= lower && lower <= 'z' {
		set[c^caseBit] = true
	}
}

// checkByteList reports whether a text has some characters, each of which is one byte.
func (r reader) checkByteList(list spec.String) bool {
	if list.Text == "" {
		r.errs.Errorf(list.Pos(), "this names no byte").Fix("list some characters, or remove the key")
		return false
	}
	for _, c := range list.Text {
		if c >= utf8.RuneSelf {
			r.errs.Errorf(list.Pos(), "%s is more than one byte", diag.Quote(string(c))).
				Fix("remove it; all that is not ASCII counts as part of a word")
			return false
		}
	}
	return true
}

// looksLikeRegexp refuses the classes that would mean something else in a regular expression.
func (r reader) looksLikeRegexp(class spec.String) bool {
	text := class.Text
	hasBrackets := len(text) > 2 && text[0] == '[' && strings.HasSuffix(strings.TrimRight(text, "+*"), "]")
	isNegated := len(text) > 1 && text[0] == '^' && text[1] != '-'
	hasEscape := strings.Contains(text, `\w`) || strings.Contains(text, `\d`)
	if !hasBrackets && !isNegated && !hasEscape {
		return false
	}
	r.errs.Errorf(class.Pos(), "%s looks like a regular expression", diag.Quote(text)).
		Fix(`write only bytes and ranges, as in "A-Za-z0-9_"; put a "[", "^" or "\" that is a byte of words last`)
	return true
}
