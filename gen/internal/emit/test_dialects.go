package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/suite"
)

// declareDialectByName declares the function with which tests make the dialects that their cases name.
//
//	func rulecDialect(t testing.TB, name string) *Dialect {
//		if name == "a nil Dialect" {
//			return nil
//		}
//		for _, known := range &rulecDialects {
//			if known.name == name { ... }
//		}
//		t.Fatalf("there is no dialect %s", name)
//		return nil
//	}
func (d *definition) declareDialectByName(dialects []*suite.Dialect) expr {
	b := d.newFunc()
	t, name, known := b.local("t"), b.local("name"), b.local("known")
	dialect, err := b.dialectVar(), b.local("err")
	goNil := d.predeclared("nil")

	var body block
	var withOptions []*suite.Dialect
	for _, each := range dialects {
		isThisOne := name.Op("==", gofile.String(each.Name))
		switch each.Name {
		case suite.NilDialect:
			body = append(body, gofile.If(isThisOne, gofile.Return(goNil)))
		case suite.ZeroDialect:
			zeroDialect := addressOf(gofile.Composite(gofile.Name(d.pkg.DialectName)))
			body = append(body, gofile.If(isThisOne, gofile.Return(zeroDialect)))
		default:
			withOptions = append(withOptions, each)
		}
	}
	options := d.declareDialectOptions(withOptions)

	callNewDialect := gofile.Name(d.pkg.NewDialect.Name).Call(known.Dot("options"))
	failRefused := t.Dot("Fatalf").Call(gofile.String("the options of %s are refused: %v"), name, err)
	returnIfNamed := gofile.If(known.Dot("name").Op("==", name),
		gofile.Define(gofile.List(dialect, err), callNewDialect),
		gofile.If(err.Op("!=", goNil), failRefused),
		gofile.Return(dialect),
	)
	body = append(body,
		gofile.Range(known, addressOf(options.array), returnIfNamed),
		t.Dot("Fatalf").Call(gofile.String("there is no dialect %s"), name),
		gofile.Return(goNil),
	)

	funcName := d.prefixedName("Dialect")
	params := []jen.Code{jen.Add(t, d.Standard("testing", "TB")), jen.Add(name, d.predeclared("string"))}
	signature := jen.Func().Id(funcName).Params(params...).Op("*").Id(d.pkg.DialectName)
	d.support.Add(funcName+" returns the dialect of the given name.", signature.Block(body...))
	return gofile.Name(funcName)
}

// declareDialectOptions declares the table that has the name and the options of each dialect.
func (d *definition) declareDialectOptions(dialects []*suite.Dialect) *table {
	name := func(i int) model.Value { return model.String(dialects[i].Name) }
	options := func(i int) model.Value { return dialects[i].Options }
	const doc = "holds the dialects that the tests run in: the profiles, and some that are named after their options."
	return d.declareTable(tableSpec{
		stem:    "rulecDialects",
		doc:     doc,
		records: len(dialects),
		columns: []column{
			{name: "name", typ: model.StringType, value: name},
			{name: "options", typ: d.pkg.Options, value: options},
		},
	})
}
