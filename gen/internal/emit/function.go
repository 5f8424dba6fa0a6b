package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// A block is some statements.
type block = []jen.Code

// A function is a Go function whose body is being built.
type function struct {
	*definition
	params        []*model.Var
	args          []expr // the parameters, as the body knows them
	readsDialect  bool
	passesDialect bool        // it hands its Dialect to another function
	isGuarded     bool        // its body has the guard for a Dialect already
	lazy          *lazyInputs // in a decision
}

func (d *definition) newFunction(params ...*model.Var) *function {
	b := &function{definition: d, params: params}
	for _, param := range params {
		b.args = append(b.args, d.scope.Local(param.Name))
	}
	return b
}

func param(name string, t *model.Type) *model.Var { return &model.Var{Name: name, Type: t} }

// local returns a variable that is none of the parameters, whose names may be the author's.
func (b *function) local(name string) expr {
	for slices.ContainsFunc(b.params, func(p *model.Var) bool { return p.Name == name }) {
		name += "_"
	}
	return b.scope.Local(name)
}

// itsDialect returns the Dialect that the function is given.
func (b *function) itsDialect() expr {
	b.readsDialect = true
	return b.local("d")
}

func (b *function) takesDialect() bool { return b.readsDialect || b.passesDialect }

// dialectParam declares that Dialect.
func (b *function) dialectParam() jen.Code {
	return jen.Add(b.local("d")).Op("*").Id(b.pkg.DialectName)
}

// guarded returns a body that, if it reads its Dialect, first makes sure that there is one.
func (b *function) guarded(body block) block {
	if !b.readsDialect || b.isGuarded {
		return body
	}
	d := b.local("d")
	b.dialect.guardIsUsed = true
	return append(block{gofile.Assign(d, "=", d.Dot(b.dialect.guard).Call())}, body...)
}

// paramList declares the parameters from the given one on. Those of one type share it.
func (b *function) paramList(first int) (list []jen.Code) {
	for i := first; i < len(b.params); i++ {
		if i+1 < len(b.params) && b.params[i+1].Type == b.params[i].Type {
			list = append(list, b.args[i])
		} else {
			list = append(list, jen.Add(b.args[i]).Add(b.typeOf(b.params[i].Type)))
		}
	}
	return list
}

func (f *file) resultList(results ...*model.Type) jen.Code {
	var types []jen.Code
	for _, t := range results {
		types = append(types, f.typeOf(t))
	}
	if len(types) == 1 {
		return types[0]
	}
	return jen.Params(types...)
}

// anyText is the type of a parameter that takes a string or the bytes of one. It makes a private function generic.
var anyText = &model.Type{Kind: model.KindString, Name: "S"}

// declare adds a private function with the given body, and returns its name.
// If the body reads a Dialect, that is its first parameter.
func (b *function) declare(name, doc string, results []*model.Type, body block) expr {
	declaration, params := jen.Func().Id(name), b.paramList(0)
	if b.params[0].Type == anyText {
		declaration.Types(jen.Add(b.typeOf(anyText), b.kernel.Use("Text")))
	}
	if b.takesDialect() {
		params = append([]jen.Code{b.dialectParam()}, params...)
	}
	declaration.Params(params...).Add(b.resultList(results...)).Block(b.guarded(body)...)
	b.support.Add(gofile.Fill(name+" "+doc), declaration)
	return gofile.Name(name)
}

// A helper is a private function that may take a Dialect before its own arguments.
type helper struct {
	name         expr
	takesDialect bool
}

func (b *function) declareHelper(name, doc string, results []*model.Type, body block) helper {
	return helper{b.declare(b.private(name), doc, results, body), b.takesDialect()}
}

// callHelper returns a call of h. That guards against a nil Dialect itself.
func (b *function) callHelper(h helper, args ...expr) expr {
	if h.takesDialect {
		b.passesDialect = true
		args = slices.Insert(slices.Clone(args), 0, b.local("d"))
	}
	return h.name.Call(args...)
}

// inlined returns a body such that the compiler copies it into each caller, large as it is.
func (b *function) inlined(results []*model.Type, body block) block {
	inliner := []string{1: "Inline", 2: "InlineLookup", 3: "InlineStep"}[len(results)]
	literal := jen.Func().Params().Add(b.resultList(results...)).Block(b.guarded(body)...)
	b.isGuarded = true
	return block{jen.Return(jen.Add(b.kernel.Use(inliner)).Call(literal))}
}

