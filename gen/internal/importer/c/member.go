package c

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

// A Member is a scalar of a row, or an array of scalars. Inner structs are flattened.
// Of the members of a union, a row has only the one that it sets.
type Member struct {
	Name   string // the path to it, such as pos.x
	IsList bool
	Values []Value // exactly one, unless it is a list

	// UndeclaredType is the name of its type if the file does not declare that, and otherwise "".
	// Numbers are then kept as they are written, and not converted to the type.
	UndeclaredType string
}

// A Value is what one scalar holds.
type Value struct {
	Constant model.Value // nil if it is null, or depends on more than literals
	IsNull   bool        // it is a null pointer, or is left out and has a type that is not known
	Text     string      // as written; empty if it is left out
	Pos      diag.Pos
}

// A lister flattens a row that has been filled into a list of members.
type lister struct {
	*Struct
	rowPos     diag.Pos // stands in for the position of a value that is left out
	members    []Member
	sawKeyword bool
	fault      *Fault
}

// list adds the members in o, whose path in the row is name.
func (l *lister) list(name string, o *object) {
	switch {
	case o.isKeyword:
		l.sawKeyword = true
	case o.typ.isSingleValue():
		m := Member{Name: name, Values: []Value{l.valueOf(o)}, UndeclaredType: o.typ.undeclaredName()}
		l.members = append(l.members, m)
	case o.typ.kind == array && o.typ.element.isSingleValue():
		m := Member{Name: name, IsList: true, UndeclaredType: o.typ.element.undeclaredName()}
		for _, i := range o.liveParts() {
			m.Values = append(m.Values, l.valueOf(o.part(i)))
		}
		l.members = append(l.members, m)
	default:
		for _, i := range o.liveParts() {
			l.listPart(name, o, i)
		}
	}
}

// listPart adds the members in part i of an aggregate. If the row leaves that part out, it takes its default value.
func (l *lister) listPart(parentName string, parent *object, i int) {
	declared := parent.typ.part(i)
	if parent.parts[i] == nil && declared.hasDefault() {
		fault := l.assign(parent.part(i), declared.defaultValue)
		if fault != nil {
			l.fault = fault
		}
	}
	name := declared.name
	if parent.typ.kind == array {
		name = strconv.Itoa(i)
	}
	path := strings.Trim(parentName+"."+name, ".") // the row itself and anonymous members have no name
	l.list(path, parent.part(i))
}

// liveParts returns the indexes of the parts of an aggregate that hold values, including the zeros that C fills in.
func (o *object) liveParts() []int {
	if o.typ.kind == union {
		return o.liveUnionMember()
	}
	count := o.typ.numParts()
	if o.typ.length == unknownLength {
		count = o.reachedLength()
	}
	indexes := make([]int, count)
	for i := range indexes {
		indexes[i] = i
	}
	return indexes
}

// liveUnionMember returns the index of the member that the row sets, or else of the one with a default value,
// or else of the first. It returns none for an empty union.
func (o *object) liveUnionMember() []int {
	if len(o.parts) > 0 || o.typ.numParts() == 0 {
		return slices.Collect(maps.Keys(o.parts))
	}
	if i := slices.IndexFunc(o.typ.members, member.hasDefault); i >= 0 {
		return []int{i}
	}
	return []int{0}
}

// reachedLength returns the length of an array up to the last element that the initializer has reached.
func (o *object) reachedLength() int {
	length := 0
	for i := range o.parts {
		length = max(length, i+1)
	}
	return length
}

// valueOf returns what a scalar holds, converted to its type.
func (l *lister) valueOf(o *object) Value {
	if o.typ.isCharArray() {
		return l.stringOf(o)
	}
	if o.given == nil {
		if o.typ.isArithmetic() {
			zero := boolConstant(false).convert(o.typ)
			return Value{Constant: zero.toModel(), Pos: l.rowPos}
		}
		return Value{IsNull: true, Pos: l.rowPos}
	}

	v := Value{Text: textOf(o.given), Pos: o.given[0].pos}
	held := l.scope.evaluate(o.given)
	switch {
	case o.typ.isArithmetic() || o.typ.kind == pointer:
		held = held.convert(o.typ)
	case o.typ.undeclaredName() != "" && held.isNegativeInt():
		// If the type is unsigned, the value depends on its size.
		l.fault = faultf(v.Pos, "what %s becomes depends on %s, which this file does not declare", v.Text, o.typ.name).
			Fix("declare it between %%{ and %%}, or use a standard type")
	}
	v.Constant = held.toModel()
	v.IsNull = held != nil && held.isNull
	return v
}

// stringOf returns the string in an array of chars, without the zeros at its end.
func (l *lister) stringOf(o *object) Value {
	var bytes []byte
	var texts []string
	allKnown := true
	for i := range o.reachedLength() {
		char := l.valueOf(o.part(i))
		code, isNumber := char.Constant.(model.Int)
		allKnown = allKnown && isNumber
		bytes = append(bytes, byte(code.Bits()))
		texts = append(texts, cmp.Or(char.Text, "0"))
	}
	v := Value{Text: textOf(o.given), Pos: l.rowPos}
	if o.given == nil && len(texts) > 0 { // the chars were given one by one
		v.Text = "{" + strings.Join(texts, ", ") + "}"
	}
	if allKnown && utf8.Valid(bytes) {
		v.Constant = model.String(strings.TrimRight(string(bytes), "\x00"))
	}
	return v
}

// toModel returns c as a value of the rules, or nil if the rules cannot hold it.
func (c *constant) toModel() model.Value {
	switch {
	case c.isString() && utf8.ValidString(c.text):
		return model.String(c.text)
	case !c.isNumber():
		return nil
	case c.typ.kind == boolean:
		return model.Bool(!c.isZero())
	case c.typ.kind == floating:
		return model.Float(c.floatValue)
	}
	n, _ := model.IntOfBig(c.intValue) // no type is wider than 64 bits
	return n
}
