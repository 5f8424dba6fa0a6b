package importer

import (
	"testing"

	"github.com/rulec/rulec/gen/internal/importer/golang"
)

func TestAddUnique(t *testing.T) {
	set := newNameSet("a_3", "NumOp")
	// Each step sees the names that the steps before it have added.
	for _, step := range []struct {
		name       string
		companions []string
		want       string
	}{
		{name: "a", want: "a"},
		{name: "a", want: "a_2"},
		{name: "a", want: "a_4"},
		{name: "Op", companions: []string{"Num*"}, want: "Op_2"},
		{name: "NumOp_2", want: "NumOp_2_2"},
		{name: "Op", want: "Op"},
	} {
		if got := set.addUnique(step.name, "_", step.companions...); got != step.want {
			t.Errorf("%s with %v: got %s, want %s", step.name, step.companions, got, step.want)
		}
	}
}

func TestRowTypeStem(t *testing.T) {
	for old, want := range map[string]string{
		"Keywords":    "Keyword",
		"tokenMap":    "token",
		"lookupToken": "token",
		"ParseColor":  "Color",
		"op_names":    "opName",
		"status":      "status",
		"boxes":       "boxes",
		"isHTMLTag":   "HTMLTag",
		"_1":          fallbackStem,
	} {
		if got := rowTypeStem(old); got != want {
			t.Errorf("%s: got %s, want %s", old, got, want)
		}
	}
}

func TestBestPattern(t *testing.T) {
	for _, test := range []struct {
		keys []namedKey
		want string
	}{
		{[]namedKey{{"add", "OpAdd"}, {"sub", "OpSub"}, {"+", "OpPlus"}}, "Op{Key}"},
		{[]namedKey{{"if", "IF_KW"}, {"else", "ELSE_KW"}, {"do", "KwDo"}}, "{KEY}_KW"},
		{[]namedKey{{"add", "OpAdd"}, {"-", "OpSub"}}, "Op{Key}"},
		{[]namedKey{{"add", "OpAdd"}, {"-", "OpSub"}, {"*", "OpMul"}}, ""},
	} {
		if got := bestPattern(test.keys); got != test.want {
			t.Errorf("%v: got %q, want %q", test.keys, got, test.want)
		}
	}
}

func TestCommonPrefix(t *testing.T) {
	for _, test := range []struct{ a, b, want string }{
		{"OpAdd", "OpAnd", "Op"},
		{"OP_ADD", "OP_AND", "OP_"},
		{"KindInt", "KindIntPointer", "Kind"},
		{"Red", "Rose", ""},
	} {
		if got := commonPrefix([]golang.Member{{Name: test.a}, {Name: test.b}}); got != test.want {
			t.Errorf("%s and %s: got %q, want %q", test.a, test.b, got, test.want)
		}
	}
}
