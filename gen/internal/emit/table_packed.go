package emit

import (
	"encoding/binary"
	"fmt"
	"math"
	"strconv"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// A packedTable is a string constant that holds records of one size. Each is a series of little-endian integers.
type packedTable struct {
	*file
	name       expr
	recordSize int                    // in bytes
	fields     map[string]packedField // by the name of the column
	pool       expr                   // the textPool that holds its strings, if it has any
}

// A packedField is a column of a packedTable.
type packedField struct {
	typ *model.Type
	// integers has one item or, for a string, two: the offset of the string in the pool, and its length.
	integers []packedInteger
}

// A packedInteger is one integer of each record.
type packedInteger struct {
	offset, size int         // in bytes, within a record
	typ          *model.Type // the smallest that holds all the values
	values       []uint64    // by record
}

// canPack reports whether values of type t can be kept in a packedTable.
func canPack(t *model.Type) bool {
	switch t.Kind {
	case model.KindBool, model.KindInt, model.KindFloat, model.KindString, model.KindRow:
		return true
	}
	return t.Kind == model.KindFlags && !t.Flags.Wide
}

// declarePackedTable declares the string constant for some columns. Its comment lists the layout of a record.
func (d *definition) declarePackedTable(stem, doc string, records int, columns []column) *packedTable {
	name := d.privateName(stem)
	p := &packedTable{file: d.file, name: gofile.Name(name), fields: map[string]packedField{}}
	doc = name + " " + doc + "\nIt packs each record into"
	var integers []packedInteger
	for _, c := range columns {
		field := packedField{typ: c.typ}
		if c.typ.Kind == model.KindString {
			field.integers = d.packStrings(c, records)
			p.pool = gofile.Name(d.pool.name)
		} else {
			field.integers = packNumbers(c, records)
		}
		start := p.recordSize
		for i := range field.integers {
			field.integers[i].offset = p.recordSize
			p.recordSize += field.integers[i].size
		}
		p.fields[c.name] = field
		integers = append(integers, field.integers...)
		doc += fmt.Sprintf("\n%d bytes of %s,", p.recordSize-start, c.name)
	}
	d.support.AddBlob(doc+" the lowest byte first.", name, packRecords(integers, records, p.recordSize))
	return p
}

// packRecords returns the bytes of all the records. The integers must be in the order of their offsets.
func packRecords(integers []packedInteger, records, recordSize int) []byte {
	// Every integer is written as a whole uint64, and the next one overwrites the bytes that were too many.
	const spareBytes = 8
	data := make([]byte, recordSize*records+spareBytes)
	for i := range records {
		for _, integer := range integers {
			binary.LittleEndian.PutUint64(data[i*recordSize+integer.offset:], integer.values[i])
		}
	}
	return data[:recordSize*records]
}

// packNumbers returns the one integer that stands for a column of anything but strings.
func packNumbers(c column, records int) []packedInteger {
	asInteger := func(i int) model.Int {
		v := c.value(i)
		if x, isFloat := v.(model.Float); isFloat {
			return model.UintOf(math.Float64bits(float64(x)))
		}
		return numberOf(v)
	}
	return []packedInteger{packInteger(records, asInteger)}
}

// packStrings adds the strings of a column to the definition's pool, and returns their offsets and their lengths.
func (d *definition) packStrings(c column, records int) []packedInteger {
	if d.pool == nil {
		d.pool = d.newTextPool(records)
	}
	texts := make([]string, records)
	for i := range texts {
		s, _ := c.value(i).(model.String)
		texts[i] = string(s)
	}
	offsets := packInteger(records, func(i int) model.Int { return model.IntOf(d.pool.add(texts[i])) })
	lengths := packInteger(records, func(i int) model.Int { return model.IntOf(len(texts[i])) })
	return []packedInteger{offsets, lengths}
}

// packInteger collects an integer of each record, and chooses the smallest size that holds them all.
func packInteger(records int, value func(i int) model.Int) packedInteger {
	values := make([]uint64, records)
	var least, most model.Int
	for i := range values {
		n := value(i)
		values[i] = n.Bits()
		if n.Compare(least) < 0 {
			least = n
		} else if n.Compare(most) > 0 {
			most = n
		}
	}
	typ := model.SmallestInt(least, most)
	return packedInteger{size: typ.Bits() / 8, typ: typ, values: values}
}

// recordBytes returns the bytes of one record, as in table[i*12:][:12].
// The compiler then knows their length, and reads them with no more bounds checks.
func (p *packedTable) recordBytes(index expr) expr {
	size := gofile.Int(p.recordSize)
	return p.name.Slice(index.Op("*", size), omitted).Slice(omitted, size)
}

// fieldIn returns a field of a record that recordBytes has sliced out.
func (p *packedTable) fieldIn(recordBytes expr, column string) expr {
	return p.read(p.fields[column], recordBytes, gofile.Int)
}

// fieldAt returns a field of the record with the given index.
func (p *packedTable) fieldAt(index expr, column string) expr {
	start := p.convert("int", index)
	if p.recordSize > 1 {
		start = start.Op("*", gofile.Int(p.recordSize))
	}
	indexOf := func(offset int) expr { return plus(start, model.IntOf(offset)) }
	return p.read(p.fields[column], p.name, indexOf)
}

// read returns a field as a value of its own type. indexOf turns an offset within the record into an index of data.
func (p *packedTable) read(field packedField, data expr, indexOf func(offset int) expr) expr {
	// A load of one byte has the type byte, and any other the type uint64.
	load := func(integer packedInteger) expr {
		if integer.size == 1 {
			return data.Index(indexOf(integer.offset))
		}
		return p.kernel.Use("Load"+strconv.Itoa(8*integer.size)).Call(data, indexOf(integer.offset))
	}
	integer := field.integers[0]
	loaded := load(integer)
	switch {
	case field.typ.Kind == model.KindString:
		length := load(field.integers[1])
		return p.pool.Slice(loaded, omitted).Slice(omitted, length)
	case field.typ.Kind == model.KindBool:
		return loaded.Op("!=", zero)
	case field.typ.Kind == model.KindFloat:
		return p.Standard("math", "Float64frombits").Call(p.convert("uint64", loaded))
	case integer.typ.Signed():
		signExtended := p.typeOf(integer.typ).Call(loaded)
		return p.as(field.typ, integer.typ, signExtended)
	case integer.size > 1:
		return p.as(field.typ, model.Uint64Type, loaded)
	}
	return p.as(field.typ, integer.typ, loaded)
}

// A textPool is a string constant that holds the strings of all of a definition's packed tables, each only once.
type textPool struct {
	name    string
	text    []byte
	offsets map[string]int // of the strings that have been appended
	lastEnd int            // the offset just past the string that add was last given
}

// newTextPool returns a pool with room for two strings from each of some records.
func (d *definition) newTextPool(records int) *textPool {
	stem := d.def.Go + "Text"
	if d.inTests() {
		stem = withRulecPrefix(stem)
	}
	return &textPool{name: d.privateName(stem), offsets: make(map[string]int, 2*records)}
}

// add returns the offset of s in the pool, and appends s if it is new.
func (p *textPool) add(s string) int {
	// Many columns repeat an earlier one in the same order. Then s follows the last string, and the map is not needed.
	offset := p.lastEnd
	if end := offset + len(s); end > len(p.text) || string(p.text[offset:end]) != s {
		offset = p.findOrAppend(s)
	}
	p.lastEnd = offset + len(s)
	return offset
}

func (p *textPool) findOrAppend(s string) int {
	offset, known := p.offsets[s]
	if !known {
		offset = len(p.text)
		p.offsets[s] = offset
		p.text = append(p.text, s...)
	}
	return offset
}

// declareTextPool declares the definition's pool, if it has one. Call it after the last table.
func (d *definition) declareTextPool() {
	if d.pool == nil {
		return
	}
	d.support.AddBlob(d.pool.name+" holds the strings of the packed tables.", d.pool.name, d.pool.text)
	d.pool = nil // frees its map, which is large
}
