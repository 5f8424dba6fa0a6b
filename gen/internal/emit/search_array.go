package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// isDense reports whether each key is one integer, and they are so close together that they can index an array.
func (s *search) isDense() bool {
	kind := s.params[0].Type.Kind
	isInteger := kind == model.KindInt || kind == model.KindRow
	if len(s.params) > 1 || !isInteger {
		return false
	}
	least, most := s.bounds()
	return most.Bits()-least.Bits() < s.maxArrayLength()
}

// bounds returns the least and the greatest key of a search for one integer.
func (s *search) bounds() (least, most model.Int) {
	order := func(a, b []model.Value) int { return numberOf(a[0]).Compare(numberOf(b[0])) }
	return numberOf(slices.MinFunc(s.keys, order)[0]), numberOf(slices.MaxFunc(s.keys, order)[0])
}

// maxArrayLength returns the length of the longest array that is worth the room that its gaps take.
func (s *search) maxArrayLength() uint64 {
	const (
		alwaysShortEnough = 256
		maxItemsPerKey    = 4
	)
	return uint64(max(alwaysShortEnough, maxItemsPerKey*len(s.keys)))
}

// arrayRange returns the integer that index 0 of a dense search's array stands for, and the length of that array.
// The base is 0 if the array can be that long, as then the keys are their own indexes.
func (s *search) arrayRange() (base model.Int, length int) {
	base, most := s.bounds()
	if !base.IsNegative() && most.Bits() < s.maxArrayLength() {
		base = model.Int{}
	}
	return base, int(most.Bits() - base.Bits() + 1)
}

// searchArray looks up an integer by using it as an index.
//
//	if i := uint64(code) - opByCodeBase; i < uint64(len(opByCodeTable)) {
//		row := opByCodeTable[i]
//		return row, row != 0
//	}
//	return 0, false
func (b *funcBuilder) searchArray(s *search, finish ending) block {
	base, length := s.arrayRange()
	indexOf := func(key expr) expr { return key }
	indexIsUint64 := false
	if base != (model.Int{}) {
		// The base has a name, so that a new least key changes one line and not every index.
		baseName := b.declareConst(s.stem+"Base", "is the least key of the table below.", number(base))
		indexType := "int64"
		if !base.IsNegative() {
			indexType = "uint64"
			indexIsUint64 = true
		}
		indexOf = func(key expr) expr { return b.convert(indexType, key).Op("-", baseName) }
	}
	results := b.declareResultArray(s, base, length, indexOf)

	i := b.local("i")
	index := indexOf(b.args[0])
	if !indexIsUint64 {
		index = b.convert("uint64", index)
	}
	result := b.as(s.result.typ, s.result.stored, results.at(i).get(s.result.name))
	found := finish.foundOrZero(result)
	ifInRange := jen.If(gofile.Define(i, index), i.Op("<", results.count())).Block(found...)
	return append(block{ifInRange}, finish.miss()...)
}

// declareResultArray declares the array that has the result for each key at the index key - base, and 0 in the gaps.
// indexOf writes that subtraction.
func (d *definition) declareResultArray(s *search, base model.Int, length int, indexOf func(key expr) expr) *table {
	const gap = -1
	keyAt := slices.Repeat([]int{gap}, length)
	for i, key := range s.keys {
		keyAt[numberOf(key[0]).Bits()-base.Bits()] = i
	}
	result := func(i int) model.Value {
		if keyAt[i] == gap {
			return nil
		}
		return s.results[keyAt[i]]
	}
	index := func(i int) (expr, bool) {
		if keyAt[i] == gap {
			return omitted, false
		}
		key := s.keys[keyAt[i]][0]
		// Rows are named only where they must be. Their names differ in length,
		// so each would need a blank line above it to keep gofmt from aligning them.
		_, isRow := key.(*model.Row)
		if followsKey := i > 0 && keyAt[i-1] != gap; isRow && followsKey {
			return omitted, true
		}
		return indexOf(d.value(s.params[0].Type, key)), true
	}
	return d.declareTable(tableSpec{
		stem:    s.stem + "Table",
		doc:     "holds the " + s.result.name + " for each key.",
		records: length,
		columns: []column{{name: s.result.name, typ: s.result.stored, value: result}},
		packed:  s.isPacked(),
		index:   index,
	})
}
