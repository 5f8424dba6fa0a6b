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

// offerLexerFuncs offers Scan and Match, if the keys `scan` and `prefix` ask for them.
// It must run after the lookups and the fields have been lowered.
func (r *records) offerLexerFuncs(s spec.Lexing) {
	prefix := s.Prefix
	// Any key of `prefix` asks for Match, unless match = false.
	prefixKey := cmp.Or(prefix.Match.Node, prefix.Boundary.Node, prefix.Only.Node)
	wantsMatch := prefix.Match.Or(prefixKey != nil)
	if s.Scan.Node != nil {
		probe := r.offerScan(s.Scan)
		if !wantsMatch { // otherwise the keys that Scan cannot find are meant for Match
			r.warnOfCutKeys(probe, s.Scan)
		}
	} else {
		reason := "needs to know the bytes of a word, and " + r.def.Name + " has no `scan`"
		r.def.withhold(r.owner, []string{"Scan", "ScanBytes"}, reason, "give the definition `scan = \"A-Za-z0-9_\"`")
	}
	if wantsMatch {
		r.offerMatch(prefix, prefixKey.Pos())
	} else {
		reason := "comes with `prefix`, and " + r.def.Name + " does not turn that on"
		r.def.withhold(r.owner, []string{"Match", "MatchBytes"}, reason, "give the definition `prefix = true`")
	}
}

// plainProbe returns a copy of the body of the plain lookup, and whether that ignores letter case.
func (r *records) plainProbe() (probe model.Probe, ignoreCase bool) {
	probe = r.lookups[model.OfString].Body.(model.Probe)
	return probe, probe.Lookup.Indexes[0].Fold
}

// offerScan offers Scan for the words that are made of a class of bytes, and returns its body.
func (r *records) offerScan(class spec.String) model.Probe {
	probe, ignoreCase := r.plainProbe()
	probe.Form = model.Scanning
	probe.Word = r.def.wordBytes(class, ignoreCase)
	doc := "finds the end of the word at src[start:], and the " + r.Type.Name + " that it spells.\n" +
		"A word is made of " + chars.Quote(class.Text) + " and of the bytes from 0x80 up."
	r.offerBothForms("Scan", doc, probe, class.Pos())
	return probe
}

func (r *records) offerMatch(s spec.Prefix, pos diag.Pos) {
	probe, ignoreCase := r.plainProbe()
	probe.Form = model.Matching
	probe.Prefix = &model.Prefix{}
	for _, entry := range probe.Lookup.KeyEntries() {
		probe.Prefix.Longest = max(probe.Prefix.Longest, len(entryText(entry)))
	}

	doc := "finds the longest key at src[start:], and returns its " + r.Type.Name + " and its end.\n" +
		"On a miss, end is start."
	if s.Boundary.Node != nil {
		probe.Prefix.Boundary = r.def.boundaryBytes(s.Boundary, ignoreCase)
		doc += "\nThe key must be followed by one of " + chars.Quote(s.Boundary.Text) + " or by the end of src."
	}
	if s.Only.Node != nil {
		probe.Prefix.Only = r.boolAccessor(s.Only)
		doc += "\nIt must reach the end of src, unless the field " + model.TOMLKey(s.Only.Text) + " is true."
	}
	r.offerBothForms("Match", doc, probe, pos)
}

// offerBothForms offers Scan or Match twice: for a string, and for bytes.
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

// boolAccessor returns the function that reads the named field, which must be a bool or a condition.
// It returns nil after an error.
func (r *records) boolAccessor(name spec.String) *model.Func {
	declared := r.fieldNamed(name)
	if declared == nil {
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

// warnOfCutKeys warns of the first key that starts as a word but goes on with another byte, as "if-not" does
// under scan = "a-z". Scan would stop in the middle of it.
func (r *records) warnOfCutKeys(probe model.Probe, class spec.String) {
	for _, entry := range probe.Lookup.KeyEntries() {
		key := entryText(entry)
		end := probe.Word.WordEnd(key, 0)
		isCut := 0 < end && end < len(key)
		if entry.Derived || !isCut {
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
func (r reader) wordBytes(class spec.String, ignoreCase bool) *model.ByteSet {
	set := new(model.ByteSet)
	for c := utf8.RuneSelf; c < len(set); c++ {
		set[c] = true
	}
	if !r.checkByteList(class) {
		return set
	}
	if looksLikeRegexp(class.Text) {
		r.errs.Errorf(class.Pos(), "%s looks like a regular expression", diag.Quote(class.Text)).
			Fix(`write only bytes and ranges, as in "A-Za-z0-9_"; put a "[", "^" or "\" that is a byte of words last`)
		return set
	}
	for rest := class.Text; rest != ""; {
		item := firstClassItem(rest)
		rest = rest[len(item):]
		first, last := item[0], item[len(item)-1]
		if first > last {
			r.errs.Errorf(class.Pos(), "the range %s runs backwards", diag.Quote(item)).
				Fix("swap its ends, or put the \"-\" last to make it a byte of words")
		}
		for c := first; c <= last; c++ {
			addByte(set, c, ignoreCase)
		}
	}
	return set
}

// firstClassItem returns the range, or else the single byte, that a class starts with.
func firstClassItem(class string) string {
	const rangeLen = len("a-z")
	if len(class) >= rangeLen && class[1] == '-' {
		return class[:rangeLen]
	}
	return class[:1]
}

// boundaryBytes reads a list of characters. It has no ranges, since "-" is a common boundary.
func (r reader) boundaryBytes(list spec.String, ignoreCase bool) *model.ByteSet {
	set := new(model.ByteSet)
	if !r.checkByteList(list) {
		return set
	}
	for _, c := range []byte(list.Text) {
		addByte(set, c, ignoreCase)
	}
	return set
}

// addByte adds c to a set, and its other case too if it is a letter and case is ignored.
func addByte(set *model.ByteSet, c byte, ignoreCase bool) {
	const caseBit = 'a' - 'A'
	set[c] = true
	lower := c | caseBit
	isLetter := 'a' <= lower && lower <= 'z'
	if ignoreCase && isLetter {
		set[c^caseBit] = true
	}
}

// checkByteList returns whether a text is ASCII and not empty, and reports an error if not.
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

// looksLikeRegexp reports whether a class is probably meant as a regular expression, such as [a-z]+, ^abc or \w.
func looksLikeRegexp(class string) bool {
	hasBrackets := len(class) > 2 && class[0] == '[' && strings.HasSuffix(strings.TrimRight(class, "+*"), "]")
	isNegated := len(class) > 1 && class[0] == '^' && class[1] != '-'
	hasEscape := strings.Contains(class, `\w`) || strings.Contains(class, `\d`)
	return hasBrackets || isNegated || hasEscape
}
