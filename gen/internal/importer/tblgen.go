package importer

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
)

// Tblgen returns the rules for the records of one class in the output of
// `llvm-tblgen --dump-json`, and warns of what it cannot carry over.
func Tblgen(file *diag.File, class string, errs *diag.List) string {
	var dump map[string]json.RawMessage
	var classes map[string][]string
	err := json.Unmarshal([]byte(file.Text), &dump)
	if err == nil {
		err = json.Unmarshal(dump["!instanceof"], &classes)
	}
	top := (&diag.File{Name: file.Name}).At(0) // a dump is often one long line, not worth quoting
	if err != nil {
		if syntax := new(json.SyntaxError); errors.As(err, &syntax) && dump == nil {
			top = file.At(int(syntax.Offset) - 1)
		}
		errs.Errorf(top, "this is not a TableGen dump: %v", err).Fix("make it with llvm-tblgen --dump-json")
		return ""
	}
	if _, known := classes[class]; !known {
		errs.Unknown(top, "class", class, maps.Keys(classes))
		return ""
	}

	t := &table{name: exported(class), errs: errs}
	isRow, columns := map[string]bool{}, map[string][]json.RawMessage{}
	for _, name := range classes[class] {
		var record map[string]json.RawMessage
		if json.Unmarshal(dump[name], &record) != nil || len(name) > load.MaxKey || isRow[name] {
			t.note(diag.Pos{}, "the record %s is not carried over: it is missing, repeated or has too long a name", diag.Quote(name))
			continue
		}
		for key, value := range record {
			if !strings.HasPrefix(key, "!") && len(key) < load.MaxKey/2 {
				columns[key] = append(append(columns[key], make([]json.RawMessage, len(t.keys)-len(columns[key]))...), value)
			}
		}
		t.keys, isRow[name] = append(t.keys, name), true
	}
	for _, name := range slices.Sorted(maps.Keys(columns)) {
		t.addColumn(name, columns[name], isRow)
	}
	return t.String()
}

// A column notes what the values of one field are made of.
type column struct {
	isRow                           map[string]bool
	rows, records, strings, complex bool
}

func (t *table) addColumn(name string, raw []json.RawMessage, isRow map[string]bool) {
	c, f := &column{isRow: isRow}, &field{name: name, values: make([]model.Value, len(t.keys))}
	for i, value := range raw {
		f.values[i] = c.value(value)
	}
	if numbers := bitsAsNumbers(f.values); numbers != nil {
		t.note(diag.Pos{}, "the field %s is read as bits, lowest first, and becomes an integer; a dump does not tell bits from a list of 0 and 1", diag.Quote(name))
		f.values = numbers
	}
	switch f.typ = typeOf(f.values); {
	case f.typ == "" || c.complex:
		t.note(diag.Pos{}, "the field %s is not carried over: it holds dags, nested lists, unresolved bits or values of several types", diag.Quote(name))
		return
	case c.records || c.rows && c.strings:
		t.note(diag.Pos{}, "the field %s refers to records of other classes, which are kept as their names", diag.Quote(name))
	case c.rows:
		f.typ = strings.Replace(f.typ, "string", t.name, 1)
	}
	t.fields = append(t.fields, f)
}

// value returns nil for what is unset, or too complex.
func (c *column) value(raw json.RawMessage) model.Value {
	var (
		number int64
		text   string
		items  []json.RawMessage
		other  struct{ Kind, Def string }
	)
	switch {
	case raw == nil || raw[0] == 'n':
		return nil
	case raw[0] == '"' && json.Unmarshal(raw, &text) == nil:
		c.strings = true
		return model.String(text)
	case raw[0] == '[' && json.Unmarshal(raw, &items) == nil:
		list := make(model.List, len(items))
		for i, item := range items {
			list[i] = c.value(item)
		}
		return list
	case raw[0] == '{' && json.Unmarshal(raw, &other) == nil && other.Kind == "def":
		c.rows, c.records = c.rows || c.isRow[other.Def], c.records || !c.isRow[other.Def]
		return model.String(other.Def)
	case json.Unmarshal(raw, &number) == nil:
		return model.IntOf(number)
	}
	c.complex = true
	return nil
}

// bitsAsNumbers returns the integers, if the values are lists of 0 and 1 that all have one length.
// Bits that are all unset are an absent value.
func bitsAsNumbers(values []model.Value) []model.Value {
	numbers, width := make([]model.Value, len(values)), 0
	for i, v := range values {
		bits, isList := v.(model.List)
		if v == nil {
			continue
		}
		if !isList || len(bits) == 0 || len(bits) > 64 || width != 0 && len(bits) != width {
			return nil
		}
		if width = len(bits); !slices.ContainsFunc(bits, func(bit model.Value) bool { return bit != nil }) {
			continue
		}
		var n uint64
		for j, bit := range bits {
			if bit, isInt := bit.(model.Int); !isInt || bit.Bits() > 1 {
				return nil
			}
			n |= model.Number(bit).Bits() << j
		}
		numbers[i] = model.UintOf(n)
	}
	if width == 0 {
		return nil
	}
	return numbers
}
