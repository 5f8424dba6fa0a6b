package suite

import (
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/model"
)

// A table gathers the cases of a check under the dialects that they hold in.
type table struct {
	*builder
	*Check
	inDialects bool
	expected   int // about how many cases the next group will have
	groups     map[groupKey]*Group
	spreads    map[string]spread // by the signatures of some cells
}

type groupKey struct {
	dialects string
	only64   bool
}

func (b *builder) newTable(check *Check) *table {
	return &table{
		builder:    b,
		Check:      check,
		inDialects: b.pkg.Options != nil && slices.ContainsFunc(check.Funcs, needsDialect),
		groups:     map[groupKey]*Group{},
		spreads:    map[string]spread{},
	}
}

// needsDialect reports whether fn is a method of Dialect, or takes what such a method has parsed.
func needsDialect(fn *model.Func) bool {
	_, parsesArguments := fn.Body.(model.VariantCall)
	return fn.Dialect || parsesArguments
}

// expect makes room for so many cases, and a few more. In dialects there is no telling how they will be spread.
func (t *table) expect(cases int) {
	const more = 256
	if !t.inDialects {
		t.expected = cases + more
	}
}

func args(list ...model.Value) []model.Value { return list }

// add adds the case for some arguments in one dialect.
func (t *table) add(args []model.Value, d *Dialect) { t.addNamed("", args, d) }

func (t *table) addNamed(name string, args []model.Value, d *Dialect) {
	if c, ok := t.call(args, d); ok {
		c.Name = name
		t.keep(c, []*Dialect{d})
	}
}

// call returns the case for some arguments in a dialect. There is none if they do not parse, or if a
// message would quote a character that is newer than some Go, which would then print it otherwise.
func (t *table) call(args []model.Value, d *Dialect) (c Case, ok bool) {
	c.Args = args
	count := 0
	for _, fn := range t.Funcs {
		count += len(fn.Results)
	}
	c.Results = make([]model.Value, 0, count)
	for _, fn := range t.Funcs {
		results, asked, err := d.callAndWatch(fn, args)
		last := len(results) - 1
		if err != nil || fn.Results[last] == model.ErrorType && results[last] != nil && hasNewCharacter(args) {
			return c, false
		}
		if fn.Setter && results[last] != nil {
			results[0] = Before(fn.Results[0])
		}
		c.Results = append(c.Results, results...)

		decode, decodes := fn.Body.(model.Decode)
		switch call, _ := fn.Body.(model.VariantCall); {
		case decodes:
			c.Detail = model.UintOf(d.LooseBits(decode.Encoding, model.Number(args[0]).Bits()))
		case asked != nil:
			c.Detail = asked
		case call.Op == model.VariantSelector:
			c.Detail = model.Bool(d.IsDynamic(call, args[0]))
		case call.Op == model.VariantResolve:
			c.Detail = d.Reasons(fn, args)
		}
	}
	return c, true
}

// callAndWatch calls fn, and also returns the names of the lazy inputs that it asks.
func (d *Dialect) callAndWatch(fn *model.Func, args []model.Value) ([]model.Value, model.List, error) {
	if _, isDecision := fn.Body.(*model.Decision); !isDecision {
		results, err := d.Call(fn, args)
		return results, nil, err
	}
	var asked model.List
	d.OnLazy = func(input *model.Var) { asked = append(asked, model.String(input.Go)) }
	results, err := d.Call(fn, args)
	d.OnLazy = nil
	return results, asked, err
}

func hasNewCharacter(args []model.Value) bool {
	return slices.ContainsFunc(args, func(arg model.Value) bool {
		return strings.ContainsFunc(model.Plain(arg), func(r rune) bool { return !chars.Known(r) })
	})
}

// keep puts a case among those that hold in the same dialects.
func (t *table) keep(c Case, dialects []*Dialect) {
	only64 := false
	for i, arg := range c.Args {
		only64 = only64 || model.Needs64Bits(t.Params[i].Type, arg)
	}
	if t.Kind == Calls { // a profile's options are a result
		only64 = only64 || model.Needs64Bits(t.Funcs[0].Results[0], c.Results[0])
	}
	if !t.inDialects {
		t.keepIn(c, nil, only64)
		return
	}
	var anywhere, wide []*Dialect
	for _, d := range dialects {
		if only64 || d.only64 {
			wide = append(wide, d)
		} else {
			anywhere = append(anywhere, d)
		}
	}
	if anywhere != nil {
		t.keepIn(c, anywhere, false)
	}
	if wide != nil {
		t.keepIn(c, wide, true)
	}
}

func (t *table) keepIn(c Case, dialects []*Dialect, only64 bool) {
	var names strings.Builder
	for _, d := range dialects {
		names.WriteString(d.Name)
		names.WriteByte(0)
	}
	key := groupKey{names.String(), only64}
	group := t.groups[key]
	if group == nil {
		group = &Group{Dialects: dialects, Only64: only64, Cases: make([]Case, 0, t.expected)}
		t.groups[key] = group
		t.expected = 0
		for _, d := range dialects {
			t.named[d.Name] = d
		}
	}
	group.Cases = append(group.Cases, c)
}

// close gives the check its groups, in an order that does not depend on that of the cases.
func (t *table) close() {
	for _, key := range slices.SortedFunc(maps.Keys(t.groups), func(a, b groupKey) int {
		switch {
		case a.only64 == b.only64:
			return strings.Compare(a.dialects, b.dialects)
		case a.only64:
			return 1
		}
		return -1
	}) {
		t.Groups = append(t.Groups, t.groups[key])
	}
}
