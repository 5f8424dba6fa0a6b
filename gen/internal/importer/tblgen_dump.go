package importer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A dump is the output of `llvm-tblgen --dump-json`. It has the values of all records, but not their types.
type dump struct {
	instances   map[string][]string // the names of the records of each class
	records     map[string]*record  // by name
	hasAbridged bool                // recordText has met a record that is too long to write out
}

// A record is one `def` of TableGen. The exported fields are those that the dump has for every record.
type record struct {
	Anonymous    bool     `json:"!anonymous"`    // TableGen made its name up, as in anonymous_12
	Superclasses []string `json:"!superclasses"` // the most derived last
	Locations    []string `json:"!locs"`         // as file:line, the outermost defm last; older dumps have none

	name   string
	fields map[string]datum
	text   string // the result of recordText, once that is known
}

// A datumKind says what a datum is, as far as a dump tells.
type datumKind int

const (
	unsetDatum     datumKind = iota // ? in TableGen
	integerDatum                    // an int or a bit
	stringDatum                     // a string or code
	listDatum                       // a list, or bits with the lowest first
	referenceDatum                  // a record
	complexDatum                    // a dag, or something unresolved such as a bit of an operand
)

// A datum is the value of a field, or an item of one.
type datum struct {
	kind   datumKind
	number int64
	text   string // a string, the name of a record, or the source of a complex value
	items  []datum
}

func (v datum) isSet() bool { return v.kind != unsetDatum }

// readDump returns nil after reporting an error.
func readDump(file *diag.File, errs *diag.List) *dump {
	d, err := decodeDump([]byte(file.Text))
	if err == nil {
		return d
	}
	pos := wholeFile(file)
	var syntaxErr *json.SyntaxError
	if errors.As(err, &syntaxErr) {
		pos = file.At(int(syntaxErr.Offset) - 1)
	}
	errs.Errorf(pos, "this is not a TableGen dump: %v", err).Fix("make it with llvm-tblgen --dump-json")
	return nil
}

// wholeFile returns a position in a file for which no source is shown, as a dump is one very long line.
func wholeFile(file *diag.File) diag.Pos {
	withoutText := &diag.File{Name: file.Name}
	return withoutText.At(0)
}

// isMetadata reports whether a key of the JSON is one of the dump's own, and not the name of a record or a field.
func isMetadata(key string) bool { return strings.HasPrefix(key, "!") }

// decodeDump goes through the records by name, so that a bad dump always gives the same error.
func decodeDump(data []byte) (*dump, error) {
	var entries map[string]json.RawMessage
	err := json.Unmarshal(data, &entries)
	if err != nil {
		return nil, err
	}
	d := &dump{records: map[string]*record{}}
	err = json.Unmarshal(entries["!instanceof"], &d.instances)
	if err != nil {
		return nil, errors.New("it does not list the records of each class")
	}
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if isMetadata(name) {
			continue
		}
		r, err := decodeRecord(name, entries[name])
		if err != nil {
			return nil, fmt.Errorf("%s is not a record", diag.Quote(name))
		}
		d.records[name] = r
	}
	return d, nil
}

// decodeRecord decodes the JSON twice: once for the metadata, and once for the fields.
func decodeRecord(name string, raw json.RawMessage) (*record, error) {
	r := &record{name: name, fields: map[string]datum{}}
	err := json.Unmarshal(raw, r)
	if err != nil {
		return nil, err
	}
	var values map[string]any
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber() // a float64 would lose the low bits of large integers
	err = decoder.Decode(&values)
	if err != nil {
		return nil, err
	}
	for key, value := range values {
		if !isMetadata(key) {
			r.fields[key] = decodeDatum(value)
		}
	}
	return r, nil
}

// decodeDatum converts a value from encoding/json. Whatever it does not know becomes a complexDatum.
func decodeDatum(value any) datum {
	switch value := value.(type) {
	case nil:
		return datum{kind: unsetDatum}
	case string:
		return datum{kind: stringDatum, text: value}
	case json.Number:
		if number, err := value.Int64(); err == nil {
			return datum{kind: integerDatum, number: number}
		}
	case []any:
		items := make([]datum, len(value))
		for i, item := range value {
			items[i] = decodeDatum(item)
		}
		return datum{kind: listDatum, items: items}
	case map[string]any:
		if name, isRecord := value["def"].(string); isRecord {
			return datum{kind: referenceDatum, text: name}
		}
		printable, _ := value["printable"].(string)
		return datum{kind: complexDatum, text: printable}
	}
	return datum{kind: complexDatum, text: fmt.Sprint(value)}
}

// class returns the most derived class of a record, or "def" if it has none.
func (r *record) class() string {
	if len(r.Superclasses) == 0 {
		return "def"
	}
	return r.Superclasses[len(r.Superclasses)-1]
}

// sharedClasses returns the classes that all the records have, the most derived last.
func sharedClasses(records []*record) []string {
	if len(records) == 0 {
		return nil
	}
	shared := slices.Clone(records[0].Superclasses)
	for _, r := range records[1:] {
		shared = slices.DeleteFunc(shared, func(class string) bool { return !slices.Contains(r.Superclasses, class) })
	}
	return shared
}

// fieldNames returns the sorted names of the fields that any of the records has. Some records may be nil.
func fieldNames(records []*record) []string {
	all := map[string]datum{}
	for _, r := range records {
		if r != nil {
			maps.Copy(all, r.fields)
		}
	}
	return slices.Sorted(maps.Keys(all))
}

// fieldData returns one field of each record. It is unset where the record is nil or lacks it.
func fieldData(records []*record, name string) []datum {
	data := make([]datum, len(records))
	for i, r := range records {
		if r != nil {
			data[i] = r.fields[name]
		}
	}
	return data
}
