package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// A funcBuilder builds one Go function. The body is built before the signature,
// because a private function takes a Dialect only if its body turns out to use one.
type funcBuilder struct {
	*definition
	params []*model.Var
	args   []expr // the Go name of each parameter

	readsDialect      bool // the body reads a field of its Dialect
	passesDialect     bool // the body hands its Dialect to another function
	handlesNilDialect bool // the body copes with a nil or zero Dialect by itself, and needs no guard

	lazy *lazyInputs // nil unless the function is a decision
}

func (d *definition) newFunc(params ...*model.Var) *funcBuilder {
	b := &funcBuilder{definition: d, params: params}
	for _, param := range params {
		b.args = append(b.args, d.scope.Local(param.Name))
	}
	return b
}

func param(name string, t *model.Type) *model.Var { return &model.Var{Name: name, Type: t} }

// local returns the name of a local variable. It avoids the parameters, which the author of the rules may have named.
func (b *funcBuilder) local(name string) expr {
	for slices.ContainsFunc(b.params, func(p *model.Var) bool { return p.Name == name }) {
		name += "_"
	}
	return b.scope.Local(name)
}

// declareFunc adds a function of the model to a section.
func (d *definition) declareFunc(section *gofile.Section, fn *model.Func) {
	b := d.newFunc(fn.Params...)
	body := b.bodyOf(fn)

	declaration := jen.Func()
	params := b.paramList(0)
	results := fn.Results
	switch {
	case fn.Dialect:
		declaration.Params(b.dialectParam())
		body = b.guarded(body)
	case fn.Method: // the first parameter is the receiver
		declaration.Params(jen.Add(b.args[0]).Add(b.typeOf(fn.Params[0].Type)))
		params = b.paramList(1)
	case fn.Setter: // the first result is stored through the receiver
		declaration.Params(jen.Add(b.setterReceiver()).Op("*").Add(b.typeOf(results[0])))
		results = results[1:]
	}
	resultList := b.resultList(results...)
	if isScanOrMatch(fn) {
		resultList = b.namedStepResults(results)
	}
	declaration.Id(fn.Name).Params(params...).Add(resultList).Block(body...)
	section.Add(fn.Name+" "+fn.Doc, declaration)
}

