package spec

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
)

// Classes holds the classes of one definition, whose rows have the type R. A class may have {braces} that name its
// parameters, or the loop variables of a row that extends it, so each row may see a different version of it.
type Classes[R any] struct {
	filler    *filler
	byKey     map[string]*class[R]
	hasBraces bool // any class has
}

type class[R any] struct {
	written   *R // see Written
	sources   []classSource
	params    []param
	hasBraces bool
}

// A classSource is what one file says of a class, before it is decoded.
type classSource struct {
	*load.Node
	columns []string // of the definition, as that file knows them
}

// NewClasses prepares the given classes for use, and checks their parameters. R must embed a Row.
func NewClasses[R any](classes Named[R], errs *diag.List) *Classes[R] {
	c := &Classes[R]{filler: newFiller(errs), byKey: map[string]*class[R]{}}
	for i := range classes {
		written := &classes[i].Spec
		row := any(written).(interface{ Base() *Row }).Base()
		prepared := &class[R]{
			written:   written,
			sources:   row.sources,
			params:    paramsOf(row.Params, errs),
			hasBraces: slices.ContainsFunc(row.sources, func(s classSource) bool { return hasBraces(s.Node) }),
		}
		c.byKey[classes[i].Key] = prepared
		c.hasBraces = c.hasBraces || prepared.hasBraces
	}
	return c
}

func hasBraces(n *load.Node) bool {
	return strings.Contains(n.Key, "{") || strings.Contains(n.Text, "{") || slices.ContainsFunc(n.Items, hasBraces)
}

// Vary reports whether the classes can differ from one row of a loop to the next.
func (c *Classes[R]) Vary() bool { return c.hasBraces }

// Has reports whether there is a class of the given name.
func (c *Classes[R]) Has(key string) bool { return c.byKey[key] != nil }

// HasParams reports whether a class takes arguments.
func (c *Classes[R]) HasParams(key string) bool { return len(c.byKey[key].params) > 0 }

// Written returns a class with no braces filled in. It lacks any key, such as lookup = "{x}",
// whose value has the wrong type until its braces are filled in.
func (c *Classes[R]) Written(key string) *R { return c.byKey[key].written }

// Filled returns the class that parent names, with its braces filled in from the parent's
// arguments and from the loop variables of a row. The arguments must have passed CheckArgs.
func (c *Classes[R]) Filled(parent Parent, row *Loop) *R {
	class := c.byKey[parent.Name.Text]
	if !class.hasBraces {
		return class.written
	}
	c.filler.bindSteps(row.steps)
	c.filler.bindArgs(class.params, parent.Args)
	filled := c.fillAndDecode(class.sources[0])
	for _, source := range class.sources[1:] {
		appended := c.fillAndDecode(source)
		mergeInto(merger{errs: c.filler.errs}, filled, appended, extend)
	}
	return filled
}

func (c *Classes[R]) fillAndDecode(source classSource) *R {
	node := fill(source.Node, c.filler.classText)
	return decodeAs[R](&decoder{errs: c.filler.errs, columns: source.columns}, node)
}

// A braced is a stretch of a string that has no braces in it, and has braces on both sides.
type braced struct {
	start, end       int // of the text between the braces
	opening, closing int // how many braces stand right before and right after that text
}

var bracedPattern = regexp.MustCompile(`\{+([^{}]*)\}+`)

// bracedIn yields each braced stretch of a text, from the left.
func bracedIn(text string) iter.Seq[braced] {
	return func(yield func(braced) bool) {
		for _, match := range bracedPattern.FindAllStringSubmatchIndex(text, -1) {
			outerStart, outerEnd := match[0], match[1]
			start, end := match[2], match[3]
			if !yield(braced{start: start, end: end, opening: start - outerStart, closing: outerEnd - end}) {
				return
			}
		}
	}
}

// classText is the textFunc of a class. Around an expression of parameters and loop variables,
// braces work as they do in a row: if n is 1, {n} gives 1, {{n}} gives {n} and {{{n}}} gives {1}.
// All other braces stay as they are, since rows without a loop may extend the class too.
func (f *filler) classText(text string, pos func(int) diag.Pos) (string, model.Value) {
	if !strings.Contains(text, "{") {
		return text, nil
	}
	var out strings.Builder
	copied := 0 // how much of text has been dealt with
	for b := range bracedIn(text) {
		x := f.parse(text[b.start:b.end], b.start, pos)
		if !f.isPlaceholder(x) {
			continue
		}
		// Every two pairs of braces stand for one pair in the result. A pair that is left over asks for the value.
		pairs := min(b.opening, b.closing)
		inside := x.source
		if pairs%2 == 1 {
			value := f.evaluate(x)
			inside = model.Plain(value)
			if len(x.source)+len("{}") == len(text) {
				return inside, value
			}
		}
		out.WriteString(text[copied : b.start-pairs])
		out.WriteString(strings.Repeat("{", pairs/2) + inside + strings.Repeat("}", pairs/2))
		copied = b.end + pairs
	}
	return out.String() + text[copied:], nil
}

// isPlaceholder reports whether a formula in a class is there to be filled in. It is if all of its names are
// variables. It also is if any one of them is a parameter, so that a typo in another name is an error.
func (f *filler) isPlaceholder(x *formula) bool {
	for _, p := range f.params {
		if slices.Contains(x.names, p.name.Text) {
			return true
		}
	}
	return len(x.names) > 0 && f.canEvaluate(x)
}
