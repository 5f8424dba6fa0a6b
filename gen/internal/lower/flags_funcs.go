package lower

import (
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

// offerFlagFuncs offers the parts of a flag set.
func (d *definition) offerFlagFuncs(o *partOwner, set *model.FlagSet) {
	t := set.Type
	offerBinary := func(key, doc string, body model.Builtin, out *model.Type) {
		f := methodOf(t, key, doc, body, out)
		f.Params = append(f.Params, param("w", t))
		d.offer(o, key, f)
	}
	offerBinary("Has", "reports whether v has every member of w.", model.FlagsHas, model.BoolType)
	offerBinary("HasAny", "reports whether v has a member of w.", model.FlagsHasAny, model.BoolType)
	if set.Wide {
		offerBinary("Union", "returns the members that are in v or in w.", model.FlagsUnion, t)
		offerBinary("Intersect", "returns the members that are in both v and w.", model.FlagsIntersect, t)
		offerBinary("Without", "returns the members of v that are not in w.", model.FlagsWithout, t)
	} else {
		reason := "is a method of wide flag sets, and " + set.Name + " is an integer"
		const fix = "give the definition `wide = true`"
		d.withhold(o, []string{"Union", "Intersect", "Without"}, reason, fix)
	}
	const membersDoc = "yields each member of v on its own."
	d.offer(o, "Members", methodOf(t, "Members", membersDoc, model.FlagsMembers, model.SeqOf(t)))
	if o.secondary == nil {
		d.offerImplicationFuncs(o, set)
	}
	d.offerFlagTextFuncs(o, set)
}

// offerImplicationFuncs offers the methods that follow `implies`. A set that uses that key has them by default,
// and any other has them on request.
func (d *definition) offerImplicationFuncs(o *partOwner, set *model.FlagSet) {
	t := set.Type
	offer := func(key, doc string, body model.Builtin, in *model.Var, out ...*model.Type) *part {
		p := o.resolvePart(key, key)
		if set.HasImplications() && p.presenceSetting() == nil {
			p.keep()
		}
		f := methodOf(t, key, doc, body, out...)
		f.Params = append(f.Params, in)
		d.addPart(p, f)
		return p
	}
	offer("Enable", "returns v with w and all that w implies.", model.FlagsEnable, param("w", t), t)
	offer("Disable", "returns v without w and all that implies w.", model.FlagsDisable, param("w", t), t)
	const applyDoc = `returns v after changes such as "+a,-b", from the left: + enables a flag and - disables it.` +
		"\nWith an error it returns v as it was."
	apply := offer("Apply", applyDoc, model.FlagsApply, param("changes", model.StringType), t, model.ErrorType)
	if apply.kept() {
		d.rejectCommas(set, apply.name)
	}
}

// rejectCommas reports the keys of a set that the method Apply could not read.
func (r reader) rejectCommas(set *model.FlagSet, applyName string) {
	for flag := range set.All() {
		if strings.Contains(flag.Key, ",") {
			const message = "a flag cannot be called %s, since commas part the changes that %s takes"
			r.errs.Errorf(flag.Pos, message, diag.Quote(flag.Key), applyName).
				Fix("rename it, or leave the method out with api = { Apply = false }")
		}
	}
}

// offerFlagTextFuncs offers the functions between flags and text.
func (d *definition) offerFlagTextFuncs(o *partOwner, set *model.FlagSet) {
	t := set.Type
	s := storage{
		def:           d,
		owner:         o,
		typ:           t,
		unmarshalText: model.FlagsUnmarshal,
		scan:          model.FlagsScan,
		value:         model.FlagsValue,
		set:           model.FlagsUnmarshal,
	}
	// The comments of MarshalText and UnmarshalText refer to String and Parse, unless those are left out.
	marshalDoc := "returns the keys of the members of v, joined by |."
	stringPart := s.offer("String", methodOf(t, "String", marshalDoc, model.FlagsString, model.StringType))
	if stringPart.kept() {
		marshalDoc = "returns the same text as " + stringPart.name + "."
	}
	s.offer("Text", methodOf(t, "MarshalText", marshalDoc, model.FlagsMarshal, model.BytesType, model.ErrorType))
	unmarshalDoc := "reads the keys of members and groups, joined by |."
	parse := s.offerParse(unmarshalDoc, model.FlagsParse)
	if parse.kept() {
		unmarshalDoc = "sets v to what " + parse.name + " reads."
	}
	s.offerUnmarshalText(unmarshalDoc)
	if o.secondary != nil {
		return
	}

	s.offerRequested(parse, marshalDoc)
	s.offer("Gob", methodOf(t, "GobEncode", marshalDoc, model.FlagsMarshal, model.BytesType, model.ErrorType))
	s.offer("Gob", s.setter("GobDecode", unmarshalDoc, param("text", model.BytesType), model.FlagsUnmarshal))
	s.offer("Lookup", flagLookup(set))
	s.offerSuggest()
}

// flagLookup returns the function that finds a member or a group by its key.
func flagLookup(set *model.FlagSet) *model.Func {
	t := set.Type
	lookup := model.NewLookup(t.Name, len(set.Members))
	index := addExactIndex(lookup, soleParam)
	values := newResultColumn(t.Name+"Value", t)
	for flag := range set.All() {
		lookup.Add(index, textEntry(flag.Key, flag.Pos))
		values.Append(model.Fixed(flag.Value))
	}
	return &model.Func{
		Name:    deriveName("Lookup", t.Name, ""),
		Doc:     "returns the member or the group whose key is s.",
		Params:  params(param("s", model.StringType)),
		Results: resultsOf(values),
		Body:    model.Probe{Lookup: lookup, Columns: []*model.Column{values}},
	}
}
