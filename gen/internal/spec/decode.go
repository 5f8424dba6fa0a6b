package spec

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
)

// A decoder decodes TOML nodes into the structs of this package. What it cannot decode, it reports and leaves out.
//
// Its methods share their parameters: they store the node n in out, whose type has the shape s.
// If out is a field of a struct, f is that field; for an item of a list or an entry, f is nil.
type decoder struct {
	errs *diag.List

	// What the decoder needs to know about the place that it is in. See columns.go for the first three.
	allColumns map[definitionID][]*load.Node // that any file declares
	layer      *layer                        // the package of the current file
	columns    []string                      // of the current definition
	inClass    bool

	// What it has met so far.
	loopRows  int  // how many rows loops have made
	sawRemove bool // some entry has the key `remove`
}

// decodeAs decodes a node into a new struct of the type T.
func decodeAs[T any](d *decoder, n *load.Node) *T {
	out := new(T)
	d.decode(n, reflect.ValueOf(out).Elem(), shapeFor[T](), nil)
	return out
}

// decode stores n in out, and reports whether it could.
func (d *decoder) decode(n *load.Node, out reflect.Value, s *shape, f *field) bool {
	switch s.kind {
	case scalarShape:
		return d.scalar(n, out, s, f)
	case listShape:
		d.list(n, out, s)
		return true
	case namedShape:
		return d.named(n, out, s, f)
	default:
		return d.table(n, out, s)
	}
}

func (d *decoder) scalar(n *load.Node, out reflect.Value, s *shape, f *field) bool {
	if !s.takes(n) {
		// In a class, a string such as "{n > 8}" may turn into a value of any kind.
		// It is left out for now, and decoded again once its braces are filled in.
		if d.inClass && strings.Contains(n.Text, "{") {
			return true
		}
		reportWrongKind(d.errs, n, s.tomlKinds[0])
		return false
	}
	hasChoices := f != nil && len(f.oneOf) > 0
	if hasChoices && !slices.Contains(f.oneOf, n.Text) {
		d.errs.Unknown(n.Pos(), "value of "+f.key+":", n.Text, slices.Values(f.oneOf))
		return false
	}
	nodeField(out).Set(reflect.ValueOf(n))
	return true
}

// takes reports whether a scalar of the shape s can hold n.
func (s *shape) takes(n *load.Node) bool {
	if s.tomlKinds == nil || slices.Contains(s.tomlKinds, n.Kind) {
		return true
	}
	// A loop turns "{n}" into an integer, but keeps its text, so that it still serves a key that wants a string.
	return n.Text != "" && s.tomlKinds[0] == load.String
}

// list decodes the items that it can, and leaves out the others.
func (d *decoder) list(n *load.Node, out reflect.Value, s *shape) {
	items := ItemsOf(n)
	out.Set(reflect.MakeSlice(s.Type, 0, len(items)))
	for _, item := range items {
		decoded := d.decode(item, appendZero(out), s.elem, nil)
		if !decoded {
			dropLast(out)
		}
	}
}

// table decodes a struct, from a table or from a value that is short for one.
func (d *decoder) table(n *load.Node, out reflect.Value, s *shape) bool {
	if n.Kind != load.Table {
		return d.shorthand(n, out, s)
	}
	if f := s.byRole[roleImplied]; f != nil && len(n.Items) == 0 {
		// Without a key that is set, merging could not tell that the table was given.
		truth := *n
		truth.Kind = load.Bool
		truth.Bool = true
		return d.decode(&truth, f.in(out), f.shape, f)
	}
	allDecoded := true
	for i, item := range n.Items {
		if f := s.byKey[item.Key]; f != nil && !d.yieldsToColumn(f) {
			if f.key == "remove" {
				d.sawRemove = true
			}
			decoded := d.decode(item, f.in(out), f.shape, f)
			allDecoded = allDecoded && decoded
		} else if rest := s.byRole[roleRest]; rest != nil {
			entries := rest.in(out)
			entries.Grow(len(n.Items) - i) // one allocation has room for all that may follow
			d.entry(item, entries, rest.shape)
		} else {
			d.errs.Unknown(item.KeyPos(), "key", item.Key, maps.Keys(s.byKey))
		}
	}
	return allDecoded
}

// shorthand decodes a value that stands for a table with one key, as "bool" does for { type = "bool" }.
func (d *decoder) shorthand(n *load.Node, out reflect.Value, s *shape) bool {
	f := s.byRole[roleShort]
	if many := s.byRole[roleMany]; many != nil && isArrayOfTables(n) {
		f = many
	}
	if f == nil {
		reportWrongKind(d.errs, n, load.Table)
		return false
	}
	return d.decode(n, f.in(out), f.shape, f)
}

var howToWrite = map[load.Kind]string{
	load.String:  "put it in quotes",
	load.Bool:    "write true or false, without quotes",
	load.Integer: "write a whole number",
	load.Table:   "write { key = value }, or give it a [header] of its own",
}

// reportWrongKind reports that n is not of the kind that is wanted.
func reportWrongKind(errs *diag.List, n *load.Node, want load.Kind) {
	isScalar := n.Kind != load.Table && n.Kind != load.Array
	fix := howToWrite[want]
	switch {
	case want == load.Table && isArrayOfTables(n):
		fix = "name each entry, as in [table.Name]; [[arrays of tables]] have no names"
	case want != load.Table && !isScalar:
		fix = "give one value; a key with a dot in it needs quotes"
	}
	errs.Errorf(n.Pos(), "expected %v, found %v", want, n.Kind).Fix("%s", fix)
}

func isArrayOfTables(n *load.Node) bool {
	return n.Kind == load.Array && len(n.Items) > 0 && n.Items[0].Kind == load.Table
}

// ItemsOf returns the items of an array. Any other node counts as an array of one item.
func ItemsOf(n *load.Node) []*load.Node {
	if n.Kind == load.Array {
		return n.Items
	}
	return []*load.Node{n}
}

// entriesOf returns the entries of a table. Any other node, and nil, has none.
func entriesOf(n *load.Node) []*load.Node {
	if n == nil || n.Kind != load.Table {
		return nil
	}
	return n.Items
}
