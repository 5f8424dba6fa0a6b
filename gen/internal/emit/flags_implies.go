package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// A closureKind is one of the two directions in which the implications of a flag set are followed.
// The closure of a member is all that changes with it, directly or through other members.
type closureKind struct {
	stem, doc string // of the table of closures
	closureOf func(*model.Flag) model.Flags
	operation model.Builtin // how a closure is applied to the receiver
}

var (
	enabling = closureKind{
		stem:      "Enables",
		doc:       "holds, for each bit, its member and all that it implies.",
		closureOf: func(member *model.Flag) model.Flags { return member.Enables },
		operation: model.FlagsUnion,
	}
	disabling = closureKind{
		stem:      "Disables",
		doc:       "holds, for each bit, its member and all that imply it.",
		closureOf: func(member *model.Flag) model.Flags { return member.Disables },
		operation: model.FlagsWithout,
	}
)

// closureColumn is the one column of a table of closures.
const closureColumn = "flags"

// declareClosures declares the table that has the closure of each member, by the number of its bit.
func (d *definition) declareClosures(set *model.FlagSet, kind closureKind) *table {
	byBit := make([]*model.Flag, set.Width())
	for _, member := range set.Members {
		byBit[member.Bit] = member
	}
	closure := func(bit int) model.Value {
		if byBit[bit] == nil {
			return nil
		}
		return kind.closureOf(byBit[bit])
	}
	index := func(bit int) (key expr, present bool) {
		if followsGap := bit > 0 && byBit[bit-1] == nil; followsGap {
			key = gofile.Int(bit)
		}
		return key, byBit[bit] != nil
	}
	return d.declareTable(tableSpec{
		stem:    set.Type.Name + kind.stem,
		doc:     kind.doc,
		records: len(byBit),
		columns: []column{{name: closureColumn, typ: set.Type, value: closure}},
		index:   index,
		label:   func(bit int) string { return byBit[bit].Key },
	})
}

// applyClosures returns the body of Enable or Disable, which takes one step for each member of its argument.
//
//	for rest := uint64(w & 0x6); rest != 0; rest &= rest - 1 {
//		v |= featureEnables[bits.TrailingZeros64(rest)]
//	}
//	return v | w
func (b *funcBuilder) applyClosures(set *model.FlagSet, kind closureKind) block {
	v, w := b.args[0], b.args[1]
	if !set.HasImplications() {
		return block{gofile.Return(b.combineFlags(set, kind.operation, v, w))}
	}
	closures := b.declareClosures(set, kind)
	operator := bitOperators[kind.operation] + "="
	if set.Wide {
		return b.applyWideClosures(closures, operator)
	}

	members, result := w, v
	if set.HasSpareBits() {
		// w may have bits that are no member. They have no closure, and are applied as they are.
		members = w.Op("&", gofile.Hex(set.Mask()))
		result = b.combineFlags(set, kind.operation, v, w)
	}
	rest := b.local("rest")
	step := gofile.Assign(v, operator, closures.at(b.lowestBit(rest)).get(closureColumn))
	start := gofile.Define(rest, b.convert("uint64", members))
	return block{forEachBit(start, rest, step), gofile.Return(result)}
}

// applyWideClosures is applyClosures for wide flags.
// It changes v in place, as the copies that a call of Union makes would take several times as long.
//
//	for i, rest := range w.words {
//		for ; rest != 0; rest &= rest - 1 {
//			closure := &featureEnables[i*64+bits.TrailingZeros64(rest)].words
//			for j := range v.words {
//				v.words[j] |= closure[j]
//			}
//		}
//	}
//	return v
func (b *funcBuilder) applyWideClosures(closures *table, operator string) block {
	v, w := b.args[0], b.args[1]
	rest, i, j, closure := b.local("rest"), b.local("i"), b.local("j"), b.local("closure")
	bit := i.Op("*", gofile.Int(bitsPerWord)).Op("+", b.lowestBit(rest))
	closureWords := closures.at(bit).get(closureColumn).Dot(wordsField)
	words := v.Dot(wordsField)
	eachBit := forEachBit(jen.Empty(), rest,
		gofile.Define(closure, addressOf(closureWords)),
		forIndex(j, words, gofile.Assign(words.Index(j), operator, closure.Index(j))),
	)
	return block{forIndexAndItem(i, rest, w.Dot(wordsField), eachBit), gofile.Return(v)}
}

// lowestBit returns the number of the lowest bit that is set in a uint64.
func (f *file) lowestBit(x expr) expr { return f.Standard("math/bits", "TrailingZeros64").Call(x) }

// forEachBit returns a loop that clears the lowest bit of the variable rest after each round, until none is left.
func forEachBit(start jen.Code, rest expr, body ...jen.Code) jen.Code {
	clearLowest := gofile.Assign(rest, "&=", rest.Op("-", one))
	return jen.For(start, rest.Op("!=", zero), clearLowest).Block(body...)
}

// flagsApply returns the body of Apply, which takes changes such as "+avx,-sse".
// On an error it returns its receiver, with none of the changes.
func (b *funcBuilder) flagsApply(set *model.FlagSet) block {
	v, changes := b.args[0], b.args[1]
	applied, change, flags := b.local("applied"), b.local("change"), b.local("flags")
	startsWith := func(sign string) expr { return b.Standard("strings", "HasPrefix").Call(change, gofile.String(sign)) }

	hasNoSign := not(startsWith("+")).Op("&&", not(startsWith("-")))
	quoted := b.Standard("strconv", "Quote").Call(change)
	intro, advice := gofile.String("the change of "+set.Type.Name+" "), gofile.String(" needs + or - in front")
	requireSign := gofile.If(hasNoSign, jen.Return(v, b.errorAbout(set.Type, intro, quoted, advice)))

	readKey := b.flagsOfKey(set, flags, change.Slice(one, omitted), v)
	enable := gofile.Assign(applied, "=", b.callFlags(set, model.FlagsEnable, applied, flags))
	disable := gofile.Assign(applied, "=", b.callFlags(set, model.FlagsDisable, applied, flags))
	apply := gofile.If(startsWith("+"), enable).Else().Block(disable)

	eachChange := slices.Concat(block{requireSign}, readKey, block{apply})
	return block{
		gofile.Define(applied, v),
		b.forParts(set, changes, ",", change, eachChange),
		gofile.Return(applied, b.predeclared("nil")),
	}
}
