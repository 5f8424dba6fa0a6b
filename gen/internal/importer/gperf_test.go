package importer

import (
	"strings"
	"testing"

	"github.com/rulec/rulec/gen/internal/diag"
)

// importRows returns the rows that an importer prints, or else its first error.
func importRows(input string, importer func(*diag.File, *diag.List) string) string {
	var errs diag.List
	rules := importer(&diag.File{Name: "input", Text: input}, &errs)
	for _, d := range errs.Sorted() {
		if d.Severity == diag.Error {
			return d.Pos.String() + ": " + d.Message
		}
	}
	_, rows, _ := strings.Cut(rules, ".rows]\n")
	return strings.TrimSpace(rows)
}

// oneRow returns a gperf file with some C code, a struct and the keyword k.
func oneRow(code, members, values string) string {
	return "%{\n" + code + "\n%}\nstruct s { const char *name;\n" + members + "\n};\n%%\nk, " + values + "\n"
}

// The numbers are those of GCC 12 on x86-64.
func TestGperfValues(t *testing.T) {
	for _, test := range []struct{ typ, value, want string }{
		{"unsigned", "-1U", "4294967295"},
		{"unsigned", "-1", "4294967295"},
		{"int", "-1U", "-1"},
		{"long", "-1U", "4294967295"},
		{"long", "-0x80000000", "2147483648"},
		{"long", "-2147483648", "-2147483648"},
		{"size_t", "-1", `"18446744073709551615"`},
		{"unsigned long long", "1ULL << 40 | 5lu", "1099511627781"},
		{"unsigned char", "300", "44"},
		{"int", "(unsigned char)-1", "255"},
		{"int", "(short)(0x18000)", "-32768"},
		{"int", "010 + 0b11 + 1'000", "1011"},
		{"int", `'\377'`, "-1"},
		{"unsigned char", `'\xff'`, "255"},
		{"int", `',' + '\''`, "83"},
		{"int", "'ab'", "24930"},
		{"int", "L'é'", "233"},
		{"int", "-7 / 2 * 10 + -7 % 2", "-31"},
		{"int", "-1 < 0U ? 1 : 2", "2"},
		{"int", "2.9", "2"},
		{"int", "true", "1"},
		{"int", "{ 4 }", "4"},
		{"int", "{}", "0"},
		{"bool", "2", "true"},
		{"double", "1 / 2", "0.0"},
		{"double", "0x1.8p1", "3.0"},
		{"double", "0.1f", "0.10000000149011612"},
		{"const char *", `"a" /* , */ "\x62\143\u00e9"`, `"abcé"`},
		{"const char *", `R"(a"\n)"`, `"a\"\\n"`},
		{"const char *", "(char *)0", `""`},
		{"int", "1 / 0", `"1 / 0"`},
		{"int", "sizeof(long)", `"sizeof(long)"`},
		{"int", "(A) - 1", `"(A) - 1"`},
		{"int", "(word)-1", `"(word)-1"`},
		{"int", "MAX(1, 2) /* why */ | B", `"MAX(1, 2) | B"`},
	} {
		got := importRows(oneRow("", test.typ+" v;", test.value), Gperf)
		if want := "k = { v = " + test.want + " }"; got != want {
			t.Errorf("%s v = %s: got %s, want %s", test.typ, test.value, got, want)
		}
	}
}

