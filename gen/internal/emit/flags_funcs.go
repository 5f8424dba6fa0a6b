package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// callFlags returns a call of one of a flag set's builtins. If the API leaves that out, it calls a private stand-in.
func (d *definition) callFlags(set *model.FlagSet, builtin model.Builtin, args ...expr) expr {
	if fn := d.builtinFunc(set.Type, builtin); fn != nil {
		return callOf(fn, args...)
	}
	standIns := d.flagSets[set].standIns
	if !isSet(standIns[builtin]) {
		fn := flagsStandIn(set.Type, builtin)
		fn.Name = d.privateName(set.Type.Name + fn.Name)
		standIns[builtin] = gofile.Name(fn.Name)
		d.declareFunc(d.support, fn)
	}
	return standIns[builtin].Call(args...)
}

// flagsStandIn describes, as a plain function, one of the builtins that other functions of a flag set call.
func flagsStandIn(t *model.Type, builtin model.Builtin) *model.Func {
	v, w := param("v", t), param("w", t)
	binary := func(name, doc string) *model.Func {
		return &model.Func{Name: name, Doc: doc, Params: []*model.Var{v, w}, Results: []*model.Type{t}}
	}
	byBuiltin := map[model.Builtin]*model.Func{
		model.FlagsString: {
			Name:    "String",
			Doc:     "returns the keys of the members of v, joined by |.",
			Params:  []*model.Var{v},
			Results: []*model.Type{model.StringType},
		},
		model.FlagsParse: {
			Name:    "Parse",
			Doc:     "reads the keys of members and groups, joined by |.",
			Params:  []*model.Var{param("s", model.StringType)},
			Results: []*model.Type{t, model.ErrorType},
		},
		model.FlagsUnion:     binary("Union", "returns the members that are in v or in w."),
		model.FlagsIntersect: binary("Intersect", "returns the members that are in both v and w."),
		model.FlagsWithout:   binary("Without", "returns the members of v that are not in w."),
		model.FlagsEnable:    binary("Enable", "returns v with w and all that w implies."),
		model.FlagsDisable:   binary("Disable", "returns v without w and all that implies w."),
	}
	fn := byBuiltin[builtin]
	fn.Body = builtin
	return fn
}

// bitOperators holds the Go operator for each way to combine two values of a flag set.
var bitOperators = map[model.Builtin]string{
	model.FlagsUnion:     "|",
	model.FlagsIntersect: "&",
	model.FlagsWithout:   "&^",
}

// combineFlags returns the union, the intersection or the difference of v and w: v | w, or v.Union(w) if they are wide.
func (d *definition) combineFlags(set *model.FlagSet, operation model.Builtin, v, w expr) expr {
	if set.Wide {
		return d.callFlags(set, operation, v, w)
	}
	return v.Op(bitOperators[operation], w)
}

// flagsCombine returns the body of Union, Intersect or Without, which only wide flags have.
//
//	for i := range v.words {
//		v.words[i] |= w.words[i]
//	}
//	return v
func (b *funcBuilder) flagsCombine(operation model.Builtin) block {
	v, w := b.args[0], b.args[1]
	i := b.local("i")
	step := gofile.Assign(v.Dot(wordsField).Index(i), bitOperators[operation]+"=", w.Dot(wordsField).Index(i))
	return block{forIndex(i, v.Dot(wordsField), step), gofile.Return(v)}
}

// flagsOverlap returns the condition that v and w have a member in common.
func (d *definition) flagsOverlap(set *model.FlagSet, v, w expr) expr {
	empty := d.flags(set.Of())
	if set.Wide {
		empty = empty.Parens() // a composite literal needs them in the header of an if
	}
	return d.combineFlags(set, model.FlagsIntersect, v, w).Op("!=", empty)
}

func (b *funcBuilder) flagsHas(set *model.FlagSet) block {
	v, w := b.args[0], b.args[1]
	common := b.combineFlags(set, model.FlagsIntersect, v, w)
	return block{gofile.Return(common.Op("==", w))}
}

func (b *funcBuilder) flagsHasAny(set *model.FlagSet) block {
	return block{gofile.Return(b.flagsOverlap(set, b.args[0], b.args[1]))}
}

// keyTable returns the table with the columns "key" and "value", and declares it on first use.
// It lists the members and then, if any function reads keys from a text, the groups.
func (d *definition) keyTable(set *model.FlagSet) *table {
	data := d.flagSets[set]
	if data.keys != nil {
		return data.keys
	}
	flags := set.Members
	doc := "holds the members of " + set.Type.Name + "."
	readers := []model.Builtin{model.FlagsParse, model.FlagsUnmarshal, model.FlagsScan, model.FlagsApply, model.Suggest}
	if len(set.Groups) > 0 && d.hasBuiltin(set.Type, readers...) {
		flags = slices.Collect(set.All())
		doc = "holds the members of " + set.Type.Name + ", and then its groups."
	}
	data.keys = d.declareTable(tableSpec{
		stem:    set.Type.Name + "Keys",
		doc:     doc,
		records: len(flags),
		columns: []column{
			{name: "key", typ: model.StringType, value: func(i int) model.Value { return model.String(flags[i].Key) }},
			{name: "value", typ: set.Type, value: func(i int) model.Value { return flags[i].Value }},
		},
	})
	return data.keys
}

// forMembers returns a loop over the members that the function's first argument has.
//
//	for _, member := range &qualKeys {
//		if v&member.value != 0 {
//			body
//		}
//	}
func (b *funcBuilder) forMembers(set *model.FlagSet, body func(key, value expr) block) jen.Code {
	keys := b.keyTable(set)
	members := addressOf(keys.array)
	if groups := keys.records - len(set.Members); groups > 0 {
		members = keys.array.Slice(omitted, b.length(keys.array).Op("-", gofile.Int(groups)))
	}
	member := b.local("member")
	key, value := member.Dot("key"), member.Dot("value")
	isPresent := b.flagsOverlap(set, b.args[0], value)
	return gofile.Range(member, members, gofile.If(isPresent, body(key, value)...))
}

// flagsMembers returns the body of the method that yields each member of its receiver.
func (b *funcBuilder) flagsMembers(set *model.FlagSet) block {
	return b.returnIterator(set.Type, func(yield expr) block {
		yieldValue := func(_, value expr) block { return block{yieldOrStop(yield, value)} }
		return block{b.forMembers(set, yieldValue)}
	})
}
