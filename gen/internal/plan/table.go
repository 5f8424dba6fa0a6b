package plan

import (
	"encoding/binary"
	"math/bits"
	"strings"

	"github.com/rulec/rulec/gen/internal/kernel"
)

// Spare follows the last key in a text, so that a load there stays inside.
const Spare = "        "

// Table plans the kernel's table. Keys that are the same must differ in their salt, which is
// the sum of some integers of theirs, each times a factor. It returns those factors too.
func Table(keys []Key, integers [][]uint64, fold bool) (*kernel.HashTable, []uint64) {
	var text strings.Builder
	t, starts, lastEntry := &kernel.HashTable{Fold: fold}, make([]int, len(keys)), 0
	written := map[string]int{}
	for i, key := range keys {
		start, again := written[key.Text]
		if !again {
			start = text.Len()
			text.WriteString(key.Text)
		}
		if integers != nil {
			written[key.Text] = start
		}
		starts[i], t.Longest, lastEntry = start, max(t.Longest, len(key.Text)), max(lastEntry, key.Entry)
	}
	entryBits := bits.Len(uint(lastEntry))
	t.StartShift = uint8(64 - bits.Len(uint(text.Len()|1)))
	t.EntryShift, t.EntryMask = t.StartShift-uint8(entryBits), 1<<entryBits-1
	t.Large = text.Len() > 64<<10
	t.Text = text.String() + Spare

	random, hashes := newRandom(), make([]uint64, len(keys))
	for try := 0; ; try++ {
		// With no shifts and one empty slot, the kernel only hashes.
		t.Shifts, t.Slots = string(make([]byte, 4)), string(make([]byte, 8))
		t.Seed0, t.Seed1, t.Seed2, t.Seed3 = random.Uint64(), random.Uint64(), random.Uint64(), random.Uint64()
		var factors []uint64
		for i, key := range keys {
			salt := uint64(0)
			for j := 0; integers != nil && j < len(integers[i]); j++ {
				if j == len(factors) {
					factors = append(factors, random.Uint64()|1)
				}
				salt += integers[i][j] * factors[j]
			}
			_, _, hashes[i] = kernel.HashFind(t, salt, key.Text)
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
				slot = uint64(starts[i])<<t.StartShift | uint64(keys[i].Entry)<<t.EntryShift | uint64(len(keys[i].Text))
			}
			slots = binary.LittleEndian.AppendUint64(slots, slot)
		}
		t.SlotMask, t.ShiftMask, t.Shifts, t.Slots = 1<<slotBits-1, 1<<bucketBits-1, string(shifts), string(slots)
		return t, factors
	}
}
