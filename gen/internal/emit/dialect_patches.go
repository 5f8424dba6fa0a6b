package emit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/eval"
	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/plan"
)

// A table that depends on the dialect is declared with the values that it has in the default Dialect.
// NewDialect copies it, and calls a method that patches the copy:
//
//	func (d *Dialect) fillKeywordEntries() {
//		if d.options.CPlusPlus {
//			d.keywordEntries[keywordEntry_class].status = KeywordStatusEnabled
//		}
//	}

// An addressing says how a patch refers to the records of a table. It uses
// names where there are any, so that a new record does not renumber the patches.
type addressing struct {
	typ     *model.Type             // of an address
	of      func(i int) model.Value // the address of record i
	toIndex func(address expr) expr // nil if an address is the index itself
}

func (a addressing) index(address expr) expr {
	if a.toIndex == nil {
		return address
	}
	return a.toIndex(address)
}

// byRow addresses a table that has a record for each row of an enum.
func (d *definition) byRow(e *model.Enum) addressing {
	return addressing{
		typ:     e.Type,
		of:      func(i int) model.Value { return e.Rows[i] },
		toIndex: func(row expr) expr { return d.rowIndex(e, row) },
	}
}

// byAnnotatedIndex addresses records that have no names. A comment after each index says what it is.
func byAnnotatedIndex(records int, describe func(i int) string) addressing {
	annotated := func(i int) model.Value {
		return spelledInt{Int: model.IntOf(i), spelling: gofile.Annotated(gofile.Int(i), describe(i))}
	}
	return addressing{typ: smallestUnsigned(records), of: annotated}
}

// inDefaultDialect gives a column that depends on the dialect the values that it has in the default one.
func (p *Package) inDefaultDialect(c column) column {
	c.value = func(i int) model.Value { return p.dialect.defaults.Cell(c.cell(i)) }
	return c
}

// overrides rewrites a cell as choices that override its value in the given dialect.
// The first of them that holds wins, and if none holds, the cell has the same value as in that dialect.
func overrides(cell model.Cell, dialect *eval.Dialect) []model.Choice {
	taken := dialect.Choice(cell)
	if taken == len(cell.Choices) { // the dialect has the Else
		return cell.Choices
	}
	// Earlier choices win over the one that is taken. Later ones, and the Else, apply only if that does not hold.
	choices := slices.Clone(cell.Choices[:taken])
	notTaken := model.Not(cell.Choices[taken].When)
	for _, later := range cell.Choices[taken+1:] {
		choices = append(choices, model.Choice{When: model.And(notTaken, later.When), Value: later.Value})
	}
	choices = append(choices, model.Choice{When: notTaken, Value: cell.Else})
	return model.Choose(cell.Value(taken), choices...).Choices
}

// A patch sets the same columns in each of some records, if a condition holds.
type patch struct {
	when    *model.Cond
	rank    int // the index of its choice among the overrides of each cell; the lowest rank must win
	columns []column
	records []int
	values  [][]model.Value // by record, then by column
}

// A patchKey is the same for the patches of different records that can be merged into one.
type patchKey struct {
	rank    int
	when    string
	columns string
}

func (p *patch) key() patchKey {
	names := make([]string, len(p.columns))
	for i, c := range p.columns {
		names[i] = c.name
	}
	return patchKey{rank: p.rank, when: p.when.String(), columns: strings.Join(names, " ")}
}

// comparePatchKeys puts higher ranks first, so that lower ones overwrite them.
// The order does not depend on that of the records, so a new record moves no patch.
func comparePatchKeys(a, b patchKey) int {
	return cmp.Or(b.rank-a.rank, strings.Compare(a.when, b.when), strings.Compare(a.columns, b.columns))
}

