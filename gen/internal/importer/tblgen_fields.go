package importer

import (
	"fmt"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

// A series is the values that one field of TableGen has in all the rows of a table.
type series struct {
	name     string
	data     []datum
	areItems bool // the data are the items of all the rows' lists, so none of them may be unset or a list itself
	depth    int  // how many anonymous records are around them

	// The data come from this field of these records, and lie inside listLevel lists there.
	owners    []*record
	field     string
	listLevel int
}

// newSeries returns the values that some records, of which any may be nil, have for a field.
func newSeries(records []*record, field string) series {
	return series{name: field, data: fieldData(records, field), owners: records, field: field}
}

// items returns the items of all the lists in s as one series, and how many each list has.
func (s series) items() (items series, lengths []int) {
	items = s
	items.data = nil
	items.areItems = true
	items.listLevel++
	for _, v := range s.data {
		items.data = append(items.data, v.items...)
		lengths = append(lengths, len(v.items))
	}
	return items, lengths
}

// A conversion is the fields that a series becomes, with what the user should be told about them.
type conversion struct {
	fields  []field
	remarks []remark
}

// A remark completes a sentence that starts with "the field NAME of TABLE".
type remark struct {
	field string
	text  string

	// For a field that is read as bits:
	bits  int // how many it has; 0 for any other field
	index int // its place among the fields of the conversion
}

// add appends the fields and the remarks of another conversion.
func (c *conversion) add(other conversion) {
	for _, r := range other.remarks {
		r.index += len(c.fields)
		c.remarks = append(c.remarks, r)
	}
	c.fields = append(c.fields, other.fields...)
}

// addFields converts each field that any record of a class has.
func (t *tblgenImport) addFields(c *class) {
	all := conversion{fields: c.fields}
	for _, name := range fieldNames(c.records) {
		converted, ok := t.convert(newSeries(c.records, name))
		if !ok {
			const why = "is not carried over: it holds dags, nested lists, unresolved bits or values of several types"
			converted = conversion{remarks: []remark{{field: name, text: why}}}
		}
		all.add(converted)
	}
	c.fields = all.fields

	declared := c.declareFields() // the advice on bits needs the keys, which are known only now
	for _, r := range all.remarks {
		text := r.text
		if r.bits > 0 {
			text += ". If it is a list, " + howToGetList(declared, r.index, r.bits)
		}
		t.note(diag.Pos{}, "the field %s of %s %s", diag.Quote(r.field), c.name, text)
	}
}

// convert makes fields of a series. It reports false if the rules have no type for the values.
func (t *tblgenImport) convert(s series) (conversion, bool) {
	kind, ok := s.commonKind()
	if !ok {
		return conversion{}, false
	}
	var values []model.Value
	switch kind {
	case listDatum:
		return t.convertLists(s)
	case referenceDatum:
		return t.convertReferences(s), true
	case integerDatum:
		values = s.values(func(v datum) model.Value { return model.IntOf(v.number) })
	default:
		values = s.values(func(v datum) model.Value { return model.String(v.text) })
	}
	return s.asField(scalarType(values), values), true
}

// commonKind returns the kind of all the data that are set, or unsetDatum if there are none.
// It reports false if they have several kinds, or one that the rules cannot hold.
func (s series) commonKind() (kind datumKind, ok bool) {
	for _, v := range s.data {
		if !v.isSet() && !s.areItems {
			continue
		}
		differs := kind != unsetDatum && v.kind != kind
		if differs || v.kind == unsetDatum || v.kind == complexDatum {
			return unsetDatum, false
		}
		kind = v.kind
	}
	return kind, true
}

// values converts the data that are set, and leaves nil for the others.
func (s series) values(convert func(datum) model.Value) []model.Value {
	values := make([]model.Value, len(s.data))
	for i, v := range s.data {
		if v.isSet() {
			values[i] = convert(v)
		}
	}
	return values
}

// asField returns the conversion of s to a single field.
func (s series) asField(typ string, values []model.Value, remarks ...string) conversion {
	converted := conversion{fields: []field{{name: s.name, typ: typ, values: values}}}
	for _, text := range remarks {
		converted.remarks = append(converted.remarks, remark{field: s.name, text: text})
	}
	return converted
}

// convertLists makes integers of bits. For other lists, it converts the items of all the rows as one series,
// so that they get one type, and then deals them out to the rows again.
func (t *tblgenImport) convertLists(s series) (conversion, bool) {
	looksLikeBits := s.looksLikeBits()
	if looksLikeBits && !t.dump.mustStayList(s) {
		return s.asBits(), true
	}
	if s.areItems {
		return conversion{}, false
	}
	items, lengths := s.items()
	converted, ok := t.convert(items)
	for i, f := range converted.fields {
		converted.fields[i] = field{name: f.name, typ: "[]" + f.typ, values: splitLists(f.values, lengths)}
	}
	if looksLikeBits {
		const why = "could be bits, but stays a list, as other records of the same class hold lists there"
		converted.remarks = append(converted.remarks, remark{field: s.name, text: why})
	}
	return converted, ok
}

// convertReferences makes references to rows, if the records are rows of one table. Otherwise it flattens the records
// into fields if it can, and else keeps them as text.
func (t *tblgenImport) convertReferences(s series) conversion {
	if target := t.importedClassOf(s.data); target != nil {
		keys := s.values(func(v datum) model.Value { return model.String(target.keyOf[v.text]) })
		return s.asField(target.name, keys)
	}
	flattened, ok := t.flattenRecords(s)
	if ok {
		return flattened
	}
	why := "refers to records of other classes, which are kept as text"
	if shared := t.dump.sharedClass(s.data); shared != "" {
		why += fmt.Sprintf("; --class %s makes rows of them", shared)
	}
	texts := s.values(func(v datum) model.Value { return model.String(t.dump.recordText(v.text)) })
	return s.asField("string", texts, why)
}

// importedClassOf returns the smallest imported class that has a row for each of the references, or nil.
func (t *tblgenImport) importedClassOf(references []datum) *class {
	var smallest *class
	for _, c := range t.classes {
		isSmaller := smallest == nil || len(c.rows) < len(smallest.rows)
		if isSmaller && c.hasAll(references) {
			smallest = c
		}
	}
	return smallest
}

func (c *class) hasAll(references []datum) bool {
	for _, v := range references {
		if _, isRow := c.keyOf[v.text]; v.isSet() && !isRow {
			return false
		}
	}
	return true
}

// sharedClass returns the most derived class that all the records of some references have, or "".
func (d *dump) sharedClass(references []datum) string {
	var records []*record
	for _, v := range references {
		if !v.isSet() {
			continue
		}
		r := d.records[v.text]
		if r == nil {
			return ""
		}
		records = append(records, r)
	}
	shared := sharedClasses(records)
	if len(shared) == 0 {
		return ""
	}
	return shared[len(shared)-1]
}

// maxFlattening is how many levels of anonymous records become fields. Deeper ones become text.
const maxFlattening = 3

// flattenRecords converts references to anonymous records of one class. Each field of those becomes a field of the
// table, such as spellings_text. It reports false for any other records, and if one of their fields would be lost.
func (t *tblgenImport) flattenRecords(s series) (flattened conversion, ok bool) {
	records := make([]*record, len(s.data))
	classes := map[string]bool{}
	for i, v := range s.data {
		if !v.isSet() {
			continue
		}
		r := t.dump.records[v.text]
		if r == nil || !r.Anonymous {
			return conversion{}, false
		}
		records[i] = r
		classes[r.class()] = true
	}
	names := fieldNames(records)
	if len(classes) > 1 || len(names) == 0 || s.depth == maxFlattening {
		return conversion{}, false
	}
	for _, name := range names {
		inner := newSeries(records, name)
		inner.name = s.name + "_" + name
		inner.areItems = s.areItems
		inner.depth = s.depth + 1
		converted, ok := t.convert(inner)
		if !ok {
			return conversion{}, false
		}
		flattened.add(converted)
	}
	return flattened, true
}
