package lower

import (
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
)

// A bitsParser parses the `bits` of one row. They list the bits of a word from the highest, in groups of three kinds:
//
//	0110_??1      a run of fixed bits, and of bits that are ignored
//	imm[12|10:5]  some slices of an operand
//	rd[4:3]=01    bits of an operand that are implied, and so take no room in the word
//
// Its methods return false or nil after an error, and parsing stops at the first.
type bitsParser struct {
	errs     *diag.List
	operands []*model.Var // the type of one is nil if it has had an error
	node     *load.Node
	text     string

	offset    int                   // in text, of what is to be read next
	width     int                   // the number of bits in the groups so far
	named     map[*model.Var]uint64 // by operand, the mask of its bits that have been named
	impliedAt []diag.Pos            // the place of each item of pattern.Implied
	// pattern is the result. Until placeBits has run, each Low in it counts the bits above, not those below.
	pattern model.Pattern
}

func newBitsParser(bits *load.Node, operands []*model.Var, errs *diag.List) *bitsParser {
	return &bitsParser{errs: errs, operands: operands, node: bits, text: bits.Text, named: map[*model.Var]uint64{}}
}

// The tokens of a pattern.
var (
	blanks      = regexp.MustCompile(`^\s*`)
	bitRun      = regexp.MustCompile(`^[01?][01?_]*`)
	operandName = regexp.MustCompile(`^[\pL_][\pL\pN_']*`)
	bitRange    = regexp.MustCompile(`^\d+(\s*:\s*\d+)?`)
	oneChar     = regexp.MustCompile(`^(?s).?`)
)

// parse returns the pattern for a word of the given width.
func (p *bitsParser) parse(width int) *model.Pattern {
	p.accept(blanks)
	for p.offset < len(p.text) {
		if !p.parseGroup() {
			return nil
		}
		p.accept(blanks)
	}
	if p.width != width {
		p.reportWidth(width)
		return nil
	}
	if !p.checkSigns() {
		return nil
	}
	p.placeBits()
	return &p.pattern
}

// accept reads a token and returns its text. If something else comes next, it reads nothing and returns "".
func (p *bitsParser) accept(token *regexp.Regexp) string {
	text := token.FindString(p.text[p.offset:])
	p.offset += len(text)
	return text
}

// acceptMark skips blanks, and then reads a punctuation mark if that comes next.
func (p *bitsParser) acceptMark(mark string) bool {
	p.accept(blanks)
	if !strings.HasPrefix(p.text[p.offset:], mark) {
		return false
	}
	p.offset += len(mark)
	return true
}

// acceptRun reads a run of 0, 1 and ?, and returns it without its underscores.
func (p *bitsParser) acceptRun() string { return strings.ReplaceAll(p.accept(bitRun), "_", "") }

// parseGroup reads one group, of any of the three kinds.
func (p *bitsParser) parseGroup() bool {
	run := p.acceptRun()
	if run != "" {
		p.pattern.Groups = append(p.pattern.Groups, model.BitGroup{Text: run, Low: p.width, Width: len(run)})
		p.width += len(run)
		return true
	}

	operand := p.parseOperand()
	if operand == nil {
		return false
	}
	named := p.parseSlices(operand)
	if named == nil {
		return false
	}
	ranges := slices.Collect(model.Names(named, rangeText))
	text := operand.Name + "[" + strings.Join(ranges, "|") + "]"
	if p.acceptMark("=") {
		return p.parseImplied(text, named)
	}
	p.addOperandGroup(text, named)
	return true
}

// parseOperand reads the name of an operand, and the opening bracket after it.
func (p *bitsParser) parseOperand() *model.Var {
	start := p.offset
	name := p.accept(operandName)
	if name == "" {
		p.unexpected("0, 1, ? or an operand").
			Fix("write fixed bits as 0 and 1, ignored ones as ?, and an operand as rd[4:0]")
		return nil
	}
	pos := placeInBits(p.node, start, p.offset)
	operand := varNamed(p.operands, name)
	if operand == nil {
		report := p.errs.Unknown(pos, "operand", name, model.Names(p.operands, (*model.Var).String))
		if strings.Trim(name, "xX01") == "" { // such as xx10, in the notation of many manuals
			report.Fix("write ? for a bit that is ignored")
		}
		return nil
	}
	p.errs.RecordUse(pos, name, operand.Pos)
	if operand.Type == nil {
		return nil
	}
	if !p.acceptMark("[") {
		p.errs.Errorf(pos, "the operand %s does not say which of its bits stand here", name).
			Fix("name them from the highest, as in %s[4:0]", name)
		return nil
	}
	return operand
}

