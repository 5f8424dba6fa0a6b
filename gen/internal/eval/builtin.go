package eval

import (
	"fmt"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
)

func (d *Dialect) builtin(f *model.Func, op model.Builtin, args []model.Value) []model.Value {
	switch op {
	case model.EnumValues:
		var all model.List
		for _, row := range f.Results[0].Elem.Enum.Rows {
			all = append(all, row)
		}
		return values(all)
	case model.EnumString, model.EnumValid, model.EnumMarshal:
		return enumMethod(op, f.Params[0].Type, args[0])
	case model.FlagsParse, model.FlagsUnmarshal:
		return parseFlags(f.Results[0], model.Plain(args[0]))
	case model.DialectNew:
		_, err := New(d.pkg, args[0].(model.Record))
		return values(model.Bool(err == nil), failure(err))
	case model.DialectProfile:
		if profile := d.pkg.Profile(model.Plain(args[0])); profile != nil {
			return values(profile.Options, model.Bool(true))
		}
		return values(d.pkg.Options.Zero(), model.Bool(false))
	}
	return flagsMethod(op, args[0].(model.Flags), args[len(args)-1].(model.Flags))
}

func enumMethod(op model.Builtin, t *model.Type, v model.Value) []model.Value {
	row, valid := v.(*model.Row)
	switch {
	case op == model.EnumValid:
		return values(model.Bool(valid))
	case op == model.EnumString && valid:
		return values(model.String(row.Text))
	case op == model.EnumString:
		return values(model.String(fmt.Sprintf("%s(%v)", t.Name, v)))
	case valid:
		return values(model.String(row.Key), nil)
	}
	return values(model.String(""), failure(fmt.Errorf("invalid %s %v", t.Name, v)))
}

func flagsMethod(op model.Builtin, v, w model.Flags) []model.Value {
	switch op {
	case model.FlagsHas:
		return values(model.Bool(v.Intersect(w) == w))
	case model.FlagsHasAny:
		return values(model.Bool(v.Intersect(w) != v.Set.Of()))
	case model.FlagsUnion:
		return values(v.Union(w))
	case model.FlagsIntersect:
		return values(v.Intersect(w))
	case model.FlagsWithout:
		return values(v.Without(w))
	case model.FlagsMembers:
		var members model.List
		for _, i := range v.Members() {
			members = append(members, v.Set.Members[i].Value)
		}
		return values(members)
	}
	keys := v.Keys()
	if v.Strays() != 0 {
		keys = append(keys, fmt.Sprintf("%#x", v.Strays()))
	}
	switch text := model.String(strings.Join(keys, "|")); {
	case op == model.FlagsString:
		return values(text)
	case v.Strays() != 0:
		return values(model.String(""), unknown(v.Set.Type, keys[len(keys)-1]))
	default:
		return values(text, nil)
	}
}

func parseFlags(t *model.Type, text string) []model.Value {
	flags := t.Flags.Of()
	for key := range strings.SplitSeq(text, "|") {
		if flag := t.Flags.Named(key); flag != nil {
			flags = flags.Union(flag.Value)
		} else if text != "" {
			return values(t.Zero(), unknown(t, key))
		}
	}
	return values(flags, nil)
}
