package diff

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

func rowsOf(e *model.Enum) []*model.Row { return e.Rows }

func rowKey(row *model.Row) string { return row.Key }

func flagKey(flag *model.Flag) string { return flag.Key }

func sharedRows(enums pair[*model.Enum]) []pair[*model.Row] {
	return shared(both(enums, rowsOf), rowKey)
}

func renumbered(rows pair[*model.Row]) bool { return rows.old.Number != rows.new.Number }

// enum compares the integer type of a table and the numbers of its rows.
func (d *differ) enum(enums pair[*model.Enum]) {
	name := enumName(enums.new)
	d.integerType(name, pair[*model.Type]{enums.old.Underlying, enums.new.Underlying}, enums.old.Pinned)

	var moves []move
	for _, rows := range match(both(enums, rowsOf), rowKey) {
		switch {
		case rows.old == nil:
			d.unnamed(rows.new.Go, addition(name+" "+rows.new.Key, "row "+rows.new.String()))
			d.reuse(name+" "+rows.new.Key, "number", rows.new.Number, enums.old.Reserved)
		case rows.new == nil:
			d.unnamed(rows.old.Go, removal(name+" "+rows.old.Key, "row "+rows.old.String()))
		case renumbered(rows):
			moves = append(moves, move{rows.new.Key, rows.new.Go, pair[model.Int]{rows.old.Number, rows.new.Number}})
		}
	}
	d.renumbering(name, "number", moves, enums.old.Stored())
}

// reuse reports a new row or flag that takes a number which was reserved, and which stored data may so still have.
func (d *differ) reuse(subject, unit string, number model.Int, reserved model.Reserved) {
	if reserved.Has(number) {
		what := unit + " " + number.String()
		d.add(breakage(subject, what+" reserved", what))
	}
}

// unnamed reports a row or a flag that has come or gone, unless it has a constant: the API then does.
func (d *differ) unnamed(constant string, c *Change) {
	if constant == "" {
		d.add(c)
	}
}

// integerType compares the types behind a table or a flag set. One that rulec chose may grow, but
// one that has lost values breaks a program that writes them as constants.
func (d *differ) integerType(name string, types pair[*model.Type], pinned bool) {
	if goType(types.old) == goType(types.new) {
		return
	}
	narrowed := !types.new.Holds(types.old.Min) || !types.new.Holds(types.old.Max)
	d.add(&Change{Subject: name, Old: types.old.Name, New: types.new.Name, Breaking: pinned || narrowed})
}

// A move is a row that has another number, or a flag that has another bit.
type move struct {
	key, constant string
	numbers       pair[model.Int]
}

// renumbering reports the moves in a type: each as breaking if programs store its numbers,
// and otherwise all in one line.
func (d *differ) renumbering(typeName, unit string, moves []move, stored bool) {
	if stored {
		for _, m := range moves {
			d.add(m.change(typeName, unit))
		}
		return
	}
	if len(moves) == 0 {
		return
	}
	const shown = 3
	old := names(moves, func(m move) string { return fmt.Sprint(m.key, " = ", unit, " ", m.numbers.old) })
	new := names(moves, func(m move) string { return fmt.Sprint(m.key, " = ", unit, " ", m.numbers.new) })
	d.add(&Change{Subject: typeName + " renumbered", Old: abridged(old, shown), New: abridged(new, shown)})
}

func (m move) change(typeName, unit string) *Change {
	subject := m.constant
	if subject == "" {
		subject = typeName + " " + m.key
	}
	c := breakage(subject, unit+" "+m.numbers.old.String(), unit+" "+m.numbers.new.String())
	// One new row moves all that follow it by the same distance.
	distance := new(big.Int).Sub(m.numbers.new.Big(), m.numbers.old.Big())
	c.way = way{what: fmt.Sprint(typeName, " moves by ", distance), listed: maxListed}
	return c
}

// rowOrder reports rows that are listed in another order, unless their numbers have moved too and say so.
func (d *differ) rowOrder(values pair[*model.Func]) {
	enums := both(values, func(f *model.Func) *model.Enum { return f.Results[0].Elem.Enum })
	if slices.ContainsFunc(sharedRows(enums), renumbered) {
		return
	}
	keys := both(enums, func(e *model.Enum) []string { return slices.Collect(e.Keys()) })
	if c := orderChange(values.new.Call(), keys); c != nil {
		c.Witness = d.command(model.Call{Func: values.new})
		d.add(c)
	}
}

