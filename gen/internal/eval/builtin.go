package eval

import (
	"fmt"

	"github.com/rulec/rulec/gen/internal/model"
)

func (d *Dialect) builtin(f *model.Func, op model.Builtin, args []model.Value) []model.Value {
	flags := func(i int) model.Flags { return args[i].(model.Flags) }
	switch op {
	case model.EnumString:
		return values(rowText(f.Params[0].Type, args[0]))
	case model.EnumValid:
		_, isRow := args[0].(*model.Row)
		return values(model.Bool(isRow))
	case model.EnumMarshal:
		return marshalRow(f.Params[0].Type, args[0])
	case model.EnumValue:
		return storeRow(f.Params[0].Type, args[0])
	case model.Suggest:
		return suggest(f.Results[0], model.Plain(args[0]))
	case model.TypeName:
		return values(model.String(f.Params[0].Type.Name))
	case model.EnumValues:
		return values(allRows(f.Results[0].Elem.Enum))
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
		return values(members(flags(0)))
	case model.FlagsEnable:
		return values(flags(0).Enable(flags(1)))
	case model.FlagsDisable:
		return values(flags(0).Disable(flags(1)))
	case model.FlagsApply:
		return apply(flags(0), model.Plain(args[1]))
	case model.FlagsHas:
		return values(model.Bool(flags(0).Intersect(flags(1)) == flags(1)))
	case model.FlagsHasAny:
		return values(model.Bool(flags(0).Intersect(flags(1)) != flags(0).Set.Of()))
	case model.FlagsUnion:
		return values(flags(0).Union(flags(1)))
	case model.FlagsIntersect:
		return values(flags(0).Intersect(flags(1)))
	case model.FlagsWithout:
		return values(flags(0).Without(flags(1)))
	case model.DialectNew:
		_, err := New(d.pkg, args[0].(model.Record))
		return values(model.MadeDialect{Exists: err == nil}, failure(err))
	case model.DialectProfile:
		return d.profile(model.Plain(args[0]))
	}
	panic(unhandled(op))
}

func (d *Dialect) profile(name string) []model.Value {
	if profile := d.pkg.Profile(name); profile != nil {
		return values(profile.Options, model.Bool(true))
	}
	return values(d.pkg.Options.Zero(), model.Bool(false))
}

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

func members(v model.Flags) (list model.List) {
	for _, i := range v.Members() {
		list = append(list, v.Set.Members[i].Value)
	}
	return list
}
