package gofile

import (
	"strings"
	"testing"
)

// In these tests each of the letters A, B and C stands for a name of 50 columns.
var widen = strings.NewReplacer(
	"A", strings.Repeat("a", 50), "B", strings.Repeat("b", 50), "C", strings.Repeat("c", 50),
).Replace

func wide(name string) Expr { return Name(widen(name)) }

func field(key string, value Expr) Expr { return Keyed(wide(key), value) }

func TestWrapping(t *testing.T) {
	a, b, c, typ, one := wide("A"), wide("B"), wide("C"), Name("T"), Int(1)
	for _, test := range []struct {
		name  string
		value Expr
		want  string
	}{
		{"what fits stays on its line", Composite(typ, a, b), "T{A, B}"},
		{"arguments hang", Name("f").Call(a, b, c), "f(A, B,\n\tC)"},
		{"operands hang", Infix("||", a, b, c), "A || B ||\n\tC"},
		{"items fill their lines", Composite(typ, a, b, c), "T{\n\tA, B,\n\tC,\n}"},
		{"a run shares a line", Lines(typ, Run(one, one), Run(one)), "T{\n\t1, 1,\n\t1,\n}"},
		{"a record hangs", Lines(typ, Composite(Expr{}, a, b, c)), "T{\n\t{A, B,\n\t\tC},\n}"},
		{
			"a blank line separates keys of different widths",
			Lines(typ, field("8", a), field("9", b), field("10", c)),
			"T{\n\t8: A,\n\t9: B,\n\n\t10: C,\n}",
		},
		{
			"long keys share a line rather than be aligned",
			Composite(typ, field("AA", one), field("B", one), field("C", one)),
			"T{\n\tAA: 1, B: 1,\n\tC: 1,\n}",
		},
		{
			"keys of one width get a line each",
			Composite(typ, field("key", wide("AA")), field("row", b)),
			"T{\n\tkey: AA,\n\trow: B,\n}",
		},
		{
			"a literal is broken rather than be aligned",
			Composite(typ, field("o", Composite(typ, a, b)), field("wanted", one)),
			"T{\n\to: T{\n\t\tA, B,\n\t},\n\twanted: 1,\n}",
		},
	} {
		t.Run(test.name, func(t *testing.T) { wantData(t, test.value, "var v = "+widen(test.want)) })
	}
}
