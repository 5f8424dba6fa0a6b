package lower

import (
	"math/bits"
	"reflect"
	"testing"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
)

// Any text is either one error that points into it, or a pattern that accounts for each bit once,
// writes what it reads, and comes back from its own text.
func FuzzBits(f *testing.F) {
	for _, text := range []string{
		"imm[12|10:5] rd[4:0] 0000_1111 ??? 0 imm[4:1|11] 110",
		"010 imm[5:3] rd[2:0] imm[2|6] ??? 00 rd[4:3]=01 imm[31]=0",
		"wide[63:0]", "0000 rd [ 3 : 0 ]", "rd[4:0] rd[4:2]", "rd[0:4]", "rd[99999999999999999999]",
		"rd[", "x", "{f7} rd[9]", "",
	} {
		for size := range uint8(4) {
			f.Add(text, size, uint64(0xdeadbeefcafef00d))
		}
	}
	operands := &model.Type{Kind: model.KindStruct}
	addStructField(operands, &model.Var{Name: "rd", Type: predeclared["uint8"]})
	addStructField(operands, &model.Var{Name: "imm", Type: predeclared["int32"]})
	addStructField(operands, &model.Var{Name: "wide", Type: model.Int64Type})

	f.Fuzz(func(t *testing.T, text string, size uint8, word uint64) {
		width := 8 << (size % 4)
		parse := func(text string) *model.Pattern {
			// In the file, braces stand for the start of the text.
			written := &diag.File{Name: "bits", Text: `"{x}` + text[len(text)/4:] + `"`}
			node := load.KeyAt(text, written.At(0)).AsValue()
			place := func(start, end int) diag.Pos { return placeInBits(node, start, end) }
			parser := &bitsParser{errs: new(diag.List), operands: operands.Fields, text: text, place: place}
			p := parser.parse(width)
			faults := parser.errs.Sorted()
			if p != nil && len(faults) > 0 || p == nil && (len(faults) != 1 || faults[0].Remedy == "") {
				t.Fatalf("%q gives the pattern %v and the faults %v", text, p, faults)
			}
			return p
		}
		p := parse(text)
		if p == nil {
			return
		}
		if again := parse(p.String()); !reflect.DeepEqual(again, p) {
			t.Fatalf("%q reads as %v, and that as %v", text, p, again)
		}

		held, count := p.Fixed.Mask, bits.OnesCount64(p.Fixed.Mask)
		for _, s := range p.Slices {
			held |= model.Ones(s.Width) << s.Low
			count += s.Width
		}
		if bits.OnesCount64(held) != count || held > model.Ones(width) {
			t.Fatalf("the parts of %v overlap, or lie outside the word", p)
		}
		word = word&held&^p.Fixed.Mask | p.Fixed.Match
		e := &model.Encoding{Operands: operands}
		if again := p.Write(e.OperandsIn(p, word)); again != word {
			t.Fatalf("%v reads %#x and writes %#x", p, word, again)
		}
	})
}
