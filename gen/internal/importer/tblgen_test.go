package importer

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

var shortReference = regexp.MustCompile(`@(\w+)`)

// importDump returns the rows for the class C of a dump. Members lists its records, and records has the JSON of all
// records, in which @name is short for a reference.
func importDump(members, records string, keyFields ...string) string {
	return importClasses(`"C": [`+members+`]`, records, keyFields...)
}

// importClasses is importDump for a dump that has other classes beside C.
func importClasses(classes, records string, keyFields ...string) string {
	input := `{"!instanceof": {` + classes + `}, ` + records + `}`
	input = shortReference.ReplaceAllString(input, `{"kind": "def", "def": "$1"}`)
	return importRows(input, func(file *diag.File, errs *diag.List) string {
		return Tblgen(file, []string{"C"}, keyFields, errs)
	})
}

// anonymous returns the JSON of an anonymous record, to follow that of another record.
func anonymous(number int, class, fields string) string {
	return fmt.Sprintf(`, "anonymous_%d": {"!anonymous": true, "!superclasses": [%q], %s}`, number, class, fields)
}

func TestTblgenOrder(t *testing.T) {
	got := importDump(`"R10", "R2", "early", "late", "m_a", "m_z", "z"`, `
		"z": {"!locs": ["main.td:9"], "p": @anonymous_1},
		"R10": {"!locs": ["main.td:10"]}, "R2": {"!locs": ["main.td:10"]},
		"m_a": {"!locs": ["base.td:3", "main.td:20"]}, "m_z": {"!locs": ["base.td:2", "main.td:20"]},
		"early": {"!locs": ["x.td:50"], "p": @anonymous_0}, "late": {"!locs": ["a.td:1"], "p": @anonymous_2}`)
	keys := regexp.MustCompile(`(?m)^\w+`).FindAllString(got, -1)
	if want := "early z R2 R10 m_z m_a late"; strings.Join(keys, " ") != want {
		t.Errorf("got %v, want %s", keys, want)
	}
}

