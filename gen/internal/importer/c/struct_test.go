package c

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulec/rulec/gen/internal/diag"
)

// readRow returns the members of one row as name=value pairs, or the message of a fault.
func readRow(members, values string) string {
	source := "struct s { char *name; " + members + " };"
	s, fault := ReadStruct(&diag.File{Name: "input", Text: source}, "", source)
	if fault != nil {
		return fault.Message
	}
	row, fault := s.Row(values, startOf(values))
	if fault != nil {
		return fault.Message
	}
	var pairs []string
	for _, m := range row {
		var texts []string
		for _, v := range m.Values {
			texts = append(texts, fmt.Sprint(v.Constant))
		}
		pairs = append(pairs, m.Name+"="+strings.Join(texts, ","))
	}
	return strings.Join(pairs, " ")
}

func TestRow(t *testing.T) {
	for _, test := range []struct{ members, values, want string }{
		{"int a[2], z;", "1, 2, 3", "a=1,2 z=3"},
		{"int a[2], z;", "{1}, 3", "a=1,0 z=3"},
		{"int a[2], z;", ".a[1] = 2, 3", "a=0,2 z=3"},
		{"int a[N];", "{[2] = 1}", "a=0,0,1"},
		{"struct { int x, y; } p; int z;", ".z = 3, .p.y = 2", "p.x=0 p.y=2 z=3"},
		{"union { int a, b; }; int z;", ".a = 1, .b = 2, 3", "b=2 z=3"},
		{"union { int a, b = 7; };", "", "b=7"},
		{"char s[4]; unsigned char u[3];", `"ab", "ab"`, `s="ab" u=97,98,0`},
		{"int a : 2, : 6; unsigned b : 2;", "3, 7", "a=-1 b=3"},
		{"int a;", "1, 2", "there are more values than members to take them"},
		{"int a[2], z;", "NONE, 1", `"NONE" may stand for one value or for all of a struct or array`},
		{"struct unseen p; int z;", "NONE, 1", "cannot tell how many values the member that starts here takes"},
		{"int a, a;", "", `there are two members called "a"`},
	} {
		if got := readRow(test.members, test.values); got != test.want {
			t.Errorf("%s with %s:\n got %s\nwant %s", test.members, test.values, got, test.want)
		}
	}
}

func TestDeclaresStruct(t *testing.T) {
	for _, test := range []struct {
		text           string
		declares, sure bool
	}{
		{text: "/* nothing */", declares: true, sure: true},
		{text: "struct s { char *name; }", declares: true, sure: true},
		{text: "struct s", declares: true, sure: true},
		{text: "ns::Command;", declares: true, sure: true},
		{text: "if\nelse", sure: true},
		{text: "struct\nunion", sure: true},
		{text: "plus\n;", sure: true},
		{text: "Command"},
		{text: "const Command;"},
	} {
		declares, sure := DeclaresStruct(test.text, startOf(test.text))
		if declares != test.declares || sure != test.sure {
			t.Errorf("%q gives %t, %t; want %t, %t", test.text, declares, sure, test.declares, test.sure)
		}
	}
}

func TestSplitItems(t *testing.T) {
	for _, test := range []struct{ list, want string }{
		{"1, f(2, 3), {4, 5},", "1 | f(2, 3) | {4, 5}"},
		{"make<int, pair<int, int>>(1), 2", "make<int, pair<int, int>>(1) | 2"},
		{"X < Y, Z > 1", "X < Y | Z > 1"},
		{"X < Y, Z >> (1)", "X < Y | Z >> (1)"},
		{`',', "a, b" /* , */`, `',' | "a, b"`},
	} {
		items, fault := splitItems(tokensOf(test.list))
		if fault != nil {
			t.Errorf("%s: %s", test.list, fault.Message)
		}
		var texts []string
		for _, item := range items {
			texts = append(texts, textOf(item))
		}
		if got := strings.Join(texts, " | "); got != test.want {
			t.Errorf("%s: got %s, want %s", test.list, got, test.want)
		}
	}
}
