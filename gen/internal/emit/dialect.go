package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/eval"
	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// dialectData is what the type Dialect consists of.
//
// The default Dialect is the one whose options are all zero. It is a variable that needs no code to set it up.
// It takes the place of a nil or zero Dialect, and NewDialect starts from a copy of it.
type dialectData struct {
	defaults    *eval.Dialect // the interpreter's form of the default Dialect
	defaultVar  string        // the name of the variable
	guardMethod string        // returns the default for a nil or zero receiver, and otherwise the receiver
	guardIsUsed bool

	madeField     string                // false only in a zero Dialect
	optionsField  string                // the Options that it was made from
	derivedFields map[*model.Var]string // a bool for each derived option
	tables        []dialectTable

	byNameFunc expr // in the tests, the function that makes a Dialect from its name
}

// A dialectTable is a table of which each Dialect has a copy.
type dialectTable struct {
	name       string // of both the default Dialect's array and the field
	recordType expr
	fillMethod string // changes the copy to suit the options
}

func (p *Package) newDialectData() *dialectData {
	defaults, _ := eval.New(p.pkg, model.Record{}) // cannot fail, as an option that is zero requires nothing
	data := &dialectData{
		defaults:      defaults,
		defaultVar:    p.privateName("default" + chars.UpperFirst(p.pkg.DialectName)),
		guardMethod:   p.privateName("orDefault"),
		madeField:     p.privateName("made"),
		optionsField:  p.privateName("options"),
		derivedFields: map[*model.Var]string{},
	}
	for _, v := range p.pkg.Derived {
		data.derivedFields[v] = p.privateName("derived" + v.Go)
	}
	return data
}

// declareDialect declares the type Dialect and its default. All other definitions must have added their tables.
func (d *definition) declareDialect() {
	d.declareDialectType()
	d.declareDefaultDialect()
	if d.dialect.guardIsUsed {
		d.declareDialectGuard()
	}
}

func (d *definition) declareDialectType() {
	data := d.dialect
	fields := []jen.Code{
		jen.Id(data.madeField).Add(d.predeclared("bool")).Comment("// it is not the zero value"),
		jen.Id(data.optionsField).Add(d.typeOf(d.pkg.Options)),
	}
	for _, v := range d.pkg.Derived {
		fields = append(fields, jen.Id(data.derivedFields[v]).Add(d.predeclared("bool")))
	}
	for _, t := range data.tables {
		name := gofile.Name(t.name)
		fields = append(fields, jen.Add(name).Index(d.length(name)).Add(t.recordType))
	}
	doc := "A " + d.pkg.DialectName + " has every condition worked out for one setting of the options.\n" +
		"It never changes, so it is safe to share. A nil or zero one is that of options that are all zero."
	d.api.Add(doc, jen.Type().Id(d.pkg.DialectName).Struct(fields...))
}

func (d *definition) declareDefaultDialect() {
	data := d.dialect
	fields := []expr{gofile.FieldOf(data.madeField, d.predeclared("true"))}
	for _, v := range d.pkg.Derived {
		if data.defaults.Holds(v.DerivedFrom) {
			fields = append(fields, gofile.FieldOf(data.derivedFields[v], d.predeclared("true")))
		}
	}
	for _, t := range data.tables {
		fields = append(fields, gofile.FieldOf(t.name, gofile.Name(t.name)))
	}
	doc := data.defaultVar + " is the " + d.pkg.DialectName + " of options that are all zero."
	literal := gofile.Composite(gofile.Name(d.pkg.DialectName), fields...)
	d.support.AddData(doc, gofile.Var(gofile.Name(data.defaultVar), literal))
}

// declareDialectGuard declares the method that functions call before they read their Dialect.
//
//	func (d *Dialect) orDefault() *Dialect {
//		if d == nil || !d.made {
//			return &defaultDialect
//		}
//		return d
//	}
func (d *definition) declareDialectGuard() {
	data := d.dialect
	b := d.newFunc()
	receiver := b.dialectVar()
	isNilOrZero := receiver.Op("==", d.predeclared("nil")).Op("||", not(receiver.Dot(data.madeField)))
	body := block{
		gofile.If(isNilOrZero, gofile.Return(addressOf(gofile.Name(data.defaultVar)))),
		gofile.Return(receiver),
	}
	doc := data.guardMethod + " lets a nil or zero " + d.pkg.DialectName + " answer as " + data.defaultVar + " does."
	signature := jen.Func().Params(b.dialectParam()).Id(data.guardMethod).Params().Op("*").Id(d.pkg.DialectName)
	d.support.Add(doc, signature.Block(body...))
}

// newDialect returns the body of NewDialect.
//
//	d := defaultDialect
//	d.options = o
//	d.derivedBig = d.options.Level > 2
//	if d.options.Fast && !d.options.On {
//		return nil, errors.New("option Fast requires On")
//	}
//	d.fillKeywordEntries()
//	return &d, nil
func (b *funcBuilder) newDialect() block {
	data := b.dialect
	d := b.dialectVar()
	body := block{
		gofile.Define(d, gofile.Name(data.defaultVar)),
		gofile.Assign(d.Dot(data.optionsField), "=", b.args[0]),
	}
	for _, v := range b.pkg.Derived {
		body = append(body, gofile.Assign(d.Dot(data.derivedFields[v]), "=", b.optionCondition(v.DerivedFrom)))
	}
	for _, option := range b.pkg.Options.Fields {
		if option.Valid() != model.True {
			body = append(body, b.checkRequires(option))
		}
	}
	for _, t := range data.tables {
		body = append(body, d.Dot(t.fillMethod).Call())
	}
	return append(body, gofile.Return(addressOf(d), b.predeclared("nil")))
}

// checkRequires returns the statement that makes NewDialect fail if an option is set without what it requires.
func (b *funcBuilder) checkRequires(option *model.Var) jen.Code {
	isNotZero := model.Not(model.Equals(option, option.Type.Zero()))
	isBroken := model.And(isNotZero, model.Not(option.Requires))
	fail := gofile.Return(b.predeclared("nil"), b.newError(gofile.String(option.RequiresMessage())))
	return gofile.If(b.optionCondition(isBroken), fail)
}

// profile returns the body of the function that gives the options of a profile by its name.
func (b *funcBuilder) profile() block {
	name, options := b.args[0], b.local("o")
	returnUnknown := gofile.Return(options, b.predeclared("false"))
	declaration := jen.Var().Add(options, b.typeOf(b.pkg.Options))
	if len(b.pkg.Profiles) == 0 {
		return block{declaration, returnUnknown}
	}
	var cases block
	for _, p := range b.pkg.Profiles {
		assign := gofile.Assign(options, "=", b.value(b.pkg.Options, p.Options))
		cases = append(cases, gofile.Case([]expr{gofile.String(p.Name)}, gofile.Commented(1, p.Doc, assign)))
	}
	cases = append(cases, jen.Default().Block(returnUnknown))
	return block{declaration, jen.Switch(name).Block(cases...), gofile.Return(options, b.predeclared("true"))}
}
