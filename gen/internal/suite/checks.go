package suite

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
)

// A topic is what the functions of one check have in common. Functions with equal topics are tested together.
// Most fields of a topic are zero.
type topic struct {
	receiver *model.Type // the type of their first parameter or, if arity is 0, the type that they parse
	arity    int
	lookup   *model.Lookup
	lexing   model.Form // Scanning or Matching, which are tested apart from the other forms of their lookup
	matrix   *model.Matrix
	dialect  bool        // they are methods of Dialect
	alone    *model.Func // is set for a function that has a check to itself
}

// A placement says where a function goes.
type placement struct {
	topic    topic
	kind     Kind
	inOthers bool // it goes in the Others of its check, and not in the Funcs
}

// checksOf groups the functions of a definition into checks, which have no cases yet.
func checksOf(def *model.Definition) (checks []*Check) {
	byTopic := map[topic]*Check{}
	for _, fn := range def.Funcs {
		place := placementOf(fn)
		check := byTopic[place.topic]
		if check == nil {
			check = newCheck(place.topic, fn)
			byTopic[place.topic] = check
			checks = append(checks, check)
		}
		if place.kind != Calls {
			check.Kind = place.kind
		}
		if place.inOthers {
			check.Others = append(check.Others, fn)
		} else {
			check.Funcs = append(check.Funcs, fn)
		}
	}
	for _, check := range checks {
		check.adjustToKind()
	}
	return checks
}

// newCheck returns an empty check, given the first of its functions.
// It is named after that function, unless it tests the methods of a type that take no arguments.
func newCheck(about topic, first *model.Func) *Check {
	if about.receiver != nil && about.arity == 1 && !about.dialect {
		return &Check{Name: about.receiver.Name, Params: []*model.Var{{Name: "v", Type: about.receiver}}}
	}
	return &Check{Name: checkName(first), Params: first.Params}
}

// checkName returns the name of a function as a Go identifier, such as Op_String for a method.
func checkName(fn *model.Func) string { return strings.ReplaceAll(fn.CallName(), ".", "_") }

// adjustToKind gives a check that has all its functions the shape that its Kind describes.
func (c *Check) adjustToKind() {
	switch c.Kind {
	case Words:
		ofString := stringForm(c.Others[0])
		c.Name = ofString.Name
		c.Params = ofString.Params
		c.Funcs = slices.Insert(c.Funcs, 0, ofString)
	case Subjects:
		c.Params = []*model.Var{{Name: "spellings", Type: model.SliceOf(c.Params[0].Type)}}
	case Lexing:
		c.Others = c.Funcs[1:]
		c.Funcs = c.Funcs[:1]
	}
}

// stringForm returns a copy of a lookup, of any form, that takes a string.
func stringForm(lookup *model.Func) *model.Func {
	probe := lookup.Body.(model.Probe)
	probe.Form = model.OfString
	ofString := *lookup
	ofString.Body = probe
	ofString.Params = []*model.Var{{Name: "s", Type: model.StringType}}
	return &ofString
}

// placementOf says which check a function belongs to.
func placementOf(fn *model.Func) placement {
	switch body := fn.Body.(type) {
	case model.Builtin:
		return builtinPlacement(fn, body)
	case model.Read:
		return readPlacement(fn, body)
	case model.Probe:
		return probePlacement(fn, body)
	case model.MatrixCall:
		if body.Op != model.MatrixDistance {
			return placement{topic: topic{matrix: body.Matrix}}
		}
	case model.VariantCall:
		if body.Op == model.VariantBest || body.Op == model.VariantResolve {
			context := fn.Params[1].Type
			return placement{topic: topic{receiver: context, arity: len(fn.Params)}}
		}
	case *model.Decision, model.BoundLookup, model.Decode, model.Encode:
		// Each is tested alone.
	}
	return alone(fn)
}

func alone(fn *model.Func) placement { return placement{topic: topic{alone: fn}} }

// builtinPlacement groups the builtins of one type that take the same arguments.
func builtinPlacement(fn *model.Func, builtin model.Builtin) placement {
	switch builtin {
	case model.EnumValues:
		return placement{topic: topic{receiver: fn.Results[0].Elem, arity: 1}, kind: Rows, inOthers: true}
	case model.EnumString, model.EnumValid, model.EnumMarshal, model.EnumValue:
		return placement{topic: topic{receiver: fn.Params[0].Type, arity: 1}, kind: Rows}
	case model.FlagsString, model.FlagsMarshal, model.FlagsValue, model.FlagsMembers,
		model.FlagsHas, model.FlagsHasAny, model.FlagsUnion, model.FlagsIntersect, model.FlagsWithout:
		return placement{topic: topic{receiver: fn.Params[0].Type, arity: len(fn.Params)}}
	case model.FlagsParse, model.FlagsUnmarshal:
		return placement{topic: topic{receiver: fn.Results[0]}}
	case model.FlagsEnable, model.FlagsDisable, model.FlagsApply,
		model.Suggest, model.TypeName, model.FlagsScan, model.DialectNew, model.DialectProfile:
		// Each is tested alone.
	}
	return alone(fn)
}

