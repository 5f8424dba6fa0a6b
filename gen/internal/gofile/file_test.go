package gofile

import (
	"go/format"
	"slices"
	"strings"
	"testing"

	"github.com/dave/jennifer/jen"
)

// scopeWith returns the scope of a package that declares some names.
func scopeWith(names ...string) *Scope {
	isTaken := func(name string) bool { return slices.Contains(names, name) }
	return NewScope(isTaken, isTaken)
}

// wantBody checks the text after the package clause of a file, and that gofmt would not change the file.
func wantBody(t *testing.T, f *File, want string) {
	t.Helper()
	text, err := f.Render()
	if err != nil {
		t.Fatal(err)
	}
	_, body, _ := strings.Cut(string(text), "package p\n")
	if strings.TrimSpace(body) != strings.TrimSpace(want) {
		t.Errorf("got\n%s\nwant\n%s", body, want)
	}
	if formatted, _ := format.Source(text); string(formatted) != string(text) {
		t.Errorf("gofmt turns\n%s\ninto\n%s", text, formatted)
	}
}

// wantData checks the declaration of a variable v, which skips gofmt.
func wantData(t *testing.T, value Expr, want string) {
	t.Helper()
	f := NewFile(scopeWith(), "p")
	f.AddData("", Var(Name("v"), value))
	wantBody(t, f, want)
}

func TestSectionsKeepTheirPlaces(t *testing.T) {
	f := NewFile(scopeWith(), "p")
	early := f.Reserve()
	f.AddData("b is data.", Var(Name("b"), f.Standard("math", "Pi")))
	f.Add("", jen.Var().Id("c").Op("=").Id("1+2"))
	early.Add("a is first.", jen.Var().Id("a").Int())
	wantBody(t, f, `
import "math"

// a is first.
var a int

// b is data.
var b = math.Pi

var c = 1 + 2`)
}

func TestImportsAvoidTakenNames(t *testing.T) {
	f := NewFile(scopeWith("errors"), "p")
	used := []Expr{
		f.Standard("errors", "New"), f.Imported("a.org/tok/v2", "X"),
		f.Imported("b.org/tok", "X"), f.Imported("c.org/go", "X"),
	}
	f.AddData("", Var(Name("v"), Composite(Name("T"), used...)))
	wantBody(t, f, `
import (
	tok "a.org/tok/v2"
	tok_ "b.org/tok"
	gopkg "c.org/go"
	errors_ "errors"
)

var v = T{errors_.New, tok.X, tok_.X, gopkg.X}`)
}

func TestScopeNotesWhatItReliesOn(t *testing.T) {
	s := scopeWith("byte", "table")
	s.Predeclared("len")
	s.Predeclared("byte")
	if got := slices.Collect(s.ReliedOn()); !slices.Equal(got, []string{"len", "uint8"}) {
		t.Errorf("it relies on %v", got)
	}
	if got := []string{s.Declare("table"), s.Declare("table")}; !slices.Equal(got, []string{"table_", "table__"}) {
		t.Errorf("the new names are %v", got)
	}
}
