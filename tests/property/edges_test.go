package property

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

// A sizeTest collects definitions, and the statements of a Go test of their generated code.
type sizeTest struct{ rules, statements strings.Builder }

func (s *sizeTest) define(format string, args ...any) { fmt.Fprintf(&s.rules, format+"\n", args...) }

// expect adds the check that a Go expression prints as want.
func (s *sizeTest) expect(expression, want string) {
	fmt.Fprintf(&s.statements, "expect(t, %q, %[1]s, %q)\n", expression, want)
}

// This tries the sizes at which some integer in the generated code changes its width, or would overflow.
func TestSizes(t *testing.T) {
	t.Parallel()
	var s sizeTest
	s.addRowCounts()
	s.addTextLengths()
	s.addFlagCounts()
	s.addExtremeNumbers()

	m := kit.NewModule(t)
	m.Write("rulec.toml", s.rules.String())
	m.Write("sizes_test.go", `package p
		import ("fmt"; "slices"; "testing"; "unsafe")
		func expect(t *testing.T, expression string, got any, want string) {
			if fmt.Sprint(got) != want { t.Errorf("%s is %v, want %s", expression, got, want) }
		}
		func TestSizes(t *testing.T) {`+"\n"+s.statements.String()+"}")
	m.Generate()
	m.Run("go", "test", "-vet=off", ".")
}

// addRowCounts checks the last row and the size of the type in tables of some lengths, and values that are not rows.
func (s *sizeTest) addRowCounts() {
	for rows, bytes := range map[int]int{1: 2, 255: 2, 256: 2, 257: 2, 65_536: 4} {
		s.define("[table.Many%d]\nrows.'r{i}'.for.i = '1..%[1]d'", rows)
		last := fmt.Sprintf("Many%dR%[1]d", rows)
		s.expect("fmt.Sprint("+last+", ` `, unsafe.Sizeof("+last+"))", fmt.Sprintf("r%d %d", rows, bytes))
	}
	s.define("[table.Rows0]")
	s.expect("fmt.Sprint(NumRows0, Rows0(0), Many255(0), Many256(257))", "0 Rows0(0) Many255(0) Many256(257)")
}

// addTextLengths checks the text of the last row, in tables whose texts together just fit an offset, or just do not.
func (s *sizeTest) addTextLengths() {
	const keyLength = 1000
	for _, total := range []int{255, 256, 65_535, 65_536} {
		name := fmt.Sprint("Text", total)
		s.define("[table.%s]\nnames = false\n[table.%[1]s.rows]", name)
		// These rows add no text, but make the table so long that rulec packs its texts into one string.
		s.define("'empty{i}' = { for.i = '1..600', text = '' }")
		for i := 0; i*keyLength < total; i++ {
			number := fmt.Sprintf("%02d", i)
			length := min(total-i*keyLength, keyLength)
			s.define("%s = {}", number+strings.Repeat("k", length-len(number)))
		}
		s.expect(fmt.Sprintf("len(%s(Num%[1]s).String())", name), fmt.Sprint(total%keyLength))
	}
}

// addFlagCounts checks the last member and the size of the type in flag sets of some lengths, and a stray bit.
func (s *sizeTest) addFlagCounts() {
	for members, bytes := range map[int]int{8: 2, 9: 2, 16: 2, 17: 4, 32: 4, 33: 8, 64: 8, 65: 16} {
		s.define("[flags.Flags%d]\nwide = %t\nmembers.'f{i}'.for.i = '1..%[1]d'", members, members > 64)
		last := fmt.Sprintf("Flags%dF%[1]d", members)
		s.expect("fmt.Sprint("+last+", unsafe.Sizeof("+last+"))", fmt.Sprintf("f%d %d", members, bytes))
	}
	s.expect("Flags9(1<<9 | 1)", "f1|0x200")
}

// addExtremeNumbers checks rows whose numbers are the least and the greatest of their types.
func (s *sizeTest) addExtremeNumbers() {
	s.define(`
[table.Signed.rows]
most  = { number = 9223372036854775807 }
least = { number = -9223372036854775808 }
next  = {}
zero  = { number = 0 }
[table.Unsigned.rows]
last = { number = "18446744073709551615" }
one  = { number = 1 }
[table.Byte]
type = "int8"
rows."r{i}" = { for.i = "-128..127", number = "{i}", go = "Byte{i + 128}" }`)
	s.expect("fmt.Sprint(int64(SignedNext), Signed(0), Signed(-1))", "-9223372036854775807 zero Signed(-1)")
	s.expect("Unsigned(1<<64-2)", "Unsigned(18446744073709551614)")
	s.expect("fmt.Sprint(LookupSigned(`zero`))", "zero true")
	s.expect("fmt.Sprint(LookupSigned(`none`))", "zero false")
	s.expect("fmt.Sprint(Byte0, Byte255, len(slices.Collect(ByteValues())))", "r-128 r127 256")
}

// Rules and the host package may use Go's keywords, and the names that generated code would like
// for its own imports, helpers and variables.
func TestAwkwardNames(t *testing.T) {
	t.Parallel()
	m := kit.NewModule(t)
	m.Write("rulec.toml", `
[options]
type = "bool"

[table.i]
names = "{key}"
fields  = { range = "int", s = "string", int = "bool", iter = "uint8" }
indexes = { ByAll = ["range", "s", "int", "iter"], ByRange = { fields = "range", unique = false } }
bind    = { type = "end", names = "{key}_" }

[table.i.rows."{name}"]
for.name = ["strconv", "errors", "testing", "start", "src", "in", "d", "v", "yield", "once", "reflect"]
range    = 1
s        = "{name}"
int      = true
iter     = 0

[table.Case]
rows = ["select", "Select2", "SELECT", "été", "世界"]

[rules.h]
inputs  = { func = "i", map = { type = "bool", lazy = true } }
outputs = { row = "i" }
default = { row = "once" }
cases.a = { when = 'func == "in" && map && type', row = "d" }
cases.b = { when = 'func == "d" || map', row = "in" }
`)
	m.Write("host.go", `package p
		type end int
		const strconv_, errors_, testing_, start_, src_ = 1, 2, 3, 4, 5
		const in_, d_, v_, yield_, once_, reflect_ = 6, 7, 8, 9, 10, 11
		var caseTexts, caseFind, iter, fmt, strings, slices int
		func min(a, b string) string { return a }
		func max() {}`)
	m.Generate()
	m.Run("go", "vet", ".")
	m.Run("go", "test", "-vet=off", ".")
}
