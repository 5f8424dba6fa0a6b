package emit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/harness"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/sat"
	"github.com/rulec/rulec/gen/internal/suite"
)

// Tests returns the test files of pkg by name. They are whole only if the budget lasts.
func Tests(pkg *model.Package, budget *sat.Budget) (map[string][]byte, error) {
	e, cases := newEmitter(pkg, "_gen_test.go"), suite.New(pkg, budget)
	for _, def := range pkg.Definitions {
		e.fileOf(def).definitionTests(def, cases.Checks(def))
	}
	shared := e.file(load.Manifest)
	if len(pkg.Examples) > 0 {
		var body strings.Builder
		for _, example := range pkg.Examples {
			check := cases.Example(example)
			body.WriteString(shared.subtest(example.Name, check, shared.cases(check)))
		}
		shared.printf("\n%s\n", expand("test", with{"Name": "_Examples", "Body": body.String()}))
	}
	shared.suite()
	shared.body.WriteString(private(source(harness.Source, "*.go")))
	return e.render()
}

// reference returns a function as a value.
func reference(fn *model.Func) string {
	switch {
	case fn.Dialect:
		return "(*Dialect)." + fn.Name
	case fn.Unmarshals():
		return "(*" + fn.Results[0].Name + ").UnmarshalText"
	}
	return fn.Call()
}

func (f *file) cases(check suite.Check) string { return f.spare(check.Cases) }

func (f *file) subtest(name string, check suite.Check, cases string) string {
	funcs := slices.Collect(model.Names(check.Funcs, reference))
	return expand("test.check", with{"Name": fmt.Sprintf("%q", name), "Funcs": wrap(funcs), "Cases": cases}) + "\n"
}

func (f *file) definitionTests(def *model.Definition, checks []suite.Check) {
	var body, words strings.Builder
	for _, check := range checks {
		first := check.Funcs[0]
		probe, _ := first.Body.(model.Probe)
		if probe.Form != model.OfString {
			body.WriteString(f.subtest(first.Call(), check, f.cases(check)))
			continue
		}
		data := with{
			"Name": def.Go, "Type": first.Results[0].Name, "Cases": f.cases(check), "Lookup": first.Name,
			"Dialect": "any", "Fold": fmt.Sprint(probe.Lookup.Indexes[0].Fold),
		}
		if first.Dialect {
			data["Dialect"], data["Lookup"] = "*Dialect", "rulecD."+first.Name
		}
		f.printf("\n%s\n", expand("test.words", data))
		body.WriteString(f.subtest(first.Call(), check, "rulecWords"+def.Go+".Cases"))
		fmt.Fprintf(&words, "rulecT.Run(\"near misses\", rulecWords%s.Test)\n", def.Go)
	}
	f.printf("\n%s\n", expand("test", with{"Name": "_" + def.Go + "_API", "Body": body.String() + words.String() + f.constantTests(def)}))
}

// maxConstants bounds the constants of an enum that are tested one by one. Beyond it, iota vouches for the rest.
const maxConstants = 1024

// constantTests holds the constants against their numbers, which are all that the cases know.
func (f *file) constantTests(def *model.Definition) string {
	var got, want []string
	for _, e := range def.Enums {
		got, want = append(got, e.Count), append(want, fmt.Sprint(len(e.Rows)))
		for i, row := range e.Rows {
			if row.Go != "" && (i < maxConstants || i == len(e.Rows)-1) {
				got, want = append(got, row.Go), append(want, row.Number.String())
			}
		}
	}
	for _, set := range def.FlagSets {
		for flag := range set.All() {
			if flag.Go != "" {
				got, want = append(got, flag.Go), append(want, suite.Format(set.Type, flag.Value))
			}
		}
	}
	if got == nil {
		return ""
	}
	return expand("test.constants", with{"Got": wrap(got), "Want": f.spare([]byte("`" + strings.Join(want, " ") + "`"))}) + "\n"
}

// suite tells the harness about the package.
func (f *file) suite() {
	var parsers, constants []string
	seen := map[string]bool{}
	constant := func(t *model.Type, v model.Value) {
		if name, _ := v.(model.String); t.Kind == model.KindForeign && name != "" && !seen[suite.Format(t, v)] {
			seen[suite.Format(t, v)] = true
			constants = append(constants, fmt.Sprintf("%q: %s(%s)", suite.Format(t, v), typeName(t), foreign(t, v)))
		}
	}
	for fn := range f.pkg.Funcs() {
		switch body := fn.Body.(type) {
		case model.VariantCall:
			if body.Op == model.VariantSelector || body.Op == model.VariantContext {
				parsers = append(parsers, reference(fn))
			}
		case model.Read:
			for _, v := range body.Column.Values() {
				constant(body.Column.Type, v)
			}
			constant(body.Column.Type, body.Miss)
		}
	}
	for _, example := range f.pkg.Examples {
		for i, arg := range example.Call.Args {
			constant(example.Call.Func.Params[i].Type, arg)
		}
	}
	f.printf("\n%s\n", expand("test.suite", with{"Options": model.Bang(f.pkg.Options != nil), "Parsers": wrap(parsers), "Constants": wrap(constants)}))
}
