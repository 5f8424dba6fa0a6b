package importer

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
)

// A dump writes `bits<3> b = 5` and `list<int> l = [1, 0, 1]` in just the same way, and has no types.
// This file guesses which of the two a field is.

// maxBits is the widest `bits` that fits in an integer of the rules.
const maxBits = 64

// looksLikeBits reports whether a series of lists could be `bits`: they hold only 0 and 1, and all have one length.
// Bits that are all unset are an absent value.
func (s series) looksLikeBits() bool {
	width := 0
	for _, v := range s.data {
		if !v.isSet() {
			continue
		}
		if width == 0 {
			width = len(v.items)
		}
		if len(v.items) != width || width == 0 || width > maxBits {
			return false
		}
		isAbsent := !s.areItems && !slices.ContainsFunc(v.items, datum.isSet)
		if !isAbsent && bitsAsNumber(v) == nil {
			return false
		}
	}
	return true
}

// asBits converts a series that looks like bits to a field of integers.
func (s series) asBits() conversion {
	first := slices.IndexFunc(s.data, datum.isSet)
	width := len(s.data[first].items)
	numbers := s.values(bitsAsNumber)
	converted := s.asField(scalarType(numbers), numbers)
	why := fmt.Sprintf("is read as bits<%d>, lowest first, and becomes an integer; "+
		"a dump does not tell bits from a list of 0 and 1", width)
	converted.remarks = []remark{{field: s.name, text: why, bits: width}}
	return converted
}

// maxBitsSpelledOut is the longest list for which howToGetList writes an expression. That has a term for each item.
const maxBitsSpelledOut = 8

// howToGetList tells the user how to undo a wrong guess that one of a table's fields is bits. Where the rules can
// compute the list, it gives the line that does. They cannot if the field is optional, or is a list of numbers itself.
func howToGetList(fields []declaredField, index, width int) string {
	f := fields[index]
	isNameable := token.IsIdentifier(f.key) || token.IsKeyword(f.key)
	if f.isOptional() || f.isList() || !isNameable || width > maxBitsSpelledOut {
		return fmt.Sprintf("replace each number n with the items n >> i & 1, for i from 0 to %d", width-1)
	}

	items := []string{f.key + " & 1"}
	for bit := 1; bit < width; bit++ {
		items = append(items, fmt.Sprintf("%s >> %d & 1", f.key, bit))
	}
	var settings inlineTable
	settings.addString("type", "[]int")
	settings.addString("is", "concat("+strings.Join(items, ", ")+")")

	keys := nameSet{}
	for _, other := range fields {
		keys.add(other.key)
	}
	listKey := keys.addUnique(f.key+"_list", "_")
	return fmt.Sprintf("add fields.%s = %s", model.TOMLKey(listKey), settings)
}

// bitsAsNumber reads a list as bits, the lowest first. It returns nil unless that has 1 to 64 items, each 0 or 1.
func bitsAsNumber(bits datum) model.Value {
	if len(bits.items) == 0 || len(bits.items) > maxBits {
		return nil
	}
	var n uint64
	for i, bit := range bits.items {
		if !bit.isBit() {
			return nil
		}
		n |= uint64(bit.number) << i
	}
	return model.UintOf(n)
}

func (v datum) isBit() bool { return v.kind == integerDatum && (v.number == 0 || v.number == 1) }

// mustStayList reports whether a series that looks like bits is known to be lists, which would become wrong numbers.
// Lists of nothing but unset items become no numbers but absent values, which is the best that rules can make of them.
func (d *dump) mustStayList(s series) bool {
	isNumber := func(v datum) bool { return bitsAsNumber(v) != nil }
	return slices.ContainsFunc(s.data, isNumber) && d.provenListDepth(s.owners, s.field) > s.listLevel
}

// provenListDepth returns how many levels of a field are certainly lists and not bits: 1 for a list<int> or
// a list<bits<4>>, 2 for a list<list<int>>, and 0 if the dump does not show it. Some of the records may be nil.
//
// The proof may come from a record that is not imported. If a class gives its field Sizes the value [8, 16] in one
// record, then [0, 1] in another is a list too.
func (d *dump) provenListDepth(records []*record, field string) int {
	depth := 0
	for _, r := range d.recordsSharing(records, field) {
		depth = max(depth, r.fields[field].provenListDepth())
	}
	return depth
}

// recordsSharing returns those of the records that have a field, and all others that inherit it from the same class.
// A dump does not say which class declares a field, so a class is taken to do so if all its records have the field.
func (d *dump) recordsSharing(records []*record, field string) []*record {
	lacksField := func(r *record) bool {
		if r == nil {
			return true
		}
		_, hasField := r.fields[field]
		return !hasField
	}
	sharing := slices.DeleteFunc(slices.Clone(records), lacksField)
	for _, class := range sharedClasses(sharing) {
		var instances []*record
		for _, name := range d.instances[class] {
			instances = append(instances, d.records[name])
		}
		if !slices.ContainsFunc(instances, lacksField) {
			sharing = append(sharing, instances...)
		}
	}
	return sharing
}

// provenListDepth returns how many levels of one value cannot be bits, as they are empty or hold something else.
// Length proves nothing: subclasses often declare one name with different widths, as in bits<16> and bits<32> Inst.
func (v datum) provenListDepth() int {
	if v.kind != listDatum {
		return 0
	}
	isList := len(v.items) == 0
	inner := 0
	for _, item := range v.items {
		mayBeBit := item.isBit() || item.kind == unsetDatum || item.kind == complexDatum
		isList = isList || !mayBeBit
		inner = max(inner, item.provenListDepth())
	}
	if !isList {
		return 0
	}
	return 1 + inner
}
