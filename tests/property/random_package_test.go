package property

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/tests/kit"
)

// A packageAuthor writes a random rule package. Each of its write methods adds one kind of definition.
type packageAuthor struct {
	*author
	options []variable // nil if the package has none
}

// randomPackage returns valid rules that mix a table, flags, keywords, attributes, a matrix, rules and variants.
// Some get unexported names, and among those are names that generated code would like for its own variables.
func randomPackage(seed int) string {
	a := &packageAuthor{author: newAuthor(seed)}
	a.WriteString(sharedTypes)
	if !a.oneIn(5) {
		a.writeOptions()
	}
	a.writeFlagsAndTable(a.oneOf("Op", "op", "key", "s", "slot"))
	a.writeKeywords(a.oneOf("Keyword", "word", "row"))
	a.writeAttributes(a.oneOf("Attr", "name", "syntax"))
	a.writeMatrix(a.oneOf("Cost", "cost"))
	a.writeRules(a.oneOf("Decide", "decide"))
	a.writeVariants(a.oneOf("V", "v"))
	return a.String()
}

// oneOf is pick for strings.
func (a *author) oneOf(choices ...string) string { return pick(a, choices...) }

// when returns a random condition on the options, as a TOML string.
func (a *packageAuthor) when() string {
	if a.options == nil {
		return kit.Quote(a.oneOf("true", "false"))
	}
	return kit.Quote(a.condition(a.options, 2).text)
}

// writeOptions writes an option of each type, a derived one, one with a requirement, and up to two profiles.
func (a *packageAuthor) writeOptions() {
	options := []variable{
		boolVar("On"), boolVar("Fast"), intVar("Level"), stringVar("Arch"), colorVar("Shade"), qualVar("Quals"),
	}
	a.line("[options]")
	a.line("Derived = { is = %s }", kit.Quote(a.condition(options, 2).text))
	a.line("Extra = { type = 'bool', requires = %s }", kit.Quote(a.condition(options, 1).text))
	for _, option := range options {
		a.line("%s = %q", option.name, option.typ)
	}
	for i := range a.IntN(3) {
		option := pick(a.author, options...)
		a.line("[profiles.'p %d']", i)
		a.line("%s = %s", option.name, a.oneOf(option.values...))
	}
	a.options = append(options, boolVar("Derived"), boolVar("Extra"))
}

// tableFields gives a table a field of each type and an index of each kind. It is a format for the table's name.
const tableFields = `fields = {
  code = 'int64', label = 'string', type = 'uint8', ratio = 'float64',
  bits = 'Bits', colors = '[]Color', tags = '[]string', on = 'condition',
  next = { type = %q, optional = true },
  size = { type = 'int16', optional = true },
  odd = { type = 'bool', is = 'type %% 2 == 1' } }
indexes = {
  ByCode = ['code'],
  ByLabel = { fields = ['label'], unique = false, ignore_case = true },
  ByPair = ['odd', 'code'],
  ByAll = ['label', 'type', 'code'],
  BySize = { fields = ['size'], unique = false } }`

// writeFlagsAndTable writes the flag set Bits, and a table that has a field of that type.
func (a *packageAuthor) writeFlagsAndTable(name string) {
	wide := a.maybe()
	ignoreCase := a.maybe()

	lastBit := pick(a.author, 7, 8, 32, 63)
	if wide {
		lastBit = 70
	}
	a.line("[flags.Bits]")
	a.line("wide = %t", wide)
	a.line("members.'b{n}'.for.n = '0..%d'", lastBit)
	a.line("groups.rest = { all = true, except = 'b0' }")
	a.line("api = { Parse = true, SQL = %t, Suggest = %t, Lookup = %t }", a.maybe(), a.maybe(), a.maybe())

	size := pick(a.author, 0, 1, 5, 70, 600)
	keys := a.keys(size, ignoreCase)
	a.line("[table.%s]", name)
	a.line("names = false")
	a.line("ignore_case = %t", ignoreCase)
	a.line("strip = %q", a.oneOf("", "__"))
	a.line("api = { Parse = %t, SQL = %t, Suggest = %t, Spellings = %t }", a.maybe(), a.maybe(), a.maybe(), a.maybe())
	a.line(tableFields, name)
	a.line("[table.%s.rows]", name)
	a.writeRows(keys)
}

