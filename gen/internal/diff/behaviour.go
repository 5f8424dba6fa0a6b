package diff

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/prove"
	"github.com/rulec/rulec/gen/internal/sat"
)

// behaviour compares two versions of a function. One whose types have changed is left to the API.
func (d *differ) behaviour(old, new *model.Func) {
	if shape(old) != shape(new) {
		return
	}
	switch is := new.Body.(type) {
	case model.Builtin:
		d.builtin(old, new, is)
	case model.Read:
		if was, ok := old.Body.(model.Read); ok && (is.Part == model.Whole || is.Part == model.Admits) {
			d.read(old, new, was, is)
		}
	case model.Probe:
		// The other forms follow the plain one, and UnmarshalText follows that and the rows.
		if was, ok := old.Body.(model.Probe); ok && is.Form <= model.OfString && !new.Unmarshals() {
			d.probe(old, new, was, is)
		}
	case *model.Decision:
		if was, ok := old.Body.(*model.Decision); ok {
			d.decision(old, new, was, is)
		}
	case model.MatrixCall:
		if was, ok := old.Body.(model.MatrixCall); ok {
			d.matrix(old, new, was, is)
		}
	case model.VariantCall:
		if was, ok := old.Body.(model.VariantCall); ok && is.Op == model.VariantResolve {
			d.variants(was, is)
		}
	}
}

// shape is the same for two functions whose arguments and results can be compared.
func shape(f *model.Func) string {
	family := func(t *model.Type) string {
		if t.Kind == model.KindInt {
			return "integer"
		}
		return fmt.Sprint(t.Kind, t)
	}
	return fmt.Sprint(slices.Collect(model.Names(f.Params, func(p *model.Var) string { return family(p.Type) })), slices.Collect(model.Names(f.Results, family)))
}

// sharedRows yields each row that both versions of a table have.
func sharedRows(old, new *model.Enum) iter.Seq2[*model.Row, *model.Row] {
	return func(yield func(was, is *model.Row) bool) {
		for _, is := range new.Rows {
			if was := old.Row(is.Key); was != nil && !yield(was, is) {
				return
			}
		}
	}
}

func (d *differ) builtin(old, new *model.Func, op model.Builtin) {
	switch op {
	case model.EnumString:
		for was, is := range sharedRows(old.Params[0].Type.Enum, new.Params[0].Type.Enum) {
			d.cells(subject{name: is.Key + ".text"}, old, new, []model.Value{is}, model.Fixed(model.String(was.Text)), model.Fixed(model.String(is.Text)))
		}
	case model.FlagsParse:
		for is := range new.Results[0].Flags.All() {
			if was := old.Results[0].Flags.Named(is.Key); was != nil {
				d.group(new, was, is)
			}
		}
	case model.DialectProfile:
		d.profiles(new)
	case model.DialectNew:
		was, is := model.And(requirements(d.old)...), model.And(requirements(d.new)...)
		s := sat.Unconstrained(d.budget, was, is)
		for _, c := range []*Change{{Old: "accepted", New: "refused"}, {Old: "refused", New: "accepted"}} {
			if w := s.Least(s.Lit(was), s.Lit(is).Not()); w != nil {
				options := w.Record(d.new.Options)
				c.Subject, c.Witness = options.String(), prove.Command(d.new, model.Call{Func: new, Args: []model.Value{options}})
				d.add(c)
			}
			was, is = is, was
		}
	}
}

// missing returns the items of a that b lacks.
func missing(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(item string) bool { return slices.Contains(b, item) })
}

// sets reports how a set of words has changed.
func (d *differ) sets(name string, was, is []string, call model.Call) {
	lost, gained := missing(was, is), missing(is, was)
	if len(lost)+len(gained) == 0 {
		return
	}
	describe := func(with, without []string) string {
		var parts []string
		if len(with) > 0 {
			parts = append(parts, "with "+strings.Join(with, ", "))
		}
		if len(without) > 0 {
			parts = append(parts, "without "+strings.Join(without, ", "))
		}
		return strings.Join(parts, " and ")
	}
	d.add(&Change{Subject: name, Old: describe(lost, gained), New: describe(gained, lost), Witness: prove.Command(d.new, call)})
}

func (d *differ) group(parse *model.Func, was, is *model.Flag) {
	d.sets(is.Key, was.Value.Keys(), is.Value.Keys(), model.Call{Func: parse, Args: []model.Value{model.String(is.Key)}})
}

