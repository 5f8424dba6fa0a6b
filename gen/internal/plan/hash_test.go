package plan

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/gen/internal/kernel"
)

// slotOf finds the slot of a hash as generated code does.
func (p *Placement) slotOf(hash uint64) int {
	home := int(hash>>(64-p.BucketBits-p.SlotBits)) % len(p.Keys)
	return home ^ p.Shifts[hash>>(64-p.BucketBits)]
}

// sizes has the numbers of keys at which a table changes its form.
var sizes = []int{1, 2, MaxSwitch + 1, maxUnshifted, maxUnshifted + 1, 1000, MaxReadable + 1}

func randomIntegers(n int) []uint64 {
	random := rand.New(rand.NewPCG(1, 2))
	keys := make([]uint64, n)
	for i := range keys {
		keys[i] = random.Uint64()
	}
	return keys
}

func TestEachIntegerKeyHasItsOwnSlot(t *testing.T) {
	for _, n := range sizes {
		counting := make([]uint64, n)
		high := make([]uint64, n) // this and low are the two parts of one key
		low := make([]uint64, n)
		for i := range uint64(n) {
			counting[i] = i
			high[i] = i / 7 << 40
			low[i] = i % 7
		}
		for _, keys := range []Integers{{counting}, {randomIntegers(n)}, {high, low}} {
			h := ForIntegers(keys)
			for key := range n {
				slot := h.slotOf(keys.weightedSum(key, h.Factors))
				if got := h.Keys[slot]; got != key {
					t.Fatalf("among %d keys, the slot of key %d holds %d", n, key, got)
				}
			}
			if len(h.Keys) > 16*n {
				t.Errorf("%d keys take %d slots", n, len(h.Keys))
			}
			if !reflect.DeepEqual(h, ForIntegers(keys)) {
				t.Errorf("%d keys get another plan the second time", n)
			}
		}
	}
}

func TestKernelFindsEachText(t *testing.T) {
	for _, n := range sizes {
		var texts []string
		for i := range n {
			texts = append(texts, fmt.Sprint(strings.Repeat("x", i%50), i, strings.Repeat("y", i%23)))
		}
		p := ForTexts(texts, nil)
		table := kernel.HashTable{
			Longest: p.Longest,
			Seed:    p.Seed,
			Slot:    func(hash uint64) uint { return uint(p.slotOf(hash)) },
			Key:     func(slot uint) string { return texts[max(p.Keys[slot], 0)] },
		}
		for key, text := range texts {
			if slot, diff := kernel.HashFind(&table, 0, text); p.Keys[slot] != key || diff != 0 {
				t.Fatalf("among %d texts, %q gives key %d and the diff %#x", n, text, p.Keys[slot], diff)
			}
			if _, diff := kernel.HashFind(&table, 0, text+"?"); diff == 0 {
				t.Fatalf("among %d texts, %q is found", n, text+"?")
			}
		}
	}
}

func TestPlaceShiftsBucketsApart(t *testing.T) {
	const bucketBits, slotBits = 1, 2
	hash := func(bucket, home uint64) uint64 { return bucket<<63 | home<<61 }
	p, ok := place([]uint64{hash(0, 1), hash(1, 1), hash(1, 0)}, bucketBits, slotBits)
	if !ok || !slices.Equal(p.Shifts, []int{2, 0}) || !slices.Equal(p.Keys, []int{2, 1, -1, 0}) {
		t.Errorf("got %+v, %t", p, ok)
	}
	if _, ok := place([]uint64{hash(1, 1), hash(1, 1) + 1}, bucketBits, slotBits); ok {
		t.Error("two keys with one bucket and one home are placed")
	}
}

func TestOneMoreKeyMovesFewOthers(t *testing.T) {
	const n, tries = 500, 21
	keys := randomIntegers(n + tries)
	before := ForIntegers(Integers{keys[:n]})
	var moves []int
	for _, newcomer := range keys[n:] {
		after := ForIntegers(Integers{append(keys[:n:n], newcomer)})
		moved := 0
		for slot, key := range before.Keys {
			if key != emptySlot && after.Keys[slot] != key {
				moved++
			}
		}
		moves = append(moves, moved)
	}
	slices.Sort(moves)
	if median := moves[tries/2]; median > 2 {
		t.Errorf("one more key moves %v others", moves)
	}
}

func TestEachStringIsInATable(t *testing.T) {
	head := strings.Repeat("h", WordBytes)
	for name, keys := range map[string][]string{
		"short":             {"", "a", "a\x00", "if"},
		"with one case bit": {"a[", "a{"},
		"with tails":        {"a", head + "a", head + "ab"},
		"with one head":     {"a", "b", "c", head + "a", head + "b"},
		"very long":         {"a", strings.Repeat(head, 5), strings.Repeat(head, 6)},
	} {
		for _, fold := range []bool{false, true} {
			s := ForStrings(keys, fold)
			for i, key := range keys {
				inWords := s.Words != nil && slices.Contains(s.Words.Keys, i)
				inLong := s.Long != nil && slices.Contains(s.Long.Keys, i)
				if !inWords && !inLong {
					t.Errorf("of the keys %s, no table has %q", name, key)
				}
			}
		}
	}
}
