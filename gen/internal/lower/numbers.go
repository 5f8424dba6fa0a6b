package lower

import (
	"math/big"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// anyNumber is the range that the number of a row must lie in.
var anyNumber = &model.Type{Kind: model.KindInt, Name: "64 bits", Min: model.Int64Type.Min, Max: model.Uint64Type.Max}

// A counter assigns the numbers of a table's rows, or the bits of a flag set's members.
// An entry that does not give its own gets the first free one after that of the entry before it.
type counter struct {
	reader
	key       string      // the key by which an entry gives its own: "number" or "bit"
	within    *model.Type // the range that a given one must lie in
	reserved  model.Reserved
	next      model.Int
	exhausted bool // the last entry had the greatest number that there is, so next means nothing
}

// reserve reads the key `reserved`, whose numbers the counter then skips.
func (c *counter) reserve(given []spec.Int) model.Reserved {
	var spans []model.Span
	for _, item := range given {
		span, ok := c.readSpan(item.Node)
		if ok {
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

// parseEnd parses one end of a range. As in TOML, it is decimal unless it starts with 0x, 0o or 0b.
func (c *counter) parseEnd(text string) (model.Int, bool) {
	const baseOfPrefix = 0 // it cannot serve for all numbers, as it takes 010 for octal
	base := 10
	if strings.ContainsAny(text, "xob") {
		base = baseOfPrefix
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
	pinned bool     // the entry gives it, or it follows numbers that are reserved or were removed
	pos    diag.Pos // where to report a fault of the number
}

// assignAfterGaps is assign for an entry that may follow removed ones. It first uses up their numbers, the gaps,
// so that a removal renumbers nothing.
func (c *counter) assignAfterGaps(gaps []spec.Int, entry *load.Node, given spec.Int) (numbering, bool) {
	for _, number := range gaps {
		c.assign(entry, number)
	}
	assigned, ok := c.assign(entry, given)
	if len(gaps) > 0 {
		assigned.pinned = true
	}
	return assigned, ok
}

// assign returns the number of an entry: the given one, or else the next that is not reserved.
// If none is left, it reports that and returns false.
func (c *counter) assign(entry *load.Node, given spec.Int) (numbering, bool) {
	assigned, ok := c.readGiven(given)
	if !ok {
		assigned, ok = c.nextFree(entry)
	}
	if !ok {
		c.errs.Errorf(assigned.pos, "no %s is left for %s", c.key, diag.Quote(entry.Key)).Fix("give it a `%s`", c.key)
		return assigned, false
	}
	if c.reserved.Has(assigned.number) {
		const message = "%s has the %s %v, which is reserved"
		c.errs.Errorf(assigned.pos, message, diag.Quote(entry.Key), c.key, assigned.number).
			Fix("give it another, as stored data may still have that one")
	}
	next, hasNext := assigned.number.Add(1)
	c.next = next
	c.exhausted = !hasNext
	return assigned, true
}

// readGiven returns the number that an entry gives itself, or false if that is absent or faulty.
func (c *counter) readGiven(given spec.Int) (numbering, bool) {
	if given.Node == nil {
		return numbering{}, false
	}
	number, ok := c.readInteger(given.Node, c.within)
	return numbering{number: number, pinned: true, pos: given.Pos()}, ok
}

// nextFree returns the next number that is not reserved, or false if there is none.
func (c *counter) nextFree(entry *load.Node) (numbering, bool) {
	number, ok := c.reserved.Free(c.next)
	if !ok || c.exhausted {
		return numbering{number: number, pos: entry.KeyPos()}, false
	}
	return numbering{number: number, pinned: number != c.next, pos: entry.KeyPos()}, true
}