// bodyOf returns the statements of a function of the model.
func (b *funcBuilder) bodyOf(fn *model.Func) block {
	switch body := fn.Body.(type) {
	case model.Builtin:
		return b.builtinBody(fn, body)
	case model.Read:
		return b.readField(body)
	case model.Probe:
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

// builtinBody returns the statements of a function that follows from its signature alone.
func (b *funcBuilder) builtinBody(fn *model.Func, builtin model.Builtin) block {
	switch builtin {
	case model.EnumString:
		return b.enumString(fn.Params[0].Type.Enum)
	case model.EnumValid:
		return b.enumIsValid(fn.Params[0].Type.Enum)
	case model.EnumMarshal:
		return b.enumMarshal(fn.Params[0].Type.Enum)
	case model.EnumValue:
		return b.enumValue(fn.Params[0].Type.Enum)
	case model.EnumValues:
		return b.enumValues(fn.Results[0].Elem.Enum)
	case model.Suggest:
		return b.suggest(fn.Results[0])
	case model.TypeName:
		return block{gofile.Return(gofile.String(fn.Params[0].Type.Name))}
	case model.FlagsString:
		return b.flagsString(fn.Params[0].Type.Flags)
	case model.FlagsMarshal:
		return b.flagsMarshal(fn.Params[0].Type.Flags)
	case model.FlagsParse:
		return b.flagsParse(fn.Results[0].Flags)
	case model.FlagsUnmarshal:
		return b.flagsUnmarshal(fn.Results[0].Flags)
	case model.FlagsScan:
		return b.flagsScan(fn.Results[0].Flags)
	case model.FlagsValue:
		return b.flagsValue(fn.Params[0].Type.Flags)
	case model.FlagsMembers:
		return b.flagsMembers(fn.Params[0].Type.Flags)
	case model.FlagsEnable:
		return b.applyClosures(fn.Params[0].Type.Flags, enabling)
	case model.FlagsDisable:
		return b.applyClosures(fn.Params[0].Type.Flags, disabling)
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

// paramList returns the declarations of the parameters from index first on.
// Neighbours of one type share it, as in start, end int.
func (b *funcBuilder) paramList(first int) (list []jen.Code) {
	for i := first; i < len(b.params); i++ {
		sharesType := i+1 < len(b.params) && b.params[i+1].Type == b.params[i].Type
		if sharesType {
			list = append(list, b.args[i])
		} else {
			list = append(list, jen.Add(b.args[i]).Add(b.typeOf(b.params[i].Type)))
		}
	}
	return list
}

// resultList returns the results of a signature, in parentheses if there are several.
func (f *file) resultList(results ...*model.Type) jen.Code {
	var list []jen.Code
	for _, t := range results {
		list = append(list, f.typeOf(t))
	}
	if len(list) == 1 {
		return list[0]
	}
	return jen.Params(list...)
}

// dialectVar returns the name of the function's Dialect.
func (b *funcBuilder) dialectVar() expr { return b.local("d") }

// readDialect is like dialectVar, but notes that the body reads a field of the Dialect.
func (b *funcBuilder) readDialect() expr {
	b.readsDialect = true
	return b.dialectVar()
}

func (b *funcBuilder) takesDialect() bool { return b.readsDialect || b.passesDialect }

// dialectParam returns the parameter or receiver d *Dialect.
func (b *funcBuilder) dialectParam() jen.Code {
	return jen.Add(b.dialectVar()).Op("*").Id(b.pkg.DialectName)
}

// guarded puts a guard against a nil or zero Dialect in front of a body, if the body needs one.
//
//	d = d.orDefault()
func (b *funcBuilder) guarded(body block) block {
	if !b.readsDialect || b.handlesNilDialect {
		return body
	}
	b.dialect.guardIsUsed = true
	d := b.dialectVar()
	guard := gofile.Assign(d, "=", d.Dot(b.dialect.guardMethod).Call())
	return append(block{guard}, body...)
}

// declarePrivate declares the function that b has built, under a private name, and returns that name.
// If the body uses a Dialect, that is the first parameter.
func (b *funcBuilder) declarePrivate(stem, doc string, results []*model.Type, body block) expr {
	name := b.privateName(stem)
	declaration := jen.Func().Id(name)
	params := b.paramList(0)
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

// A helper is a private function that may take a Dialect before its other arguments.
type helper struct {
	name         expr
	takesDialect bool
}

// declareHelper is like declarePrivate, for a function whose callers cannot tell whether it takes a Dialect.
func (b *funcBuilder) declareHelper(stem, doc string, results []*model.Type, body block) *helper {
	name := b.declarePrivate(stem, doc, results, body)
	return &helper{name: name, takesDialect: b.takesDialect()}
}

// callHelper returns a call of h. The caller needs no guard for it, as the helper has its own.
func (b *funcBuilder) callHelper(h *helper, args ...expr) expr {
	if h.takesDialect {
		b.passesDialect = true
		args = append([]expr{b.dialectVar()}, args...)
	}
	return h.name.Call(args...)
}

// inlinerByResults names the kernel that calls a function literal with so many results.
var inlinerByResults = map[int]string{1: "Inline", 2: "InlineLookup", 3: "InlineStep"}

// inlined wraps a body in a function literal, which the compiler inlines at sizes that it refuses for named functions.
//
//	return rulecInline(func() uint64 { ... })
func (b *funcBuilder) inlined(results []*model.Type, body block) block {
	literal := jen.Func().Params().Add(b.resultList(results...)).Block(b.guarded(body)...)
	b.handlesNilDialect = true // the guard is inside the literal
	inliner := b.kernel.Use(inlinerByResults[len(results)])
	return block{jen.Return(jen.Add(inliner).Call(literal))}
}

// setterReceiver returns the pointer through which a method such as UnmarshalText stores its result.
func (b *funcBuilder) setterReceiver() expr { return b.local("v") }

// store returns the statement *v = value, for such a method.
func (b *funcBuilder) store(value expr) jen.Code {
	return gofile.Assign(gofile.Prefix("*", b.setterReceiver()), "=", value)
}

// storeAndReturn returns the statements that end such a method with success.
func (b *funcBuilder) storeAndReturn(value expr) block {
	return block{b.store(value), gofile.Return(b.predeclared("nil"))}
}

// returnIterator returns the body of a function that returns an iterator.
//
//	return func(yield func(Item) bool) { body }
func (b *funcBuilder) returnIterator(item *model.Type, body func(yield expr) block) block {
	yield := b.local("yield")
	iterator := jen.Func().Params(b.yieldParam(yield, item)).Block(body(yield)...)
	return block{jen.Return(iterator)}
}

// yieldOrStop returns the statement if !yield(item) { return }.
func yieldOrStop(yield, item expr) jen.Code { return gofile.If(not(yield.Call(item)), jen.Return()) }

// callOf returns a call of a plain function, or of a method whose receiver is the first argument.
func callOf(fn *model.Func, args ...expr) expr {
	if fn.Method {
		return args[0].Dot(fn.Name).Call(args[1:]...)
	}
	return gofile.Name(fn.Name).Call(args...)
}
