package lower

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/expr"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// An encoding is a table whose rows also have patterns of bits, as the instructions of a machine do.
type encoding struct {
	*definition
	spec         *spec.Encoding
	inheritsBits []bool       // by row, whether it has no `bits` of its own
	operands     *model.Type  // the struct Operands
	declared     []*model.Var // all the operands, even those that are not in the struct because their types are faulty
}

// declareEncoding declares the table of an encoding, and returns the function that lowers the rest.
func (d *definition) declareEncoding(s *spec.Encoding) (finish func()) {
	e := &encoding{definition: d, spec: s}
	for _, entry := range s.Rows {
		e.inheritsBits = append(e.inheritsBits, entry.Spec.Bits.Node == nil)
	}
	applyClasses(d.builder, s.Classes, s.Rows)
	finishTable := d.declareTable(e.asTable())
	d.records[d.Table].ownKeys = spec.ReservedKeys[spec.EncodingRow]() // so that no field is called "bits"

	return func() {
		finishTable()
		e.defineOperands()
		e.lowerPatterns()
	}
}

// asTable returns the encoding as a plain table, without its bits. The classes must have been applied to the rows.
func (e *encoding) asTable() *spec.Table {
	table := &spec.Table{Spelling: e.spec.Spelling}
	table.RecordSettings = e.spec.RecordSettings
	for _, entry := range e.spec.Rows {
		row := entry.Spec.TableRow
		row.Extends = nil
		row.Params = nil
		table.Rows = append(table.Rows, spec.Entry[spec.TableRow]{Node: entry.Node, Spec: row, Faulty: entry.Faulty})
	}
	return table
}

// defineOperands declares the struct Operands, with a field for each operand.
func (e *encoding) defineOperands() {
	owner := e.declareSecondaryType("Operands")
	e.operands = &model.Type{Kind: model.KindStruct, Name: owner.goName}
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

// operandType returns an integer type or a table whose numbers are pinned, or nil after an error.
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

// lowerPatterns reads the patterns of the rows. If all are sound, it offers Decode and Encode and checks for overlaps.
func (e *encoding) lowerPatterns() {
	width, ok := e.readWidth()
	if !ok {
		return
	}
	errorsBefore := e.errs.ErrorCount()
	patterns := e.readPatterns(width)
	if slices.Contains(patterns, nil) || e.errs.ErrorCount() > errorsBefore {
		return
	}
	e.Encoding = model.NewEncoding(width, e.Table, e.operands, patterns)
	decode := e.offerFuncs()
	e.checkOverlaps(e.Encoding, decode)
	e.warnOfUnusedOperands()
}

// readWidth returns the number of bits in a word, or false after an error.
func (e *encoding) readWidth() (int, bool) {
	given := e.spec.Width
	if given.Node == nil {
		return 0, false // the key is required, so package spec has reported that it is missing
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

// readPatterns returns the pattern of each row, with nil for those that are faulty.
func (e *encoding) readPatterns(width int) []*model.Pattern {
	patterns := make([]*model.Pattern, len(e.spec.Rows))
	for i, entry := range e.spec.Rows {
		row := e.Table.Rows[i]
		read := func() { patterns[i] = e.readPattern(row, entry, width) }
		sharesText := e.inheritsBits[i] || entry.Spec.Looped()
		if entry.Spec.Bits.Node != nil && sharesText {
			e.forRow(row, read)
		} else {
			read()
		}
	}
	return patterns
}

// readPattern reads the `bits` and the `where` of a row. It returns nil if the bits are missing or faulty.
func (e *encoding) readPattern(row *model.Row, entry spec.Entry[spec.EncodingRow], width int) *model.Pattern {
	bits := entry.Spec.Bits
	if bits.Node == nil {
		hasOtherError := entry.Faulty || e.records[e.Table].hasUnknownName(&entry.Spec.Row)
		if !hasOtherError {
			e.errs.Errorf(row.Pos, "%s has no bits", diag.Quote(row.Key)).
				Fix("give it `bits`, or a class that has them")
		}
		return nil
	}
	parser := newBitsParser(bits.Node, e.declared, e.errs)
	p := parser.parse(width)
	if p == nil {
		return nil
	}
	p.Row = row
	p.Pos = parser.startPos()
	if e.inheritsBits[row.Index] {
		p.Pos = row.Pos // the bits of a class would not tell its rows apart
	}
	p.Where = e.readCondIn(entry.Spec.Where.Node, e.whereScope(p))
	return p
}

// whereScope returns the scope of a pattern's `where`, which can read only the operands that the pattern has.
func (e *encoding) whereScope(p *model.Pattern) expr.Scope {
	value := func(name string, pos diag.Pos) (_ model.Value, isKnown bool) {
		operand := varNamed(e.declared, name)
		switch {
		case operand == nil && e.options[name] != nil:
			e.options[name].used = true
			e.errs.Errorf(pos, "`where` tests operands, and %s is an option", name).Fix("test it in `when`")
			return nil, true
		case operand == nil:
			return nil, false
		case !p.Has(operand):
			e.errs.Errorf(pos, "the bits of %s do not have the operand %s", diag.Quote(p.Row.Key), name).
				Fix("test only the operands that they name")
			return nil, true
		}
		e.errs.RecordUse(pos, name, operand.Pos)
		return operand, true
	}
	return expr.Scope{What: "operand", Names: e.spec.Operands.Keys, Field: e.fieldOf, Value: value}
}

// offerFuncs offers Decode and Encode. It returns the first, which is what the witness of a proof calls.
func (e *encoding) offerFuncs() (decode *model.Func) {
	wordType := e.Encoding.WordType()
	hasWhen := func(entry spec.Entry[spec.EncodingRow]) bool { return entry.Spec.When.Node != nil }
	needsDialect := slices.ContainsFunc(e.spec.Rows, hasWhen)
	decode = &model.Func{
		Name:    e.deriveName("Decode", ""),
		Doc:     "returns the " + e.Go + " and the operands that a word stands for, and whether it stands for any.",
		Dialect: needsDialect,
		Params:  params(param("word", wordType)),
		Results: results(e.Table.Type, e.operands, model.BoolType),
		Body:    model.Decode{Encoding: e.Encoding},
	}
	e.offer(e.mainOwner, "Decode", decode)
	e.offer(e.mainOwner, "Encode", &model.Func{
		Name:    e.deriveName("Encode", ""),
		Doc:     "returns the word for i with the operands o, or an error that names the operand that does not fit.",
		Dialect: needsDialect,
		Params:  params(param("i", e.Table.Type), param("o", e.operands)),
		Results: results(wordType, model.ErrorType),
		Body:    model.Encode{Encoding: e.Encoding},
	})
	return decode
}

func (e *encoding) warnOfUnusedOperands() {
	for i, operand := range e.declared {
		usesIt := func(p *model.Pattern) bool { return p.Has(operand) }
		if operand.Type != nil && !slices.ContainsFunc(e.Encoding.Patterns, usesIt) {
			allowance := e.spec.Operands[i].Spec.Allowance
			e.warnUnused(allowance, operand.Pos, "the operand %s is not used", diag.Quote(operand.Name))
		}
	}
}
