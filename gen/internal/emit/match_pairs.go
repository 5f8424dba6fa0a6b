package emit

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// This file emits the shortcut of a Match for operators, most of which have one or two bytes.
// It reads the row for one byte and the row for two from tables, and picks between them without a branch.

// asciiCodes is the length of the arrays that are indexed by an ASCII character.
const asciiCodes = 128

// pairLookahead is how many bytes the shortcut reads: the third tells whether a longer key may be there.
const pairLookahead = 3

// tryPairs returns the statements that return a key of one or two bytes, or a miss. They fall through to the general
// search near the end of the source, for bytes outside ASCII, and wherever a longer key may start.
//
//	if start >= 0 && start <= len(src)-3 {
//		text := src[start : start+3]
//		if text[0]|text[1] < 128 && opLonger[text[1]].second&opLonger[text[2]].third == 0 {
//			row := uint64(opSingles[text[0]&127])
//			pair := uint64(opPairs[text[0]&127][text[1]&127])
//			...
//		}
//	}
func (m *matcher) tryPairs(b *funcBuilder) block {
	src, start := b.args[0], b.args[1]
	text := b.local("text")
	byteAt := func(i int) expr { return text.Index(gofile.Int(i)) }
	asciiAt := func(i int) expr { return byteAt(i).Op("&", gofile.Int(asciiCodes-1)) } // spares a bounds check
	single := m.declareSingles().Index(asciiAt(0))
	pair := m.declarePairs().Index(asciiAt(0)).Index(asciiAt(1))
	returnShortKey := m.returnPairOrSingle(b, m.rowNumber(b, single), m.rowNumber(b, pair))

	applies := byteAt(0).Op("|", byteAt(1)).Op("<", gofile.Int(asciiCodes))
	if slices.ContainsFunc(m.keys, isLongerThanPair) {
		longer := m.declareLongerKeys()
		sharedBits := longer.Index(byteAt(1)).Dot("second").Op("&", longer.Index(byteAt(2)).Dot("third"))
		applies = applies.Op("&&", sharedBits.Op("==", zero))
	}
	size := gofile.Int(pairLookahead)
	return block{gofile.If(b.hasRoom(src, start, size),
		gofile.Define(text, src.Slice(start, start.Op("+", size))),
		gofile.If(applies, returnShortKey...),
	)}
}

func isLongerThanPair(key string) bool { return len(key) >= pairLookahead }

// rowNumber turns an item of the singles or the pairs into the number of its row, or 0 for none.
// The number is a uint64, because the compiler has no conditional move for a byte.
func (m *matcher) rowNumber(b *funcBuilder, item expr) expr {
	l := m.lookup
	if l.findsRows() {
		return b.convert("uint64", item)
	}
	rows := m.probe.Columns[0]
	entries := b.entriesFor(l, rows)
	entry := b.as(model.Uint64Type, l.result.stored, item)
	return b.convert("uint64", entries.at(entry).get(l.stored[rows].value))
}

// returnPairOrSingle returns the row of the pair if there is one, else that of the single byte, and else a miss.
func (m *matcher) returnPairOrSingle(b *funcBuilder, rowOfSingle, rowOfPair expr) block {
	start := b.args[1]
	row, pair, end := b.local("row"), b.local("pair"), b.local("end")
	oneIfPair := b.convert("int", b.kernel.Use("OnlyIf").Call(pair.Op("!=", zero), one))
	return block{
		gofile.Define(row, rowOfSingle),
		gofile.Define(pair, rowOfPair),
		gofile.If(pair.Op("!=", zero), gofile.Assign(row, "=", pair)),
		gofile.If(row.Op("==", zero), gofile.Return(zero, start, b.predeclared("false"))),
		gofile.Define(end, gofile.Infix("+", start, one, oneIfPair)),
		gofile.Return(b.typeOf(m.results[0]).Call(row), end, b.predeclared("true")),
	}
}

// declareSingles declares the array that has the search's result for each key of one byte.
func (m *matcher) declareSingles() expr {
	literal := gofile.Lines(m.resultsByByteType(), m.resultsByLastByte("")...)
	return m.declareVar(m.search.stem+"Singles", "holds the keys of one byte.", literal)
}

// declarePairs declares the array of arrays that has the search's result for each key of two bytes.
func (m *matcher) declarePairs() expr {
	var lines []expr
	for first := range byte(asciiCodes) {
		bySecond := m.resultsByLastByte(string(rune(first)))
		if len(bySecond) > 0 {
			lines = append(lines, gofile.Keyed(gofile.Byte(first), gofile.Composite(omitted, bySecond...)))
		}
	}
	typ := gofile.Array(gofile.Int(asciiCodes), m.resultsByByteType())
	return m.declareVar(m.search.stem+"Pairs", "holds the keys of two bytes.", gofile.Lines(typ, lines...))
}

// resultsByByteType returns the type of an array that has a result of the search for each ASCII character.
func (m *matcher) resultsByByteType() expr {
	return gofile.Array(gofile.Int(asciiCodes), m.typeOf(m.search.result.stored))
}

// resultsByLastByte returns the elements of such an array, in order, for the keys that are prefix and one more byte.
func (m *matcher) resultsByLastByte(prefix string) []expr {
	var elements [asciiCodes]expr
	for i, key := range m.keys {
		if len(key) == len(prefix)+1 && strings.HasPrefix(key, prefix) {
			last := key[len(prefix)]
			elements[last] = gofile.Keyed(gofile.Byte(last), m.value(m.search.result.stored, m.search.results[i]))
		}
	}
	return slices.DeleteFunc(elements[:], func(element expr) bool { return !isSet(element) })
}

// declareLongerKeys declares a filter for the keys of three bytes or more. Each such key sets one bit, both in the
// field second of its second byte and in the field third of its third byte. So if those two fields
// have no bit in common for the bytes of a text, no longer key starts there.
func (m *matcher) declareLongerKeys() expr {
	var second, third [256]uint8
	set := func(field *[256]uint8, c, bit byte) {
		field[c] |= bit
		if m.search.fold && isLower(rune(c)) {
			field[c-'a'+'A'] |= bit
		}
	}
	for _, key := range m.keys {
		if isLongerThanPair(key) {
			// Choosing the bit by the second byte keeps it the same when other keys come and go.
			bit := byte(1) << (key[1] % 8)
			set(&second, key[1], bit)
			set(&third, key[2], bit)
		}
	}

	var lines []expr
	for c := range second {
		if second[c] == 0 && third[c] == 0 {
			continue
		}
		fields := gofile.Composite(omitted,
			gofile.FieldOf("second", gofile.Hex(uint64(second[c]))),
			gofile.FieldOf("third", gofile.Hex(uint64(third[c]))),
		)
		lines = append(lines, gofile.Keyed(gofile.Byte(byte(c)), fields))
	}
	item := gofile.Struct(gofile.Field{Name: "second, third", Type: m.predeclared("uint8")})
	literal := gofile.Lines(gofile.Array(gofile.Int(len(second)), item), lines...)
	const doc = "gives the second and the third byte of each longer key a bit in common."
	return m.declareVar(m.search.stem+"Longer", doc, literal)
}
