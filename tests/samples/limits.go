package samples

import (
	"fmt"
	"strings"
)

// A Limit is rules that go past one of rulec's limits, and a part of the message to expect.
type Limit struct{ Name, Message, Rules, Template string }

// PastLimits returns rules past each limit, most of them far past it. A template is called t.tmpl.
func PastLimits() []Limit {
	repeat := strings.Repeat
	when := func(e string) string { return "[options]\nA = 'bool'\n[table.T.rows]\na.when = '" + e + "'\n" }
	doubling := func(first, next string) string {
		return "[options]\nA = 'bool'\nB = 'bool'\n[table.T]\nrows = ['a']\n[table.T.fields]\nf0 = " + first + "\n" +
			lines(60, func(i int) string { return fmt.Sprintf("f%d = "+next, i+1, i) })
	}
	return []Limit{
		{"file", "limit of 32 MiB", repeat("# padding\n", 32<<20/10+1), ""},
		{"inline tables", "nested more than 32", "a = " + repeat("{a=", 100_000), ""},
		{"arrays", "nested more than 32", "a = " + repeat("[", 1_000_000), ""},
		{"dotted key", "nested more than 32", repeat("a.", 100_000) + "a = 1", ""},
		{"header and dots", "nested more than 32", "[" + repeat("a.", 20) + "a]\n" + repeat("b.", 11) + "b = 1", ""},
		{"key", "the limit is 1024", "[table.T.rows]\n" + repeat("k", 1025) + " = {}", ""},
		{"listed key", "the limit is 1024", "[table.T]\nrows = ['" + repeat("k", 1<<20) + "']", ""},
		{"alias", "the limit is 1024", "[table.T]\nrows.a.aliases = '" + repeat("k", 1025) + "'", ""},
		{"index key", "limit of 1024", "[table.T]\nfields.s = 'string'\nindexes.ByS = 's'\nrows.a.s = '" + repeat("k", 1025) + "'", ""},
		{"strip", "the limit is 256", "[table.T]\nstrip = '" + repeat("_", 257) + "'", ""},
		{"expression", "the limit is 65536", when("A" + repeat(" || A", 13_108)), ""},
		{"parentheses", "nested more than 1000", when(repeat("(", 30_000) + "A" + repeat(")", 30_000)), ""},
		{"negations", "nested more than 1000", when(repeat("!", 60_000) + "A"), ""},
		{"range", "limit of 1000000 rows", "[table.T.rows]\n'r{n}'.for.n = '0..999999999999'", ""},
		{"product", "limit of 1000000 rows", "[table.T.rows]\n'r{a}_{b}'.for = { a = '1..1001', b = '1..1000' }", ""},
		{"listed rows", "limit of 1000000", "[table.T]\nrows = [" + lines(1_000_001, func(i int) string { return fmt.Sprintf("'r%d',", i) }) + "]", ""},
		{"cells", "limit of 1000000 cells", "[table.T.rows]\n'r{n}'.for.n = '1..1001'\n[matrix.M]\nfrom = 'T'\nto = 'T'\ndefault = 0", ""},
		{"flags", "the limit is 4096", "[flags.F]\nwide = true\nmembers.'f{n}'.for.n = '1..4097'", ""},
		{"doubling text", "limit of 1048576 bytes", doubling("{ type = 'string', default = 'x' }", "{ type = 'string', is = 'f%d + f%[2]d' }"), ""},
		{"doubling condition", "limit of 1048576 bytes", doubling("{ type = 'condition', default = 'A || B' }", "{ type = 'condition', is = '(f%d == A) == B' }"), ""},
		{"template", "limit of 64 MiB", "[templates]\n'out.txt' = 't.tmpl'", "{{range 1000000000}}" + repeat("x", 1000) + "{{end}}"},
	}
}
