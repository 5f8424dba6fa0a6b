package spec

import (
	"slices"
	"testing"

	"github.com/rulec/rulec/gen/internal/diag"
)

func TestLoopsMakeRows(t *testing.T) {
	for rows, want := range map[string]string{
		`rows."{i}.{n}".for = { i = "0..1", n = [8, 16] }`:              "0.8[], 0.16[], 1.8[], 1.16[]",
		`rows."{k}" = { for = [{ k = "a", n = 1 }], text = "{n + 1}" }`: "a[] text=2",
		`rows.a = { for.names = [["x", "y"]], aliases = "{names}" }`:    "a[x y]",
		`rows."{{{n}}}".for = { n = [1] }`:                              "{1}[]",
		`rows."{n}".for = { n = [] }`:                                   "",
	} {
		table, messages := mergeTables(t, rows, "")
		if got := describeRows(table); got != want || messages != nil {
			t.Errorf("%s: got %s and %q, want %s", rows, got, messages, want)
		}
	}
}

func TestFaultyLoops(t *testing.T) {
	for rows, want := range map[string]string{
		`rows.a.for = { n = "0..1" }`:     `this loop makes "a" twice`,
		`rows."{n}".for = { n = "1..0" }`: `this range runs backwards`,
		`rows."{n}".for = 3`:              `cannot loop over this`,
		`rows."{m}".for = { n = "0..9" }`: `unknown loop variable "m"`,
		`rows."{n".for = { n = "0..9" }`:  `this brace is not closed`,
		`rows."x{n}" = {}`:                "\"x{n}\" has no `for`, so {n} is plain text",
	} {
		_, messages := mergeTables(t, rows, "")
		if !slices.Equal(messages, []string{want}) {
			t.Errorf("%s: got %q, want %s", rows, messages, want)
		}
	}
}

func TestBracesInClasses(t *testing.T) {
	const row = `rows.a = { for.n = [1], extends = { c = { p = "arg" } } }`
	for text, want := range map[string]string{
		"{p}-{q}-{n + 1}":   "arg-arg!-2",
		"{n} {{n}} {{{n}}}": "1 {n} {1}",
		"{ {n}}":            "{ 1}",
		"{other} {} {1} {":  "{other} {} {1} {",
	} {
		class := `classes.c = { params = ["p", { q = "{p}!" }], text = "` + text + `" }`
		table, _ := mergeTables(t, class, row)
		var errs diag.List
		a := &table.Rows.Get("a").Spec
		filled := NewClasses(table.Classes, &errs).Filled(a.Parents()[0], &a.Loop)
		if got := filled.Text.Text; got != want || errs.ErrorCount() > 0 {
			t.Errorf("%s: got %s and %d errors, want %s", text, got, errs.ErrorCount(), want)
		}
	}
}
