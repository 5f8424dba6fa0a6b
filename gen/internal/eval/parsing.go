package eval

import (
	"errors"
	"fmt"
	"strings"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/kernel"
	"github.com/rulec/rulec/gen/internal/model"
)

// This file converts rows and flags to and from text and the values of a database.
// Its error messages must be those of the generated code.

// failWith returns the results of a function that fails to produce a value of type t: zero, and the error.
func failWith(t *model.Type, err error) []model.Value { return values(t.Zero(), errorValue(err)) }

// unknownError is the error for a text that spells no value of type t.
func unknownError(t *model.Type, text string) error {
	message := "unknown " + t.Name + " " + chars.Quote(text)
	if choices := t.Choices(); choices != nil {
		message += kernel.Choices(len(choices), func(i int) string { return choices[i] })
	}
	if t.Parsing.Suggests {
		spellings := t.Spellings()
		message += kernel.DidYouMean(text, len(spellings), func(i int) string { return spellings[i].Text })
	}
	return errors.New(message)
}

// invalidError is the error for a number that is not a value of type t.
func invalidError(t *model.Type, number model.Value) error {
	return fmt.Errorf("invalid %s %v", t.Name, number)
}

// unscannableError is the error for a database value of a type that Scan does not take, such as a float.
func unscannableError(t *model.Type) error {
	return fmt.Errorf("cannot scan %s from a value of this type", t.Name)
}

// suggest returns the value of type t whose spelling is nearest to a text, and whether any is near enough.
func suggest(t *model.Type, text string) []model.Value {
	spellings := t.Spellings()
	i := kernel.Nearest(text, len(spellings), func(i int) string { return spellings[i].Text })
	if i < 0 {
		return values(t.Zero(), model.Bool(false))
	}
	return values(spellings[i].Value, model.Bool(true))
}

// marshalRow returns the results of an enum's MarshalText.
func marshalRow(t *model.Type, v model.Value) []model.Value {
	if row, isRow := v.(*model.Row); isRow {
		return values(model.String(row.Key), nil)
	}
	if v == t.Zero() && t.Enum.EmptyIsZero {
		return values(model.String(""), nil)
	}
	return failWith(model.BytesType, invalidError(t, v))
}

// storeRow returns the results of an enum's Value method. A zero that is not a row is stored as NULL.
func storeRow(t *model.Type, v model.Value) []model.Value {
	if row, isRow := v.(*model.Row); isRow {
		return values(model.SQL{Value: model.String(row.Key)}, nil)
	}
	if v == t.Zero() {
		return values(model.SQL{}, nil)
	}
	return failWith(model.StoredType, invalidError(t, v))
}

// unwrapSQL returns what an SQL value holds, which is nil for NULL. It returns any other value as it is.
func unwrapSQL(arg model.Value) model.Value {
	if scanned, isSQL := arg.(model.SQL); isSQL {
		return scanned.Value
	}
	return arg
}

// parseRow returns the results of an enum's Parse, UnmarshalText or Scan: a row and an error.
// Only Scan can be given anything but a text.
func parseRow(t *model.Type, probe model.Probe, arg model.Value) []model.Value {
	switch arg := unwrapSQL(arg).(type) {
	case nil:
		return values(t.Zero(), nil)
	case model.Int:
		if row, isRow := t.Enum.Numbered(arg).(*model.Row); isRow {
			return values(row, nil)
		}
		return failWith(t, invalidError(t, arg))
	case model.String:
		if entry := probe.Lookup.Find(values(arg)); entry != 0 {
			return values(probe.Columns[0].Cell(entry).Else, nil)
		}
		if arg == "" && t.Enum.EmptyIsZero && probe.Reading != model.Parses {
			return values(t.Zero(), nil)
		}
		return failWith(t, unknownError(t, string(arg)))
	}
	return failWith(t, unscannableError(t))
}

func (e *explainer) explainParseRow(probe model.Probe, arg model.Value) {
	results := parseRow(e.f.Results[0], probe, arg)
	row, isRow := results[0].(*model.Row)
	succeeded := results[1] == nil
	switch arg := unwrapSQL(arg).(type) {
	case nil:
		e.say("NULL stands for zero")
	case model.String:
		if succeeded && !isRow {
			e.say("the empty text stands for zero, which is no row")
		} else {
			e.explainKey(probe, arg)
		}
	default:
		if succeeded {
			e.sayAt(row.Pos, "%v has the number %v", row, arg)
		} else {
			e.say("no row has the number %v", arg)
		}
	}
}

// flagsText returns flags as a text such as "read|write".
func flagsText(v model.Flags) model.String { return model.String(strings.Join(v.Terms(), "|")) }

// parseFlags is the inverse of flagsText. It returns flags and an error.
func parseFlags(t *model.Type, text string) []model.Value {
	flags := t.Flags.Of()
	for _, key := range t.Flags.Split(text, "|") {
		more, ok := t.Flags.OfKey(key)
		if !ok {
			return failWith(t, unknownError(t, key))
		}
		flags = flags.Union(more)
	}
	return values(flags, nil)
}

// scanFlags returns the results of a flag set's Scan. It takes NULL, a text or, for a narrow set, an integer.
func scanFlags(t *model.Type, scanned model.SQL) []model.Value {
	set := t.Flags
	switch value := scanned.Value.(type) {
	case nil:
		return values(t.Zero(), nil)
	case model.String:
		return parseFlags(t, string(value))
	case model.Int:
		if set.Wide {
			return failWith(t, unscannableError(t))
		}
		// A database has only signed integers, so a negative one may be a uint64 with its top bit set.
		number := set.OfBits(value.Bits()).Integer()
		if flags, fits := set.OfInteger(number); fits {
			return values(flags, nil)
		}
		return failWith(t, invalidError(t, value))
	}
	return failWith(t, unscannableError(t))
}
