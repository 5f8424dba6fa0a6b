package plan

import (
	"encoding/binary"
	"math/bits"
	"strings"

	"github.com/rulec/rulec/gen/internal/kernel"
)

// forLong plans the kernel's table. Its text has all the keys, which is what String needs too.
func forLong(all []Key, fold bool) *kernel.HashTable {
	var (
		text   strings.Builder
		keys   []Key
		starts []int
	)
	type ends struct {
		first, last string
		length      int
	}
	t, lastEntry, seen := &kernel.HashTable{Fold: fold}, 0, map[ends]bool{}
	for _, key := range all {
		if n := len(key.Text); n > WordBytes {
			e := ends{key.Text[:WordBytes], key.Text[n-WordBytes:], n}
			t.Middle, seen[e] = t.Middle || seen[e], true
			keys, starts, lastEntry = append(keys, key), append(starts, text.Len()), max(lastEntry, key.Entry)
		}
		text.WriteString(key.Text)
	}
	entryBits := bits.Len(uint(lastEntry))
	t.StartShift = uint8(64 - bits.Len(uint(text.Len()|1)))
	t.EntryShift, t.EntryMask = t.StartShift-uint8(entryBits), 1<<entryBits-1
	t.CheckMask = 1<<min(t.EntryShift, 20) - 1
	t.Text = text.String()

	random, hashes := newRandom(), make([]uint64, len(keys))
	for try := 0; ; try++ {
		// With no shifts and one empty slot, the kernel only hashes.
		t.Shifts, t.Slots = string(make([]byte, 4)), string(make([]byte, 8))
		t.Seeds = [4]uint64{random.Uint64(), random.Uint64(), random.Uint64(), random.Uint64()}
		for i, key := range keys {
			_, hashes[i] = kernel.HashFind(t, key.Text)
		}
		slotBits := bitsFor(len(keys)) + try/triesPerSize
		bucketBits := min(max(slotBits-1, 1), 20)
		p, ok := place(len(keys), slotBits, bucketBits, func(key int) (int, int) {
			return int(hashes[key] >> 20 & (1<<bucketBits - 1)), int(hashes[key] >> 40 & (1<<slotBits - 1))
		})
		if !ok {
			continue
		}
		var shifts, slots []byte
		for _, shift := range p.Shifts {
			shifts = binary.LittleEndian.AppendUint32(shifts, uint32(shift))
		}
		for _, i := range p.Keys {
			slot := uint64(0)
			if i >= 0 {
				check := hashes[i]&^kernel.HashLengthMask&t.CheckMask | uint64(len(keys[i].Text))
				slot = uint64(starts[i])<<t.StartShift | uint64(keys[i].Entry)<<t.EntryShift | check
			}
			slots = binary.LittleEndian.AppendUint64(slots, slot)
		}
		t.SlotMask, t.ShiftMask, t.Shifts, t.Slots = 1<<slotBits-1, 1<<bucketBits-1, string(shifts), string(slots)
		return t
	}
}
