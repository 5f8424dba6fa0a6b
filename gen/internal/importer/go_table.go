package importer

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/rulec/rulec/gen/internal/importer/golang"
	"github.com/rulec/rulec/gen/internal/lower"
	"github.com/rulec/rulec/gen/internal/model"
)

// A goTable is a table of the rules, with its ties to the Go table that it comes from.
//
// A row has a text that finds it, a constant that it is bound to, and fields.
// Where those come from depends on the keys of the old table:
//
//	old keys   text         constant
//	strings    the key      boundColumn
//	integers   textColumn   the key
//	none       textColumn   boundColumn
//
// Every other column becomes a field.
type goTable struct {
	*table
	old *golang.Table

	textColumn  *golang.Column // may be nil
	boundColumn *golang.Column // may be nil
	dataColumns []dataColumn   // one for each field
	binding     *binding       // with a key for each entry of old; nil if nothing is bound
	entryOf     []int          // for each row, the index of its entry in old
}

// A dataColumn is a column that has become a field.
type dataColumn struct {
	*golang.Column
	isBound bool // the field holds rows of a constantTable, and not values
}

func (t *goTable) hasStringKeys() bool { return t.old.KeyType != nil && t.old.KeyType.IsString() }

func (t *goTable) hasIntegerKeys() bool { return t.old.KeyType != nil && !t.old.KeyType.IsString() }

func (t *goTable) hasAliases() bool { return len(t.rows) < len(t.old.Entries) }

// addTable converts a map, an array, a slice or a switch.
func (g *goImport) addTable(old *golang.Table) {
	t := &goTable{old: old, table: &table{ignoreCase: old.IgnoreCase, comment: old.Comment, hasGoNames: true}}
	t.name = g.newRowTypeName(old.Name)
	g.tables = append(g.tables, t.table)

	t.chooseTextColumn()
	t.chooseBoundColumn()
	entryRows := t.rowsOfEntries()
	g.bindTable(t, entryRows)
	t.addRows(entryRows)
	for _, column := range old.Columns {
		if column != t.textColumn && column != t.boundColumn {
			g.addField(t, column)
		}
	}
	t.addSettings()
	if g.test != nil {
		g.test.addTable(t)
	}
}

func (t *goTable) addSettings() {
	t.settings.turnOff("names") // the old table had no constant for each entry either
	var api inlineTable
	if t.binding != nil {
		t.settings.addTable("bind", t.binding.settings())
		if t.hasStringKeys() {
			api.turnOn("LookupToken")
		}
		if t.binding.hasSynonyms() {
			api.turnOff("ForToken")
		}
	}
	if t.hasAliases() {
		api.turnOn("Spellings")
	}
	t.settings.addTable("api", api)
}

// keyLikeName matches the names of the fields that are likely to hold the text of an entry.
var keyLikeName = regexp.MustCompile(`(?i)^(name|key|keyword|word|text|str|string|spelling|mnemonic)$`)

// chooseTextColumn picks the first column that can give the rows their keys, but prefers one with a keyLikeName.
func (t *goTable) chooseTextColumn() {
	if t.hasStringKeys() {
		return
	}
	for _, c := range t.old.Columns {
		if !t.canGiveKeys(c) {
			continue
		}
		if keyLikeName.MatchString(c.Name) {
			t.textColumn = c
			return
		}
		if t.textColumn == nil {
			t.textColumn = c
		}
	}
}

// canGiveKeys reports whether a column has a known string for each entry.
// Most of those must differ, unless there is no other column.
func (t *goTable) canGiveKeys(c *golang.Column) bool {
	if !hasOneValueEach(c) || !c.Type.IsString() || slices.ContainsFunc(c.Items(), lacksValue) {
		return false
	}
	mostDiffer := 2*countDistinct(c) > len(c.Cells)
	return mostDiffer || len(t.old.Columns) == 1
}

