package emit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// findKey returns the statements that return the entry of a key of integers and strings, or 0.
// The last string is hashed, and the other parts salt that hash.
func (f *file) findKey(stem string, l *model.Lookup, index *model.Index, params []*model.Var) string {
	names, last := argumentNames(index.Params), -1
	for i, place := range index.Params {
		if params[place].Type.Kind == model.KindString {
			last = i
		}
	}
	var parts []string
	keys := make([]tuple, len(index.Entries))
	for i, place := range index.Params {
		if i == last {
			continue
		}
		expression, numbers := f.keyPart(stem, l, index, params[place], place, names[i])
		parts = append(parts, expression)
		for k, n := range numbers {
			keys[k] = tuple{append(keys[k].parts, n), index.Entries[k]}
		}
	}
	if last < 0 || len(keys) == 0 {
		return f.findTuple(stem, parts, keys)
	}
	table, factors := plan.Table(keysOf(l, index, index.Params[last]), bitsOf(keys), index.Fold)
	stored := slices.Repeat(keys[:1], keys[len(keys)-1].entry+1) // where there is no entry, any key will do
	for _, key := range keys {
		stored[key.entry] = key
	}
	data := f.compareParts(stem, parts, factors, stored, "i")
	data["Table"], data["Text"] = f.longTable(stem+"Table", table), names[last]
	return expand("find.salted", data)
}

// keyPart makes an integer of one part of each key, and returns the expression that does so
// at run time. A string becomes its number among those that occur, by a lookup of its own.
func (f *file) keyPart(stem string, l *model.Lookup, index *model.Index, param *model.Var, place int, name string) (string, []model.Int) {
	numbers := make([]model.Int, len(index.Entries))
	if param.Type.Kind != model.KindString {
		for i, entry := range index.Entries {
			numbers[i] = model.Number(l.Entries[entry].Args[place])
		}
		if param.Type.Kind == model.KindBool {
			name = "rulecLoadIf(" + name + ", 1)"
		}
		return name, numbers
	}
	var distinct []plan.Key
	seen := map[string]int{}
	for i, key := range keysOf(l, index, place) {
		if seen[key.Text] == 0 {
			distinct = append(distinct, plan.Key{Text: key.Text, Entry: len(distinct) + 1})
			seen[key.Text] = len(distinct)
		}
		numbers[i] = model.IntOf(seen[key.Text])
	}
	return f.stringFinder(stem+"Part"+strconv.Itoa(place), distinct, index.Fold, false).name + "(" + name + ")", numbers
}

func keysOf(l *model.Lookup, index *model.Index, place int) []plan.Key {
	keys := make([]plan.Key, len(index.Entries))
	for i, entry := range index.Entries {
		keys[i] = plan.Key{Text: index.Text(l.Entries[entry].Args[place]), Entry: entry}
	}
	return keys
}

// A tuple is a key of integers, and its entry.
type tuple struct {
	parts []model.Int
	entry int
}

// findTuple returns the statements that return the entry of the key whose parts the expressions give, or 0.
func (f *file) findTuple(stem string, parts []string, keys []tuple) string {
	if len(keys) == 0 {
		return "return 0"
	}
	if least, most := ends(keys, 0); len(parts) == 1 && most.Bits()-least.Bits() < uint64(max(256, 4*len(keys))) {
		entries := make([]int, most.Bits()-least.Bits()+1)
		for _, key := range keys {
			entries[key.parts[0].Bits()-least.Bits()] = key.entry
		}
		return expand("find.direct", with{"Offset": offset(parts[0], least), "Span": strconv.Itoa(len(entries)), "Entry": f.numbers(stem+"Entries", entries)("p")})
	}

	hash := plan.Tuples(bitsOf(keys), len(parts))
	stored, entries := make([]tuple, len(hash.Keys)), make([]int, len(hash.Keys))
	for slot, key := range hash.Keys {
		// An empty slot has entry 0, so what key it seems to hold does not matter.
		if stored[slot] = keys[max(key, 0)]; key >= 0 {
			entries[slot] = keys[key].entry
		}
	}
	data := f.compareParts(stem, parts, hash.Factors, stored, "slot")
	data["Slot"], data["Entry"] = f.slot(stem, hash), f.numbers(stem+"Entries", entries)("slot")
	return expand("find.hashed", data)
}

func ends(keys []tuple, part int) (least, most model.Int) {
	order := func(a, b tuple) int { return a.parts[part].Compare(b.parts[part]) }
	return slices.MinFunc(keys, order).parts[part], slices.MaxFunc(keys, order).parts[part]
}

func bitsOf(keys []tuple) [][]uint64 {
	words := make([][]uint64, len(keys))
	for i, key := range keys {
		for _, part := range key.parts {
			words[i] = append(words[i], part.Bits())
		}
	}
	return words
}

// compareParts returns the code that reads the parts of a key, hashes them, and compares them with those stored at an index.
func (f *file) compareParts(stem string, parts []string, factors []uint64, stored []tuple, index string) with {
	var assign, terms, tests []string
	for part, expression := range parts {
		values := make([]model.Value, len(stored))
		for i, key := range stored {
			values[i] = key.parts[part]
		}
		k := "k" + strconv.Itoa(part)
		assign = append(assign, k+" := uint64("+expression+")")
		terms = append(terms, fmt.Sprintf("%s*%#x", k, factors[part]))
		tests = append(tests, fmt.Sprintf("(%s ^ uint64(%s))", k, f.array(stem+"Keys"+strconv.Itoa(part), model.SmallestInt(ends(stored, part)), values)(index)))
	}
	return with{"Assign": strings.Join(assign, "\n"), "Hash": strings.Join(terms, " + "), "Diff": strings.Join(tests, " |\n")}
}

// slot returns the expression for the slot of the hash h.
func (f *file) slot(stem string, hash plan.Hash) string {
	if hash.BucketBits == 0 {
		return fmt.Sprintf("h >> %d", 64-hash.SlotBits)
	}
	shift := f.numbers(stem+"Shifts", hash.Shifts)(fmt.Sprintf("h>>%d", 64-hash.BucketBits))
	return fmt.Sprintf("(uint(h>>%d) ^ %s) & %d", 64-hash.BucketBits-hash.SlotBits, shift, len(hash.Keys)-1)
}