// readPlacement groups the accessors of one table. Those that depend on the dialect have a check of their own.
func readPlacement(fn *model.Func, read model.Read) placement {
	if read.Part == model.Admits {
		return placement{topic: topic{alone: fn}, kind: Subjects, inOthers: true}
	}
	if read.Column.Listed != nil {
		return alone(fn) // a table may have many such columns, and each needs only a few cases
	}
	accessors := topic{receiver: fn.Params[0].Type, arity: 1, dialect: fn.Dialect}
	if fn.Dialect {
		return placement{topic: accessors}
	}
	return placement{topic: accessors, kind: Rows, inOthers: read.Part != model.Whole}
}

// probePlacement groups the functions of one lookup.
func probePlacement(fn *model.Func, probe model.Probe) placement {
	if probe.Reading == model.Scans {
		return alone(fn) // it takes an SQL value, and not a text
	}
	place := placement{topic: topic{lookup: probe.Lookup, dialect: fn.Dialect}}
	switch probe.Form {
	case model.General:
		place.kind = Calls
	case model.OfString, model.OfBytes, model.InString, model.InBytes:
		place.kind = Words
		place.inOthers = true
	case model.Scanning, model.Matching:
		place.kind = Lexing
		place.topic.lexing = probe.Form
	}
	return place
}

// fill adds the cases that suit the functions of the check.
func (b *builder) fill() {
	switch b.Kind {
	case Rows:
		b.tryRows()
	case Subjects:
		b.trySubjects()
	case Calls, Words, Lexing:
		b.fillFor(b.Funcs[0])
	}
}

// fillFor adds the cases that suit one function. The other functions of the check take the same arguments.
func (b *builder) fillFor(fn *model.Func) {
	switch body := fn.Body.(type) {
	case model.Builtin:
		b.tryBuiltin(fn, body)
	case model.Read:
		if body.Column.Listed != nil {
			b.tryListedRows(body.Column.Listed)
		} else {
			b.tryRows()
		}
	case model.Probe:
		switch {
		case b.Kind == Lexing:
			b.trySources(body)
		case body.Reading == model.Scans:
			b.tryRowsFromSQL(body.Lookup)
		default:
			b.tryLookup(body.Lookup)
		}
	case model.BoundLookup:
		b.tryBoundLookup(body)
	case *model.Decision:
		b.tryDecision(body)
	case model.MatrixCall:
		if body.Op == model.MatrixDistance {
			b.tryDistances(body.Matrix)
		} else {
			b.tryCandidates(body.Matrix)
		}
	case model.VariantCall:
		b.tryVariants(body)
	case model.Decode:
		b.tryDecoder(body.Encoding)
	case model.Encode:
		b.tryEncoder(body.Encoding)
	}
}

// tryBuiltin adds the cases that suit a builtin.
func (b *builder) tryBuiltin(fn *model.Func, builtin model.Builtin) {
	switch builtin {
	case model.EnumValues, model.EnumString, model.EnumValid, model.EnumMarshal, model.EnumValue:
		b.tryRows()
	case model.Suggest:
		b.trySuggestions(fn.Results[0])
	case model.TypeName:
		b.try(args(fn.Params[0].Type.Zero()))
	case model.FlagsEnable:
		b.tryEnable(fn.Results[0].Flags)
	case model.FlagsDisable:
		b.tryDisable(fn.Results[0].Flags)
	case model.FlagsApply:
		b.tryApply(fn.Params[0].Type.Flags)
	case model.FlagsScan:
		b.tryFlagsFromSQL(fn.Results[0].Flags)
	case model.FlagsString, model.FlagsMarshal, model.FlagsValue, model.FlagsMembers:
		b.tryFlagValues(fn.Params[0].Type.Flags)
	case model.FlagsHas, model.FlagsHasAny, model.FlagsUnion, model.FlagsIntersect, model.FlagsWithout:
		b.tryFlagPairs(fn.Params[0].Type.Flags)
	case model.FlagsParse, model.FlagsUnmarshal:
		b.tryFlagTexts(fn.Results[0].Flags)
	case model.DialectNew:
		b.tryRequirements()
	case model.DialectProfile:
		b.tryProfiles()
	}
}
