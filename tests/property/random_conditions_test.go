package property

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
)

// An author makes random choices, and collects the rules that it writes with them.
type author struct {
	*rand.Rand
	strings.Builder
}

func newAuthor(seed int) *author { return &author{Rand: rand.New(rand.NewPCG(uint64(seed), 7))} }

// line writes a line of rules.
func (a *author) line(format string, args ...any) { fmt.Fprintf(a, format+"\n", args...) }

// oneIn returns true with a chance of one in n.
func (a *author) oneIn(n int) bool { return a.IntN(n) == 0 }

// maybe tosses a coin.
func (a *author) maybe() bool { return a.oneIn(2) }

// pick returns one of the choices. To make a choice more likely, repeat it.
func pick[T any](a *author, choices ...T) T { return choices[a.IntN(len(choices))] }

// A variable is an option, or an input of some rules.
type variable struct {
	name, typ string
	values    []string // in TOML; enough of them to tell apart any two conditions that an author can write
}

// sharedTypes declares the types of colorVar and qualVar.
const sharedTypes = `[table.Color]
rows = ['red', 'green', 'blue']
[flags.Qual]
members = ['const', 'volatile']
`

var colors = []string{`"red"`, `"green"`, `"blue"`}

func colorVar(name string) variable { return variable{name: name, typ: "Color", values: colors} }

func qualVar(name string) variable {
	values := []string{`[]`, `["const"]`, `["volatile"]`, `["const", "volatile"]`}
	return variable{name: name, typ: "Qual", values: values}
}

func boolVar(name string) variable {
	return variable{name: name, typ: "bool", values: []string{"false", "true"}}
}

func intVar(name string) variable {
	return variable{name: name, typ: "int", values: strings.Fields("0 -1 -2 1 2 3 4")}
}

func stringVar(name string) variable {
	values := strings.Fields(`"" "a" "ab" "b" "ba" "az" "zb" "azb" "abz" "abzb" "z" "zz"`)
	return variable{name: name, typ: "string", values: values}
}

// A setting maps the name of each variable to one of its values.
type setting map[string]string

// A condition is an expression for rulec, together with a Go function that evaluates it without rulec.
type condition struct {
	text  string
	holds func(setting) bool
}

func not(x condition) condition {
	return condition{"!(" + x.text + ")", func(s setting) bool { return !x.holds(s) }}
}

func and(x, y condition) condition {
	return condition{x.text + " && " + y.text, func(s setting) bool { return x.holds(s) && y.holds(s) }}
}

func or(x, y condition) condition {
	return condition{"(" + x.text + " || " + y.text + ")", func(s setting) bool { return x.holds(s) || y.holds(s) }}
}

func parenthesized(x condition) condition { return condition{"(" + x.text + ")", x.holds} }

// satisfies returns a condition that depends on the value of v alone.
func (v variable) satisfies(text string, holds func(value string) bool) condition {
	return condition{text, func(s setting) bool { return holds(s[v.name]) }}
}

func (v variable) equals(constant string) condition {
	return v.satisfies(v.name+" == "+constant, func(value string) bool { return value == constant })
}

// condition returns a random condition on some variables, with operators nested to at most the given depth.
func (a *author) condition(vars []variable, depth int) condition {
	if depth == 0 || a.oneIn(4) {
		return a.atom(vars)
	}
	x := a.condition(vars, depth-1)
	y := a.condition(vars, depth-1)
	switch a.IntN(6) {
	case 0:
		return not(x)
	case 1, 2:
		return or(x, y)
	}
	return and(x, y)
}

// atom returns a random test of one variable, or a comparison of two.
func (a *author) atom(vars []variable) condition {
	v := pick(a, vars...)
	other := pick(a, vars...)
	// The later values of a string are never named, and so stand for all the strings that no condition mentions.
	const nameable = 5
	constant := pick(a, v.values[:min(len(v.values), nameable)]...)

	canCompare := other.typ == v.typ && other.name != v.name && v.typ != "string"
	if canCompare && a.oneIn(3) {
		return condition{v.name + " == " + other.name, func(s setting) bool { return s[v.name] == s[other.name] }}
	}
	switch v.typ {
	case "bool":
		return v.satisfies(v.name, func(value string) bool { return value == "true" })
	case "Qual":
		member := pick(a, `"const"`, `"volatile"`)
		text := fmt.Sprintf("has(%s, %s)", v.name, member)
		return v.satisfies(text, func(value string) bool { return strings.Contains(value, member) })
	case "int":
		return a.comparison(v)
	case "string":
		if a.oneIn(4) {
			prefix := pick(a, "a", "ab")
			text := fmt.Sprintf("hasPrefix(%s, %q)", v.name, prefix)
			return v.satisfies(text, func(value string) bool { return strings.HasPrefix(unquote(value), prefix) })
		}
		if a.oneIn(4) {
			text := fmt.Sprintf(`hasSuffix(%s, "b")`, v.name)
			return v.satisfies(text, func(value string) bool { return strings.HasSuffix(unquote(value), "b") })
		}
	}
	if a.oneIn(4) {
		text := fmt.Sprintf("oneOf(%s, %s, %s)", v.name, constant, v.values[1])
		return v.satisfies(text, func(value string) bool { return value == constant || value == v.values[1] })
	}
	return v.equals(constant)
}

// comparison returns a random comparison of an integer variable with 0, 1 or 2.
func (a *author) comparison(v variable) condition {
	bound := a.IntN(3)
	op := pick(a, "<", "<=", ">", ">=", "==", "!=")
	return v.satisfies(fmt.Sprintf("%s %s %d", v.name, op, bound), func(value string) bool {
		n, _ := strconv.Atoi(value)
		switch op {
		case "<":
			return n < bound
		case "<=":
			return n <= bound
		case ">":
			return n > bound
		case ">=":
			return n >= bound
		case "==":
			return n == bound
		}
		return n != bound
	})
}

// unquote takes the quotes off a TOML string, and leaves any escapes in it as they are.
func unquote(quoted string) string { return quoted[1 : len(quoted)-1] }
