package conformance

import (
	"strings"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

// overloadRules ranks the conversions among C++'s arithmetic types on x86-64 Linux:
// 0 is an exact match, 1 a promotion and 2 a conversion. None of them converts to a pointer.
const overloadRules = `
[package]
name = "main"

[table.Type]
names = false
rows = [
  "bool", "char", "signed char", "unsigned char", "wchar_t", "char8_t", "char16_t", "char32_t",
  "short", "unsigned short", "int", "unsigned", "long", "unsigned long", "long long", "unsigned long long",
  "float", "double", "long double", "void *",
]

[matrix.Conversion]
from    = "Type"
to      = "Type"
combine = "dominance"
default = 2

[matrix.Conversion.cells]
bool                 = { "void *" = inf, bool = 0, int = 1 }
char                 = { "void *" = inf, char = 0, int = 1 }
"signed char"        = { "void *" = inf, "signed char" = 0, int = 1 }
"unsigned char"      = { "void *" = inf, "unsigned char" = 0, int = 1 }
wchar_t              = { "void *" = inf, wchar_t = 0, int = 1 }
char8_t              = { "void *" = inf, char8_t = 0, int = 1 }
char16_t             = { "void *" = inf, char16_t = 0, int = 1 }
char32_t             = { "void *" = inf, char32_t = 0, unsigned = 1 }
short                = { "void *" = inf, short = 0, int = 1 }
"unsigned short"     = { "void *" = inf, "unsigned short" = 0, int = 1 }
int                  = { "void *" = inf, int = 0 }
unsigned             = { "void *" = inf, unsigned = 0 }
long                 = { "void *" = inf, long = 0 }
"unsigned long"      = { "void *" = inf, "unsigned long" = 0 }
"long long"          = { "void *" = inf, "long long" = 0 }
"unsigned long long" = { "void *" = inf, "unsigned long long" = 0 }
float                = { "void *" = inf, float = 0, double = 1 }
double               = { "void *" = inf, double = 0 }
"long double"        = { "void *" = inf, "long double" = 0 }
`

// overloadProgram prints the pick for each recorded call: the index of an overload, or the start of the error.
const overloadProgram = `package main

import (
	"fmt"
	"os"
	"strings"
)

func types(list string) (all []Type) {
	for _, name := range strings.Split(list, ", ") {
		t, _ := LookupType(name)
		all = append(all, t)
	}
	return all
}

func main() {
	text, _ := os.ReadFile(os.Args[1])
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		cells := strings.Split(line, "\t")
		var candidates [][]Type
		for _, overload := range strings.Split(cells[1], " | ") {
			candidates = append(candidates, types(overload))
		}
		best, err := BestConversion(types(cells[0]), candidates)
		if err != nil {
			fmt.Println(strings.Split(err.Error(), ":")[0])
		} else {
			fmt.Println(best)
		}
	}
}
`

// A matrix with combine = "dominance" must choose among C++ overloads as Clang does.
func TestDominanceRanksOverloadsAsClang(t *testing.T) {
	const recording = "choices/overloads.tsv"
	m := kit.NewModule(t)
	m.Write("rulec.toml", overloadRules)
	m.Write("main.go", overloadProgram)
	m.Generate()
	out := m.Run("go", "run", ".", kit.Root("tests/testdata/"+recording))
	picks := strings.Split(out, "\n")
	for i, call := range kit.Table(t, recording) {
		if picks[i] != call["pick"] {
			t.Errorf("(%s) among %s: got %s, want %s", call["arguments"], call["overloads"], picks[i], call["pick"])
		}
	}
}
