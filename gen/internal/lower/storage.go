package lower

import "github.com/rulec/rulec/gen/internal/model"

// A storage offers the functions that write and read the values of an enum or a flag set: as text, in a database,
// and on a command line. The two kinds of type differ only in the bodies and comments of those functions.
type storage struct {
	def   *definition
	owner *partOwner
	typ   *model.Type
	// The bodies of the methods UnmarshalText, Scan, Value and Set.
	unmarshalText, scan, value, set model.Body
}

// setter returns a method that reads a value from its argument, and stores it through its receiver.
func (s storage) setter(name, doc string, in *model.Var, body model.Body) *model.Func {
	return &model.Func{
		Name:    name,
		Setter:  true,
		Doc:     doc,
		Params:  params(in),
		Results: results(s.typ, model.ErrorType),
		Body:    body,
	}
}

func (s storage) offer(key string, f *model.Func) *part { return s.def.offer(s.owner, key, f) }

func (s storage) offerUnmarshalText(doc string) {
	s.offer("Text", s.setter("UnmarshalText", doc, param("text", model.BytesType), s.unmarshalText))
}

func (s storage) offerParse(doc string, body model.Body) *part {
	return s.offer("Parse", &model.Func{
		Name:    deriveName("Parse", s.typ.Name, ""),
		Doc:     doc,
		Params:  params(param("s", model.StringType)),
		Results: results(s.typ, model.ErrorType),
		Body:    body,
	})
}

// offerRequested offers ErrInvalid, SQL and Flag, which only the main type of a definition has, and only on request.
func (s storage) offerRequested(parse *part, valueDoc string) {
	errInvalid := s.owner.resolvePart("ErrInvalid", deriveName("ErrInvalid", s.typ.Name, ""))
	// ErrInvalid comes with a Parse that a setting asks for, but not with the one that a flag set has by default.
	// Otherwise it would take a Go name that the author has not asked for.
	if parse.kept() && parse.presenceSetting() != nil {
		errInvalid.keepUnlessRefused()
	}
	s.def.takePartName(errInvalid)
	if errInvalid.kept() {
		s.typ.Parsing.Err = errInvalid.name
	}

	const scanDoc = "sets v to the text or the number that a database has, or to zero for NULL."
	s.offer("SQL", s.setter("Scan", scanDoc, param("src", model.ScannedType), s.scan))
	s.offer("SQL", methodOf(s.typ, "Value", valueDoc, s.value, model.StoredType, model.ErrorType))
	s.offer("Flag", s.setter("Set", "sets v from a command line.", param("s", model.StringType), s.set))
	const typeDoc = "returns the name of the type, which package pflag shows in its help."
	s.offer("Flag", methodOf(s.typ, "Type", typeDoc, model.TypeName, model.StringType))
}

func (s storage) offerSuggest() {
	suggest := s.offer("Suggest", &model.Func{
		Name:    deriveName("Suggest", s.typ.Name, ""),
		Doc:     "returns the " + s.typ.Name + " whose spelling is nearest to s, if one is near.",
		Params:  params(param("s", model.StringType)),
		Results: results(s.typ, model.BoolType),
		Body:    model.Suggest,
	})
	s.typ.Parsing.Suggests = suggest.kept()
}