func (d *differ) profiles(f *model.Func) {
	settings := func(p *model.Profile) []string {
		return slices.Collect(model.Names(p.Options.Settings(), func(s model.Setting) string { return s.Field.Name + " = " + s.Value.String() }))
	}
	for _, is := range d.new.Profiles {
		if was := d.old.Profile(is.Name); was != nil {
			d.sets(is.Name, settings(was), settings(is), model.Call{Func: f, Args: []model.Value{model.String(is.Name)}})
		}
	}
}

func (d *differ) read(old, new *model.Func, was, is model.Read) {
	for a, b := range sharedRows(old.Params[0].Type.Enum, new.Params[0].Type.Enum) {
		before, after := was.Column.Cell(a.Index), is.Column.Cell(b.Index)
		if is.Part == model.Whole {
			d.cells(subject{name: b.Key + "." + is.Field}, old, new, []model.Value{b}, before, after)
			continue
		}
		admits := func(list model.Cell, row *model.Row) model.Cell {
			return model.Fixed(model.Bool(model.Admit(list.Else.(model.List), row)))
		}
		for x, y := range sharedRows(was.Column.Type.Elem.Enum, is.Column.Type.Elem.Enum) {
			d.cells(subject{name: b.Key + " on " + y.Key}, old, new, []model.Value{b, y}, admits(before, x), admits(after, y))
		}
	}
	if was.Miss != nil && is.Miss != nil {
		d.cells(subject{name: "no row"}, old, new, []model.Value{new.Params[0].Type.Enum.NoRow()}, model.Fixed(was.Miss), model.Fixed(is.Miss))
	}
}

func (d *differ) probe(old, new *model.Func, was, is model.Probe) {
	matching := func(l *model.Lookup) (how string) {
		for _, index := range l.Indexes {
			how += fmt.Sprint(index.Fold, index.Params, index.Only)
		}
		return how
	}
	rematched := matching(was.Lookup) != matching(is.Lookup)
	type effect struct {
		pos  diag.Pos
		text string
	}
	told, tried := map[effect]bool{}, map[[2]int]bool{}
	for _, entry := range slices.Concat(is.Lookup.Entries[1:], was.Lookup.Entries[1:]) {
		keys := [][]model.Value{entry.Args}
		if rematched {
			keys = append(keys, otherwiseTyped(entry.Args)...)
		}
		for _, args := range keys {
			a, b := was.Lookup.Find(translate(args, old)), is.Lookup.Find(translate(args, new))
			if tried[[2]int{a, b}] {
				continue
			}
			tried[[2]int{a, b}] = true
			// The last column of a keyword is its status, which says the most.
			for i := range slices.Backward(is.Columns) {
				before, after := was.Columns[i].Cell(a), is.Columns[i].Cell(b)
				if len(d.outcomes(before, after)) == 0 {
					continue
				}
				// Another way to type what one line spells adds nothing, if it changes in the same way.
				e := effect{entry.Pos, fmt.Sprint(i, before.Signature(), before.Value(0), after.Signature(), after.Value(0))}
				if !told[e] || !entry.Derived {
					told[e] = true
					d.cells(subject{of: is.Lookup, name: keyName(args)}, old, new, args, before, after)
				}
			}
		}
	}
}

// otherwiseTyped returns keys that differ from args in the case or in the whole of one string.
func otherwiseTyped(args []model.Value) (keys [][]model.Value) {
	for i, arg := range args {
		if s, ok := arg.(model.String); ok {
			for _, other := range []string{strings.ToUpper(string(s)), model.Fold(string(s)), string(s) + "?"} {
				keys = append(keys, slices.Replace(slices.Clone(args), i, i+1, model.Value(model.String(other))))
			}
		}
	}
	return keys
}

func keyName(args []model.Value) string {
	return strings.Join(slices.DeleteFunc(slices.Collect(model.Names(args, model.Plain)), func(s string) bool { return s == "" }), " ")
}

func (d *differ) decision(old, new *model.Func, was, is *model.Decision) {
	before := model.Cell{Choices: was.Cases, Else: cmp.Or(was.Default, old.Results[0].Zero())}
	after := model.Cell{Choices: is.Cases, Else: cmp.Or(is.Default, new.Results[0].Zero())}
	for _, o := range d.outcomes(before, after) {
		call := func(f *model.Func) model.Call {
			return model.Call{Func: f, Args: []model.Value{o.witness.Record(f.Params[0].Type)}}
		}
		c := d.add(&Change{Subject: call(new).Args[0].String(), Old: before.Value(o.old).String(), New: after.Value(o.new).String()})
		d.replay(c, call(old), call(new), o.witness)
	}
}
