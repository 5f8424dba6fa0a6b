package model

import (
	"fmt"
	"math"
	"testing"
)

func TestReserveMergesSpans(t *testing.T) {
	from := func(first, last int) Span { return Span{First: IntOf(first), Last: IntOf(last)} }
	toTheEnd := Span{First: IntOf(20), Last: UintOf(math.MaxUint64)}
	reserved := Reserve([]Span{from(7, 7), from(3, 5), from(-1, 2), from(4, 4), toTheEnd, from(30, 31)})
	const merged = "[-1..5 7 20..18446744073709551615]"
	if got := fmt.Sprint(reserved); got != merged {
		t.Fatalf("got %s, want %s", got, merged)
	}
	for n, want := range map[int]int{-2: -2, -1: 6, 5: 6, 6: 6, 7: 8} {
		if got, ok := reserved.Free(IntOf(n)); !ok || got != IntOf(want) {
			t.Errorf("Free(%d) = %v, %t; want %d", n, got, ok, want)
		}
	}
	if got, ok := reserved.Free(IntOf(20)); ok {
		t.Errorf("Free(20) = %v, want none", got)
	}
}
