package lower

import "github.com/rulec/rulec/gen/internal/model"

// offerFlagFuncs offers the parts of a flag set.
func (d *definition) offerFlagFuncs(o *partOwner, set *model.FlagSet) {
	t := set.Type
	binary := func(key, doc string, body model.Builtin, out *model.Type) {
		f := methodOf(t, key, doc, body, out)
		f.Params = append(f.Params, param("w", t))
		d.offer(o, key, f)
	}
	binary("Has", "reports whether v has every member of w.", model.FlagsHas, model.BoolType)
	binary("HasAny", "reports whether v has a member of w.", model.FlagsHasAny, model.BoolType)
	if set.Wide {
		binary("Union", "returns the members that are in v or in w.", model.FlagsUnion, t)
		binary("Intersect", "returns the members that are in both v and w.", model.FlagsIntersect, t)
		binary("Without", "returns the members of v that are not in w.", model.FlagsWithout, t)
	}
	const membersDoc = "yields each member of v on its own."
	d.offer(o, "Members", methodOf(t, "Members", membersDoc, model.FlagsMembers, model.SeqOf(t)))
	if o.secondary == nil {
		d.offerImplicationFuncs(o, set)
	}
	d.offerFlagTextFuncs(o, set)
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
	// The marshalling methods cite their twins, or explain themselves where those are left out.
	marshalDoc := "returns the keys of the members of v, joined by |."
	text := s.offer("String", methodOf(t, "String", marshalDoc, model.FlagsString, model.StringType))
	if text.kept() {
		marshalDoc = "returns the same text as " + text.name + "."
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

// flagLookup returns the function that finds one member or group.
func flagLookup(set *model.FlagSet) *model.Func {
	t := set.Type
	lookup := model.NewLookup(t.Name, len(set.Members))
	index := lookup.AddIndex(false, 0)
	values := &model.Column{Name: t.Name + "Value", Type: t, Optional: true}
	values.Append(model.Fixed(nil))
	for flag := range set.All() {
		lookup.Add(index, model.Entry{Args: []model.Value{model.String(flag.Key)}, Pos: flag.Pos})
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
