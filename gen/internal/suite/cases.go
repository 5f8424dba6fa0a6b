package suite

import (
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/model"
)

// A builder collects the cases of one check, grouped by the dialects that they hold in.
// Its methods whose names start with "try" choose arguments, and add cases for them.
type builder struct {
	*Check
	*dialectPool
	inDialects    bool // the results may depend on the dialect
	expectedCases int  // the capacity to give the next group
	groups        map[groupKey]*Group
	classes       map[string][]dialectClass // caches classesOf, by the signatures of the cells
}

type groupKey struct {
	dialects string // their names
	only64   bool
}

func newBuilder(check *Check, dialects *dialectPool) *builder {
	return &builder{
		Check:       check,
		dialectPool: dialects,
		inDialects:  dialects.pkg.Options != nil && slices.ContainsFunc(check.Funcs, needsDialect),
		groups:      map[groupKey]*Group{},
		classes:     map[string][]dialectClass{},
	}
}

// needsDialect reports whether fn is a method of Dialect, or takes arguments that such a method has parsed.
func needsDialect(fn *model.Func) bool {
	_, takesParsed := fn.Body.(model.VariantCall)
	return fn.Dialect || takesParsed
}

// reserve makes room for about so many cases. It does nothing for a check in dialects,
// whose cases may fall into any number of groups.
func (b *builder) reserve(cases int) {
	const roomForMisses = 256
	if !b.inDialects {
		b.expectedCases = cases + roomForMisses
	}
}

// args returns its arguments as a slice.
func args(values ...model.Value) []model.Value { return values }

// try adds the cases for a call, given the cells that the call reads. It makes the call in the usual dialects,
// and in those that tell the choices of the cells apart. Dialects that give the same results share one case.
func (b *builder) try(args []model.Value, cells ...model.Cell) {
	if !b.inDialects {
		b.add(args, b.zero)
		return
	}
	var cases []Case
	var dialects [][]*Dialect // for each of the cases
	for _, class := range b.classesOf(cells) {
		c, ok := b.run(args, class[0])
		if !ok {
			continue
		}
		if i := slices.IndexFunc(cases, c.hasSameResults); i >= 0 {
			dialects[i] = slices.Concat(dialects[i], class)
			continue
		}
		cases = append(cases, c)
		dialects = append(dialects, class)
	}
	for i, c := range cases {
		b.keep(c, dialects[i])
	}
}

// tryTexts calls try for each of some texts, with no cells.
func (b *builder) tryTexts(texts ...string) {
	for _, text := range texts {
		b.try(args(model.String(text)))
	}
}

func (c Case) hasSameResults(other Case) bool {
	return model.Equal(model.List(c.Results), model.List(other.Results)) && model.Equal(c.Detail, other.Detail)
}

// add adds the case for a call in one dialect.
func (b *builder) add(args []model.Value, d *Dialect) { b.addNamed("", args, d) }

func (b *builder) addNamed(name string, args []model.Value, d *Dialect) {
	c, ok := b.run(args, d)
	if ok {
		c.Name = name
		b.keep(c, []*Dialect{d})
	}
}

// run calls each function of the check in the interpreter, and returns the results as a case.
// It returns false for a call that a test cannot make or cannot rely on.
func (b *builder) run(args []model.Value, d *Dialect) (c Case, ok bool) {
	count := 0
	for _, fn := range b.Funcs {
		count += len(fn.Results)
	}
	c = Case{Args: args, Results: make([]model.Value, 0, count)}
	for _, fn := range b.Funcs {
		results, lazyInputs, err := d.callAndWatch(fn, args)
		if err != nil {
			return c, false // the arguments do not parse
		}
		last := len(results) - 1
		failed := fn.Results[last] == model.ErrorType && results[last] != nil
		if failed && hasNewCharacter(args) {
			return c, false // how the error quotes that character depends on the version of Go
		}
		if failed && fn.Setter {
			results[0] = InitialValue(fn.Results[0])
		}
		c.Results = append(c.Results, results...)
		if detail := d.detailOf(fn, args, lazyInputs); detail != nil {
			c.Detail = detail
		}
	}
	return c, true
}