// patchesOf returns the patches for a table that starts with the values of the given dialect.
// Applied in order, they leave each cell with the first of its choices that holds.
func patchesOf(spec tableSpec, start *eval.Dialect) (patches []*patch) {
	byKey := map[patchKey]*patch{}
	for i := range spec.records {
		for _, p := range patchesOfRecord(spec.columns, i, start) {
			key := p.key()
			merged := byKey[key]
			if merged == nil {
				byKey[key] = p
				continue
			}
			merged.records = append(merged.records, i)
			merged.values = append(merged.values, p.values...)
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(byKey), comparePatchKeys) {
		patches = append(patches, byKey[key])
	}
	return patches
}

// patchesOfRecord returns the patches for record i alone. Columns share one if they have the same condition and rank.
func patchesOfRecord(columns []column, i int, start *eval.Dialect) (patches []*patch) {
	patchFor := func(rank int, when *model.Cond) *patch {
		for _, p := range patches {
			if p.rank == rank && p.when.String() == when.String() {
				return p
			}
		}
		p := &patch{when: when, rank: rank, records: []int{i}, values: make([][]model.Value, 1)}
		patches = append(patches, p)
		return p
	}
	for _, c := range columns {
		if !c.varies() {
			continue
		}
		for rank, choice := range overrides(c.cell(i), start) {
			p := patchFor(rank, choice.When)
			p.columns = append(p.columns, c)
			p.values[0] = append(p.values[0], choice.Value)
		}
	}
	return patches
}

// keepInDialect gives Dialect a field with a copy of a table, and declares the method that patches that copy.
func (d *definition) keepInDialect(t *table, spec tableSpec, recordType expr) {
	fill := d.privateName("fill" + chars.UpperFirst(t.dialectField))
	kept := dialectTable{name: t.dialectField, recordType: recordType, fillMethod: fill}
	d.dialect.tables = append(d.dialect.tables, kept)

	b := d.newFunc()
	target := t.inDialectOf(b)
	patches := patchesOf(spec, d.dialect.defaults)
	var body, branch block
	for i, p := range patches {
		branch = append(branch, b.applyPatch(p, target, spec)...)
		nextSharesIf := i+1 < len(patches) && patches[i+1].when.String() == p.when.String()
		if !nextSharesIf {
			body = append(body, gofile.If(b.optionCondition(p.when), branch...))
			branch = nil
		}
	}
	doc := fill + " changes what differs from options that are all zero.\n" +
		"Of two conditions that set one field, the later wins."
	d.support.Add(doc, jen.Func().Params(b.dialectParam()).Id(fill).Params().Block(body...))
}

// applyPatch returns an assignment for each field that a small patch sets, or a loop for a large patch.
func (b *funcBuilder) applyPatch(p *patch, target *table, spec tableSpec) (body block) {
	const maxAssignments = 12
	if len(p.records)*len(p.columns) > maxAssignments {
		return block{b.applyPatchInLoop(p, target, spec)}
	}
	for i, record := range p.records {
		address := b.value(spec.addressing.typ, spec.addressing.of(record))
		patched := target.at(spec.addressing.index(address))
		for j, c := range p.columns {
			body = append(body, gofile.Assign(patched.stored(c.name), "=", b.value(c.typ, p.values[i][j])))
		}
	}
	return body
}

// applyPatchInLoop declares a table of the changes that a patch makes, and returns the loop that applies them.
//
//	for i := range keywordEntriesIfC {
//		d.keywordEntries[keywordEntriesIfC[i].at].status = keywordEntriesIfC[i].status
//	}
func (b *funcBuilder) applyPatchInLoop(p *patch, target *table, spec tableSpec) jen.Code {
	names := fieldNames{}
	var newValues []column
	for j, c := range p.columns {
		value := func(i int) model.Value { return p.values[i][j] }
		newValues = append(newValues, column{name: names.add(c.name), typ: c.typ, value: value})
	}
	addresses := column{
		name:  names.add("at"),
		typ:   spec.addressing.typ,
		value: func(i int) model.Value { return spec.addressing.of(p.records[i]) },
	}
	changes := b.declareTable(tableSpec{
		stem:    spec.stem + "If" + conditionSlug(p.when),
		doc:     "holds what changes under one condition.",
		records: len(p.records),
		columns: append([]column{addresses}, newValues...),
		packed:  len(p.records) > plan.MaxReadable,
	})

	i := b.local("i")
	change := changes.at(i)
	patched := target.at(spec.addressing.index(change.get(addresses.name)))
	var assignments block
	for _, c := range p.columns {
		assignments = append(assignments, gofile.Assign(patched.stored(c.name), "=", change.get(c.name)))
	}
	return changes.forEach(i, assignments...)
}

// conditionSlug spells a condition as part of a Go name: NotFast for !Fast. The spelling loses the operators
// and may be cut short, so a compound or long condition also gets a hash, which tells it from similar ones.
func conditionSlug(c *model.Cond) string {
	const maxLength = 24
	spelled := slug(strings.ReplaceAll(c.String(), "!", "not "))
	var words string
	for word := range strings.SplitSeq(spelled, "_") {
		if word != "" {
			words += chars.UpperFirst(word)
		}
	}
	if len(words) > maxLength || len(c.Args) > 1 {
		return fmt.Sprintf("%.*s_%s", maxLength, words, shortHash(c.String()))
	}
	return words
}