// Each case has the C code before the struct, its members after the keyword, the values of a row, and the result.
func TestGperfStructs(t *testing.T) {
	const point = "struct point { int x, y; };"
	for _, test := range []struct{ code, members, values, want string }{
		{"", "#if 0\nint don't;\n#elif 1\nint a;\n#else\nint b;\n#endif\nint z;", "1, 2", "a = 1, z = 2"},
		{"#define N 2", "#if defined(N) && N > 1\nint a;\n#endif\nint z;", "1, 2", "a = 1, z = 2"},
		{"#undef N", "#ifdef N\n#if X\nint a;\n#else\nint b;\n#endif\n#endif\nint z;", "1", "z = 1"},
		{"#ifndef GUARD\n#define GUARD\n" + point + "\n#endif", "struct point p;", "1, 2", "p_x = 1, p_y = 2"},
		{"#define BOTH int a; \\\n int b;", "BOTH int z;", "1, 2, 3", "a = 1, b = 2, z = 3"},
		{"", "int id[2]; int z;", "1, 2, 3", "id = [1, 2], z = 3"},
		{"", "int id[2]; int z;", "A, B, 3", `id = ["A", "B"], z = 3`},
		{"", "int id[1 + 2]; int z;", "{1}, 3", "id = [1, 0, 0], z = 3"},
		{"", "int id[N]; int z;", "{1, 2}, 3", "id = [1, 2], z = 3"},
		{"", "int m[2][2], z;", "1, 2, {3}, 4", "m_0 = [1, 2], m_1 = [3, 0], z = 4"},
		{"", "char a[4], b[4]; unsigned char c[3];", `"abcd", {'x', 0}, "\xff"`,
			`a = "abcd", b = "x", c = [255, 0, 0]`},
		{"", "union { int a; char *b; }; int z;", "1, 2", "a = 1, z = 2"},
		{"", "union { int a; char *b; }; int z;", `.b = "x", 2`, `b = "x", z = 2`},
		{"", "struct { int a, b; }; int z;", "{1}, 2", "a = 1, b = 0, z = 2"},
		{"", "struct tag { int a; }; enum { A, B }; int z;", "1", "z = 1"},
		{"typedef struct point P;\n" + point, "P p; int z;", "1, 2, 3", "p_x = 1, p_y = 2, z = 3"},
		{point, "struct point p; int z;", "(struct point){1}, 3", "p_x = 1, p_y = 0, z = 3"},
		{point, "struct point p[2];", ".p[1].x = 1, 2", "p_0_x = 0, p_0_y = 0, p_1_x = 1, p_1_y = 2"},
		{"", "struct unseen p; int z;", "{1, 2}, 3", `p = "{1, 2}", z = 3`},
		{"typedef unsigned char pair[2];", "pair p; int z;", "-1, 2, 3", "p = [255, 2], z = 3"},
		{"", "unsigned a : 2, : 3, b : 1; int : 0; int c : 2;", "7, 1, 3", "a = 3, b = 1, c = -1"},
		{"", "int (*f)(int a, int b), *p, z;", "add, NULL, 1", `f = "add", p = "", z = 1`},
		{"", "void (*(*f[2])(int))(void); int z;", "{a, b}, 1", `f = ["a", "b"], z = 1`},
		{"", "int a __attribute__((aligned(8))); [[deprecated]] int z;", "1, 2", "a = 1, z = 2"},
		{"", "int a, b, c;", ".c = 3, .a = 1, 2,", "a = 1, b = 2, c = 3"},
		{"", "int a, b;", "b: 2", "a = 0, b = 2"},
		{"", "std::pair<int,int> p; int z;", "{1, 2}, 3", `p = "{1, 2}", z = 3`},
		{"", "map<int, pair<int,int>> p; int z;", "make<int, pair<int,int>>(1), 3",
			`p = "make<int, pair<int,int>>(1)", z = 3`},
		{"", "int a, b;", "X < Y, Z > 1", `a = "X < Y", b = "Z > 1"`},
		{"", "public: static int n; int f() const { return 1; } int g(); int a, b = 7;", "1", "a = 1, b = 7"},
		{"namespace n { using byte = unsigned char; }", "n::byte a;", "-1", "a = 255"},
		{"int f(void) { return 1; }\ntypedef short half;", "half a;", "65535", "a = -1"},
	} {
		got := importRows(oneRow(test.code, test.members, test.values), Gperf)
		if want := "k = { " + test.want + " }"; got != want {
			t.Errorf("%s with %s:\n got %s\nwant %s", test.members, test.values, got, want)
		}
	}
}

// Each case has a whole file, and the rows that it gives.
func TestGperfLayouts(t *testing.T) {
	for _, test := range []struct{ input, want string }{
		{"COMMAND;\n%%\na, 1\nb\n", "a = { field2 = 1 }\nb = { field2 = 0 }"},
		{"/* rows */\nns::Command;\n%%\na, -1U\n", "a = { field2 = 4294967295 }"},
		{"struct s\n%%\na\n", "a = {}"},
		{"struct s\n{\n  char *name;\n  int n;\n}\n%%\na, 1\n", "a = { n = 1 }"},
		{"typedef struct { char *name; int n; } S;\n%%\na, 1\n", "a = { n = 1 }"},
		{"%{\nstruct s { char *name; int n; };\n%}\nstruct s;\n%%\na, 1\n", "a = { n = 1 }"},
		{"%{\ntypedef struct { char name[8]; int n; } S;\n%}\nS;\n%%\na, 1\n", "a = { n = 1 }"},
		{"%pic\nstruct s { int name; int n; };\n%%\na, 1\n", "a = { n = 1 }"},
		{"struct\nunion\n%%\nint f;\n", "struct = {}\nunion = {}"},
		{"struct, 1\nunion all, 2\n%%\nint f;\n", "struct = { field2 = 1 }\n\"union all\" = { field2 = 2 }"},
		{"const\nvolatile\n%%\nint f;\n", "const = {}\nvolatile = {}"},
		{"%struct-type\nCOMMAND\n%%\na\n", "a = {}"},
		{"%{\nstruct s {char *name; int n;};\n%}\n%omit-struct-type\nstruct s { char *name; int n; };\n%%\na, 1\n",
			"a = { n = 1 }"},
		{"# words\n%%\na\n", "a = {}"},
		{"%%\na\n%%\nb\n%%\nc\n", "a = {}"},
		{"a b\n c ,1\n", "\"a b\" = { field2 = 0 }\n\" c \" = { field2 = 1 }"},
		{"%delimiters=;: \n%%\na,b;1, 2\n\"c;\":3\n",
			"\"a,b\" = { field2 = 1, field3 = 2 }\n\"c;\" = { field2 = 3, field3 = 0 }"},
		{"%ignore_case\n%%\na\nA\n", "a = {}"},
		{"a, \"\"\nb, 0\nc, NULL\n", "a = { field2 = \"\" }\nb = {}\nc = {}"},
		{"a, 1, true\nb, 0.5, 2\n", "a = { field2 = 1.0, field3 = 1 }\nb = { field2 = 0.5, field3 = 2 }"},
	} {
		if got := importRows(test.input, Gperf); got != test.want {
			t.Errorf("%q:\n got %s\nwant %s", test.input, got, test.want)
		}
	}
}

