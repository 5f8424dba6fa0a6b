package lower

import (
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

// A bitsParser reads the `bits` of one row.
type bitsParser struct {
	errs     *diag.List
	operands []*model.Var // one whose type is nil has been reported
	text     string
	place    func(start, end int) diag.Pos // of a part of the text

	offset    int // the offset of what is to be read next
	width     int // of what has been read
	named     map[*model.Var]uint64
	impliedAt []diag.Pos    // for each of the pattern's Implied
	pattern   model.Pattern // until all is read, its places count from the top of the word
}

// The tokens of a pattern.
var (
	blanks      = regexp.MustCompile(`^\s*`)
	bitRun      = regexp.MustCompile(`^[01?][01?_]*`)
	operandName = regexp.MustCompile(`^[\pL_][\pL\pN_']*`)
	bitRange    = regexp.MustCompile(`^\d+(\s*:\s*\d+)?`)
	oneChar     = regexp.MustCompile(`^(?s).?`)
)

// parse returns the pattern of a word of the given width, or nil after an error.
func (p *bitsParser) parse(width int) *model.Pattern {
	p.named = map[*model.Var]uint64{}
	for p.accept(blanks); p.offset < len(p.text); p.accept(blanks) {
		if !p.parseGroup() {
			return nil
		}
	}
	if p.width != width {
		p.reportWidth(width)
		return nil
	}
	if !p.checkSigns() {
		return nil
	}
	for i := range p.pattern.Groups {
		g := &p.pattern.Groups[i]
		g.Low = width - g.Low - g.Width
		if g.Operand == nil {
			p.addFixedBits(*g)
		}
	}
	for i := range p.pattern.Slices {
		s := &p.pattern.Slices[i]
		s.Low = width - s.Low - s.Width
	}
	return &p.pattern
}

// accept reads a token, and returns its text, which is empty if it is not next.
func (p *bitsParser) accept(token *regexp.Regexp) string {
	text := token.FindString(p.text[p.offset:])
	p.offset += len(text)
	return text
}

// acceptMark reads a mark if that is the next thing but for blanks.
func (p *bitsParser) acceptMark(mark string) bool {
	p.accept(blanks)
	if !strings.HasPrefix(p.text[p.offset:], mark) {
		return false
	}
	p.offset += len(mark)
	return true
}

// errorf reports what has been read since the given offset.
func (p *bitsParser) errorf(start int, format string, args ...any) *diag.Diagnostic {
	return p.errs.Errorf(p.place(start, p.offset), format, args...)
}

// unexpected reports the next character.
func (p *bitsParser) unexpected(wanted string) *diag.Diagnostic {
	start := p.offset
	found := "the end of the pattern"
	if char := p.accept(oneChar); char != "" {
		found = diag.Quote(char)
	}
	return p.errorf(start, "expected %s, found %s", wanted, found)
}

func (p *bitsParser) parseGroup() bool {
	if run := strings.ReplaceAll(p.accept(bitRun), "_", ""); run != "" {
		p.pattern.Groups = append(p.pattern.Groups, model.BitGroup{Text: run, Low: p.width, Width: len(run)})
		p.width += len(run)
		return true
	}
	start := p.offset
	name := p.accept(operandName)
	if name == "" {
		p.unexpected("0, 1, ? or an operand").
			Fix("write fixed bits as 0 and 1, ignored ones as ?, and an operand as rd[4:0]")
		return false
	}
	v := p.operandNamed(name, start)
	if v == nil {
		return false
	}
	if !p.acceptMark("[") {
		pos := p.place(start, start+len(name))
		p.errs.Errorf(pos, "the operand %s does not say which of its bits stand here", name).
			Fix("name them from the highest, as in %s[4:0]", name)
		return false
	}
	return p.parseSlices(v)
}

func (p *bitsParser) operandNamed(name string, start int) *model.Var {
	pos := p.place(start, p.offset)
	i := slices.IndexFunc(p.operands, func(v *model.Var) bool { return v.Name == name })
	if i < 0 {
		d := p.errs.Unknown(pos, "operand", name, model.Names(p.operands, (*model.Var).String))
		if strings.Trim(name, "xX01") == "" {
			d.Fix("write ? for a bit that is ignored")
		}
		return nil
	}
	v := p.operands[i]
	p.errs.Use(pos, name, v.Pos)
	if v.Type == nil {
		return nil
	}
	return v
}

// parseSlices reads what follows the opening bracket of an operand.
func (p *bitsParser) parseSlices(v *model.Var) bool {
	var own []model.Slice
	for more := true; more; more = p.acceptMark("|") {
		p.accept(blanks)
		slice, ok := p.parseSlice(v)
		if !ok {
			return false
		}
		own = append(own, slice)
	}
	if !p.acceptMark("]") {
		p.unexpected("| or ]").Fix("write the bits of an operand as in %s[12|10:5]", v.Name)
		return false
	}
	text := v.Name + "[" + strings.Join(slices.Collect(model.Names(own, rangeText)), "|") + "]"
	if p.acceptMark("=") {
		return p.parseImplied(text, own)
	}

	start := p.width
	for _, slice := range own {
		slice.Low = p.width
		p.pattern.Slices = append(p.pattern.Slices, slice)
		p.width += slice.Width
	}
	group := model.BitGroup{Text: text, Low: start, Width: p.width - start, Operand: v}
	p.pattern.Groups = append(p.pattern.Groups, group)
	return true
}

func rangeText(s model.Slice) string {
	if s.Width == 1 {
		return strconv.Itoa(s.OperandLow)
	}
	return fmt.Sprint(s.OperandLow+s.Width-1, ":", s.OperandLow)
}

// parseSlice reads one bit or a range of them.
func (p *bitsParser) parseSlice(v *model.Var) (_ model.Slice, ok bool) {
	start := p.offset
	text := strings.Join(strings.Fields(p.accept(bitRange)), "")
	ends := strings.Split(text, ":")
	// What is too large for an int comes out as the largest, which is refused.
	high, _ := strconv.Atoi(ends[0])
	low, _ := strconv.Atoi(ends[len(ends)-1])
	switch {
	case text == "":
		p.unexpected("the number of a bit").Fix("write the bits of an operand as in %s[12|10:5]", v.Name)
		return model.Slice{}, false
	case high < low:
		p.errorf(start, "the range %s runs upwards", diag.Shorten(text)).Fix("name the highest bit first")
		return model.Slice{}, false
	case high >= v.Type.Bits():
		p.errorf(start, "the operand %s has no bit %s", v.Name, diag.Shorten(ends[0])).
			Note(v.Pos, "its type, %s, has the bits %d to 0", v.Type.Name, v.Type.Bits()-1).
			Fix("correct the number, or choose a wider type")
		return model.Slice{}, false
	}

	slice := model.Slice{Operand: v, OperandLow: low, Width: high - low + 1}
	own := model.Ones(slice.Width) << low
	if twice := own & p.named[v]; twice != 0 {
		p.errorf(start, "bit %d of the operand %s is named twice", bits.Len64(twice)-1, v.Name).
			Fix("give each bit of an operand one place in the word")
		return model.Slice{}, false
	}
	p.named[v] |= own
	return slice, true
}

// parseImplied reads the value of some bits of an operand, which follows their =.
func (p *bitsParser) parseImplied(text string, own []model.Slice) bool {
	var places []int
	for _, slice := range own {
		for i := range slice.Width {
			places = append(places, slice.OperandLow+slice.Width-1-i)
		}
	}
	p.accept(blanks)
	start := p.offset
	value := strings.ReplaceAll(p.accept(bitRun), "_", "")
	if len(value) != len(places) || strings.Contains(value, "?") {
		p.errorf(start, "expected a 0 or a 1 for each bit of %s", text).
			Fix("write as in %s=%s, and then a blank", text, strings.Repeat("0", len(places)))
		return false
	}
	implied := model.Implied{Operand: own[0].Operand, Text: text + "=" + value}
	for i, place := range places {
		implied.Cube = implied.With(place, uint64(value[i]-'0'))
	}
	p.pattern.Implied = append(p.pattern.Implied, implied)
	p.impliedAt = append(p.impliedAt, p.place(start-1, p.offset))
	return true
}

// checkSigns reports a signed operand whose highest bit is an implied 1.
func (p *bitsParser) checkSigns() bool {
	for i, implied := range p.pattern.Implied {
		v := implied.Operand
		if v.Type.Signed() && bits.Len64(implied.Match) == bits.Len64(p.named[v]) {
			p.errs.Errorf(p.impliedAt[i], "the highest bit of %s is its sign, which cannot be an implied 1", v.Name).
				Fix("imply a 0 above it, or make the operand unsigned")
			return false
		}
	}
	return true
}

func (p *bitsParser) reportWidth(width int) {
	var widths []string
	for _, g := range p.pattern.Groups {
		widths = append(widths, strconv.Itoa(g.Width))
	}
	sum := ""
	if len(widths) > 1 {
		sum = " (" + diag.Shorten(strings.Join(widths, "+")) + ")"
	}
	fix := fmt.Sprint("add ", width-p.width)
	if p.width > width {
		fix = fmt.Sprint("take out ", p.width-width)
	}
	p.errs.Errorf(p.place(0, 0), "this pattern has %d bits%s, and a word has %d", p.width, sum, width).
		Fix("%s, or correct the encoding's `width`", fix)
}

// addFixedBits adds the zeros and ones of a run to the fixed bits.
func (p *bitsParser) addFixedBits(run model.BitGroup) {
	for i, char := range run.Text {
		if char != '?' {
			p.pattern.Fixed = p.pattern.Fixed.With(run.Low+run.Width-1-i, uint64(char-'0'))
		}
	}
}
