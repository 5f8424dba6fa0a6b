package emit

import (
	"math"
	"testing"

	"github.com/rulec/rulec/gen/internal/model"
)

func TestDenseKeysIndexAnArray(t *testing.T) {
	tests := []struct {
		name   string
		keys   []int64
		dense  bool
		base   int64
		length int
	}{
		{name: "small keys are their own indexes", keys: []int64{200, 3}, dense: true, base: 0, length: 201},
		{name: "large keys start at the least", keys: []int64{1002, 1000}, dense: true, base: 1000, length: 3},
		{name: "so do negative keys", keys: []int64{-2, 5}, dense: true, base: -2, length: 8},
		{name: "the widest gap", keys: []int64{0, 255}, dense: true, base: 0, length: 256},
		{name: "too wide a gap", keys: []int64{0, 256}},
		{name: "a gap that overflows an int64", keys: []int64{math.MinInt64, math.MaxInt64}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			s := &search{params: []*model.Var{param("n", model.Int64Type)}}
			for _, key := range test.keys {
				s.keys = append(s.keys, []model.Value{model.IntOf(key)})
			}
			if got := s.isDense(); got != test.dense {
				t.Fatalf("isDense() = %v; want %v", got, test.dense)
			}
			if !test.dense {
				return
			}
			base, length := s.arrayRange()
			if base != model.IntOf(test.base) || length != test.length {
				t.Errorf("the array has %d items from %v; want %d from %d", length, base, test.length, test.base)
			}
		})
	}
}