// Each case has a file, and the start of its first error.
func TestGperfRefusals(t *testing.T) {
	for _, test := range []struct{ input, want string }{
		{oneRow("", "#ifdef X\nint a;\n#endif", "1"), "6:1: whether this belongs to the struct"},
		{oneRow("", "#if X\n#else\nint a;\n#endif", "1"), "7:1: whether this belongs to the struct"},
		{oneRow("#ifdef X\n#define Y\n#endif", "#ifdef Y\nint a;\n#endif", "1"), "8:1: whether this belongs"},
		{oneRow("", `#include "members.h"`, "1"), "5:1: cannot read the declaration"},
		{oneRow("", "COMMON int a;", "1"), "5:1: cannot read the declaration"},
		{oneRow("", "COMMON; int a;", "1"), `5:1: "COMMON" declares no member`},
		{oneRow("", "MEMBER(a); int b;", "1"), "5:1: cannot read the declaration"},
		{oneRow("", "int a; s(char *n, int b) : a(-b) {}", "1"), "5:8: cannot read the declaration"},
		{oneRow("", "int a[1000000000];", "1"), "5:1: the struct holds more than"},
		{oneRow("#if X\nstruct p { int a; };\n#else\nstruct p { int b; };\n#endif", "struct p p;", "1"),
			"5:1: \"p\" is defined twice"},
		{"struct s : base { int a; };\n%%\nk, 1\n", "1:1: cannot read a struct that has a base"},
		{oneRow("", "int a;", "1, 2"), "8:7: there are more values"},
		{oneRow("", "int a[1], b;", "{1, 2}"), "8:8: there are more values"},
		{oneRow("", "int a[N], b;", "1, 2"), "8:4: cannot tell how many"},
		{oneRow("", "struct unseen p; int z;", "1, 2"), "8:4: cannot tell how many"},
		{oneRow("", "array<int,2> p; int z;", "A, B"), "8:4: cannot tell how many"},
		{oneRow("", "int a[2], z;", "NONE, 1"), `8:4: "NONE" may stand for one value`},
		{oneRow("#define TWO 1, 2\n#define ALSO TWO", "int a, b, c;", "ALSO, 3"), `9:4: the macro "ALSO"`},
		{oneRow("#define TWO(x) x, x", "int a, b, c;", "-TWO(1), 3"), `8:5: the macro "TWO"`},
		{oneRow("", "int a;", ".b = 1"), `8:4: ".b" names no part`},
		{oneRow("", "int a[4];", ".a[0 ... 2] = 1"), `8:4: ".a[0 ... 2]" names no part`},
		{oneRow("", "int a;", `.name = "x"`), "8:3: a value here replaces the keyword"},
		{oneRow("", "char a[2];", `"abc"`), "8:4: this string is longer"},
		{oneRow("", "int a, b;", "1,, 2"), "8:6: there is no value"},
		{oneRow("", "int a;", "f(1"), `8:5: "(" is out of place`},
		{oneRow("", "char *a;", "\"\xe9\""), "8:4: this value is not UTF-8"},
		{"COMMAND\n%%\na\n", "1:1: what stands before %% may be"},
		{"const COMMAND;\n%%\na\n", "1:1: what stands before %% may be"},
		{oneRow("", "word a;", "-1"), "8:4: what -1 becomes depends on word"},
		{"%ignore-case\na\n", "1:1: a declaration cannot stand among"},
		{"%ignorecase\n%%\na\n", "1:1: unknown declaration"},
		{"%delimiters ;\n%%\na\n", "1:1: this declaration lists no delimiters"},
		{"%{\n%%\na\n", "1:1: this %{ is not closed"},
		{"\"a\"b, 1\n", "1:4: a delimiter must follow"},
		{"\"\\xff\"\n", "1:1: the keyword"},
		{"%%\n", "2:1: this file has no keywords"},
	} {
		if got := importRows(test.input, Gperf); !strings.HasPrefix(got, "input:"+test.want) {
			t.Errorf("%q:\n got %s\nwant %s", test.input, got, test.want)
		}
	}
}