// writeRows writes the rows of a table that has the tableFields.
func (a *packageAuthor) writeRows(keys []string) {
	codeStep := pick[int64](a.author, 1, 3, -1<<40) // the codes are dense, sparse or huge
	hasNumbers := a.maybe()
	for i, key := range keys {
		fields := []string{
			fmt.Sprint("code = ", int64(i-2)*codeStep),
			"label = " + kit.Quote(a.oneOf(keys...)),
			fmt.Sprint("type = ", a.IntN(256)),
			"ratio = " + a.oneOf("1.5", "0.0", "2", "1e300", a.oneOf("-0.0", "-inf", "nan", "1.0")),
			"bits = " + a.oneOf("[]", "'b1|b7'", "['rest']"),
			"colors = " + a.oneOf("[]", "['blue', 'red']"),
			"tags = " + a.oneOf("[]", "['', 'x']"),
			"on = " + a.oneOf("true", "false", a.when()),
		}
		if hasNumbers {
			fields = append(fields, fmt.Sprint("number = ", 5-7*i+i%3)) // falling below zero, with uneven gaps
		}
		optionalFields := []string{
			"next = " + kit.Quote(a.oneOf(keys...)),
			fmt.Sprint("size = ", a.IntN(5)-2),
			"when = " + a.when(),
			"text = 'some text'",
			"lookup = false",
		}
		for _, field := range optionalFields {
			if a.oneIn(6) {
				fields = append(fields, field)
			}
		}
		a.line("%s = { %s }", kit.Quote(key), strings.Join(fields, ", "))
	}
}

// writeKeywords writes a keyword set whose words have their flags and tokens in each form that the format allows.
func (a *packageAuthor) writeKeywords(name string) {
	ignoreCase := a.maybe()
	a.line("[keywords.%s]", name)
	a.line("names = false")
	a.line("ignore_case = %t", ignoreCase)
	a.line("statuses = ['weak', 'strong']")
	a.line("lexed_from = %q", a.oneOf("weak", "strong"))
	a.line("tokens.'the token' = { number = %d }", pick(a.author, 0, 1, 1000))
	a.line("groups.ALL.all = true")
	a.line("flags.A = %s", a.when())
	a.line("flags.B = { weak = %s, strong = %s }", a.when(), a.when())
	a.line("flags.NO = { veto = %s }", a.when())
	a.line("[keywords.%s.words]", name)
	words := a.keys(a.IntN(30), ignoreCase)
	for _, word := range words {
		meaning := a.oneOf(
			"'A'", "'ALL'", "['B', 'NO']", "[]",
			"{ flags = 'B', token = 'the token' }",
			"[{ flags = 'A' }, { flags = 'B', token = 'the token' }]",
			"{ when = "+a.when()+" }",
		)
		a.line("%s = %s", kit.Quote(word), meaning)
	}
}

// writeAttributes writes attributes in three syntaxes, each of which normalises names in its own way.
func (a *packageAuthor) writeAttributes(name string) {
	a.line("[attributes.%s]", name)
	a.line("subjects = ['f', 'v']")
	a.line("scope_aliases.__s = 's'")
	a.line("families.both = ['one:{name}', 'two:s::{name}']")
	a.line("syntaxes.one = { strip = '__', ignore_case = %t }", a.maybe())
	a.line("syntaxes.two = { strip = '__', strip_scopes = [%q], ignore_scope = %t }", a.oneOf("", "s"), a.maybe())
	a.line("syntaxes.three = { fallback = 'any' }")
	a.line("rows.Any.spellings = 'three:any'")

	// Two rows may share a spelling if no dialect has both.
	here := a.when()
	a.line("rows.Here = { spellings = 'one:shared', when = %s }", here)
	a.line(`rows.There = { spellings = 'one:shared', when = "!(%s)" }`, unquote(here))

	for i := range a.IntN(12) {
		word := fmt.Sprint(a.oneOf("a", "__b", "a_rather_longer_name_of_an_attribute"), i)
		a.line("[attributes.%s.rows.R%d]", name, i)
		a.line("spellings = ['both:%s', { spelling = 'three:%[1]s', version = 7, when = %s }]", word, a.when())
		a.line("accessors.IsOne = 'one:%s'", word)
		a.line("subjects = %s", a.oneOf("[]", "['f']"))
		a.line("args = %s", a.oneOf("[]", "['x', { name = 'y', variadic = true }]"))
		a.line("excludes = 'Any'")
	}
}