func TestTblgenAnonymousRecords(t *testing.T) {
	for _, test := range []struct{ name, members, records, want string }{
		{"of one class become fields, and their numbers are no bits", `"a"`,
			`"a": {"v": [@anonymous_0, @anonymous_1]}` +
				anonymous(0, "V", `"n": 0, "to": @a`) + anonymous(1, "V", `"n": 1, "to": @a`),
			`a = { v_n = [0, 1], v_to = ["a", "a"] }`},
		{"of several classes become text", `"a"`,
			`"a": {"v": [@named, @anonymous_0]}, "named": {}` +
				anonymous(0, "V", `"in": @anonymous_1, "s": "x"`) + anonymous(1, "W", `"n": null`),
			`a = { v = ["named", "V<in=W<n=?>, s=\"x\">"] }`},
		{"become text where fields would lose something", `"a"`,
			`"a": {"v": @anonymous_0}` + anonymous(1, "W", `"n": 2`) +
				anonymous(0, "V", `"d": {"kind": "dag", "printable": "(anonymous_1 \"anonymous_1\")"}`),
			`a = { v = "V<d=(W<n=2> \"anonymous_1\")>" }`},
		{"are rows if their class is imported", `"a", "anonymous_0", "anonymous_1"`,
			`"a": {"v": @anonymous_1}` + anonymous(0, "C", `"n": 2`) + anonymous(1, "C", `"n": 2`),
			`a = { v = "C<n=2>#2" }` + "\n" + `"C<n=2>" = { n = 2 }` + "\n" + `"C<n=2>#2" = { n = 2 }`},
		{"may hold themselves", `"a"`,
			`"a": {"v": [@a, @anonymous_0]}` + anonymous(0, "V", `"self": @anonymous_0`),
			`a = { v = ["a", "V<self=V<...>>"] }`},
	} {
		if got := importDump(test.members, test.records); got != test.want {
			t.Errorf("anonymous records %s:\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}

// Each case has the argument of --key, the field k of the records a and b, and the keys that they get.
func TestTblgenKeys(t *testing.T) {
	for _, test := range []struct{ field, a, b, want string }{
		{"k", `"x"`, `"y"`, "x y"},
		{"k", `"x"`, `"x"`, "x b"},
		{"k", `""`, `"a"`, `"a#2" a`},
		{"k", `null`, `7`, "a 7"},
		{"k", `[1, 1]`, `[0, 1]`, "3 2"},
		{"k", `[1, 1, 1]`, `[0, 1]`, "7 2"},
		{"k", `[0, 1]`, `[2, 3]`, "0 2"},
		{"k", `[[1, 1]]`, `[]`, "3 b"},
		{"k", `["x", "y"]`, `["y", "z"]`, "x z"},
		{"k", `@anonymous_0`, `null`, "s b"},
		{"k.n", `[@anonymous_0]`, `[]`, "5 b"},
	} {
		records := `"a": {"k": ` + test.a + `}, "b": {"k": ` + test.b + `}` + anonymous(0, "V", `"n": 5, "s": "s"`)
		got := importDump(`"a", "b"`, records, test.field)
		if keys := regexp.MustCompile(`(?m)^\S+`).FindAllString(got, -1); strings.Join(keys, " ") != test.want {
			t.Errorf("--key %s of %s and %s: want the keys %s, got\n%s", test.field, test.a, test.b, test.want, got)
		}
	}
}

// The record a is imported. The record b is not, but has the same base class.
func TestTblgenBitsOrList(t *testing.T) {
	for _, test := range []struct{ why, a, b, want string }{
		{"nothing shows a list", `"v": [1, 0, 1]`, `"v": [0, 0, 1]`, "a = { v = 5 }"},
		{"subclasses may differ in width", `"v": [1, 0, 1]`, `"v": [0, 1]`, "a = { v = 5 }"},
		{"bits may be unresolved", `"v": [1, 0, 1]`, `"v": [null, {"kind": "varbit"}, 1]`, "a = { v = 5 }"},
		{"another field is a list", `"v": [1, 0, 1]`, `"w": [2]`, "a = { v = 5 }"},
		{"2 is no bit", `"v": [1, 0, 1]`, `"v": [2]`, "a = { v = [1, 0, 1] }"},
		{"only a list is empty", `"v": [1, 0, 1]`, `"v": []`, "a = { v = [1, 0, 1] }"},
		{"a list may hold bits", `"v": [[1, 1], [0, 1]]`, `"v": []`, "a = { v = [3, 2] }"},
		{"nested lists are left out", `"v": [[1, 1], [0, 1]]`, `"v": [[2]]`, "a = {}"},
	} {
		const base = `"!superclasses": ["Base"], `
		records := `"a": {` + base + test.a + `}, "b": {` + base + test.b + `}`
		if got := importClasses(`"C": ["a"], "Base": ["a", "b"]`, records); got != test.want {
			t.Errorf("%s: got %s, want %s", test.why, got, test.want)
		}
	}
}

func TestTblgenListInAnonymousRecord(t *testing.T) {
	records := `"a": {"v": @anonymous_0}` + anonymous(0, "V", `"n": [0, 1]`) + anonymous(1, "V", `"n": [8]`)
	got := importClasses(`"C": ["a"], "V": ["anonymous_0", "anonymous_1"]`, records)
	if want := "a = { v_n = [0, 1] }"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTblgenListOfUnsetItems(t *testing.T) {
	records := `"a": {"v": @anonymous_0}` +
		anonymous(0, "V", `"n": [null, null], "s": "x"`) + anonymous(1, "V", `"n": [8], "s": "y"`)
	got := importClasses(`"C": ["a"], "V": ["anonymous_0", "anonymous_1"]`, records)
	if want := `a = { v_s = "x" }`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// The record c shows that Base does not declare v, so the v of b says nothing about that of a.
func TestTblgenUnrelatedList(t *testing.T) {
	const base = `"!superclasses": ["Base"]`
	records := `"a": {` + base + `, "v": [0, 1]}, "b": {` + base + `, "v": [8]}, "c": {` + base + `}`
	got := importClasses(`"C": ["a"], "Base": ["a", "b", "c"]`, records)
	if want := "a = { v = 2 }"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestHowToGetList(t *testing.T) {
	const formula = "replace each number n with the items n >> i & 1, for i from 0 to "
	one := []model.Value{model.IntOf(1)}
	fields := (&table{fields: []field{
		{name: "v", typ: "int", values: one},
		{name: "v_list", typ: "[]int", values: []model.Value{model.List(one)}},
		{name: "number", typ: "int", values: one},
		{name: "rare", typ: "int", values: []model.Value{nil}},
	}}).declareFields()
	for _, test := range []struct {
		index, width int
		want         string
	}{
		{0, 2, `add fields.v_list_2 = { type = "[]int", is = "concat(v & 1, v >> 1 & 1)" }`},
		{2, 1, `add fields.number_2_list = { type = "[]int", is = "concat(number_2 & 1)" }`},
		{0, 9, formula + "8"},
		{1, 2, formula + "1"},
		{3, 2, formula + "1"},
	} {
		if got := howToGetList(fields, test.index, test.width); got != test.want {
			t.Errorf("%s of %d bits:\n got %s\nwant %s", fields[test.index].name, test.width, got, test.want)
		}
	}
}
