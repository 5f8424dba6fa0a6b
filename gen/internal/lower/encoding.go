package lower

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/expr"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// An encoding is a table whose rows have patterns of bits.
type encoding struct {
	*definition
	spec      *spec.Encoding
	inherited []bool       // for each row, whether it has no `bits` of its own
	operands  *model.Type  // a struct
	declared  []*model.Var // the operands, and those that an error has left without a type
}

func (d *definition) declareEncoding(s *spec.Encoding) func() {
	e := &encoding{definition: d, spec: s}
	for _, entry := range s.Rows {
		e.inherited = append(e.inherited, entry.Spec.Bits.Node == nil)
	}
	applyClasses(d.builder, s.Classes, s.Rows)
	finishTable := d.declareTable(e.asTable())
	d.records[d.Table].ownKeys = spec.OwnKeys[spec.EncodingRow]()

	return func() {
		finishTable()
		e.defineOperands()
		width, ok := e.readWidth()
		if !ok {
			return
		}
		before := d.errs.Errors()
		patterns := e.readPatterns(width)
		if slices.Contains(patterns, nil) || d.errs.Errors() > before {
			return
		}
		d.Encoding = model.NewEncoding(width, d.Table, e.operands, patterns)
		d.checkOverlaps(d.Encoding, e.offerFuncs())
		e.warnOfUnusedOperands()
	}
}

// asTable returns the encoding without its bits. Its rows have taken over the keys of their classes.
func (e *encoding) asTable() *spec.Table {
	table := &spec.Table{Spelling: e.spec.Spelling}
	table.Schema = e.spec.Schema
	for _, entry := range e.spec.Rows {
		row := entry.Spec.TableRow
		row.Extends, row.Params = nil, nil
		table.Rows = append(table.Rows, spec.Entry[spec.TableRow]{Node: entry.Node, Spec: row, Faulty: entry.Faulty})
	}
	return table
}

func (e *encoding) readWidth() (int, bool) {
	given := e.spec.Width
	if given.Node == nil {
		return 0, false // a required key, which has been missed already
	}
	for width := range model.WordTypes {
		if given.Kind == load.Integer && given.Int == int64(width) {
			return width, true
		}
	}
	e.errs.Errorf(given.Pos(), "a word has 8, 16, 32 or 64 bits").
		Fix("write one of these numbers, and fill a shorter word up with ? or 0")
	return 0, false
}

func (e *encoding) defineOperands() {
	e.operands = &model.Type{Kind: model.KindStruct, Name: e.declareSecondaryType("Operands").goName}
	e.operands.Doc = e.operands.Name + " holds the operands of any " + e.Go + ". Those that a row lacks are zero."
	e.Structs = append(e.Structs, e.operands)
	for _, entry := range e.spec.Operands {
		v := e.newStructField(e.operands, entry.Node, entry.Spec.About)
		if operandName.FindString(v.Name) != v.Name {
			e.errs.Errorf(v.Pos, "a pattern cannot name the operand %s", diag.Quote(v.Name)).
				Fix("use letters, digits and _, and start with a letter")
		}
		v.Type = e.operandType(entry.Spec.Type)
		addStructField(e.operands, v)
		e.declared = append(e.declared, v)
	}
}

func (e *encoding) operandType(name spec.String) *model.Type {
	t := e.typeNamed(name)
	switch {
	case t == nil || t.Kind == model.KindInt:
		return t
	case t.Kind != model.KindRow:
		e.errs.Errorf(name.Pos(), "an operand cannot have the type %s", name.Text).Fix("use an integer type or a table")
		return nil
	case len(t.Enum.Rows) > 0 && !t.Enum.Rows[0].Pinned:
		first := t.Enum.Rows[0]
		const message = "the bits of an operand are its row's number, and %s does not pin its numbers"
		e.errs.Errorf(name.Pos(), message, name.Text).Note(first.Pos, "its first row").
			Fix("give %s a `number`; the other rows count on from it", diag.Quote(first.Key))
		return nil
	}
	return t
}

// readPatterns returns the pattern of each row, which is nil if it is faulty.
func (e *encoding) readPatterns(width int) []*model.Pattern {
	patterns := make([]*model.Pattern, len(e.spec.Rows))
	for i, entry := range e.spec.Rows {
		row := e.Table.Rows[i]
		read := func() { patterns[i] = e.readPattern(row, entry, width) }
		if entry.Spec.Bits.Node != nil && (e.inherited[i] || entry.Spec.Looped()) {
			e.errs.During(read, row.Pos, "for the row %s", row.Key)
		} else {
			read()
		}
	}
	return patterns
}