// chooseBoundColumn picks the column of named constants that tells the most entries apart.
func (t *goTable) chooseBoundColumn() {
	if t.hasIntegerKeys() {
		return
	}
	for _, c := range t.old.Columns {
		if c == t.textColumn || !hasOneValueEach(c) || !shouldBind(c) {
			continue
		}
		if t.boundColumn == nil || countDistinct(c) > countDistinct(t.boundColumn) {
			t.boundColumn = c
		}
	}
}

func hasOneValueEach(c *golang.Column) bool { return !c.IsList && !slices.Contains(c.Cells, nil) }

func countDistinct(c *golang.Column) int {
	seen := map[string]bool{}
	for _, item := range c.Items() {
		seen[item.Identity()] = true
	}
	return len(seen)
}

// bindTable sets t.binding, if there is anything to bind. entryRows has a row for each entry.
func (g *goImport) bindTable(t *goTable, entryRows []row) {
	switch {
	case t.hasIntegerKeys():
		var keys []golang.Constant
		for _, entry := range t.old.Entries {
			keys = append(keys, entry.Key)
		}
		t.binding = g.newBinding(t.old.KeyType, entryRows, keys)
	case t.boundColumn != nil:
		t.binding = g.newBinding(t.boundColumn.Type, entryRows, t.boundColumn.Items())
		miss := t.boundColumn.Miss
		if miss == nil {
			return
		}
		isPlainZero := miss.Items[0].Name == "" && isZero(miss) // which is the miss by default
		if !isPlainZero {
			t.binding.miss = bindText(miss.Items[0])
			g.noteCopiedValues(withoutNamed(miss.Items))
		}
	}
}

// addField makes a field of a column. The rows must be there already.
func (g *goImport) addField(t *goTable, c *golang.Column) {
	f := field{name: cmp.Or(c.Name, "value")}
	data := dataColumn{Column: c, isBound: shouldBind(c)}
	valueOf := func(item golang.Constant) model.Value { return item.Value }
	if data.isBound {
		constants := g.addConstantTable(t.name+lower.Camel(f.name), c)
		f.typ = constants.name
		valueOf = constants.rowFor
	} else {
		f.typ = itemType(c)
		g.noteCopiedValues(c.Items())
	}
	if c.IsList {
		f.typ = "[]" + f.typ
	}
	for _, entry := range t.entryOf {
		f.values = append(f.values, cellValue(c, entry, valueOf))
	}
	t.fields = append(t.fields, f)
	t.dataColumns = append(t.dataColumns, data)

	if c.Miss != nil && !isZero(c.Miss) {
		g.noteAt(cmp.Or(c.Miss.Items[0].Pos, t.old.Pos),
			"for any other key the field %s is zero and not this, so check what the lookup reports", f.name)
	}
}

// cellValue converts what a column has for one entry, item by item. It returns nil if that is absent.
func cellValue(c *golang.Column, entry int, valueOf func(golang.Constant) model.Value) model.Value {
	cell := c.Cells[entry]
	if cell == nil {
		return nil
	}
	if !c.IsList {
		return valueOf(cell.Items[0])
	}
	list := model.List{}
	for _, item := range cell.Items {
		list = append(list, valueOf(item))
	}
	return list
}

// isZero reports whether a cell has no items, or a single one that is zero.
func isZero(cell *golang.Cell) bool {
	if len(cell.Items) != 1 {
		return len(cell.Items) == 0
	}
	zeros := []model.Value{model.IntOf(0), model.String(""), model.Bool(false), model.Float(0)}
	return slices.Contains(zeros, cell.Items[0].Value)
}

// itemType returns the type of the rules for the items of a column, whose values must all be known.
func itemType(c *golang.Column) string {
	switch {
	case c.Type.IsInteger():
		var values []model.Int
		for _, item := range c.Items() {
			values = append(values, item.Value.(model.Int))
		}
		return integerTypeFor(c.Type.Basic, values)
	case c.Type.Basic == "float32":
		return model.FloatType.Name
	}
	return c.Type.Basic
}