// declareFunc adds a function of the model to a section.
func (d *definition) declareFunc(section *gofile.Section, fn *model.Func) {
	b := d.newFunction(fn.Params...)
	body := b.bodyOf(fn)

	declaration, params, results := jen.Func(), b.paramList(0), fn.Results
	switch {
	case fn.Dialect:
		declaration.Params(b.dialectParam())
		body = b.guarded(body)
	case fn.Method:
		declaration.Params(jen.Add(b.args[0]).Add(b.typeOf(fn.Params[0].Type)))
		params = b.paramList(1)
	case fn.Setter:
		declaration.Params(jen.Add(b.receiver()).Op("*").Add(b.typeOf(results[0])))
		results = results[1:]
	}
	resultList := b.resultList(results...)
	if probe, _ := fn.Body.(model.Probe); probe.Form == model.Scanning || probe.Form == model.Matching {
		resultList = b.stepResults(results)
	}
	declaration.Id(fn.Name).Params(params...).Add(resultList).Block(body...)
	section.Add(fn.Name+" "+fn.Doc, declaration)
}

// receiver returns the pointer through which a method such as UnmarshalText stores its result.
func (b *function) receiver() expr { return b.local("v") }

func (b *function) bodyOf(fn *model.Func) block {
	switch body := fn.Body.(type) {
	case model.Builtin:
		return b.builtinBody(fn, body)
	case model.Read:
		return b.read(body)
	case model.Probe:
		if body.Reading != model.Finds {
			return b.readRow(fn, body)
		}
		return b.probe(fn, body)
	case model.BoundLookup:
		return b.boundLookup(body)
	case *model.Decision:
		return b.decide(fn, body)
	case model.MatrixCall:
		return b.callMatrix(body)
	case model.VariantCall:
		return b.callVariants(body)
	case model.Decode:
		return b.decode(body.Encoding)
	case model.Encode:
		return b.encode(body.Encoding)
	}
	panic("rulec: a function has no body")
}

func (b *function) builtinBody(fn *model.Func, builtin model.Builtin) block {
	switch builtin {
	case model.EnumString:
		return b.enumString(fn.Params[0].Type.Enum)
	case model.EnumValid:
		return b.enumIsValid(fn.Params[0].Type.Enum)
	case model.EnumMarshal:
		return b.enumMarshal(fn.Params[0].Type.Enum)
	case model.EnumValue:
		return b.enumValue(fn.Params[0].Type.Enum)
	case model.Suggest:
		return b.suggest(fn.Results[0])
	case model.TypeName:
		return block{gofile.Return(gofile.String(fn.Params[0].Type.Name))}
	case model.EnumValues:
		return b.enumValues(fn.Results[0].Elem.Enum)
	case model.FlagsString:
		return b.flagsString(fn.Params[0].Type.Flags)
	case model.FlagsMarshal:
		return b.flagsMarshal(fn.Params[0].Type.Flags)
	case model.FlagsParse:
		return b.flagsParse(fn.Results[0].Flags)
	case model.FlagsUnmarshal:
		return b.storeParsed(fn.Results[0].Flags, b.asString(fn, b.args[0]))
	case model.FlagsScan:
		return b.flagsScan(fn.Results[0].Flags)
	case model.FlagsValue:
		return b.flagsValue(fn.Params[0].Type.Flags)
	case model.FlagsMembers:
		return b.flagsMembers(fn.Params[0].Type.Flags)
	case model.FlagsEnable, model.FlagsDisable:
		return b.flagsFollow(fn.Params[0].Type.Flags, builtin)
	case model.FlagsApply:
		return b.flagsApply(fn.Params[0].Type.Flags)
	case model.FlagsHas:
		return b.flagsHas(fn.Params[0].Type.Flags)
	case model.FlagsHasAny:
		return b.flagsHasAny(fn.Params[0].Type.Flags)
	case model.FlagsUnion, model.FlagsIntersect, model.FlagsWithout:
		return b.flagsCombine(builtin)
	case model.DialectNew:
		return b.newDialect()
	case model.DialectProfile:
		return b.profile()
	}
	panic("rulec: unknown builtin " + builtin)
}

// iterator returns the statement that returns an iterator. Its body is given the yield function.
func (b *function) iterator(item *model.Type, body func(yield expr) block) block {
	yield := b.local("yield")
	return block{jen.Return(jen.Func().Params(b.yieldParam(yield, item)).Block(body(yield)...))}
}

// stopUnless returns the statement that ends an iterator once its caller has had enough.
func stopUnless(yielded expr) jen.Code { return gofile.If(gofile.Prefix("!", yielded), jen.Return()) }

// newError returns an error whose message is some strings, joined.
func (f *file) newError(message ...expr) expr {
	return f.Standard("errors", "New").Call(gofile.Infix("+", message...))
}