func (e *encoding) readPattern(row *model.Row, entry spec.Entry[spec.EncodingRow], width int) *model.Pattern {
	bits := entry.Spec.Bits
	if bits.Node == nil {
		if !entry.Faulty && !e.records[e.Table].hasUnknownName(&entry.Spec.Row) {
			e.errs.Errorf(row.Pos, "%s has no bits", diag.Quote(row.Key)).
				Fix("give it `bits`, or a class that has them")
		}
		return nil
	}
	place := func(start, end int) diag.Pos { return placeInBits(bits.Node, start, end) }
	parser := &bitsParser{errs: e.errs, operands: e.declared, text: bits.Text, place: place}
	p := parser.parse(width)
	if p == nil {
		return nil
	}
	p.Row = row
	p.Pos = place(0, 0)
	if e.inherited[row.Index] {
		p.Pos = row.Pos // as the bits of a class are those of many rows
	}
	p.Where = e.readCondIn(entry.Spec.Where.Node, e.scopeOf(p))
	return p
}

// placeInBits returns where a part of a pattern is written. Braces that have been filled in move all that
// follows them, so the part is then found again by its text and what precedes that in its group.
func placeInBits(n *load.Node, start, end int) diag.Pos {
	whole := n.Pos()
	if exact := n.PosIn(start); exact != whole || start == end {
		return exact
	}
	groupStart := strings.LastIndexAny(n.Text[:start], " \t\n") + 1
	wanted := n.Text[groupStart:end]

	source := whole.File.Text[whole.Offset:]
	offset := len(source) - len(strings.TrimLeft(source, `"'`))
	if offset == 0 {
		return whole
	}
	written, _, _ := strings.Cut(source[offset:], source[:offset])
	pieces := strings.SplitAfter(written, wanted)
	occurrence := strings.Count(n.Text[:end], wanted)
	if occurrence >= len(pieces) {
		return whole // an argument or a loop has brought it in
	}
	return whole.File.At(whole.Offset + offset + len(strings.Join(pieces[:occurrence], "")) - (end - start))
}

// scopeOf returns what the `where` of a pattern can read.
func (e *encoding) scopeOf(p *model.Pattern) expr.Scope {
	value := func(name string, pos diag.Pos) (model.Value, bool) {
		i := slices.IndexFunc(e.declared, func(v *model.Var) bool { return v.Name == name })
		switch {
		case i < 0 && e.options[name] != nil:
			e.options[name].used = true
			e.errs.Errorf(pos, "`where` tests operands, and %s is an option", name).Fix("test it in `when`")
			return nil, true
		case i < 0:
			return nil, false
		case !p.Has(e.declared[i]):
			e.errs.Errorf(pos, "the bits of %s do not have the operand %s", diag.Quote(p.Row.Key), name).
				Fix("test only the operands that they name")
			return nil, true
		}
		e.errs.Use(pos, name, e.declared[i].Pos)
		return e.declared[i], true
	}
	return expr.Scope{What: "operand", Names: e.spec.Operands.Keys, Field: e.fieldOf, Value: value}
}

// offerFuncs offers the decoder and the encoder, and returns the former.
func (e *encoding) offerFuncs() *model.Func {
	word := e.Encoding.WordType()
	conditional := slices.ContainsFunc(e.spec.Rows, func(entry spec.Entry[spec.EncodingRow]) bool {
		return entry.Spec.When.Node != nil
	})
	decode := &model.Func{
		Name:    e.deriveName("Decode", ""),
		Doc:     "returns the " + e.Go + " and the operands that a word stands for, and whether it stands for any.",
		Dialect: conditional,
		Params:  params(param("word", word)),
		Results: results(e.Table.Type, e.operands, model.BoolType),
		Body:    model.Decode{Encoding: e.Encoding},
	}
	e.offer(e.mainOwner, "Decode", decode)
	e.offer(e.mainOwner, "Encode", &model.Func{
		Name:    e.deriveName("Encode", ""),
		Doc:     "returns the word for i with the operands o, or an error that names the operand that does not fit.",
		Dialect: conditional,
		Params:  params(param("i", e.Table.Type), param("o", e.operands)),
		Results: results(word, model.ErrorType),
		Body:    model.Encode{Encoding: e.Encoding},
	})
	return decode
}

func (e *encoding) warnOfUnusedOperands() {
	for i, v := range e.declared {
		names := func(p *model.Pattern) bool { return p.Has(v) }
		if v.Type != nil && !slices.ContainsFunc(e.Encoding.Patterns, names) {
			e.warnUnused(e.spec.Operands[i].Spec.Allowance, v.Pos, "the operand %s is not used", diag.Quote(v.Name))
		}
	}
}
