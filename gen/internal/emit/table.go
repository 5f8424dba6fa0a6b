package emit

import (
	"math"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// A tableSpec describes a table for declareTable: what it holds, and how its lines look.
type tableSpec struct {
	stem, doc string
	records   int // how many
	columns   []column

	// packed asks for a string constant in place of an array literal, as that compiles far faster.
	// Columns that cannot be packed still go into an array.
	packed bool
	// addressing says how NewDialect finds a record. It is needed only if a column depends on the dialect.
	addressing addressing

	// The other fields are optional, and shape the array literal.

	// index returns the key of record i in the literal, as in 7: {...}, and whether to write the record at all.
	// The key may be omitted if the record directly follows the one before.
	index func(i int) (key expr, present bool)
	// label returns a comment that says what record i is about. It starts each line that has no key.
	label func(i int) string
	// explicitLength writes [n]T and not [...]T, for a table whose last records may be left out.
	explicitLength bool
	// perLine puts so many records on each line. The label is then that of the first.
	perLine int
}

// A column is one field of the records of a table.
type column struct {
	name string
	typ  *model.Type

	// One of these two gives the field of record i. A nil value stands for zero.
	value func(i int) model.Value
	cell  func(i int) model.Cell // for a column that depends on the dialect

	// spell, if set, writes the field of record i, in place of the usual form of its value.
	spell func(i int) expr
	// showsZero writes the field even if it is zero. It is for a column that tells what a record is about.
	showsZero bool
}

func (c column) varies() bool { return c.cell != nil }

// A table is a list of records that has been declared. Each column is either in an array or in a packed string.
// The methods in table_read.go hide the difference.
type table struct {
	*file
	records int // how many

	array        expr                   // the variable; not set if all columns are packed
	arrayColumns map[string]arrayColumn // by name
	packed       *packedTable           // nil if no column is packed
	dialectField string                 // the field of Dialect that holds a copy of the array, or "" if none does
}

// An arrayColumn says how a column is kept in the array of a table.
type arrayColumn struct {
	isOnlyColumn bool // the items of the array are the values themselves, and not structs
	asFloatBits  bool // its floats are kept as uint64s
}

// declareTable declares a table. One with a single column is a plain array of that column's type.
//
//	var opRows = [...]struct {
//		text string
//		code uint16
//	}{
//		{text: "add", code: 1},
//	}
func (d *definition) declareTable(spec tableSpec) *table {
	// NewDialect changes a copy of a table that depends on the dialect, so no part of that can be a constant.
	varies := slices.ContainsFunc(spec.columns, column.varies)
	var inString, inArray []column
	for _, c := range spec.columns {
		switch {
		case c.varies():
			inArray = append(inArray, d.inDefaultDialect(c))
		case spec.packed && !varies && canPack(c.typ):
			inString = append(inString, c)
		default:
			inArray = append(inArray, c)
		}
	}

	t := &table{file: d.file, records: spec.records, arrayColumns: map[string]arrayColumn{}}
	if inString != nil {
		t.packed = d.declarePackedTable(spec.stem+"Packed", spec.doc, spec.records, inString)
	}
	if inArray != nil {
		d.declareArray(t, spec, inArray)
	}
	return t
}

// declareArray declares the array that holds some of the columns of t, and notes it in t.
func (d *definition) declareArray(t *table, spec tableSpec, columns []column) {
	for i, c := range columns {
		stored := arrayColumn{isOnlyColumn: len(columns) == 1, asFloatBits: hasNonConstantFloat(c, spec.records)}
		if stored.asFloatBits {
			columns[i] = floatsAsBits(c)
		}
		t.arrayColumns[c.name] = stored
	}
	name := d.privateName(spec.stem)
	t.array = gofile.Name(name)

	varies := slices.ContainsFunc(spec.columns, column.varies)
	recordType := d.recordType(columns)
	if varies && len(columns) > 1 { // the struct needs a name, as the field of Dialect has it too
		recordType = gofile.Name(d.declareType(spec.stem+"Record", "is an item of "+name+".", recordType))
	}
	length := gofile.Name("...")
	if spec.explicitLength {
		length = gofile.Int(spec.records)
	}
	literal := gofile.Lines(gofile.Array(length, recordType), d.tableLines(spec, columns)...)
	d.support.AddData(name+" "+spec.doc, gofile.Var(t.array, literal))

	if varies {
		t.dialectField = name
		d.keepInDialect(t, spec, recordType)
	}
}

// recordType returns the item type of an array that has the given columns.
func (f *file) recordType(columns []column) expr {
	if len(columns) == 1 {
		return f.typeOf(storedType(columns[0].typ))
	}
	return f.structType(columns)
}

// structType returns a struct with a field for each column. Fields of one type share a line while it is short.
func (f *file) structType(columns []column) expr {
	const maxNamesWidth = 40
	var lines []gofile.Field
	lineOf := map[*model.Type]int{} // the last line of each type
	for _, c := range columns {
		if i, seen := lineOf[c.typ]; seen && len(lines[i].Name+c.name) < maxNamesWidth {
			lines[i].Name += ", " + c.name
			continue
		}
		lineOf[c.typ] = len(lines)
		lines = append(lines, gofile.Field{Name: c.name, Type: f.typeOf(storedType(c.typ))})
	}
	return gofile.Struct(lines...)
}

// tableLines returns the lines of an array literal that has the given columns.
func (f *file) tableLines(spec tableSpec, columns []column) (lines []expr) {
	perLine := max(spec.perLine, 1)
	for first := 0; first < spec.records; first += perLine {
		key, present := spec.indexOf(first)
		if !present {
			continue
		}
		var records []expr
		for i := first; i < min(first+perLine, spec.records); i++ {
			records = append(records, f.recordLiteral(columns, i))
		}
		line := records[0]
		if perLine > 1 {
			line = gofile.Run(records...)
		}
		if isSet(key) {
			line = gofile.Keyed(key, line)
		} else if spec.label != nil {
			line = gofile.Labelled(spec.label(first), line)
		}
		lines = append(lines, line)
	}
	return lines
}

// indexOf calls spec.index. If there is none, every record is written, without a key.
func (spec *tableSpec) indexOf(i int) (key expr, present bool) {
	if spec.index == nil {
		return omitted, true
	}
	return spec.index(i)
}

// recordLiteral returns record i as an item of an array.
func (f *file) recordLiteral(columns []column, i int) expr {
	if len(columns) > 1 {
		return f.structLiteral(columns, i)
	}
	only := columns[0]
	if only.spell != nil {
		return only.spell(i)
	}
	return f.element(only.typ, only.value(i))
}

// structLiteral returns record i as {name: value, ...}, without the fields that are zero.
func (f *file) structLiteral(columns []column, i int) expr {
	var fields []expr
	for _, c := range columns {
		value := c.value(i)
		if isZero(value) && !c.showsZero {
			continue
		}
		if c.spell != nil {
			fields = append(fields, gofile.FieldOf(c.name, c.spell(i)))
		} else {
			fields = append(fields, gofile.FieldOf(c.name, f.value(c.typ, value)))
		}
	}
	return gofile.Composite(omitted, fields...)
}

// hasNonConstantFloat reports whether a column has a float such as NaN, for which Go has no constant.
// Writing math.NaN() in a table would run code at start-up, so such a column is stored as bits.
func hasNonConstantFloat(c column, records int) bool {
	if c.typ != model.FloatType && c.typ.Elem != model.FloatType {
		return false
	}
	for i := range records {
		items, isList := c.value(i).(model.List)
		if !isList {
			items = model.List{c.value(i)}
		}
		for _, item := range items {
			if x, _ := item.(model.Float); !hasConstant(float64(x)) {
				return true
			}
		}
	}
	return false
}

// floatsAsBits returns a column of floats, or of lists of floats, with each replaced by its math.Float64bits.
func floatsAsBits(c column) column {
	bitsOf := func(v model.Value) model.Value {
		x, _ := v.(model.Float)
		bits := math.Float64bits(float64(x))
		return spelledInt{Int: model.UintOf(bits), spelling: gofile.Hex(bits)}
	}
	if c.typ == model.FloatType {
		value := func(i int) model.Value { return bitsOf(c.value(i)) }
		return column{name: c.name, typ: model.Uint64Type, value: value}
	}
	list := func(i int) model.Value {
		floats, _ := c.value(i).(model.List)
		var items model.List
		for _, x := range floats {
			items = append(items, bitsOf(x))
		}
		return items
	}
	return column{name: c.name, typ: model.SliceOf(model.Uint64Type), value: list}
}

// declareVar declares a private variable with a literal that the caller has built, and returns its name.
func (d *definition) declareVar(stem, doc string, literal expr) expr {
	name := d.privateName(stem)
	d.support.AddData(name+" "+doc, gofile.Var(gofile.Name(name), literal))
	return gofile.Name(name)
}

// declareConst declares a private untyped constant, and returns its name.
func (d *definition) declareConst(stem, doc string, value expr) expr {
	name := d.privateName(stem)
	d.support.AddData(name+" "+doc, gofile.Const(name, omitted, value))
	return gofile.Name(name)
}

// declareType declares a private type, and returns its name.
func (d *definition) declareType(stem, doc string, underlying expr) string {
	name := d.privateName(stem)
	d.support.AddData(name+" "+doc, jen.Type().Id(name).Add(underlying))
	return name
}
