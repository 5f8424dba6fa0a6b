package lower

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/expr"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// An option is an entry of [options].
type option struct {
	*model.Var // its Type is nil after an error
	spec       spec.Option
	state      progress // of resolveDerived
	used       bool     // some condition reads it
}

// lowerOptions lowers the options and the profiles.
func (b *builder) lowerOptions(src *spec.Source) {
	if src.Options == nil {
		for _, p := range src.Profiles {
			b.errs.Errorf(p.KeyPos(), "a profile sets options, and this package has none").
				Fix("declare them in [options]")
		}
		return
	}
	at := src.Manifest.At(0)
	if len(src.Options) > 0 {
		at = src.Options[0].KeyPos()
	}
	b.declareDialect(at)
	for _, entry := range src.Options {
		b.declareOption(entry)
	}
	for _, entry := range src.Options {
		o := b.options[entry.Key]
		b.resolveDerived(o, o.Pos)
		b.readRequirement(o)
	}
	b.lowerProfiles(src.Profiles)
}

// declareDialect adds the definition that holds Options, Dialect, NewDialect and Profile. It comes before all others.
func (b *builder) declareDialect(at diag.Pos) {
	owner := b.packageOwner(at)
	options := owner.resolvePart("Options", "Options")
	dialect := owner.resolvePart("Dialect", "Dialect")
	b.pkg.Options = &model.Type{Kind: model.KindStruct, Name: options.name}
	b.pkg.Options.Doc = options.name + " is what dialects differ in."
	b.pkg.DialectName = dialect.name
	def := &model.Definition{Kind: "options", Name: "Options", Go: options.name, Pos: at}
	def.Structs = []*model.Type{b.pkg.Options}
	b.pkg.Definitions = slices.Insert(b.pkg.Definitions, 0, def)

	d := &definition{builder: b, Definition: def, mainOwner: owner, names: b.names}
	d.takePartName(options)
	d.takePartName(dialect)
	b.pkg.NewDialect = &model.Func{
		Name:    "NewDialect",
		Doc:     "works out every condition for the given options. It fails if they break a requirement.",
		Params:  params(param("o", b.pkg.Options)),
		Results: results(model.DialectType(dialect.name), model.ErrorType),
		Body:    model.DialectNew,
	}
	d.offer(owner, "NewDialect", b.pkg.NewDialect)
	d.offer(owner, "Profile", &model.Func{
		Name:    "Profile",
		Doc:     "returns the options of the named profile.",
		Params:  params(param("name", model.StringType)),
		Results: results(b.pkg.Options, model.BoolType),
		Body:    model.DialectProfile,
	})
}

// declareOption gives an option its name and its type. Unless it is derived, it becomes a field of Options.
func (b *builder) declareOption(entry spec.Entry[spec.Option]) {
	s := entry.Spec
	o := &option{Var: b.newStructField(b.pkg.Options, entry.Node, s.About), spec: s}
	o.Option = true
	b.options[entry.Key] = o

	isDerived := s.Is.Node != nil
	isPlainBool := s.Type.Or("bool") == "bool" && s.Requires.Node == nil
	switch {
	case isDerived && isPlainBool:
		o.Type = model.BoolType
	case isDerived:
		b.errs.Errorf(o.Pos, "a derived option is a bool and has no `requires`").Fix("keep `is` alone")
	case s.Type.Node == nil:
		b.errs.Errorf(o.Pos, "the option %s has no type", diag.Quote(o.Name)).Fix("add `type`, or derive it with `is`")
	default:
		o.Type = b.simpleType(s.Type).AsArgument()
		addStructField(b.pkg.Options, o.Var)
	}
}

// resolveDerived reads the `is` of a derived option, the first time that it is needed. Reading it resolves the
// options that it mentions, so each is added to the package after those that it depends on.
func (b *builder) resolveDerived(o *option, usedAt diag.Pos) {
	if o.spec.Is.Node == nil || o.Type == nil || o.state == finished {
		return
	}
	if o.state == inProgress {
		b.errs.Errorf(usedAt, "the option %s is derived from itself", diag.Quote(o.Name)).Fix("break the cycle")
		return
	}
	o.state = inProgress
	o.DerivedFrom = b.readCond(o.spec.Is.Node)
	o.state = finished
	o.Index = len(b.pkg.Derived)
	b.pkg.Derived = append(b.pkg.Derived, o.Var)
}

// readRequirement reads the `requires` of an option. If that mentions the option itself, it does not count as a use.
func (b *builder) readRequirement(o *option) {
	if o.spec.Requires.Node == nil {
		return
	}
	wasUsed := o.used
	o.Requires = b.readCond(o.spec.Requires.Node)
	o.used = wasUsed
}

// optionScope returns the scope of an expression that can read the options.
func (b *builder) optionScope() expr.Scope {
	return expr.Scope{What: "option", Names: maps.Keys(b.options), Field: b.fieldOf, Value: b.optionNamed}
}

// optionNamed resolves a name in the scope of options, as expr.Scope.Value does, and marks the option as used.
func (b *builder) optionNamed(name string, pos diag.Pos) (_ model.Value, isKnown bool) {
	o := b.options[name]
	if o == nil {
		return nil, false
	}
	if o.Type == nil {
		return nil, true
	}
	b.errs.RecordUse(pos, name, o.Pos)
	o.used = true
	b.resolveDerived(o, pos)
	return o.Var, true
}

// readCond reads a condition on the options. One that is absent or faulty comes out as true.
func (b *builder) readCond(n *load.Node) *model.Cond { return b.readCondIn(n, b.optionScope()) }

// readCondIn is readCond for a condition on the names of any scope.
func (b *builder) readCondIn(n *load.Node, scope expr.Scope) *model.Cond {
	switch {
	case n == nil:
		return model.True
	case n.Kind == load.Bool:
		return model.Const(n.Bool)
	case n.Kind != load.String:
		b.errs.Errorf(n.Pos(), "expected a condition, found %v", n.Kind).Fix("write it in a string")
		return model.True
	}
	return cmp.Or(b.parseExpr(n).Cond(scope), model.True)
}

func (b *builder) warnOfUnusedOptions(options spec.Named[spec.Option]) {
	for _, entry := range options {
		o := b.options[entry.Key]
		b.checkAllowance(o.spec.Allowance)
		if !o.used && b.errs.ErrorCount() == 0 { // an error may have hidden the only use
			b.warnUnused(o.spec.Allowance, o.Pos, "the option %s is not used", diag.Quote(o.Name))
		}
	}
}