// parseSlices reads what follows the opening bracket of an operand, such as 12|10:5].
func (p *bitsParser) parseSlices(operand *model.Var) []model.Slice {
	var named []model.Slice
	for {
		p.accept(blanks)
		slice, ok := p.parseSlice(operand)
		if !ok {
			return nil
		}
		named = append(named, slice)
		if p.acceptMark("]") {
			return named
		}
		if !p.acceptMark("|") {
			p.unexpected("| or ]").Fix(fixSlices, operand.Name)
			return nil
		}
	}
}

const fixSlices = "write the bits of an operand as in %s[12|10:5]"

// parseSlice reads one bit of an operand, or a range of them such as 10:5.
func (p *bitsParser) parseSlice(operand *model.Var) (model.Slice, bool) {
	start := p.offset
	written := p.accept(bitRange)
	if written == "" {
		p.unexpected("the number of a bit").Fix(fixSlices, operand.Name)
		return model.Slice{}, false
	}
	text := strings.Join(strings.Fields(written), "") // without blanks
	highText, lowText, isRange := strings.Cut(text, ":")
	if !isRange {
		lowText = highText
	}
	// Atoi can fail only for a number that is too large. It then returns the largest int, which is rejected below.
	high, _ := strconv.Atoi(highText)
	low, _ := strconv.Atoi(lowText)
	if high < low {
		p.errorf(start, "the range %s runs upwards", diag.Shorten(text)).Fix("name the highest bit first")
		return model.Slice{}, false
	}
	if high >= operand.Type.Bits() {
		p.errorf(start, "the operand %s has no bit %s", operand.Name, diag.Shorten(highText)).
			Note(operand.Pos, "its type, %s, has the bits %d to 0", operand.Type.Name, operand.Type.Bits()-1).
			Fix("correct the number, or choose a wider type")
		return model.Slice{}, false
	}

	slice := model.Slice{Operand: operand, OperandLow: low, Width: high - low + 1}
	mask := model.Ones(slice.Width) << low
	if repeated := mask & p.named[operand]; repeated != 0 {
		p.errorf(start, "bit %d of the operand %s is named twice", bits.Len64(repeated)-1, operand.Name).
			Fix("give each bit of an operand one place in the word")
		return model.Slice{}, false
	}
	p.named[operand] |= mask
	return slice, true
}

// rangeText returns the bits of a slice as a pattern writes them: 12, or 10:5.
func rangeText(s model.Slice) string {
	if s.Width == 1 {
		return strconv.Itoa(s.OperandLow)
	}
	return fmt.Sprint(s.OperandLow+s.Width-1, ":", s.OperandLow)
}

// addOperandGroup gives the next bits of the word to some slices of one operand.
func (p *bitsParser) addOperandGroup(text string, named []model.Slice) {
	start := p.width
	for _, slice := range named {
		slice.Low = p.width
		p.pattern.Slices = append(p.pattern.Slices, slice)
		p.width += slice.Width
	}
	group := model.BitGroup{Text: text, Low: start, Width: p.width - start, Operand: named[0].Operand}
	p.pattern.Groups = append(p.pattern.Groups, group)
}

// parseImplied reads the value after the = of a group such as rd[4:3]=01, given the text and the slices before it.
func (p *bitsParser) parseImplied(text string, named []model.Slice) bool {
	var operandBits []int // in the order in which they are written
	for _, slice := range named {
		high := slice.OperandLow + slice.Width - 1
		for bit := high; bit >= slice.OperandLow; bit-- {
			operandBits = append(operandBits, bit)
		}
	}
	p.accept(blanks)
	start := p.offset
	value := p.acceptRun()
	if len(value) != len(operandBits) || strings.Contains(value, "?") {
		p.errorf(start, "expected a 0 or a 1 for each bit of %s", text).
			Fix("write as in %s=%s, and then a blank", text, strings.Repeat("0", len(operandBits)))
		return false
	}
	implied := model.Implied{Operand: named[0].Operand, Text: text + "=" + value}
	for i, bit := range operandBits {
		implied.Cube = implied.With(bit, uint64(value[i]-'0'))
	}
	p.pattern.Implied = append(p.pattern.Implied, implied)
	p.impliedAt = append(p.impliedAt, placeInBits(p.node, start-len("="), p.offset))
	return true
}

