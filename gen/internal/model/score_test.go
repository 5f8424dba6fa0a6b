package model

import (
	"math/big"
	"testing"
)

func TestScoresAreReadAsTheyArePrinted(t *testing.T) {
	huge := new(big.Int).Lsh(big.NewInt(1), 70)
	for text, score := range map[string]Score{
		"none":                   ScoreOf(nil),
		"0":                      ScoreOf(new(big.Int)),
		"1180591620717411303424": ScoreOf(huge),
	} {
		if score.Text() != text {
			t.Errorf("the text of %v is not %s", score, text)
		}
		if parsed, ok := ParseScore(text); parsed != score || !ok {
			t.Errorf("ParseScore(%q) = %v, %v", text, parsed, ok)
		}
	}
	for _, text := range []string{"", "None", "nil", "1.5"} {
		if parsed, ok := ParseScore(text); ok {
			t.Errorf("ParseScore(%q) = %v, want no score", text, parsed)
		}
	}
}
