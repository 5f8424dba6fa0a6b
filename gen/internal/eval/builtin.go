package eval

import (
	"fmt"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
)

// callBuiltin returns the results of a builtin. If f is a method, args[0] is its receiver.
func (d *Dialect) callBuiltin(f *model.Func, builtin model.Builtin, args []model.Value) []model.Value {
	flags := func(i int) model.Flags { return args[i].(model.Flags) }
	switch builtin {
	case model.EnumString:
		return values(rowText(f.Params[0].Type, args[0]))
	case model.EnumValid:
		_, isRow := args[0].(*model.Row)
		return values(model.Bool(isRow))
	case model.EnumMarshal:
		return marshalRow(f.Params[0].Type, args[0])
	case model.EnumValue:
		return storeRow(f.Params[0].Type, args[0])
	case model.EnumValues:
		return values(allRows(f.Results[0].Elem.Enum))

	case model.Suggest:
		return suggest(f.Results[0], model.Plain(args[0]))
	case model.TypeName:
		return values(model.String(f.Params[0].Type.Name))

	case model.FlagsString:
		return values(flagsText(flags(0)))
	case model.FlagsMarshal:
		return values(flagsText(flags(0)), nil)
	case model.FlagsValue:
		return values(model.SQL{Value: flagsText(flags(0))}, nil)
	case model.FlagsScan:
		return scanFlags(f.Results[0], args[0].(model.SQL))
	case model.FlagsParse, model.FlagsUnmarshal:
		return parseFlags(f.Results[0], model.Plain(args[0]))
	case model.FlagsMembers:
		return values(eachMember(flags(0)))
	case model.FlagsEnable:
		return values(flags(0).Enable(flags(1)))
	case model.FlagsDisable:
		return values(flags(0).Disable(flags(1)))
	case model.FlagsApply:
		return applyChanges(flags(0), model.Plain(args[1]))
	case model.FlagsHas:
		return values(model.Bool(hasAll(flags(0), flags(1))))
	case model.FlagsHasAny:
		return values(model.Bool(hasAny(flags(0), flags(1))))
	case model.FlagsUnion:
		return values(flags(0).Union(flags(1)))
	case model.FlagsIntersect:
		return values(flags(0).Intersect(flags(1)))
	case model.FlagsWithout:
		return values(flags(0).Without(flags(1)))

	case model.DialectNew:
		_, err := New(d.pkg, args[0].(model.Record))
		return values(model.MadeDialect{Exists: err == nil}, errorValue(err))
	case model.DialectProfile:
		return d.profileOptions(model.Plain(args[0]))
	}
	panic(unhandled(builtin))
}

// profileOptions returns the options of the profile with the given name, and whether there is one.
func (d *Dialect) profileOptions(name string) []model.Value {
	if profile := d.pkg.Profile(name); profile != nil {
		return values(profile.Options, model.Bool(true))
	}
	return values(d.pkg.Options.Zero(), model.Bool(false))
}

// rowText returns what String prints for a value of an enum: the text of its row, or else a text like "Color(7)".
func rowText(t *model.Type, v model.Value) model.String {
	if row, isRow := v.(*model.Row); isRow {
		return model.String(row.Text)
	}
	return model.String(fmt.Sprintf("%s(%v)", t.Name, v))
}

func allRows(e *model.Enum) (all model.List) {
	for _, row := range e.Rows {
		all = append(all, row)
	}
	return all
}

// explainBuiltin quotes the comment of the function. If it enables or disables flags, it also names the implications.
func (e *explainer) explainBuiltin(builtin model.Builtin, args []model.Value) {
	doc := strings.ReplaceAll(e.f.Doc, "\n", " ")
	e.say("%s %s", e.f.Name, strings.TrimSuffix(doc, "."))

	if builtin == model.FlagsEnable || builtin == model.FlagsDisable {
		c := change{enables: builtin == model.FlagsEnable, flags: args[1].(model.Flags)}
		e.explainChanges(args[0].(model.Flags), c)
	}
	if builtin == model.FlagsApply {
		before := args[0].(model.Flags)
		changes, _ := parseChanges(before.Set, model.Plain(args[1]))
		e.explainChanges(before, changes...)
	}
}
