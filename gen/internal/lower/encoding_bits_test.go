package lower

import (
	"math/bits"
	"reflect"
	"testing"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
)

// Any text gives either one error with a fix, or a pattern. A pattern must parse again from its own text,
// account for each bit at most once, and encode a word to what it was decoded from.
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
			// The file has braces in place of the start of the text, so errors must search for their place.
			written := &diag.File{Name: "bits", Text: `"{x}` + text[len(text)/4:] + `"`}
			node := load.KeyAt(text, written.At(0)).AsValue()
			errs := new(diag.List)
			p := newBitsParser(node, operands.Fields, errs).parse(width)
			faults := errs.Sorted()
			isAccepted := p != nil && len(faults) == 0
			isRejected := p == nil && len(faults) == 1 && faults[0].Remedy != ""
			if !isAccepted && !isRejected {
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

		held := p.Fixed.Mask // the bits of the word that are not ignored
		count := bits.OnesCount64(held)
		for _, s := range p.Slices {
			held |= model.Ones(s.Width) << s.Low
			count += s.Width
		}
		if bits.OnesCount64(held) != count || held > model.Ones(width) {
			t.Fatalf("the parts of %v overlap, or lie outside the word", p)
		}
		operandBits := held &^ p.Fixed.Mask
		word = word&operandBits | p.Fixed.Match
		e := &model.Encoding{Operands: operands}
		if again := p.Write(e.OperandsIn(p, word)); again != word {
			t.Fatalf("%v reads %#x and writes %#x", p, word, again)
		}
	})
}
