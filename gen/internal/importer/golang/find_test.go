package golang

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
)

const prelude = "package p\nimport \"strings\"\ntype T int\nconst (A T = iota; B; C)\n"

// readTable returns the table x of some source that follows the prelude, and the notes about it.
func readTable(t *testing.T, source string) (table *Table, notes []string) {
	t.Helper()
	text := &diag.File{Name: "p.go", Text: prelude + source}
	file := load.GoSource{File: text, InEveryBuild: true, InLocalBuild: true}
	emptyImports := func([]string) map[string]load.GoPackage {
		return map[string]load.GoPackage{"strings": {Name: "strings"}}
	}
	note := func(_ diag.Pos, format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	var errs diag.List
	pkg := Load(load.GoPackage{Name: "p", Files: []load.GoSource{file}}, emptyImports, note, &errs)
	table, isTable := pkg.Read("x").(*Table)
	if !isTable {
		t.Fatalf("%s: x is not read as a table", source)
	}
	return table, notes
}

// summary returns the keys of a table, and then each column with its cells and its miss. A ? is an unknown value.
func summary(table *Table) string {
	var keys []string
	for _, entry := range table.Entries {
		keys = append(keys, nameOrValue(entry.Key))
	}
	text := strings.Join(keys, " ")
	for _, column := range table.Columns {
		text += "; " + cmp.Or(column.Name, "value") + ":"
		for _, cell := range column.Cells {
			text += " " + cellText(cell)
		}
		if column.Miss != nil {
			text += " else " + cellText(column.Miss)
		}
	}
	return text
}

func cellText(cell *Cell) string {
	if cell == nil {
		return "?"
	}
	var items []string
	for _, item := range cell.Items {
		items = append(items, nameOrValue(item))
	}
	return strings.Join(items, ",")
}

func nameOrValue(c Constant) string { return cmp.Or(c.Name, fmt.Sprint(c.Value)) }

// A tableTest gives the summary of the table x, and a part of its only note if it has one.
type tableTest struct{ source, want, note string }

func (test tableTest) run(t *testing.T) {
	t.Helper()
	table, notes := readTable(t, test.source)
	if got := summary(table); got != test.want {
		t.Errorf("%s:\n got %s\nwant %s", test.source, got, test.want)
	}
	hasNote := len(notes) == 1 && test.note != "" && strings.Contains(notes[0], test.note)
	needsNone := len(notes) == 0 && test.note == ""
	if !hasNote && !needsNone {
		t.Errorf("%s: got the notes %q, want %q", test.source, notes, test.note)
	}
}

func TestReadLiteral(t *testing.T) {
	for _, test := range []tableTest{
		{source: `var x = map[string]T{"a": A, "b": B | C, "c": 7}`, want: `"a" "b" "c"; value: A B | C 7`},
		{source: `var x = map[string]T{"a": NotYetGenerated}`, want: `"a"; value: NotYetGenerated`},
		{source: `var x = map[string]bool{"a": true}`, want: `"a"`},
		{source: `var x = [...]int{B: 1, 2}`, want: `B C; value: 1 2`},
		{source: `var x = []int{1, 2}; func f(t T) int { return x[t] }`, want: `A B; value: 1 2`},
		{source: `var x = [][3]int{{1: 5}}`, want: `0; value: 0,5,0`},
		{source: `var x = []*struct{ p struct{ n, m int } }{{p: struct{ n, m int }{m: 1}}, nil}`,
			want: `0 1; p_n: 0 ?; p_m: 1 ?`},
		{source: `var x = make(map[string]int); func init() { x["a"] = 1; x["a"] = 2 }`, want: `"a"; value: 2`},
		{source: `var x = map[string]int{"a": 1}; func f() { x["b"] = 2 }`, want: `"a"; value: 1`,
			note: "changes x at run time"},
		{source: `var v int; var x = []int{1, v}`, want: `0 1; value: 1 ?`, note: "is left out here"},
	} {
		test.run(t)
	}
}

func TestReadSwitch(t *testing.T) {
	for _, test := range []tableTest{
		{source: `func x(s string) T { switch s { case "a", "b": return B }; return C }`,
			want: `"a" "b"; value: B B else C`},
		{source: `func x(s string) (t T) { switch s { case "a": t = B; fallthrough; case "b": }; return }`,
			want: `"a" "b"; value: B 0 else 0`},
		{source: `func x(t T) int { a, b := 1, 2; switch t { case A: a, b = b, a; return b }; return b }`,
			want: `A; value: 1 else 2; a: 2 else 1`},
		{source: `var kind T; func x(s string) { switch s { case "a": kind = B; default: kind = C } }`,
			want: `"a"; kind: B else C`},
		{source: `func x(s string) T { switch len(s) { case 1: switch s { case "a": return B }
			case 2: switch s { case "bb": return C } }; return A }`, want: `"a" "bb"; value: B C else A`},
		{source: `func x(s string) T { switch s { case "a": return B; case "b": println() }; return A }`,
			want: `"a" "b"; value: B ? else A`, note: "this code is not carried over"},
		{source: `func x(v any) T { switch v := v.(type) { case int: switch v { case 1: return B }
			case string: switch v { case "a": return C } }; return A }`,
			want: `"a"; value: C`, note: "not the code around it"},
		{source: `func x(s string) T { s = strings.ToLower(s); switch s { case "a": return B }; return A }`,
			want: `"a"; value: B else A`, note: "becomes `ignore_case`"},
	} {
		test.run(t)
	}
}

func TestResultRoles(t *testing.T) {
	for _, test := range []struct {
		results, hit, miss string
		want               []Role
	}{
		{results: "(T, bool)", hit: "B, true", miss: "A, false", want: []Role{DataResult, FoundResult}},
		{results: "(T, error)", hit: "B, nil", miss: "A, failure", want: []Role{DataResult, ErrorResult}},
		{results: "bool", hit: "true", miss: "true", want: []Role{DataResult}},
	} {
		const format = `var failure error; func x(s string) %s { switch s { case "a": return %s }; return %s }`
		source := fmt.Sprintf(format, test.results, test.hit, test.miss)
		table, _ := readTable(t, source)
		if !slices.Equal(table.ForTest.Results, test.want) {
			t.Errorf("%s: got the roles %v, want %v", source, table.ForTest.Results, test.want)
		}
	}
}
