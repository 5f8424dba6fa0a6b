package suite

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/sat"
)

// maxSamples bounds the calls that only try again what others have tried.
const maxSamples = 64

// sample returns a few items, evenly spread.
func sample[T any](items []T) (few []T) {
	for i := 0; i < len(items); i += 1 + len(items)/maxSamples {
		few = append(few, items[i])
	}
	return few
}

func args(list ...model.Value) []model.Value { return list }

// fill writes the cases that suit the functions of the table.
func (t *table) fill() {
	f := t.funcs[0]
	switch body := f.Body.(type) {
	case model.Probe:
		t.probes(body.Lookup)
	case *model.Decision:
		t.decisions(f, body)
	case model.MatrixCall:
		t.matrices(body)
	case model.VariantCall:
		t.variants(body)
	case model.Read:
		t.rows(body)
	case model.Builtin:
		t.builtins(f, body)
	}
}

// rowsAndMore returns the rows of e, then some numbers that are no row.
func rowsAndMore(e *model.Enum) (values []model.Value) {
	others := []model.Int{{}, e.Type.Min, e.Type.Max}
	for i, row := range e.Rows {
		if values = append(values, row); len(others) < maxSamples && !e.Consecutive() || i == 0 || i == len(e.Rows)-1 {
			before, _ := row.Number.Add(-1)
			after, _ := row.Number.Add(1)
			others = append(others, before, after)
		}
	}
	slices.SortFunc(others, model.Int.Compare)
	for _, n := range slices.Compact(others) {
		if e.Numbered(n) == model.Value(n) && e.Type.Holds(n) {
			values = append(values, n)
		}
	}
	return values
}

func (t *table) rows(read model.Read) {
	params := t.funcs[0].Params
	values := rowsAndMore(params[0].Type.Enum)
	if read.Part == model.Item || read.Part == model.Admits {
		t.items(read, values)
		return
	}
	var cells []model.Cell
	for _, v := range values {
		row, isRow := v.(*model.Row)
		cells = cells[:0]
		for _, f := range t.funcs {
			if read, ok := f.Body.(model.Read); ok && isRow && f.Dialect {
				cells = append(cells, read.Column.Cell(row.Index))
			}
		}
		if isRow || t.funcs[0].Results[0].Kind != model.KindForeign || read.Miss != nil {
			t.across(args(v), cells...)
		}
	}
}

// items tries each item of each row's list, and one more.
func (t *table) items(read model.Read, rows []model.Value) {
	var all []model.Value
	if read.Part == model.Admits {
		all = rowsAndMore(read.Column.Type.Elem.Enum)
	}
	for n, v := range rows {
		var list model.List
		if row, ok := v.(*model.Row); ok {
			list = read.Column.Cell(row.Index).Else.(model.List)
		}
		for i, item := range list {
			if read.Part == model.Item {
				item = model.IntOf(i)
			}
			t.across(args(v, item))
		}
		if all != nil {
			t.across(args(v, all[n%len(all)]))
		} else if n < maxSamples || n >= len(rows)-maxSamples {
			t.across(args(v, model.IntOf(len(list))))
		}
	}
}

func (t *table) probes(lookup *model.Lookup) {
	params := t.funcs[0].Params
	if params[0].Type.Kind != model.KindForeign {
		unknown := make([]model.Value, len(params))
		for i, p := range params {
			unknown[i] = p.Type.Zero()
		}
		t.probe(unknown, lookup.Find(unknown))
	}
	for i, entry := range lookup.Entries[1:] {
		t.probe(entry.Args, i+1)
	}
	for _, entry := range sample(lookup.Entries[1:]) {
		for i, arg := range entry.Args {
			for _, near := range neighbours(params[i].Type, arg) {
				changed := slices.Clone(entry.Args)
				changed[i] = near
				t.probe(changed, lookup.Find(changed))
			}
		}
	}
}

func (t *table) probe(args []model.Value, entry int) {
	var cells []model.Cell
	for _, f := range t.funcs {
		for _, column := range f.Body.(model.Probe).Columns {
			if column.Varies() {
				cells = append(cells, column.Cell(entry))
			}
		}
	}
	t.across(args, cells...)
}

// neighbours returns values that differ a little from v.
func neighbours(t *model.Type, v model.Value) (near []model.Value) {
	switch t.Kind {
	case model.KindString:
		s := string(v.(model.String))
		near = args(model.String(s+"x"), model.String(strings.ToUpper(s)))
		if n := len(s); n > 2 {
			// With the same ends, and the same length modulo 16, these pass the filter and reach the compare.
			near = append(near, model.String(s[:n-2]+"?"+s[n-1:]), model.String(s+strings.Repeat("\x00", 15)+s[n-1:]))
		}
	case model.KindBool:
		return args(!v.(model.Bool))
	case model.KindFlags:
		return args(t.Zero())
	case model.KindInt, model.KindRow:
		for _, step := range []int{-1, 1} {
			if n, ok := model.Number(v).Add(step); ok && t.Holds(n) && t.Enum != nil {
				near = append(near, t.Enum.Numbered(n))
			} else if ok && t.Holds(n) {
				near = append(near, n)
			}
		}
	}
	return near
}

func (t *table) builtins(f *model.Func, op model.Builtin) {
	switch op {
	case model.EnumValues:
		t.across(nil)
	case model.EnumString, model.EnumValid, model.EnumMarshal:
		t.rows(model.Read{})
	case model.DialectNew:
		t.requirements()
	case model.DialectProfile:
		for _, profile := range t.pkg.Profiles {
			t.across(args(model.String(profile.Name)))
		}
		t.across(args(model.String("no such profile")))
	case model.FlagsParse, model.FlagsUnmarshal:
		for _, v := range flagValues(f.Results[0].Flags) {
			t.across(args(model.String(strings.Join(v.Keys(), "|"))))
		}
		for flag := range f.Results[0].Flags.All() {
			t.across(args(model.String(flag.Key)))
			t.across(args(model.String(flag.Key + "|")))
		}
		t.across(args(model.String("?")))
	default:
		values := flagValues(f.Params[0].Type.Flags)
		for i, v := range values {
			if len(f.Params) == 1 {
				t.across(args(v))
				if stray, ok := v.WithStray(); ok && i < 2 {
					t.across(args(stray))
				}
				continue
			}
			for _, w := range []model.Flags{v, values[0], values[(i+1)%len(values)], values[len(values)-1]} {
				t.across(args(v, w))
			}
		}
	}
}

// flagValues returns no flags, each member and group, and all flags.
func flagValues(set *model.FlagSet) []model.Flags {
	values, all := []model.Flags{set.Of()}, set.Of()
	for flag := range set.All() {
		values, all = append(values, flag.Value), all.Union(flag.Value)
	}
	return append(values, all)
}

// requirements tries each `requires` on both sides of each of its atoms.
func (t *table) requirements() {
	t.across(args(t.pkg.Options.Zero()))
	for i, option := range t.pkg.Options.Fields {
		if option.Requires == nil {
			continue
		}
		valid := option.Valid()
		s := sat.Unconstrained(t.budget, valid)
		var earlier []sat.Lit // only the first broken requirement shows
		for _, other := range s.Constrained() {
			if other.Index < i {
				earlier = append(earlier, s.Lit(other.Valid()))
			}
		}
		eachSide(s, valid, earlier, func(_ *model.Cond, lits []sat.Lit) {
			if w := s.Least(lits...); w != nil {
				t.across(args(w.Record(t.pkg.Options)))
			}
		})
	}
}
