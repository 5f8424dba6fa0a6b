package lower

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/expr"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

type option struct {
	*model.Var // its Type is nil after an error
	spec       spec.Option
	state      progress // of a derived one
	used       bool
}

// progress tracks what is worked out on demand, to catch what needs itself.
type progress uint8

const (
	notStarted progress = iota
	inProgress
	finished
)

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
		if o.spec.Requires.Node != nil {
			wasUsed := o.used
			o.Requires = b.readCond(o.spec.Requires.Node)
			o.used = wasUsed
		}
	}
	b.lowerProfiles(src.Profiles)
}

// declareDialect adds the definition that holds the types and the functions of the options.
func (b *builder) declareDialect(at diag.Pos) {
	own := b.packageOwner(at)
	options := own.resolvePart("Options", "Options")
	dialect := own.resolvePart("Dialect", "Dialect")
	b.pkg.Options = &model.Type{Kind: model.KindStruct, Name: options.name}
	b.pkg.Options.Doc = options.name + " is what dialects differ in."
	b.pkg.DialectName = dialect.name
	def := &model.Definition{Kind: "options", Name: "Options", Go: options.name, Pos: at}
	def.Structs = []*model.Type{b.pkg.Options}
	b.pkg.Definitions = slices.Insert(b.pkg.Definitions, 0, def)

	d := &definition{builder: b, Definition: def, mainOwner: own, names: b.names}
	d.takePartName(options)
	d.takePartName(dialect)
	b.pkg.NewDialect = &model.Func{
		Name:    "NewDialect",
		Doc:     "works out every condition for the given options. It fails if they break a requirement.",
		Params:  params(param("o", b.pkg.Options)),
		Results: results(model.DialectType(dialect.name), model.ErrorType),
		Body:    model.DialectNew,
	}
	d.offer(own, "NewDialect", b.pkg.NewDialect)
	d.offer(own, "Profile", &model.Func{
		Name:    "Profile",
		Doc:     "returns the options of the named profile.",
		Params:  params(param("name", model.StringType)),
		Results: results(b.pkg.Options, model.BoolType),
		Body:    model.DialectProfile,
	})
}

func (b *builder) declareOption(entry spec.Entry[spec.Option]) {
	s := entry.Spec
	o := &option{Var: b.newStructField(b.pkg.Options, entry.Node, s.About), spec: s}
	o.Option, b.options[entry.Key] = true, o
	switch {
	case s.Is.Node != nil && (s.Requires.Node != nil || s.Type.Or("bool") != "bool"):
		b.errs.Errorf(o.Pos, "a derived option is a bool and has no `requires`").Fix("keep `is` alone")
	case s.Is.Node != nil:
		o.Type = model.BoolType
	case s.Type.Node == nil:
		b.errs.Errorf(o.Pos, "the option %s has no type", diag.Quote(o.Name)).Fix("add `type`, or derive it with `is`")
	default:
		o.Type = b.simpleType(s.Type).AsArgument()
		addStructField(b.pkg.Options, o.Var)
	}
}

// newStructField names a field of a generated struct.
func (b *builder) newStructField(owner *model.Type, n *load.Node, about spec.About) *model.Var {
	v := &model.Var{Name: n.Key, Go: about.Go.Or(Camel(n.Key)), Doc: about.Doc.Or(""), Pos: n.KeyPos()}
	b.names.take(nameRequest{memberOf: owner.Name, name: v.Go, pos: v.Pos, origin: entryOrigin{n}})
	if chars.IsIdentifier(v.Go) && !chars.IsExported(v.Go) {
		b.errs.Errorf(v.Pos, "the field %s of %s would not be exported", diag.Quote(v.Go), owner.Name).
			Fix(`give it a name with go = "Name"`)
	}
	return v
}

// addStructField adds v to a struct, unless an error has left it without a type.
func addStructField(owner *model.Type, v *model.Var) {
	if v.Type != nil {
		v.Index, owner.Fields = len(owner.Fields), append(owner.Fields, v)
	}
}

func (b *builder) resolveDerived(o *option, from diag.Pos) {
	switch {
	case o.spec.Is.Node == nil || o.Type == nil || o.state == finished:
	case o.state == inProgress:
		b.errs.Errorf(from, "the option %s is derived from itself", diag.Quote(o.Name)).Fix("break the cycle")
	default:
		o.state = inProgress
		o.Is = b.readCond(o.spec.Is.Node)
		o.state, o.Index, b.pkg.Derived = finished, len(b.pkg.Derived), append(b.pkg.Derived, o.Var)
	}
}

func (b *builder) optionScope() expr.Scope {
	return expr.Scope{What: "option", Names: maps.Keys(b.options), Field: b.fieldOf, Value: b.optionNamed}
}

// optionNamed is the Value of the scope of options.
func (b *builder) optionNamed(name string, pos diag.Pos) (model.Value, bool) {
	o := b.options[name]
	if o == nil || o.Type == nil {
		return nil, o != nil
	}
	b.errs.Use(pos, name, o.Pos)
	o.used = true
	b.resolveDerived(o, pos)
	return o.Var, true
}

// readCond reads a condition on the options. It is true if it is not given, or faulty.
func (b *builder) readCond(n *load.Node) *model.Cond { return b.readCondIn(n, b.optionScope()) }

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
		// An error may have hidden the one use.
		if o := b.options[entry.Key]; !b.checkAllowance(o.spec.Allowance) && !o.used && b.errs.Errors() == 0 {
			b.warnUnused(o.spec.Allowance, o.Pos, "the option %s is not used", diag.Quote(o.Name))
		}
	}
}

func (b *builder) lowerProfiles(entries spec.Named[spec.Profile]) {
	lineage := profileLineage(b.errs, entries)
	for _, entry := range entries {
		profile := &model.Profile{Name: entry.Key, Doc: entry.Spec.Doc.Or(""), Pos: entry.KeyPos()}
		whole := lineage.resolve(spec.Parent{Name: spec.String{Node: entry.AsValue()}}).keys
		if whole == nil {
			continue
		}
		// An option whose type is faulty is no field, and setting it is no second fault.
		set := slices.DeleteFunc(slices.Clone(whole.Set), func(e spec.Entry[spec.Value]) bool {
			return b.options[e.Key] != nil && b.options[e.Key].Type == nil
		})
		profile.Options = b.setOptions(b.pkg, b.pkg.Options.Zero().(model.Record), set)
		for i, value := range profile.Options.Values {
			profile.Options.Values[i] = model.Closed(value)
		}
		b.pkg.Profiles = append(b.pkg.Profiles, profile)
	}
}

// setOptions returns base with some options changed.
func (r reader) setOptions(pkg *model.Package, base model.Record, set spec.Named[spec.Value]) model.Record {
	base.Values = slices.Clone(base.Values)
	for _, entry := range set {
		named := func(v *model.Var) bool { return v.Name == entry.Key }
		if i := slices.IndexFunc(pkg.Options.Fields, named); i >= 0 {
			r.errs.Use(entry.KeyPos(), entry.Key, pkg.Options.Fields[i].Pos)
			if v := r.readAppended(entry.Spec, pkg.Options.Fields[i].Type, nil, r.readArgument); v != nil {
				base.Values[i] = v
			}
		} else if slices.ContainsFunc(pkg.Derived, named) {
			r.errs.Errorf(entry.KeyPos(), "the option %s is derived and cannot be set", diag.Quote(entry.Key)).
				Fix("set the options that it is derived from")
		} else {
			r.errs.Unknown(entry.KeyPos(), "option", entry.Key, model.Names(pkg.Options.Fields, (*model.Var).String))
		}
	}
	return base
}
