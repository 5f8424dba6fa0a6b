package emit

import (
	"math"
	"slices"
	"testing"

	"github.com/rulec/rulec/gen/internal/model"
)

// packedOf returns the packedInteger for some numbers.
func packedOf(numbers ...int64) packedInteger {
	return packInteger(len(numbers), func(i int) model.Int { return model.IntOf(numbers[i]) })
}

func TestPackIntegerTakesTheSmallestType(t *testing.T) {
	tests := []struct {
		numbers []int64
		typ     string
		size    int
	}{
		{[]int64{0, 255}, "uint8", 1},
		{[]int64{256, 0}, "uint16", 2},
		{[]int64{-128, 127}, "int8", 1},
		{[]int64{-1, 128}, "int16", 2},
		{[]int64{1 << 16}, "uint32", 4},
		{[]int64{math.MinInt64}, "int64", 8},
	}
	for _, test := range tests {
		got := packedOf(test.numbers...)
		if got.typ.Name != test.typ || got.size != test.size {
			t.Errorf("%v take %d bytes as %s; want %d as %s", test.numbers, got.size, got.typ, test.size, test.typ)
		}
	}
}

func TestPackRecordsKeepsNeighboursApart(t *testing.T) {
	signed := packedOf(-1, -2)
	wide := packedOf(0x0102, 0x0304)
	wide.offset = signed.size
	got := packRecords([]packedInteger{signed, wide}, 2, signed.size+wide.size)
	want := []byte{0xff, 0x02, 0x01, 0xfe, 0x04, 0x03}
	if !slices.Equal(got, want) {
		t.Errorf("got % x; want % x", got, want)
	}
}

func TestTextPoolHoldsEachStringOnce(t *testing.T) {
	pool := &textPool{offsets: map[string]int{}}
	for _, s := range []string{"add", "sub", "", "add", "sub", "mul", "sub"} {
		offset := pool.add(s)
		if got := string(pool.text[offset:][:len(s)]); got != s {
			t.Errorf("the offset of %q points to %q", s, got)
		}
	}
	if got, want := string(pool.text), "addsubmul"; got != want {
		t.Errorf("the pool is %q; want %q", got, want)
	}
}
