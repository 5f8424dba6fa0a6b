package emit

import (
	"maps"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// An encoding maps machine words, such as instructions, to rows and operands, and back. Its decoder and its encoder
// are driven by two kinds of data. The pattern of a row holds the bits that the row fixes. It points to a format,
// which says where the operands are, and which all rows with the same layout share.

// encodingData is what the decoder and the encoder of an encoding share.
type encodingData struct {
	*model.Encoding
	formulas []formula // by operand
	patterns *table    // by row
	presence *table    // by row, whether the dialect has it; nil if every dialect has every row

	hasFormats bool // some row has an operand
	hasDoubts  bool // the patterns have the columns of doubtColumns
}

// encodingDataOf returns the tables of an encoding, which must have rows, and declares them on first use.
func (d *definition) encodingDataOf(e *model.Encoding) *encodingData {
	if d.encoding != nil {
		return d.encoding
	}
	data := &encodingData{Encoding: e}
	names := fieldNames{}
	for _, operand := range e.Operands.Fields {
		f := newFormula(plan.Extract(e, operand, e.Patterns...), names)
		data.formulas = append(data.formulas, f)
		if f.isUsed() {
			data.hasFormats = true
		}
	}
	data.hasDoubts = d.hasBody(model.Decode{Encoding: e}) && slices.ContainsFunc(e.Patterns, needsDoubt)
	data.patterns = d.declarePatterns(data)
	if slices.ContainsFunc(e.Patterns, func(p *model.Pattern) bool { return p.Row.When != model.True }) {
		data.presence = d.declarePresence(e)
	}
	d.encoding = data
	return data
}

// hasBody reports whether one of the definition's functions has the given body, which must be comparable.
func (d *definition) hasBody(body model.Body) bool {
	return slices.ContainsFunc(d.def.Funcs, func(fn *model.Func) bool { return fn.Body == body })
}

// declarePatterns declares the table of patterns, with only the columns that the definition's functions read.
//
//	{key: "addi", row: InstAddi, mask: 0x707f, match: 0x13, format: &instFormat_rd_rs1_imm_4f2a},
func (d *definition) declarePatterns(data *encodingData) *table {
	e := data.Encoding
	doc := "holds the bits that each " + e.Rows.Type.Name + " fixes, in the order of the rows."
	var columns []column
	if d.hasBody(model.Encode{Encoding: e}) {
		key := func(i int) model.Value { return model.String(e.Rows.Rows[i].Key) }
		columns = append(columns, column{name: "key", typ: model.StringType, value: key, showsZero: true})
	}
	if d.hasBody(model.Decode{Encoding: e}) {
		row := func(i int) model.Value { return e.Rows.Rows[i] }
		columns = append(columns, column{name: "row", typ: e.Rows.Type, value: row, showsZero: true})
		columns = append(columns, bitsColumn(e, "mask", func(p *model.Pattern) uint64 { return p.Hull.Mask }))
	}
	columns = append(columns, bitsColumn(e, "match", func(p *model.Pattern) uint64 { return p.Hull.Match }))
	if data.hasDoubts {
		columns = append(columns, doubtColumns(e)...)
		doc += "\nWhere word|loose == doubt, a word that has those bits may still be another row, or none."
	}
	if data.hasFormats {
		columns = append(columns, d.declareFormats(data))
	}
	stem := e.Rows.Type.Name + "Patterns"
	return d.declareTable(tableSpec{stem: stem, doc: doc, records: len(e.Patterns), columns: columns})
}

// bitsColumn returns a column of the patterns whose type is that of a word.
func bitsColumn(e *model.Encoding, name string, bitsOf func(p *model.Pattern) uint64) column {
	value := func(i int) model.Value { return model.UintOf(bitsOf(e.Patterns[i])) }
	return column{name: name, typ: e.WordType(), value: value}
}

// needsDoubt reports whether a pattern may be guessed, although some words with its fixed bits are not its row.
func needsDoubt(p *model.Pattern) bool { return p.Doubt != nil && plan.IsWorthGuessing(p) }

// doubtColumns returns the two columns that hold model.Pattern.Doubt: a word is in doubt if word|loose == doubt.
// Unlike a mask and a match, they can be left zero for a pattern with no doubt. That puts only
// the word 0 in doubt, which does no harm, as the decoder then searches for it.
func doubtColumns(e *model.Encoding) []column {
	loose := func(p *model.Pattern) uint64 {
		if !needsDoubt(p) {
			return 0
		}
		return model.Ones(e.Width) &^ p.Doubt.Mask
	}
	doubt := func(p *model.Pattern) uint64 {
		if !needsDoubt(p) {
			return 0
		}
		return p.Doubt.Match | loose(p)
	}
	return []column{bitsColumn(e, "loose", loose), bitsColumn(e, "doubt", doubt)}
}

// declarePresence declares the table that says which rows a dialect has.
func (d *definition) declarePresence(e *model.Encoding) *table {
	presence := &model.Column{Type: model.BoolType}
	for _, p := range e.Patterns {
		presence.Append(p.Presence())
	}
	columns, _ := storeColumn(presence, "present", fieldNames{})
	return d.declareTable(tableSpec{
		stem:       e.Rows.Type.Name + "Present",
		doc:        "says which rows of " + e.Rows.Type.Name + " there are.",
		records:    len(e.Patterns),
		columns:    columns,
		label:      func(i int) string { return e.Rows.Rows[i].Key },
		addressing: d.byRow(e.Rows),
	})
}

// dialectLacksRow returns the condition that the function's Dialect does not have the row with the given index.
func (b *funcBuilder) dialectLacksRow(data *encodingData, index expr) expr {
	return not(data.presence.inDialectOf(b).at(index).get("present"))
}

// declareFormats declares a variable for each layout of operands, and returns the column that points to them.
//
//	var instFormat_rd_imm_c28c = instFormat{rd: 0x1f, immPart1: 0xfffff000}
func (d *definition) declareFormats(data *encodingData) column {
	var fields []column
	for _, f := range data.formulas {
		fields = append(fields, f.formatFields(data.Patterns)...)
	}
	stem := data.Rows.Type.Name + "Format"
	const doc = "says where a word has its operands. Each is put together from parts: the word, shifted right and " +
		"then masked. A sign is what the sign bit is worth, and a base is the bits that are implied."
	typeName := d.declareType(stem, doc, d.structType(fields))

	layouts := make([]string, len(data.Patterns))
	exampleOf := map[string]*model.Pattern{} // by layout
	for i, p := range data.Patterns {
		layouts[i] = p.Layout()
		exampleOf[layouts[i]] = p
	}
	variableOf := map[string]expr{} // by layout
	for _, layout := range slices.Sorted(maps.Keys(exampleOf)) {
		p := exampleOf[layout]
		name := d.nameForKey(stem, formatKey(p))
		variableOf[layout] = gofile.Name(name)
		literal := gofile.Composite(gofile.Name(typeName), nonzeroFields(fields, p.Row.Index)...)
		d.support.AddData(name+" is "+layout, gofile.Var(variableOf[layout], literal))
	}

	// The model has no pointers, so this column has a type that is only a name, and no values but its spellings.
	return column{
		name:      "format",
		typ:       &model.Type{Kind: model.KindStruct, Name: "*" + typeName},
		value:     func(int) model.Value { return nil },
		spell:     func(i int) expr { return addressOf(variableOf[layouts[i]]) },
		showsZero: true,
	}
}

// nonzeroFields returns name: value for each column that is not zero in record i. Every column must have spell.
func nonzeroFields(columns []column, i int) (fields []expr) {
	for _, c := range columns {
		if !isZero(c.value(i)) {
			fields = append(fields, gofile.FieldOf(c.name, c.spell(i)))
		}
	}
	return fields
}

// formatKey returns what a format is named after: its operands and a hash of its layout.
// It says nothing of the rows that have the format, so a new row renames none.
func formatKey(p *model.Pattern) string {
	var parts []string
	for _, operand := range p.Operands() {
		parts = append(parts, operand.Name)
	}
	return strings.Join(append(parts, shortHash(p.Layout())), "_")
}

// defineFormat returns the statement f := p.format, or nothing if the encoding has no formats.
func (b *funcBuilder) defineFormat(data *encodingData, pattern record) jen.Code {
	if !data.hasFormats {
		return jen.Null()
	}
	return gofile.Define(b.local("f"), pattern.get("format"))
}

// formatField returns a field of the format that defineFormat has put in f.
func (b *funcBuilder) formatField(name string) expr { return b.local("f").Dot(name) }
