package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// decode returns the body of a decoder. It guesses the row from a few bits of the word, and searches only if the guess
// is wrong. After a right guess it takes no branch that depends on the row.
//
//	guess := ...
//	p := &instPatterns[guess]
//	if word&p.mask != p.match {
//		row, ok := instOfWord(word)
//		if !ok {
//			return 0, InstOperands{}, false
//		}
//		p = &instPatterns[uint64(row)-1]
//	}
//	f := p.format
//	opRd := Reg((word >> 7) & f.rd)
//	return p.row, InstOperands{Rd: opRd}, true
func (b *funcBuilder) decode(e *model.Encoding) block {
	returnMiss := gofile.Return(zero, gofile.Composite(b.typeOf(e.Operands)), b.predeclared("false"))
	if len(e.Patterns) == 0 {
		return block{returnMiss}
	}
	data := b.encodingDataOf(e)
	word := b.args[0]
	pattern, body := b.findPattern(data, returnMiss)
	body = append(body, b.defineFormat(data, pattern))

	// The compiler keeps a struct of more than four fields in memory. So the operands go into
	// variables first, and the struct is built in the return statement, where it need not be copied.
	var fields []expr
	for _, f := range data.formulas {
		if !f.isUsed() {
			continue
		}
		operand := b.local("op" + f.Operand.Go)
		maskOf := func(term *plan.Term) expr { return b.formatMask(f, term) }
		body = append(body, gofile.Define(operand, b.readOperand(e, f, word, maskOf)))
		fields = append(fields, gofile.FieldOf(f.Operand.Go, operand))
	}
	operands := gofile.Composite(b.typeOf(e.Operands), fields...)
	return append(body, gofile.Return(pattern.get("row"), operands, b.predeclared("true")))
}

// findPattern returns the statements that point the variable p at the pattern of the word, or else run returnMiss.
func (b *funcBuilder) findPattern(data *encodingData, returnMiss jen.Code) (pattern record, body block) {
	row, ok := b.local("row"), b.local("ok")
	searchRow := block{
		gofile.Define(gofile.List(row, ok), b.callRowSearch(data.Encoding)),
		gofile.If(not(ok), returnMiss),
	}
	rowIndex := b.rowIndex(data.Rows, row)
	guesses := plan.Guess(data.Encoding)
	if guesses == nil {
		pattern, definePattern := data.patterns.bind(b.local("p"), rowIndex)
		return pattern, append(searchRow, definePattern)
	}

	guess, p := b.local("guess"), b.local("p")
	pattern, definePattern := data.patterns.bind(p, guess)
	correctPattern := gofile.Assign(p, "=", addressOf(data.patterns.at(rowIndex).item))
	return pattern, block{
		gofile.Define(guess, b.guessRowIndex(data.Encoding, guesses)),
		definePattern,
		gofile.If(b.isWrongGuess(data, pattern, guess), append(searchRow, correctPattern)...),
	}
}

// guessRowIndex declares the hash table of guesses, and returns the index of the row that it has for the word.
func (b *funcBuilder) guessRowIndex(e *model.Encoding, guesses *plan.Guesses) expr {
	rowIndex := func(slot int) model.Value { return model.IntOf(guesses.Slots[slot].Row.Index) }
	slots := b.declareTable(tableSpec{
		stem:    e.Rows.Type.Name + "Guesses",
		doc:     "is a hash table from a few bits of a word to the row that it most likely is.",
		records: len(guesses.Slots),
		columns: []column{{name: "index", typ: model.Uint64Type, value: rowIndex}},
		packed:  true,
	})
	word := b.args[0]
	key := b.convert("uint64", word.Op("&", gofile.Hex(guesses.Mask)))
	slot := key.Op("*", gofile.Hex(guesses.Multiplier)).Op(">>", gofile.Int(guesses.Shift))
	return slots.at(slot).get("index")
}

// isWrongGuess returns the condition that the guessed pattern cannot be trusted for the word. At its longest it is
//
//	word&p.mask != p.match || word|p.loose == p.doubt || d == nil || !d.instPresent[guess]
func (b *funcBuilder) isWrongGuess(data *encodingData, pattern record, guess expr) expr {
	word := b.args[0]
	reasons := []expr{word.Op("&", pattern.get("mask")).Op("!=", pattern.get("match"))}
	if data.hasDoubts {
		reasons = append(reasons, word.Op("|", pattern.get("loose")).Op("==", pattern.get("doubt")))
	}
	if data.presence != nil {
		if data.presence.dialectField != "" {
			// A nil Dialect fails this test, and a zero one the next, as it has no rows.
			// Both then go to the search, which has a guard, and the usual call is spared one.
			reasons = append(reasons, b.dialectVar().Op("==", b.predeclared("nil")))
			b.handlesNilDialect = true
		}
		reasons = append(reasons, b.dialectLacksRow(data, guess))
	}
	return gofile.Infix("||", reasons...)
}

