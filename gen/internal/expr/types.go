package expr

import (
	"fmt"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

// typeOf returns the type of a constant or a variable. It is nil for a value that cannot be compared, such as a list.
func typeOf(value model.Value) *model.Type {
	switch value := value.(type) {
	case model.Bool, *model.Cond:
		return model.BoolType
	case model.Int:
		return model.Int64Type
	case model.Float:
		return model.FloatType
	case model.String:
		return model.StringType
	case *model.Row:
		return value.Enum.Type
	case model.Flags:
		return value.Set.Type
	case *model.Var:
		return value.Type
	}
	return nil
}

// hasKind reports whether t, which may be nil, is of the given kind.
func hasKind(t *model.Type, kind model.Kind) bool { return t != nil && t.Kind == kind }

// isVariable reports whether a value is an option or an input, rather than a constant.
func isVariable(value model.Value) bool {
	_, ok := value.(*model.Var)
	return ok
}

// Describe names the type of an expression's value for a message: "a string".
func Describe(value model.Value) string {
	switch value := value.(type) {
	case model.Int:
		return "an integer"
	case model.Float:
		return "a float"
	case model.String:
		return "a string"
	case *model.Row:
		return "a row of " + value.Enum.Name
	case model.Flags:
		return "a set of " + value.Set.Name
	case model.List:
		return "a list"
	case model.Record:
		return "a table"
	case *model.Var:
		return "a run-time " + value.Type.String()
	case *model.Cond:
		return "a run-time condition"
	}
	return "a boolean"
}

// Convert applies the implicit conversions to the type t, which may be nil: a string becomes the row or the flags
// that it names, and an integer becomes a float. Any other value comes back as it is, whether or not it has that type.
// Convert returns nil after reporting an unknown name.
func Convert(value model.Value, t *model.Type, pos diag.Pos, errs *diag.List) model.Value {
	switch value := value.(type) {
	case model.Int:
		if t == model.FloatType {
			f, _ := value.Big().Float64()
			return model.Float(f)
		}
	case model.String:
		if hasKind(t, model.KindRow) {
			return rowNamed(t.Enum, string(value), pos, errs)
		}
		if hasKind(t, model.KindFlags) {
			return flagsNamed(t.Flags, string(value), pos, errs)
		}
	}
	return value
}

func (ev *evaluator) convert(o operand, t *model.Type) model.Value {
	return Convert(o.value, t, ev.posOf(o), ev.errs)
}

// rowNamed returns the row that has a key, or nil after reporting that there is none.
func rowNamed(enum *model.Enum, key string, pos diag.Pos, errs *diag.List) model.Value {
	row := enum.Row(key)
	if row == nil {
		errs.Unknown(pos, enum.Name+" row", key, enum.Keys())
		return nil
	}
	errs.RecordUse(pos, row.Key, row.Pos)
	return row
}

// flagsNamed returns the flags that a text such as "read|write" names, or nil after reporting an unknown name.
// The empty text is the empty set, unless a flag has that key.
func flagsNamed(set *model.FlagSet, text string, pos diag.Pos, errs *diag.List) model.Value {
	flags := set.Of()
	for name := range strings.SplitSeq(text, "|") {
		if flag := set.Named(name); flag != nil {
			errs.RecordUse(pos, name, flag.Pos)
			flags = flags.Union(flag.Value)
		} else if text != "" {
			errs.Unknown(pos, "flag", name, set.Keys())
			return nil
		}
	}
	return flags
}

// suggestQuotes improves the error if the operand o is an unknown name, and a string in its place
// would suit the other operand. An author who writes `GPU == managed` most likely means "managed".
func (ev *evaluator) suggestQuotes(o, other operand) {
	fault := ev.unknownNames[o.Node]
	t := typeOf(other.value)
	takesString := hasKind(t, model.KindString) || hasKind(t, model.KindRow) || hasKind(t, model.KindFlags)
	if fault == nil || !takesString {
		return
	}
	name := ev.sourceOf(o.Node)
	namesRow := t.Kind == model.KindRow && t.Enum.Row(name) != nil
	namesFlag := t.Kind == model.KindFlags && t.Flags.Named(name) != nil
	advice := fmt.Sprintf("write %q in double quotes, and put the whole expression in single quotes", name)
	switch {
	case namesRow || namesFlag:
		fault.Fix("%s", advice)
	case fault.Suggestion != "":
		fault.Fix("%s If it is text, %s", fault.Remedy, advice)
	default:
		fault.Fix("if it is text, %s", advice)
	}
}
