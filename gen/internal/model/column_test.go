package model

import (
	"fmt"
	"testing"
)

func TestChooseDropsWhatMakesNoDifference(t *testing.T) {
	choice := func(when *Cond, value int) Choice { return Choice{When: when, Value: IntOf(value)} }
	for name, c := range map[string]struct {
		choices []Choice
		want    string // the conditions that are kept, and Else
	}{
		"all matter":          {[]Choice{choice(isA, 1), choice(isB, 2)}, "[a b] 0"},
		"never holds":         {[]Choice{choice(False, 1), choice(isB, 2)}, "[b] 0"},
		"always holds":        {[]Choice{choice(isA, 1), choice(True, 2), choice(isB, 3)}, "[a] 2"},
		"same as Else":        {[]Choice{choice(isA, 1), choice(isB, 0)}, "[a] 0"},
		"shields a later one": {[]Choice{choice(isA, 0), choice(isB, 1)}, "[a b] 0"},
	} {
		cell := Choose(IntOf(0), c.choices...)
		if got := fmt.Sprintf("%v %v", cell.Conds(), cell.Else); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestConditionOfEachValueOfACell(t *testing.T) {
	cell := Choose(IntOf(0), Choice{When: isA, Value: IntOf(1)}, Choice{When: isB, Value: IntOf(2)})
	for value, want := range []string{"!a && !b", "a", "!a && b", "false"} {
		if got := cell.whenEquals(IntOf(value)); got.String() != want {
			t.Errorf("the cell is %d when %v, want %s", value, got, want)
		}
	}
}
