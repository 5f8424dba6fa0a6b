package importer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/importer/golang"
	"github.com/rulec/rulec/gen/internal/model"
)

// A binding ties each key of a table to a constant of the Go package. It becomes the table's `bind`.
type binding struct {
	typ       *golang.Type
	keys      []namedKey
	constants []golang.Constant // one for each key
	pattern   string            // makes the names of most constants from their keys; may be empty
	miss      string            // the constant for any other key; empty for zero
}

// newBinding binds the key of each row to the constant at the same index.
func (g *goImport) newBinding(typ *golang.Type, rows []row, constants []golang.Constant) *binding {
	b := &binding{typ: typ, constants: constants}
	for i, c := range constants {
		b.keys = append(b.keys, namedKey{key: rows[i].key, name: c.Name})
	}
	b.pattern = bestPattern(b.keys)
	g.noteCopiedValues(withoutNamed(constants))
	if i := slices.IndexFunc(constants, lacksValue); i >= 0 {
		g.noteAt(constants[i].Pos, "no value was found for %s; it and any like it are taken for constants that differ",
			constants[i].Name)
	}
	return b
}

// settings returns the value of the table's `bind`.
func (b *binding) settings() inlineTable {
	var settings inlineTable
	settings.addString("type", b.typ.Name)
	if b.pattern != "" {
		settings.addString("names", b.pattern)
	}
	if b.miss != "" {
		settings.addString("miss", b.miss)
	}
	return settings
}

// followsPattern reports whether the pattern gives key i its constant.
func (b *binding) followsPattern(i int) bool { return b.keys[i].follows(b.pattern) }

// bindRow gives the row of key i a `bind` of its own, if it needs one.
func (b *binding) bindRow(r *row, i int) {
	if !b.followsPattern(i) {
		r.settings.addString("bind", bindText(b.constants[i]))
	}
}

// namesake chooses, among the indexes of keys that share a constant, the one that the constant is named after.
// That is one that follows the pattern, or else the longest that the name contains, or else the first.
func (b *binding) namesake(indexes []int) int {
	if at := slices.IndexFunc(indexes, b.followsPattern); at >= 0 {
		return indexes[at]
	}
	matchLength := func(i int) int {
		key := strings.ToLower(joinWords(b.keys[i].key))
		name := strings.ToLower(joinWords(b.keys[i].name))
		if strings.Contains(name, key) {
			return len(key)
		}
		return 0
	}
	return slices.MaxFunc(indexes, func(i, j int) int { return matchLength(i) - matchLength(j) })
}

// hasSynonyms reports whether one value is bound under two names. No function can then lead from a value to its row.
func (b *binding) hasSynonyms() bool {
	textOfValue := map[string]string{}
	for _, c := range b.constants {
		text := bindText(c)
		if earlier, isSeen := textOfValue[c.Identity()]; isSeen && earlier != text {
			return true
		}
		textOfValue[c.Identity()] = text
	}
	return false
}

// bindText returns a constant as Go source.
func bindText(c golang.Constant) string {
	if text := cmp.Or(c.Name, c.Literal); text != "" {
		return text
	}
	if text, isText := c.Value.(model.String); isText {
		return strconv.Quote(string(text))
	}
	return c.Value.String()
}

func lacksValue(c golang.Constant) bool { return c.Value == nil }

// withoutNamed returns the constants that `bind` cannot name, and so must be written as values.
func withoutNamed(constants []golang.Constant) []golang.Constant {
	return slices.DeleteFunc(slices.Clone(constants), func(c golang.Constant) bool { return c.Name != "" })
}

// shouldBind reports whether the rules should refer to the constants of a column by name, rather than copy their
// values. They must if a value is unknown. They should not if the column holds literals with the odd name among them.
func shouldBind(c *golang.Column) bool {
	items := c.Items()
	if slices.ContainsFunc(items, lacksValue) {
		return true
	}
	named := len(items) - len(withoutNamed(items))
	halfAreNamed := 2*named >= len(items)
	return named > 0 && (c.Type.IsDeclared() || halfAreNamed)
}

// noteCopiedValues warns that the rules have copies of values that come from named constants.
// It names each one that depends on the platform, and the first of the others.
func (g *goImport) noteCopiedValues(items []golang.Constant) {
	isFirst := true
	for _, item := range items {
		switch {
		case item.IsPlatformSpecific:
			g.noteAt(item.Pos, "the rules have the value that %s has on this platform, %v", item.DependsOn, item.Value)
		case item.DependsOn != "" && isFirst:
			isFirst = false
			g.noteAt(item.Pos, "this is copied as %v, and does not follow a change of %s; so are any like it",
				item.Value, item.DependsOn)
		}
	}
}

// A constantTable has a row for each constant of a column, and is bound to them. A table can be bound only once,
// so each further column of constants becomes a field that refers to the rows of such a table.
type constantTable struct {
	table
	keyOf map[string]string // the key of each row, by the bindText of its constant
}

// rowFor returns the value of a field that stands for a constant.
func (t *constantTable) rowFor(c golang.Constant) model.Value {
	return model.String(t.keyOf[bindText(c)])
}

// addConstantTable adds the constantTable for a column to the document.
func (g *goImport) addConstantTable(name string, c *golang.Column) *constantTable {
	t := &constantTable{table: table{hasGoNames: true}, keyOf: map[string]string{}}
	t.name = g.newRowTypeName(name)
	g.tables = append(g.tables, &t.table)

	keys := nameSet{}
	var constants []golang.Constant
	for _, item := range c.Items() {
		text := bindText(item)
		if t.keyOf[text] != "" {
			continue
		}
		key := keys.addUnique(truncate(text), "_")
		t.keyOf[text] = key
		t.rows = append(t.rows, row{key: key})
		constants = append(constants, item)
	}
	b := g.newBinding(c.Type, t.rows, constants)
	for i := range t.rows {
		b.bindRow(&t.rows[i], i)
	}
	t.settings.turnOff("names")
	t.settings.addTable("bind", b.settings())
	t.settings.add("api", listOfStrings([]string{"Token", "String"}))
	return t
}
