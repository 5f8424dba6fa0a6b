package property

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

// A keyShape describes the keys of a random table.
type keyShape struct {
	alphabet             string
	count                int // of keys to draw; duplicates are dropped
	minLength, maxLength int
	likeEntities         bool // nearly all keys end in a semicolon, as HTML's entities do
}

// rulec chooses how Scan and Match search by the look of the keys. Between them these shapes lead to every plan:
// a switch, those for operators and for entities, keys of one machine word or two, tails, long keys and packed tables.
var keyShapes = []keyShape{
	{alphabet: "ab.", count: 6, minLength: 0, maxLength: 4},
	{alphabet: "+-<=.*&", count: 50, minLength: 1, maxLength: 2},
	{alphabet: "+-<=.*&!%/^|", count: 70, minLength: 1, maxLength: 3},
	{alphabet: "abA", count: 60, minLength: 1, maxLength: 20, likeEntities: true},
	{alphabet: "+<aA\x00", count: 22, minLength: 1, maxLength: 5},
	{alphabet: "abA.é", count: 60, minLength: 1, maxLength: 8},
	{alphabet: "ab_.", count: 200, minLength: 0, maxLength: 16},
	{alphabet: "ab.-", count: 150, minLength: 1, maxLength: 40},
	{alphabet: "ab.", count: 60, minLength: 20, maxLength: 140},
	{alphabet: "abcd.-", count: 10_000, minLength: 4, maxLength: 70},
}

func (s keyShape) isLarge() bool { return s.count >= 1000 }

// randomKeys returns keys of this shape, no two of which differ in case alone.
func (s keyShape) randomKeys(a *author) (keys []string) {
	alphabet := []rune(s.alphabet)
	seen := map[string]bool{}
	for range s.count {
		// Half of the keys start as an earlier one does, so that several match at once.
		var runes []rune
		if len(keys) > 0 && a.maybe() {
			runes = []rune(strings.TrimSuffix(a.oneOf(keys...), ";"))
		}
		length := s.minLength + a.IntN(s.maxLength-s.minLength+1)
		for len(runes) < length {
			runes = append(runes, pick(a, alphabet...))
		}
		key := string(runes[:length])
		if s.likeEntities && !a.oneIn(8) {
			key += ";"
		}
		if !seen[strings.ToLower(key)] {
			seen[strings.ToLower(key)] = true
			keys = append(keys, key)
		}
	}
	return keys
}

// A lexerTable is a table with `scan` and `prefix`. The key at index i has the number i+1.
type lexerTable struct {
	keys       []string
	scan       string // the class of the bytes that make up a word
	boundary   string // prefix.boundary, if it is set
	ignoreCase bool
	onlyOpen   bool // prefix.only is set, so that more text may follow only the keys at even indexes
	hasWhen    bool // the keys whose index is a multiple of 3 need the option On
}

// randomLexerTables returns three tables of each shape, or one if it is large.
// Only the first of each shape may restrict what follows a key.
func randomLexerTables() (tables []lexerTable) {
	a := &author{Rand: rand.New(rand.NewPCG(1, 16))}
	for _, shape := range keyShapes {
		count := 3
		if shape.isLarge() {
			count = 1
		}
		for i := range count {
			table := lexerTable{
				scan:       a.oneOf("a-z", "A-Za-z0-9_", "a.+", "!-~", "\x00-\x7f", "\x00<-"),
				ignoreCase: a.oneIn(3),
				hasWhen:    a.maybe() && !shape.isLarge(),
			}
			if i == 0 {
				table.boundary = a.oneOf("", ".", ".-a")
				table.onlyOpen = a.maybe()
			}
			table.keys = shape.randomKeys(a)
			tables = append(tables, table)
		}
	}
	return tables
}

// rules returns the definition of the table.
func (l lexerTable) rules(name string) string {
	lines := []string{
		"[table." + name + "]",
		"names = false",
		fmt.Sprint("ignore_case = ", l.ignoreCase),
		"scan = " + kit.Quote(l.scan),
		"prefix.match = true",
		"fields.open = 'bool'",
	}
	if l.boundary != "" {
		lines = append(lines, "prefix.boundary = "+kit.Quote(l.boundary))
	}
	if l.onlyOpen {
		lines = append(lines, "prefix.only = 'open'")
	}
	for i, key := range l.keys {
		when := ""
		if l.hasWhen && i%3 == 0 {
			when = ", when = 'On'"
		}
		lines = append(lines, fmt.Sprintf("rows.%s = { open = %t%s }", kit.Quote(key), i%2 == 0, when))
	}
	return strings.Join(lines, "\n") + "\n"
}

// checkStatement returns the call of check, in testdata/lexers.go.txt, that tries the table.
// It uses the dialect d, and the value that On has in it.
func (l lexerTable) checkStatement(name string) string {
	const literal = "table{name: %q, keys: %#v, wordClass: %q, boundary: %q, " +
		"ignoreCase: %t, onlyOpen: %t, lacksThirds: %t && !on}"
	table := fmt.Sprintf(literal, name, l.keys, l.scan, l.boundary, l.ignoreCase, l.onlyOpen, l.hasWhen)
	scan, match := "Scan"+name, "Match"+name
	if l.hasWhen {
		scan, match = "d."+scan, "d."+match
	}
	return fmt.Sprintf("check(t, %s, %s, %[2]sBytes, %s, %[3]sBytes)\n", table, scan, match)
}

// Scan and Match must agree with plain loops over the keys, and pass their own generated tests.
func TestRandomLexers(t *testing.T) {
	t.Parallel()
	rules := "[package]\nname = 'lexers'\n[options]\nOn = 'bool'\n"
	checks := ""
	for i, table := range randomLexerTables() {
		name := fmt.Sprint("T", i)
		rules += table.rules(name)
		checks += table.checkStatement(name)
	}
	m := kit.NewModule(t)
	m.Write("rulec.toml", rules)
	m.Generate()

	// Each of these texts marks the code of a plan, and so shows that the shapes still lead to it.
	code := m.Read("rulec_gen.go")
	for _, sign := range []string{"Pairs = ", "Longer = ", "LengthThrough(src", "all the rest of src", `Prefixes = "`} {
		if !strings.Contains(code, sign) {
			t.Errorf("no table has the plan that writes %q", sign)
		}
	}

	checkAll := "func checkAll(t *testing.T, d *Dialect, on bool) {\n" + checks + "}\n"
	m.Write("lexers_test.go", kit.Read(t, "testdata/lexers.go.txt")+checkAll)
	m.Run("go", "test", ".")
}
