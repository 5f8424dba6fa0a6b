package property

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
)

// A randomEncoding is an encoding as plain data. The program testdata/encodings.go.txt reads it as JSON,
// into types that mirror these.
type randomEncoding struct {
	Width    int // of a word, in bits
	Operands []randomOperand
	Rows     []*randomRow // a special case comes before the more general row that also matches its words

	random *author
}

type randomOperand struct {
	Name, Type string
	Bits       int // how many bits of the operand a row may use
	Signed     bool
}

// A randomRow is one instruction.
type randomRow struct {
	Key         string
	Places      []place // one for each bit of the word, from the highest down
	Implied     []place // bits of operands that have a fixed value, and no place in the word
	NeedsOption bool    // the row has `when = 'On'`
	Where       *where  // nil if the row has no condition on its operands
}

// A place says what one bit of a word is. Its Mark is '0' or '1' if it is fixed, and '?' if it is ignored.
// Otherwise the Mark is zero, and the place holds the given Bit of the Operand with the given index.
// In randomRow.Implied all three fields count: that bit of that operand has the value Mark.
type place struct {
	Mark         byte
	Operand, Bit int
}

const ignored = '?'

func (p place) holdsOperand() bool { return p.Mark == 0 }

// A where compares an operand with another operand or, if Other is noOperand, with the Constant.
type where struct {
	Operand, Other int
	Op             string
	Constant       int64
}

const noOperand = -1

// regRules declares the type Reg. Its numbers have gaps, so that four bits can hold a value that is not a row.
const regRules = "[table.Reg.rows]\n'r{n}' = { for.n = [0, 1, 2, 3, 4, 5, 6, 9, 12, 13], number = '{n}' }\n"

var operandTypes = []randomOperand{
	{Type: "Reg", Bits: 4},
	{Type: "uint8", Bits: 8},
	{Type: "int8", Bits: 8, Signed: true},
	{Type: "int16", Bits: 16, Signed: true},
	{Type: "uint32", Bits: 32},
	{Type: "int32", Bits: 32, Signed: true},
	{Type: "int", Bits: 32, Signed: true},
	{Type: "uint64", Bits: 64},
	{Type: "int64", Bits: 64, Signed: true},
}

// newRandomEncoding returns a valid encoding with up to six operands, which are called a to f.
func newRandomEncoding(seed, width int) *randomEncoding {
	random := &author{Rand: rand.New(rand.NewPCG(uint64(seed), uint64(width)))}
	e := &randomEncoding{Width: width, random: random}
	for i := range 1 + random.IntN(6) {
		operand := pick(random, operandTypes...)
		operand.Name = string(rune('a' + i))
		e.Operands = append(e.Operands, operand)
	}
	anyWord := slices.Repeat([]place{{Mark: ignored}}, width)
	depth := min(width-3, 2+random.IntN(5))
	e.divide(anyWord, depth)
	return e
}

// divide adds rows for the words that match a pattern, such that no two rows overlap by accident.
// It splits the words in two by a random bit that is still free, and divides each half in turn.
func (e *randomEncoding) divide(pattern []place, depth int) {
	free := e.freePlaces(pattern)
	if depth == 0 || len(free) < 3 || e.random.oneIn(8) {
		e.addRow(pattern)
		return
	}
	for _, mark := range []byte("01") {
		half := slices.Clone(pattern)
		half[free[0]].Mark = mark
		if e.random.oneIn(3) { // leave some words to no row
			half[free[1]].Mark = e.zeroOrOne()
		}
		e.divide(half, depth-1)
	}
}

func (e *randomEncoding) zeroOrOne() byte { return pick[byte](e.random, '0', '1') }

// freePlaces returns the indexes of the ignored bits, in a random order.
func (e *randomEncoding) freePlaces(pattern []place) (free []int) {
	for _, i := range e.random.Perm(len(pattern)) {
		if pattern[i].Mark == ignored {
			free = append(free, i)
		}
	}
	return free
}

// addRow adds a row with the fixed bits of a pattern. At times it first adds a special case, which fixes a few more.
func (e *randomEncoding) addRow(pattern []place) {
	row := e.newRow(pattern)
	free := e.freePlaces(pattern)
	// A special case is valid only if the general row matches all its words.
	matchesWholePattern := row.Where == nil && !e.usesReg(row)
	if matchesWholePattern && len(free) > 3 && e.random.oneIn(3) {
		special := slices.Clone(pattern)
		moreBits := 1 + e.random.IntN(min(len(free)-1, 5))
		for _, i := range free[:moreBits] {
			special[i].Mark = e.zeroOrOne()
		}
		e.addRow(special)
	}
	row.Key = fmt.Sprint("i", len(e.Rows))
	e.Rows = append(e.Rows, row)
}

func (e *randomEncoding) usesReg(row *randomRow) bool {
	return slices.ContainsFunc(row.Places, func(p place) bool {
		return p.holdsOperand() && e.Operands[p.Operand].Type == "Reg"
	})
}

