package emit

import (
	"math"
	"slices"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// The hashed searches all use a perfect hash, which gives every key a slot of its own. So they hash their arguments,
// compare them with the one key in that slot, and finish. The comparison gives a uint64, diff, which is 0 for a hit.

// A slotTable is the table of a perfect hash.
type slotTable struct {
	*table
	placement *plan.Placement
	shifts    *table // nil if the hash needs none
}

// declareSlots declares the table of a perfect hash. Each slot holds the result for its key,
// after the given columns, which are indexed by key and not by slot.
func (d *definition) declareSlots(s *search, stem, doc string, p *plan.Placement, byKey ...column) *slotTable {
	result := column{
		name:  s.result.name,
		typ:   s.result.stored,
		value: func(key int) model.Value { return s.results[key] },
	}
	spec := specBySlot(stem+"Slots", doc, p, append(byKey, result)...)
	spec.packed = s.isPacked()
	t := &slotTable{table: d.declareTable(spec), placement: p}
	if p.BucketBits == 0 {
		return t
	}

	shift := func(bucket int) model.Value { return model.IntOf(p.Shifts[bucket]) }
	t.shifts = d.declareTable(tableSpec{
		stem:    stem + "Shifts",
		doc:     "holds, for the top bits of a hash, the bits to flip in those below them to make a slot.",
		records: len(p.Shifts),
		columns: []column{{name: "shift", typ: smallestUnsigned(slices.Max(p.Shifts)), value: shift}},
		packed:  s.isPacked(),
		perLine: 32,
	})
	return t
}

// specBySlot describes a table that is indexed by slot, given columns that are indexed by key.
// Its literal leaves out the empty slots, and the keys that have a nil value in the first column.
func specBySlot(stem, doc string, p *plan.Placement, byKey ...column) tableSpec {
	isEmpty := func(slot int) bool { return p.Keys[slot] < 0 }
	spec := tableSpec{stem: stem, doc: doc, records: len(p.Keys), explicitLength: true}
	spec.index = func(slot int) (key expr, present bool) {
		if isEmpty(slot) || byKey[0].value(p.Keys[slot]) == nil {
			return omitted, false
		}
		return gofile.Int(slot), true
	}
	for _, c := range byKey {
		bySlot := column{name: c.name, typ: c.typ}
		bySlot.value = func(slot int) model.Value {
			if isEmpty(slot) {
				return nil
			}
			return c.value(p.Keys[slot])
		}
		if c.spell != nil {
			bySlot.spell = func(slot int) expr { return c.spell(p.Keys[slot]) }
		}
		spec.columns = append(spec.columns, bySlot)
	}
	return spec
}

// slotOf returns the slot for a hash, as a uint. plan.Placement explains the formula.
//
//	uint(hash >> 55)                                        // without shifts
//	(uint(hash>>45) ^ uint(keywordShifts[hash>>55])) & 1023 // with them
func (t *slotTable) slotOf(hash expr) expr {
	topBits := func(n int) expr { return hash.Op(">>", gofile.Int(64-n)) }
	p := t.placement
	unshifted := t.convert("uint", topBits(p.BucketBits+p.SlotBits))
	if t.shifts == nil {
		return unshifted
	}
	shift := t.shifts.at(topBits(p.BucketBits)).get("shift")
	return unshifted.Op("^", t.convert("uint", shift)).Op("&", gofile.Int(len(p.Keys)-1))
}

// finishUnlessDiffers ends a search with the result in a slot if diff is 0, and otherwise with a miss.
// The code compiles to no branch, since the processor could not predict one.
//
//	return rulecOnlyIf(diff == 0, uint64(slot.entry))
func (b *funcBuilder) finishUnlessDiffers(diff expr, r searchResult, slot record, finish ending) block {
	stored := slot.get(r.name)
	// The compiler turns a plain if into a conditional move, but not for a byte, nor for a value that becomes an index.
	if r.isRow() && r.typ.Enum.Underlying.Max.Bits() > math.MaxUint8 {
		row := b.local("row")
		return block{
			gofile.Define(row, stored),
			gofile.If(diff.Op("!=", zero), gofile.Assign(row, "=", zero)),
			gofile.Return(row, row.Op("!=", zero)),
		}
	}
	resultOrZero := b.kernel.Use("OnlyIf").Call(diff.Op("==", zero), b.as(model.Uint64Type, r.stored, stored))
	return finish.foundOrZero(b.as(r.typ, model.Uint64Type, resultOrZero))
}

// weightedSum returns the sum of some integers, each times its factor. That is how plan.Hash hashes them.
func weightedSum(integers []expr, factors []uint64) expr {
	terms := make([]expr, len(integers))
	for i, integer := range integers {
		terms[i] = integer.Op("*", gofile.Hex(factors[i]))
	}
	return gofile.Infix("+", terms...)
}
