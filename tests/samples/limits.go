package samples

import (
	"fmt"
	"strings"
)

// A Limit is a rule file that goes past one of rulec's limits.
type Limit struct {
	Name     string
	Message  string // a part of the error to expect
	Rules    string
	Template string // the text of t.tmpl, if the rules use that file
}

// PastLimits returns rules past each limit, most of them far past it.
func PastLimits() []Limit {
	var limits []Limit
	add := func(name, message, rules string) {
		limits = append(limits, Limit{Name: name, Message: message, Rules: rules})
	}
	repeat := strings.Repeat

	const padding = "# padding\n"
	add("file", "limit of 32 MiB", repeat(padding, 32<<20/len(padding)+1))
	add("inline tables", "nested more than 32", "a = "+repeat("{a=", 100_000))
	add("arrays", "nested more than 32", "a = "+repeat("[", 1_000_000))
	add("dotted key", "nested more than 32", repeat("a.", 100_000)+"a = 1")
	add("header and dots", "nested more than 32", "["+repeat("a.", 20)+"a]\n"+repeat("b.", 11)+"b = 1")

	longKey := repeat("k", 1025)
	add("key", "the limit is 1024", "[table.T.rows]\n"+longKey+" = {}")
	add("listed key", "the limit is 1024", "[table.T]\nrows = ['"+repeat("k", 1<<20)+"']")
	add("alias", "the limit is 1024", "[table.T]\nrows.a.aliases = '"+longKey+"'")
	add("index key", "limit of 1024", "[table.T]\nfields.s = 'string'\nindexes.ByS = 's'\nrows.a.s = '"+longKey+"'")
	add("strip", "the limit is 256", "[table.T]\nstrip = '"+repeat("_", 257)+"'")

	add("expression", "the limit is 65536", rowWhen("A"+repeat(" || A", 13_108)))
	add("parentheses", "nested more than 1000", rowWhen(repeat("(", 30_000)+"A"+repeat(")", 30_000)))
	add("negations", "nested more than 1000", rowWhen(repeat("!", 60_000)+"A"))

	listedRows := lines(1_000_001, func(i int) string { return fmt.Sprintf("'r%d',", i) })
	add("range", "limit of 1000000 rows", "[table.T.rows]\n'r{n}'.for.n = '0..999999999999'")
	add("product", "limit of 1000000 rows", "[table.T.rows]\n'r{a}_{b}'.for = { a = '1..1001', b = '1..1000' }")
	add("listed rows", "limit of 1000000", "[table.T]\nrows = ["+listedRows+"]")
	add("cells", "limit of 1000000 cells",
		"[table.T.rows]\n'r{n}'.for.n = '1..1001'\n[matrix.M]\nfrom = 'T'\nto = 'T'\ndefault = 0")
	add("flags", "the limit is 4096", "[flags.F]\nwide = true\nmembers.'f{n}'.for.n = '1..4097'")

	add("doubling text", "limit of 1048576 bytes", doublingFields("string", "x", "f%d + f%[1]d"))
	add("doubling condition", "limit of 1048576 bytes", doublingFields("condition", "A || B", "(f%d == A) == B"))

	return append(limits, Limit{
		Name:     "template",
		Message:  "limit of 64 MiB",
		Rules:    "[templates]\n'out.txt' = 't.tmpl'",
		Template: "{{range 1000000000}}" + repeat("x", 1000) + "{{end}}",
	})
}

// rowWhen returns a table whose one row has the given condition on the option A.
func rowWhen(condition string) string {
	return "[options]\nA = 'bool'\n[table.T.rows]\na.when = '" + condition + "'\n"
}

// doublingFields returns a table with the fields f0 to f60, each of which is at least twice the size of the one before.
// The value of f0 is first. That of each other field is next, a format that takes the number of the field before.
func doublingFields(typ, first, next string) string {
	const head = "[options]\nA = 'bool'\nB = 'bool'\n[table.T]\nrows = ['a']\n[table.T.fields]\n"
	return head + fmt.Sprintf("f0 = { type = '%s', default = '%s' }\n", typ, first) + lines(60, func(i int) string {
		return fmt.Sprintf("f%d = { type = '%s', is = '%s' }", i+1, typ, fmt.Sprintf(next, i))
	})
}
