package c

import (
	"testing"

	"github.com/rulec/rulec/gen/internal/diag"
)

func startOf(text string) diag.Pos { return (&diag.File{Name: "input", Text: text}).At(0) }

func tokensOf(text string) []token { return nest(scan(text, startOf(text))) }

// The values are those of GCC on x86-64.
func TestEvaluate(t *testing.T) {
	for _, test := range []struct{ expression, want string }{
		{"1 + 2 * 3 - 4", "3"},
		{"8 - 4 - 2", "2"},
		{"1 | 2 ^ 3 & 4 << 1", "3"},
		{"0 ? 1 : 0 ? 2 : 3", "3"},
		{"1 ? -1 : 0U", "4294967295"},
		{"-1 < 0U", "false"},
		{"-1L < 0U", "true"},
		{"~0U >> 1", "2147483647"},
		{"-0x80000000", "2147483648"},
		{"-2147483648", "-2147483648"},
		{"(unsigned char)200 + (unsigned char)100", "300"},
		{"(uint8_t)-1", "255"},
		{"(int)-2.9", "-2"},
		{"(long)(float)16777217", "16777216"},
		{"1 / 2.0", "0.5"},
		{`'\377'`, "-1"},
		{`"a" "b"`, `"ab"`},
	} {
		got := newScope().evaluate(tokensOf(test.expression)).toModel()
		if got == nil || got.String() != test.want {
			t.Errorf("%s is %v, want %s", test.expression, got, test.want)
		}
	}
}

func TestEvaluateDoesNotGuess(t *testing.T) {
	for _, expression := range []string{
		"", "NAME", "0 && NAME", "(word)1", "1 2", "1 +", "1 ? 2", "1 % 0", "1 << 32", "1 << -1", "~1.0",
		"(char)300.0", "1e999", "09", "0x10000000000000000", `L"wide"`, `L'\xff'`,
	} {
		if got := newScope().evaluate(tokensOf(expression)); got != nil {
			t.Errorf("%q is %v, want no value", expression, got.toModel())
		}
	}
}

func TestUnquote(t *testing.T) {
	for _, test := range []struct {
		text, value, rest string
		ok                bool
	}{
		{text: `"a\tb", 1`, value: "a\tb", rest: ", 1", ok: true},
		{text: `'\''`, value: "'", ok: true},
		{text: `"\1012\x42\u00e9\e"`, value: "A2Bé\x1b", ok: true},
		{text: `"open`},
		{text: `"\q"`},
		{text: `"\400"`},
		{text: `"\x100"`},
		{text: `"\ud800"`},
	} {
		value, rest, ok := Unquote(test.text)
		if value != test.value || rest != test.rest || ok != test.ok {
			t.Errorf("%s gives %q, %q, %t; want %q, %q, %t", test.text, value, rest, ok, test.value, test.rest, test.ok)
		}
	}
}
