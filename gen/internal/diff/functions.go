package diff

import (
	"fmt"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
)

// compareFunctions compares what the two versions of a function return.
func (d *differ) compareFunctions(f pair[*model.Func]) {
	if shape(f.old) != shape(f.new) {
		return // no call fits both versions, and compareAPI reports the new signature
	}
	if roles := both(f, role); roles.old != roles.new {
		d.add(&Change{Subject: f.new.CallName(), Old: roles.old, New: roles.new})
		return
	}
	switch body := f.new.Body.(type) {
	case model.Builtin:
		d.compareBuiltins(f, body)
	case model.Read:
		d.compareFields(f, bodies[model.Read](f))
	case model.Probe:
		d.compareLookups(f, bodies[model.Probe](f))
	case model.BoundLookup:
		d.compareBoundLookups(bodies[model.BoundLookup](f))
	case model.Decode:
		d.compareDecoders(f, bodies[model.Decode](f))
	case model.Encode:
		d.compareEncoders(f, bodies[model.Encode](f))
	case *model.Decision:
		d.compareDecisions(f, bodies[*model.Decision](f))
	case model.MatrixCall:
		d.compareMatrices(f, bodies[model.MatrixCall](f))
	case model.VariantCall:
		d.compareVariants(bodies[model.VariantCall](f))
	}
}

// bodies returns the bodies of two functions that have the same role.
func bodies[B model.Body](f pair[*model.Func]) pair[B] {
	return pairOf(f.old.Body.(B), f.new.Body.(B))
}

// compareBuiltins compares the data behind a builtin, unless that is compared together with a type.
func (d *differ) compareBuiltins(f pair[*model.Func], builtin model.Builtin) {
	switch builtin {
	case model.EnumString:
		d.compareRowTexts(f)
	case model.EnumValues:
		d.compareRowOrder(f)
	case model.DialectNew:
		d.compareRequirements(f)
	case model.DialectProfile:
		d.compareProfiles(f)
	case model.Suggest:
		d.compareSuggestions(f)
	case model.EnumValid, model.EnumMarshal, model.EnumValue, model.TypeName:
		// These follow from the rows, which compareEnums covers.
	case model.FlagsString, model.FlagsMarshal, model.FlagsParse, model.FlagsUnmarshal, model.FlagsMembers,
		model.FlagsScan, model.FlagsValue, model.FlagsEnable, model.FlagsDisable, model.FlagsApply,
		model.FlagsHas, model.FlagsHasAny, model.FlagsUnion, model.FlagsIntersect, model.FlagsWithout:
		// These follow from the members, groups and implications, which compareFlagSets covers.
	}
}

// role says in words what a function is for. Functions of one role differ only in their data.
func role(f *model.Func) (words string) {
	spaced := func(name string) string { return strings.ReplaceAll(name, ".", " ") }
	switch body := f.Body.(type) {
	case model.Builtin:
		words = spaced(string(body))
	case model.Read:
		words = partRole(body.Part)
	case model.Probe:
		words = formRole(body.Form)
	case model.BoundLookup:
		words = "a lookup of a constant"
	case *model.Decision:
		words = "rules"
	case model.Decode:
		words = "a decoder"
	case model.Encode:
		words = "an encoder"
	case model.MatrixCall:
		words = spaced(string(body.Op))
	case model.VariantCall:
		words = spaced(string(body.Op))
	}
	return words
}

func formRole(form model.Form) (words string) {
	switch form {
	case model.General, model.OfString, model.OfBytes, model.InString, model.InBytes:
		words = "a lookup"
	case model.Scanning:
		words = "a scan of a word"
	case model.Matching:
		words = "a match of the longest key"
	}
	return words
}

func partRole(part model.ReadPart) (words string) {
	switch part {
	case model.Whole:
		words = "a field"
	case model.Length:
		words = "the length of a list"
	case model.Item:
		words = "an item of a list"
	case model.Admits:
		words = "a test of a list"
	}
	return words
}

// shape returns a text that is equal for two functions if their arguments and results can be compared.
func shape(f *model.Func) string {
	params := texts(f.Params, func(p *model.Var) string { return family(p.Type) })
	return fmt.Sprint(params, texts(f.Results, family))
}

// family returns a text that is equal for two types if their values can be compared. All integers can.
func family(t *model.Type) string {
	switch t.Kind {
	case model.KindInt:
		return "integer"
	case model.KindList:
		return "[]" + family(t.Elem)
	}
	return fmt.Sprint(goType(t), "#", t.Kind)
}