// newRow returns a row whose operands fill most free places of a pattern. One may get a condition or an implied bit.
func (e *randomEncoding) newRow(pattern []place) *randomRow {
	row := &randomRow{Places: slices.Clone(pattern), NeedsOption: e.random.oneIn(5)}
	placed := e.scatterOperands(row.Places)

	operand := e.random.IntN(len(e.Operands))
	if placed[operand] == 0 || e.Operands[operand].Type == "Reg" {
		return row
	}
	switch e.random.IntN(3) {
	case 0:
		row.Where = e.newWhere(operand, placed)
	case 1:
		row.Implied = e.newImplied(operand, placed[operand])
	}
	return row
}

// scatterOperands fills free places with runs of the bits of random operands, and uses no bit twice.
// It returns, for each operand, the mask of the bits that have a place.
func (e *randomEncoding) scatterOperands(places []place) (placed []uint64) {
	placed = make([]uint64, len(e.Operands))
	operand, bit := 0, -1
	for i := range places {
		if bit < 0 || e.random.oneIn(6) { // start a new run
			operand = e.random.IntN(len(e.Operands))
			bit = e.random.IntN(e.Operands[operand].Bits)
		}
		if places[i].Mark == ignored && placed[operand]&(1<<bit) == 0 {
			places[i] = place{Operand: operand, Bit: bit}
			placed[operand] |= 1 << bit
		}
		bit--
	}
	return placed
}

// newImplied fixes a random bit of an operand, or returns nil if that bit has a place.
func (e *randomEncoding) newImplied(operand int, placed uint64) []place {
	bit := e.random.IntN(e.Operands[operand].Bits)
	if placed&(1<<bit) != 0 {
		return nil
	}
	mark := e.zeroOrOne()
	isSignBit := e.Operands[operand].Signed && bit >= bits.Len64(placed)
	if isSignBit {
		mark = '0'
	}
	return []place{{Mark: mark, Operand: operand, Bit: bit}}
}

// newWhere returns a condition on an operand that some words satisfy.
func (e *randomEncoding) newWhere(operand int, placed []uint64) *where {
	other := e.random.IntN(len(e.Operands))
	canCompare := other != operand && e.Operands[other].Type == e.Operands[operand].Type && placed[other] != 0
	if canCompare && bits.OnesCount64(placed[operand]) < 8 {
		return &where{Operand: operand, Other: other, Op: "!="}
	}
	w := &where{Operand: operand, Other: noOperand, Op: e.random.oneOf("!=", "<=", ">=")}
	if w.Op == "<=" {
		w.Constant = int64((e.random.Uint64() & placed[operand]) >> 1)
	}
	return w
}

// rules returns the encoding as a rule package, with its rows in a random order.
func (e *randomEncoding) rules() string {
	// By chance no row may use the option or an operand, so `allow` turns that warning off.
	rules := "options.On = { type = 'bool', allow = 'by chance' }\n" + regRules
	rules += fmt.Sprintf("[encoding.Inst]\nwidth = %d\n", e.Width)
	for _, operand := range e.Operands {
		rules += fmt.Sprintf("operands.%s = { type = %q, allow = 'by chance' }\n", operand.Name, operand.Type)
	}
	for _, i := range e.random.Perm(len(e.Rows)) {
		row := e.Rows[i]
		rules += fmt.Sprintf("rows.%s = { bits = %q", row.Key, e.bitsText(row))
		if row.NeedsOption {
			rules += ", when = 'On'"
		}
		if row.Where != nil {
			rules += fmt.Sprintf(", where = '%s'", e.whereText(row.Where))
		}
		rules += " }\n"
	}
	return rules
}

func (e *randomEncoding) whereText(w *where) string {
	right := fmt.Sprint(w.Constant)
	if w.Other != noOperand {
		right = e.Operands[w.Other].Name
	}
	return e.Operands[w.Operand].Name + " " + w.Op + " " + right
}

// bitsText returns the value of a row's `bits`, such as "01 a[5:2] ?1 a[0]=1".
func (e *randomEncoding) bitsText(row *randomRow) string {
	var text strings.Builder
	for rest := row.Places; len(rest) > 0; {
		first := rest[0]
		if !first.holdsOperand() {
			text.WriteByte(first.Mark)
			rest = rest[1:]
			continue
		}
		n := runLength(rest)
		fmt.Fprintf(&text, " %s[%d:%d] ", e.Operands[first.Operand].Name, first.Bit, rest[n-1].Bit)
		rest = rest[n:]
	}
	for _, implied := range row.Implied {
		fmt.Fprintf(&text, " %s[%d]=%c", e.Operands[implied.Operand].Name, implied.Bit, implied.Mark)
	}
	return text.String()
}

// runLength counts the places at the start that hold adjacent bits of one operand, in falling order.
func runLength(places []place) int {
	first := places[0]
	n := 1
	for n < len(places) && places[n] == (place{Operand: first.Operand, Bit: first.Bit - n}) {
		n++
	}
	return n
}
