package lower

import (
	"math/big"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// anyNumber is the range of the numbers of rows.
var anyNumber = &model.Type{Kind: model.KindInt, Name: "64 bits", Min: model.Int64Type.Min, Max: model.Uint64Type.Max}

// A counter hands out the numbers of a table's rows, or the bits of a flag set's members.
type counter struct {
	reader
	key       string      // that pins one: number or bit
	within    *model.Type // the range of those that can be pinned
	reserved  model.Reserved
	next      model.Int
	exhausted bool // there is no next number
}

// reserve reads the numbers that the counter is to pass over.
func (c *counter) reserve(given []spec.Int) model.Reserved {
	var spans []model.Span
	for _, item := range given {
		if span, ok := c.readSpan(item.Node); ok {
			spans = append(spans, span)
		}
	}
	c.reserved = model.Reserve(spans)
	return c.reserved
}

// readSpan reads a number, or a range such as "7..9".
func (c *counter) readSpan(n *load.Node) (model.Span, bool) {
	if n.Kind == load.Integer {
		number, ok := c.readInteger(n, c.within)
		return model.Span{First: number, Last: number}, ok
	}
	from, to, isRange := strings.Cut(n.Text, "..")
	if !isRange {
		to = from
	}
	first, firstFits := c.parseEnd(from)
	last, lastFits := c.parseEnd(to)
	switch {
	case !firstFits || !lastFits:
		c.errs.Errorf(n.Pos(), "%s is not a %s or a range of them", diag.Quote(n.Text), c.key).
			Fix(`write one such as 2 or "7..9", from %v to %v`, c.within.Min, c.within.Max)
	case last.Compare(first) < 0:
		c.errs.Errorf(n.Pos(), "this range runs backwards").Fix(`write "%v..%v"`, last, first)
	default:
		return model.Span{First: first, Last: last}, true
	}
	return model.Span{}, false
}

// parseEnd reads one end of a range. As in TOML, it is decimal unless a letter names another base.
func (c *counter) parseEnd(text string) (model.Int, bool) {
	base := 10
	if strings.ContainsAny(text, "xob") {
		base = 0
	}
	parsed, ok := new(big.Int).SetString(strings.TrimSpace(text), base)
	if !ok {
		return model.Int{}, false
	}
	number, ok := model.IntOfBig(parsed)
	return number, ok && c.within.Holds(number)
}

// A numbering is the number that an entry gets.
type numbering struct {
	number model.Int
	pinned bool // by the entry, or by what is reserved or removed before it
	pos    diag.Pos
}

// assignAfterGaps is take for an entry that first passes over the numbers of some that were removed.
func (c *counter) assignAfterGaps(gaps []spec.Int, entry *load.Node, given spec.Int) (numbering, bool) {
	for _, number := range gaps {
		c.assign(entry, number)
	}
	taken, ok := c.assign(entry, given)
	taken.pinned = taken.pinned || len(gaps) > 0
	return taken, ok
}

// assign returns the number of an entry: the given one, or else the next that is not reserved.
// If there is none, it reports that and returns false.
func (c *counter) assign(entry *load.Node, given spec.Int) (taken numbering, ok bool) {
	taken.pos = entry.KeyPos()
	if given.Node != nil {
		taken.number, taken.pinned = c.readInteger(given.Node, c.within)
	}
	if taken.pinned {
		taken.pos = given.Pos()
	} else {
		taken.number, ok = c.reserved.Free(c.next)
		if !ok || c.exhausted {
			c.errs.Errorf(taken.pos, "no %s is left for %s", c.key, diag.Quote(entry.Key)).Fix("give it a `%s`", c.key)
			return taken, false
		}
		taken.pinned = taken.number != c.next
	}
	if c.reserved.Has(taken.number) {
		c.errs.Errorf(taken.pos, "%s has the %s %v, which is reserved", diag.Quote(entry.Key), c.key, taken.number).
			Fix("give it another, as stored data may still have that one")
	}
	c.next, ok = taken.number.Add(1)
	c.exhausted = !ok
	return taken, true
}