// callRowSearch declares the function that finds the row of any word, and returns a call of it.
//
//	switch word & 0x7f {
//	case 0x13:
//		if word&0x7000 == 0x0 {
//			return InstAddi, true
//		}
//	}
//	return 0, false
func (b *funcBuilder) callRowSearch(e *model.Encoding) expr {
	callee := b.newFunc(b.params...)
	body, alwaysReturns := callee.rowSearchSteps(e, plan.Search(e))
	if !alwaysReturns {
		body = append(body, gofile.Return(zero, b.predeclared("false")))
	}
	if slices.ContainsFunc(e.Patterns, func(p *model.Pattern) bool { return testedOperands(e, p) != nil }) {
		defineOperands := jen.Var().Add(callee.testedOperandsVar(), b.typeOf(e.Operands))
		body = append(block{defineOperands}, body...)
	}
	results := []*model.Type{e.Rows.Type, model.BoolType}
	name := callee.declarePrivate(e.Rows.Type.Name+"OfWord", "searches for the row of a word.", results, body)

	word := b.args[0]
	if callee.takesDialect() {
		return name.Call(b.readDialect(), word)
	}
	return name.Call(word)
}

// testedOperandsVar returns the struct into which the search reads the operands that it must test.
func (b *funcBuilder) testedOperandsVar() expr { return b.local("o") }

// rowSearchSteps returns the statements for some steps of that search.
func (b *funcBuilder) rowSearchSteps(e *model.Encoding, steps []plan.SearchStep) (body block, alwaysReturns bool) {
	for _, step := range steps {
		if step.Pattern == nil {
			body = append(body, b.switchOnBits(e, step))
			continue
		}
		statements, alwaysMatches := b.tryPattern(e, step.Pattern, step.Mask)
		body = append(body, statements...)
		if alwaysMatches {
			return body, true
		}
	}
	return body, false
}

func (b *funcBuilder) switchOnBits(e *model.Encoding, step plan.SearchStep) jen.Code {
	var cases block
	for _, arm := range step.Arms {
		body, _ := b.rowSearchSteps(e, arm.Steps)
		cases = append(cases, gofile.Case([]expr{gofile.Hex(arm.Value)}, body...))
	}
	word := b.args[0]
	return jen.Switch(word.Op("&", gofile.Hex(step.Mask))).Block(cases...)
}

// tryPattern returns the statements that return the row of p if the word matches p.
// untested is the fixed bits of p that the switches around these statements have not tested.
func (b *funcBuilder) tryPattern(e *model.Encoding, p *model.Pattern, untested uint64) (body block, always bool) {
	word := b.args[0]
	var tests []expr
	if untested != 0 {
		tests = append(tests, word.Op("&", gofile.Hex(untested)).Op("==", gofile.Hex(p.Hull.Match&untested)))
	}
	for _, v := range testedOperands(e, p) {
		// A formula for this one pattern has constant masks and shifts, and so needs no format.
		f := formula{Extraction: plan.Extract(e, v, p)}
		maskOf := func(term *plan.Term) expr { return f.constantMask(term, p) }
		operand := b.testedOperandsVar().Dot(v.Go)
		body = append(body, gofile.Assign(operand, "=", b.readOperand(e, f, word, maskOf)))
		if p.HasGap(v) {
			tests = append(tests, b.isRow(v.Type.Enum, operand))
		}
	}
	for _, c := range slices.Concat(p.Row.When.Operands(model.OpAnd), p.Where.Operands(model.OpAnd)) {
		tests = append(tests, b.condition(c, b.testedOperandsVar()))
	}

	returnRow := gofile.Return(b.row(p.Row), b.predeclared("true"))
	if tests == nil {
		return block{returnRow}, true
	}
	return append(body, gofile.If(gofile.Infix("&&", tests...), returnRow)), false
}

// testedOperands returns the operands on which it depends whether a word matches p:
// those that its `where` mentions, and those whose bits can hold a number that is no row of their table.
func testedOperands(e *model.Encoding, p *model.Pattern) (tested []*model.Var) {
	for _, v := range e.Operands.Fields {
		if p.HasGap(v) || mentions(p.Where, v) {
			tested = append(tested, v)
		}
	}
	return tested
}

// mentions reports whether v is on either side of an atom of c.
func mentions(c *model.Cond, v *model.Var) (found bool) {
	c.Atoms(func(atom *model.Cond) {
		if atom.Var == v || atom.Value == model.Value(v) {
			found = true
		}
	})
	return found
}