// flagSet compares the bits of the members of a flag set, and what its groups hold.
func (d *differ) flagSet(sets pair[*model.FlagSet], funcs []pair[*model.Func]) {
	name := flagSetName(sets.new)
	if !sets.old.Wide && !sets.new.Wide {
		d.integerType(name, pair[*model.Type]{sets.old.Underlying, sets.new.Underlying}, sets.old.Pinned)
	}
	parse := slices.IndexFunc(funcs, func(f pair[*model.Func]) bool {
		return f.new.Body == model.Body(model.FlagsParse) && f.new.Results[0] == sets.new.Type
	})

	for _, flags := range match(both(sets, allFlags), flagKey) {
		switch {
		case flags.old == nil:
			d.unnamed(flags.new.Go, addition(name+" "+flags.new.Key, flagRole(flags.new)))
		case flags.new == nil:
			d.unnamed(flags.old.Go, removal(name+" "+flags.old.Key, flagRole(flags.old)))
		case !same(flags.old.Value, flags.new.Value):
			c := d.add(setChange(flags.new.Key, pair[[]string]{flags.old.Value.Keys(), flags.new.Value.Keys()}))
			if parse >= 0 {
				key := []model.Value{model.String(flags.new.Key)}
				c.Witness = d.command(model.Call{Func: funcs[parse].new, Args: key})
			}
		}
	}

	d.bits(sets)
	d.implications(sets, funcs)
}

// bits compares the bits of the members of a flag set.
func (d *differ) bits(sets pair[*model.FlagSet]) {
	name := flagSetName(sets.new)
	bitOf := func(member *model.Flag) model.Int { return model.IntOf(member.Bit) }
	var moves []move
	for _, members := range match(pair[[]*model.Flag]{sets.old.Members, sets.new.Members}, flagKey) {
		switch {
		case members.old == nil:
			d.reuse(name+" "+members.new.Key, "bit", bitOf(members.new), sets.old.Reserved)
		case members.new != nil && members.old.Bit != members.new.Bit:
			moves = append(moves, move{members.new.Key, members.new.Go, both(members, bitOf)})
		}
	}
	d.renumbering(name, "bit", moves, sets.old.Stored())
}

func allFlags(set *model.FlagSet) []*model.Flag { return slices.Collect(set.All()) }

// structType compares what a struct is apart from its fields, which are part of the API.
func (d *differ) structType(structs pair[*model.Type]) {
	name := structs.new.Name
	fields := both(structs, func(t *model.Type) []string {
		return names(t.Fields, func(f *model.Var) string { return f.Go })
	})
	if c := orderChange(name, fields); c != nil {
		d.add(c)
	}
	holdsFunc := both(structs, func(t *model.Type) bool {
		return slices.ContainsFunc(t.Fields, func(f *model.Var) bool { return f.Lazy })
	})
	if holdsFunc.new && !holdsFunc.old {
		d.add(breakage(name, "comparable", "not comparable, as it has a lazy input"))
	}
}

// suggestions compares the spellings that Suggest offers, but for those that a lookup has told of.
func (d *differ) suggestions(f pair[*model.Func]) {
	if f.new.Results[0].Flags != nil {
		return // they are the keys of the members and groups
	}
	spellings := both(f, func(f *model.Func) (all []*model.Spelling) {
		for _, spelling := range f.Results[0].Spellings() {
			all = append(all, &spelling)
		}
		return all
	})
	for _, spelling := range match(spellings, func(s *model.Spelling) string { return s.Text }) {
		text := model.String(present(spelling)[0].Text)
		cells := both(spelling, func(s *model.Spelling) model.Cell {
			if s == nil {
				return model.Cell{}
			}
			return model.Fixed(s.Value)
		})
		key := []model.Value{text}
		if _, told := d.keys[lookupKey{args: portable(model.List(key))}]; !told {
			d.ask(question{keyName(key, f.new.Params), f, key, cells})
		}
	}
}
