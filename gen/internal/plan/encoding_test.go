package plan

import (
	"reflect"
	"testing"

	"github.com/rulec/rulec/gen/internal/model"
)

// patternOf returns a pattern without operands, given its bits, such as "10??".
func patternOf(text string) *model.Pattern {
	p := &model.Pattern{Row: &model.Row{Key: text}}
	for i, c := range text {
		if c != '?' {
			p.Hull = p.Hull.With(len(text)-1-i, uint64(c-'0'))
		}
	}
	return p
}

// search follows some probes as a decoder would, and returns the first pattern that a word passes.
func search(probes []SearchStep, word uint64) *model.Pattern {
	for _, probe := range probes {
		if p := probe.Pattern; p != nil && (word^p.Hull.Match)&probe.Mask == 0 {
			return p
		}
		for _, arm := range probe.Arms {
			if word&probe.Mask != arm.Value {
				continue
			}
			if p := search(arm.Steps, word); p != nil {
				return p
			}
		}
	}
	return nil
}

func TestSearchFindsTheNarrowestPattern(t *testing.T) {
	outer, inner := patternOf("1???"), patternOf("1?11")
	outer.Narrower = []*model.Pattern{inner}
	even, odd := patternOf("00?0"), patternOf("0?01")
	probes := Search(&model.Encoding{Width: 4, Patterns: []*model.Pattern{outer, even, inner, odd}})
	for word, want := range map[uint64]*model.Pattern{
		0b1000: outer, 0b1110: outer, 0b1011: inner, 0b1111: inner,
		0b0010: even, 0b0101: odd, 0b0100: nil, 0b0011: nil,
	} {
		if got := search(probes, word); got != want {
			t.Errorf("%04b finds %v, want %v", word, got, want)
		}
	}
}

func TestGuessesAreRightForAPlainOpcode(t *testing.T) {
	patterns := []*model.Pattern{patternOf("?00?"), patternOf("?01?"), patternOf("?1??")}
	guesses := Guess(&model.Encoding{Width: 4, Patterns: patterns})
	for word := range uint64(16) {
		guessed := guesses.Slots[(word&guesses.Mask)*guesses.Multiplier>>guesses.Shift]
		if word&guessed.Hull.Mask != guessed.Hull.Match {
			t.Errorf("%04b is guessed to be %v", word, guessed.Row)
		}
	}
}

func TestPatternsShareTheTermsOfAnExtraction(t *testing.T) {
	imm := &model.Var{Name: "imm", Type: model.UintType}
	low := model.Slice{Operand: imm, Low: 8, Width: 4}
	whole := &model.Pattern{Slices: []model.Slice{low}}
	split := &model.Pattern{Slices: []model.Slice{{Operand: imm, Low: 24, OperandLow: 4, Width: 2}, low}}

	got := Extract(&model.Encoding{Width: 32}, imm, whole, split).Terms
	want := []*Term{
		{Shift: 8, Pieces: map[*model.Pattern]Piece{whole: {Shift: 8, Mask: 0x0f}, split: {Shift: 8, Mask: 0x0f}}},
		{Shift: 20, Pieces: map[*model.Pattern]Piece{split: {Shift: 20, Mask: 0x30}}},
	}
	if len(got) != len(want) {
		t.Fatalf("got %d terms, want %d", len(got), len(want))
	}
	for i := range want {
		if !reflect.DeepEqual(got[i], want[i]) {
			t.Errorf("term %d is %+v, want %+v", i, got[i], want[i])
		}
	}
}
