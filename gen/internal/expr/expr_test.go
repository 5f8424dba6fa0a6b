package expr

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

func newEnum(name string, keys ...string) *model.Enum {
	enum := model.NewEnum(name, name, len(keys))
	for i, key := range keys {
		enum.Add(&model.Row{Key: key, Number: model.IntOf(i)})
	}
	return enum
}

func newFlagSet(name string, keys ...string) *model.FlagSet {
	set := &model.FlagSet{Name: name, Underlying: model.Uint64Type}
	set.Type = &model.Type{Kind: model.KindFlags, Name: name, Flags: set}
	for i, key := range keys {
		set.Members = append(set.Members, &model.Flag{Key: key, Bit: i})
	}
	for i, member := range set.Members {
		member.Value = set.Of(i)
		member.Enables = member.Value
		member.Disables = member.Value
	}
	return set
}

// testScope has a run-time variable of each type, and the constants list and readOnly.
func testScope() Scope {
	access := newFlagSet("Access", "read", "write")
	values := map[string]model.Value{
		"list":     model.List{model.IntOf(10), model.IntOf(20)},
		"readOnly": access.Of(0),
	}
	for name, t := range map[string]*model.Type{
		"a":      model.BoolType,
		"b":      model.BoolType,
		"n":      model.UintType,
		"m":      model.UintType,
		"type":   model.StringType,
		"reg":    newEnum("Reg", "x0", "x1", "x2").Type,
		"access": access.Type,
	} {
		values[name] = &model.Var{Name: name, Type: t}
	}
	return Scope{
		What:  "option",
		Names: maps.Keys(values),
		Value: func(name string, _ diag.Pos) (model.Value, bool) {
			value, known := values[name]
			return value, known
		},
	}
}

// evaluate returns the value of an expression in testScope, and the errors about it.
func evaluate(text string) (model.Value, []*diag.Diagnostic) {
	var errs diag.List
	file := &diag.File{Text: text}
	value := Parse(text, file.At, &errs).Value(testScope())
	return value, errs.Sorted()
}

func TestValues(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		// Constants are folded.
		{`1 + 2*3`, `7`},
		{`-7 / 2`, `-3`},
		{`1<<63 + 1`, `9223372036854775809`},
		{`-1.5 < 1`, `true`},
		{`upper("a") + str(1)`, `"A1"`},
		{`replace(trimPrefix("int_a_b", "int_"), "_", ".")`, `"a.b"`},
		{`concat(list[1:], 30)`, `[20, 30]`},
		{`"héllo"[1:3]`, `"é"`},
		{`str(readOnly | "write")`, `"read|write"`},
		{`str(readOnly &^ "read")`, `""`},

		// What cannot affect the result may be undefined.
		{`false && 1/0 == 1`, `false`},
		{`a || true || list[2] == 0`, `true`},
		{`ifElse(len(list) > 2, list[2], 0)`, `0`},

		// What depends on a variable is left as a condition.
		{`n > 2*4 && len("ab") == 2`, `n > 8`},
		{`3 <= n`, `n >= 3`},
		{`n < 0`, `false`},
		{`n == m`, `n == m`},
		{"a\n&& !b", `a && !b`},
		{`hasPrefix(type, "u")`, `hasPrefix(type, "u")`},
		{`oneOf(reg, "x1..x2")`, `reg == "x1" || reg == "x2"`},
		{`access == "read"`, `has(access, "read") && !has(access, "write")`},
		{`has(access, "read" | "write")`, `has(access, "read") && has(access, "write")`},
		{`ifElse(a, b, n == 1)`, `a && b || !a && n == 1`},
	} {
		value, errs := evaluate(c.text)
		if len(errs) > 0 {
			t.Errorf("%s: %s", c.text, errs[0].Message)
		} else if got := model.Show(value); got != c.want {
			t.Errorf("%s is %s, want %s", c.text, got, c.want)
		}
	}
}

// Each fault gives one error, at the part of the expression that is at fault.
func TestErrors(t *testing.T) {
	for _, c := range []struct {
		text    string
		offset  int
		message string
	}{
		{`n == 010`, 5, `a number with a leading zero would be octal`},
		{`n = 1`, 2, `"=" does not compare`},
		{strings.Repeat("!", maxDepth+1) + "a", maxDepth, `this expression is nested more than 1000 deep`},
		{`a && 1/0 == 1`, 5, `division by zero`},
		{`1 << -1`, 0, `cannot shift by -1`},
		{`1<<64 - 1`, 0, `18446744073709551616 overflows 64 bits`},
		{`list[-1]`, 5, `index -1 is outside a list of 2`},
		{`"é"[1:]`, 5, `bound 1 is inside a character of "é"`},
		{`a && n`, 5, `"n" is a run-time uint, not a condition`},
		{`n == "one"`, 0, `cannot compare a run-time uint with a string`},
		{`n == -1`, 5, `-1 does not fit uint, the type of n`},
		{`n < m`, 0, `cannot order a run-time uint and a run-time uint`},
		{`oneOf(reg, "x0", "x9")`, 17, `unknown Reg row "x9"`},
		{`len(1)`, 0, `wrong arguments for len`},
		{`oneOf(n)`, 0, `wrong arguments for oneOf`},
		{`false && missing`, 9, `unknown option "missing"`},
		{`ifElse(true, 1, missing)`, 16, `unknown option "missing"`},
	} {
		_, errs := evaluate(c.text)
		if len(errs) != 1 {
			t.Errorf("%.40s gives %d errors, want one", c.text, len(errs))
		} else if got := errs[0]; got.Pos.Offset != c.offset || got.Message != c.message {
			t.Errorf("%.40s gives %q at %d, want %q at %d", c.text, got.Message, got.Pos.Offset, c.message, c.offset)
		}
	}
}

func TestForgottenQuotesAreSuggested(t *testing.T) {
	for text, want := range map[string]string{
		`reg == x1`:         `write "x1" in double quotes`,
		`has(access, read)`: `write "read" in double quotes`,
		`type == unsigned`:  `if it is text, write "unsigned" in double quotes`,
		`type == lisp`:      `did you mean "list"? If it is text, write "lisp" in double quotes`,
	} {
		_, errs := evaluate(text)
		if len(errs) != 1 {
			t.Errorf("%s gives %d errors, want one", text, len(errs))
		} else if got := errs[0].Remedy; !strings.HasPrefix(got, want) {
			t.Errorf("the fix for %s is %s, want it to start with %s", text, got, want)
		}
	}
}

func TestNames(t *testing.T) {
	file := &diag.File{Text: `len(row.field) > n && true || type == unknown(x)`}
	got := Parse(file.Text, file.At, new(diag.List)).Names()
	if want := []string{"row", "n", "type", "unknown", "x"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRowsNamed(t *testing.T) {
	enum := newEnum("Op", "a", "a.", ".b", "b", "..")
	for text, want := range map[string]string{
		"b":        `["b"]`,
		"..":       `[".."]`,
		"a..b":     `["a", "a.", ".b", "b"]`,
		"a. .. b":  `["a.", ".b", "b"]`,
		"a...b":    `this range can start at "a" or at "a."`,
		"b..a":     `this range runs backwards`,
		"a..other": `unknown Op row "other"`,
	} {
		var errs diag.List
		got := RowsNamed(enum, text, diag.Pos{}, &errs).String()
		if errs.ErrorCount() > 0 {
			got = errs.Sorted()[0].Message
		}
		if got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}