func (a *packageAuthor) writeMatrix(name string) {
	cell := func() string { return a.oneOf("0", "1", "1", "2", "1000000000", "inf", "'unranked'") }
	a.line("[table.Side.rows]")
	a.line("l = { number = %d }", pick(a.author, -3, 0, 1))
	a.line("r = { number = 2 }")
	a.line("[matrix.%s]", name)
	a.line("from = 'Side'")
	a.line("to = 'Color'")
	a.line("default = %s", cell())
	a.line("combine = %q", a.oneOf("sum", "lexicographic"))
	a.line("ties = %q", a.oneOf("ambiguous", "first", "eager"))
	a.line("cells = { l = [%s, %s, %s], r = { red = %s } }", cell(), cell(), cell(), cell())
	a.line("overrides.o = { when = %s, cells.r = [%s, %s, %s] }", a.when(), cell(), cell(), cell())
}

// writeRules writes a list of cases, and examples that call it.
func (a *packageAuthor) writeRules(name string) {
	inputs := []variable{
		boolVar("p"), boolVar("q"), boolVar("r"), intVar("n"), intVar("m"),
		stringVar("type"), colorVar("c"), colorVar("e"), qualVar("f"),
	}
	a.line("[rules.%s]", name)
	a.line("outputs = { color = 'Color', label = { type = 'string', default = 'none' } }")
	a.line("default.color = 'red'")
	a.line("[rules.%s.inputs]", name)
	a.line("serial = 'int'")
	a.line("module = 'string'")
	for _, input := range inputs {
		isLazy := false
		if input.typ == "bool" {
			isLazy = !a.oneIn(4)
		}
		a.line("%s = { type = %q, lazy = %t }", input.name, input.typ, isLazy)
	}
	cases := pick(a.author, 0, 3, 8, 8, 50, 140)
	a.writeCases(name, inputs, cases)
	a.writeExamples(name, inputs, cases)
}

// writeCases writes count cases. No case may be hidden by earlier ones, so the input "serial" gives each a way in:
// when that is i, no earlier case holds, and the random part of case i does not matter.
func (a *packageAuthor) writeCases(name string, inputs []variable, count int) {
	// If nearly all cases compare one input with a constant, the generated code can dispatch on that input.
	byModule := a.maybe()
	for i := range count {
		random := a.condition(slices.Concat(inputs, a.options), 2)
		when := fmt.Sprintf("(%s || serial == %d) && serial <= %[2]d", random.text, i)
		if byModule && !a.oneIn(20) {
			when = fmt.Sprintf(`module == "m%d" && %s`, a.IntN(count), when)
		} else if a.maybe() {
			when = fmt.Sprintf("c == %s && %s", a.oneOf(colors...), when)
		}
		a.line("[rules.%s.cases.c%d]", name, i)
		a.line("when = %s", kit.Quote(when))
		a.line("color = 'green'")
		a.line("label = '%d'", i)
	}
}

// writeExamples writes random calls of the rules. They expect nothing themselves, but each becomes a generated
// test, which compares the results and the calls of lazy inputs with the interpreter's.
func (a *packageAuthor) writeExamples(name string, inputs []variable, cases int) {
	for i := range 40 {
		args := fmt.Sprintf("serial = %d, module = 'm%d'", a.IntN(cases+1), a.IntN(cases+1))
		for _, input := range inputs {
			args += ", " + input.name + " = " + a.oneOf(input.values...)
		}
		a.line("[examples.e%d]", i)
		a.line("call = %q", name)
		a.line("args = [{ %s }]", args)
		a.line("want = {}")
	}
}

func (a *packageAuthor) writeVariants(name string) {
	a.line("[variants.%s]", name)
	a.line("subset = %q", a.oneOf("zero", "off"))
	a.line("ignore_case = %s", a.when())
	a.line("directives.d.ties = %q", a.oneOf("first", "last"))
	a.line("sets.path = { ordered = true, boundary = 'a', traits = { a = {}, b = { when = %s } } }", a.when())
	a.line("sets.cpu.scores = true")
	a.line("sets.cpu.traits.isa = { properties = 'names', weight = 1 }")
	a.line("sets.cpu.traits.if = { properties = 'condition', dynamic = %s }", a.when())
}