// checkSigns reports a signed operand whose highest named bit, which is its sign, is an implied 1.
func (p *bitsParser) checkSigns() bool {
	for i, implied := range p.pattern.Implied {
		operand := implied.Operand
		setsHighestBit := bits.Len64(implied.Match) == bits.Len64(p.named[operand])
		if operand.Type.Signed() && setsHighestBit {
			const message = "the highest bit of %s is its sign, which cannot be an implied 1"
			p.errs.Errorf(p.impliedAt[i], message, operand.Name).
				Fix("imply a 0 above it, or make the operand unsigned")
			return false
		}
	}
	return true
}

// placeBits makes each Low count from the lowest bit of the word, which is known only once all groups have been read.
// It also collects the fixed bits.
func (p *bitsParser) placeBits() {
	for i := range p.pattern.Groups {
		group := &p.pattern.Groups[i]
		group.Low = p.width - group.Low - group.Width
		if group.Operand == nil {
			p.addFixedBits(*group)
		}
	}
	for i := range p.pattern.Slices {
		slice := &p.pattern.Slices[i]
		slice.Low = p.width - slice.Low - slice.Width
	}
}

// addFixedBits adds the zeros and ones of a run to the fixed bits of the pattern.
func (p *bitsParser) addFixedBits(run model.BitGroup) {
	high := run.Low + run.Width - 1
	for i, char := range run.Text {
		if char != '?' {
			p.pattern.Fixed = p.pattern.Fixed.With(high-i, uint64(char-'0'))
		}
	}
}

// errorf reports an error in the text from the offset start to the present one.
func (p *bitsParser) errorf(start int, format string, args ...any) *diag.Diagnostic {
	return p.errs.Errorf(placeInBits(p.node, start, p.offset), format, args...)
}

// unexpected reports that the next character is not what is wanted.
func (p *bitsParser) unexpected(wanted string) *diag.Diagnostic {
	start := p.offset
	char := p.accept(oneChar)
	found := "the end of the pattern"
	if char != "" {
		found = diag.Quote(char)
	}
	return p.errorf(start, "expected %s, found %s", wanted, found)
}

// reportWidth reports a pattern that has more or fewer bits than a word. It shows the width of each group.
func (p *bitsParser) reportWidth(wanted int) {
	var widths []string
	for _, group := range p.pattern.Groups {
		widths = append(widths, strconv.Itoa(group.Width))
	}
	sum := ""
	if len(widths) > 1 {
		sum = " (" + diag.Shorten(strings.Join(widths, "+")) + ")"
	}
	fix := fmt.Sprint("add ", wanted-p.width)
	if p.width > wanted {
		fix = fmt.Sprint("take out ", p.width-wanted)
	}
	p.errs.Errorf(p.startPos(), "this pattern has %d bits%s, and a word has %d", p.width, sum, wanted).
		Fix("%s, or correct the encoding's `width`", fix)
}

// startPos returns the place of the pattern's first character.
func (p *bitsParser) startPos() diag.Pos { return p.node.PosIn(0) }

// placeInBits returns the place in the file of bits.Text[start:end].
//
// If braces have been filled in, offsets in the text are no longer those of the file. The piece is then searched
// for, together with what precedes it in its group. Failing that, the result is the place of the whole string.
func placeInBits(bits *load.Node, start, end int) diag.Pos {
	whole := bits.Pos()
	if exact := bits.PosIn(start); exact != whole || start == end {
		return exact
	}
	groupStart := strings.LastIndexAny(bits.Text[:start], " \t\n") + 1
	wanted := bits.Text[groupStart:end]
	occurrence := strings.Count(bits.Text[:end], wanted) // 1 if it is the first, and so on

	source := whole.File.Text[whole.Offset:]
	afterQuotes := strings.TrimLeft(source, `"'`)
	quotes := source[:len(source)-len(afterQuotes)]
	if quotes == "" {
		return whole
	}
	written, _, _ := strings.Cut(afterQuotes, quotes)
	pieces := strings.SplitAfter(written, wanted)
	if occurrence >= len(pieces) {
		return whole // it comes from an argument or a loop variable
	}
	writtenEnd := whole.Offset + len(quotes) + len(strings.Join(pieces[:occurrence], ""))
	return whole.File.At(writtenEnd - (end - start))
}