// callAndWatch calls fn, and also returns the Go names of the lazy inputs that it calls.
func (d *Dialect) callAndWatch(fn *model.Func, args []model.Value) ([]model.Value, model.List, error) {
	if _, isDecision := fn.Body.(*model.Decision); !isDecision {
		results, err := d.Call(fn, args)
		return results, nil, err
	}
	var lazyInputs model.List
	d.OnLazy = func(input *model.Var) { lazyInputs = append(lazyInputs, model.String(input.Go)) }
	results, err := d.Call(fn, args)
	d.OnLazy = nil
	return results, lazyInputs, err
}

// detailOf returns the Detail of a call, or nil if it has none.
func (d *Dialect) detailOf(fn *model.Func, args []model.Value, lazyInputs model.List) model.Value {
	if lazyInputs != nil {
		return lazyInputs
	}
	if decode, isDecoder := fn.Body.(model.Decode); isDecoder {
		word := model.Number(args[0]).Bits()
		return model.UintOf(d.LooseBits(decode.Encoding, word))
	}
	call, _ := fn.Body.(model.VariantCall)
	if call.Op == model.VariantSelector {
		return model.Bool(d.IsDynamic(call, args[0]))
	}
	if call.Op == model.VariantResolve {
		return d.Reasons(fn, args)
	}
	return nil
}

// hasNewCharacter reports whether an argument has a character that is newer than the Unicode of package chars.
func hasNewCharacter(args []model.Value) bool {
	isNew := func(r rune) bool { return !chars.Known(r) }
	return slices.ContainsFunc(args, func(arg model.Value) bool {
		return strings.ContainsFunc(model.Plain(arg), isNew)
	})
}

// keep files a case under the dialects that it holds in. What needs a 64-bit machine goes in a group of its own.
func (b *builder) keep(c Case, dialects []*Dialect) {
	only64 := b.needs64Bits(c)
	if !b.inDialects {
		b.appendToGroup(c, Group{Only64: only64})
		return
	}
	var anywhere, on64Bits []*Dialect
	for _, d := range dialects {
		if only64 || d.only64 {
			on64Bits = append(on64Bits, d)
		} else {
			anywhere = append(anywhere, d)
		}
	}
	if anywhere != nil {
		b.appendToGroup(c, Group{Dialects: anywhere})
	}
	if on64Bits != nil {
		b.appendToGroup(c, Group{Dialects: on64Bits, Only64: true})
	}
}

// needs64Bits reports whether a case has an int or a uint that does not fit a 32-bit machine.
func (b *builder) needs64Bits(c Case) bool {
	for i, arg := range c.Args {
		if model.Needs64Bits(b.Params[i].Type, arg) {
			return true
		}
	}
	// A result can have one too: the options of a profile.
	return b.Kind == Calls && model.Needs64Bits(b.Funcs[0].Results[0], c.Results[0])
}

// appendToGroup adds a case to the group that has the same Dialects and Only64 as the given one, which has no cases.
func (b *builder) appendToGroup(c Case, like Group) {
	var names strings.Builder
	for _, d := range like.Dialects {
		names.WriteString(d.Name)
		names.WriteByte(0)
	}
	key := groupKey{dialects: names.String(), only64: like.Only64}
	group := b.groups[key]
	if group == nil {
		group = &Group{Dialects: like.Dialects, Only64: like.Only64, Cases: make([]Case, 0, b.expectedCases)}
		b.groups[key] = group
		b.expectedCases = 0
		for _, d := range group.Dialects {
			b.used[d.Name] = d
		}
	}
	group.Cases = append(group.Cases, c)
}

// finish gives the check its groups, in an order that does not depend on the order of the cases.
func (b *builder) finish() {
	for _, key := range slices.SortedFunc(maps.Keys(b.groups), compareGroupKeys) {
		b.Groups = append(b.Groups, b.groups[key])
	}
}

// compareGroupKeys sorts by the names of the dialects, with the groups that need a 64-bit machine last.
func compareGroupKeys(a, b groupKey) int {
	switch {
	case a.only64 == b.only64:
		return strings.Compare(a.dialects, b.dialects)
	case a.only64:
		return 1
	}
	return -1
}
