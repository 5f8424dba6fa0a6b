package suite

import (
	"fmt"
	"slices"
	"testing"
)

// sampleOf returns the sampled ones among the names row0, row1 and so on.
func sampleOf(count int) (sample []string) {
	for i := range count {
		if name := fmt.Sprint("row", i); isSampled(name, count) {
			sample = append(sample, name)
		}
	}
	return sample
}

func TestSampleIsSmall(t *testing.T) {
	if got := len(sampleOf(22)); got != 22 {
		t.Errorf("%d of 22 rows are sampled, want all", got)
	}
	for _, count := range []int{100, 1000, 10_000} {
		if got := len(sampleOf(count)); got < 1 || got > 50 {
			t.Errorf("%d of %d rows are sampled, want a few dozen at most", got, count)
		}
	}
}

func TestNewRowBringsNoOldRowIntoTheSample(t *testing.T) {
	for count := range 200 {
		before := sampleOf(count)
		for _, name := range sampleOf(count + 1) {
			if name != fmt.Sprint("row", count) && !slices.Contains(before, name) {
				t.Errorf("%s is sampled among %d rows, but not among %d", name, count+1, count)
			}
		}
	}
}
