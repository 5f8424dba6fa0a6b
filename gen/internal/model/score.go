package model

import "math/big"

// A Score is what a variant system gives a candidate. It may pass 64 bits, so generated code has a *big.Int.
type Score struct {
	decimal string // not a pointer, so that equal scores are ==
}

// RuledOut is the score of a candidate that cannot be chosen. Generated code has nil for it.
var RuledOut = Score{}

// ruledOutWord is how examples write RuledOut, and how queries print it.
const ruledOutWord = "none"

// ScoreOf returns the score that stands for n, which may be nil.
func ScoreOf(n *big.Int) Score {
	if n == nil {
		return RuledOut
	}
	return Score{decimal: n.String()}
}

// ParseScore is the inverse of [Score.Text].
func ParseScore(text string) (score Score, ok bool) {
	if text == ruledOutWord {
		return RuledOut, true
	}
	n, ok := new(big.Int).SetString(text, 10)
	return ScoreOf(n), ok
}

// Text returns s in decimal, or the word for RuledOut.
func (s Score) Text() string {
	if s == RuledOut {
		return ruledOutWord
	}
	return s.decimal
}

// String puts s in quotes, as a score can be too large for an integer of TOML.
func (s Score) String() string { return String(s.Text()).String() }
