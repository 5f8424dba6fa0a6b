package c

import (
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
)

// An object is a row, or a member or an element in one, with the values that the initializer has given it.
type object struct {
	typ       cType
	given     []token         // the value of a scalar, or the string that filled an array; nil if there is none
	parts     map[int]*object // the members or elements that have been reached, by index
	isKeyword bool            // gperf puts the keyword here
}

// part returns member or element i, and makes it if need be. A union holds one member, so it forgets any other.
func (o *object) part(i int) *object {
	if o.parts[i] == nil {
		if o.parts == nil || o.typ.kind == union {
			o.parts = map[int]*object{}
		}
		o.parts[i] = &object{typ: o.typ.part(i).typ}
	}
	return o.parts[i]
}

// A place is one member or element of an aggregate.
type place struct {
	parent *object
	index  int
}

// A filler deals the items between one pair of braces out to the parts of an object, as section 6.7.9 of C11 says.
// Inner braces may be left out there: for `struct { int id[2], z; }`, the items 1, 2, 3 mean {1, 2}, 3.
type filler struct {
	*Struct
	root *object // the object that the braces belong to

	// path leads from root to the place that takes the next item. It has several steps where inner braces are left
	// out, and is empty once root is full.
	path []place

	// ambiguous is a name that went to the first part of an aggregate, although it may be a macro for all of it.
	// The guess stands if the items then fill root exactly.
	ambiguous []token
}

func (s *Struct) newFiller(root *object) *filler {
	f := &filler{Struct: s, root: root}
	if root.typ.numParts() > 0 {
		f.descend(root, 0)
	}
	return f
}

func (f *filler) isFull() bool { return len(f.path) == 0 }

// current returns the object that takes the next item.
func (f *filler) current() *object {
	last := f.path[len(f.path)-1]
	return last.parent.part(last.index)
}

// descend moves to a part of an aggregate.
func (f *filler) descend(parent *object, index int) {
	f.path = append(f.path, place{parent: parent, index: index})
}

// advance moves to the next place, and leaves each aggregate that is full. One member fills a union.
func (f *filler) advance() {
	for !f.isFull() {
		last := &f.path[len(f.path)-1]
		last.index++
		if last.parent.typ.kind != union && last.index < last.parent.typ.numParts() {
			return
		}
		f.path = f.path[:len(f.path)-1]
	}
}

// skipKeyword marks and passes the first member, which gperf fills with the keyword.
// It reports false if it cannot tell which member that is.
func (f *filler) skipKeyword() bool {
	for !f.isFull() {
		first := f.current()
		isTemplate := strings.Contains(first.typ.name, "<") // taken for a string class
		switch {
		case first.typ.kind == opaque && !isTemplate:
			return false // it may take more values than the keyword
		case !first.typ.isAggregate() || first.typ.isByteArray():
			first.isKeyword = true
			f.advance()
			return true
		case first.typ.kind == array || first.typ.numParts() == 0:
			return false
		}
		f.descend(first, 0)
	}
	return false
}

// splitItems cuts a list of initializers at its commas. The list may end with one.
func splitItems(list cursor) ([]cursor, *Fault) {
	var items []cursor
	list = nestTemplates(list, inExpression)
	for len(list) > 0 {
		if list.peek().is(",") {
			return nil, faultf(list.peek().pos, "there is no value before this comma").Fix("write one, such as 0")
		}
		items = append(items, list.until(","))
		list.skip(",")
	}
	return items, nil
}

// fill gives each item of a list to its place.
func (f *filler) fill(list []token) *Fault {
	items, fault := splitItems(list)
	if fault != nil {
		return fault
	}
	for i, item := range items {
		start := item.peek()
		if isDesignated(item) {
			item, fault = f.designate(item)
			if fault != nil {
				return fault
			}
		}
		if f.isFull() {
			return faultf(start.pos, "there are more values than members to take them").
				Fix("remove this one, or declare the types of the members between %%{ and %%}")
		}
		isLast := i == len(items)-1
		fault = f.put(item, isLast)
		if fault != nil {
			return fault
		}
	}
	if f.ambiguous != nil && !f.isFull() {
		name := diag.Quote(textOf(f.ambiguous))
		return faultf(f.ambiguous[0].pos, "%s may stand for one value or for all of a struct or array", name).
			Fix("write the values of that member out, in braces")
	}
	return nil
}

// isDesignated reports whether an item names its place, as in `.a = 1`, `[2] = 1` or GCC's old `a: 1`.
func isDesignated(item cursor) bool {
	first := item.peek()
	second := item.peekAt(1)
	switch {
	case first.is("["):
		isLambda := second.is("(", "{")
		return !isLambda
	case first.kind == identifier:
		return second.is(":")
	}
	return first.is(".")
}

// designate moves to the place that an item such as `.a[2] = 5` names, and returns the item's value.
func (f *filler) designate(item cursor) (cursor, *Fault) {
	start := item.peek()
	designators := item.until("=", ":", "{")
	item.skip("=", ":")

	f.path = nil
	target := f.root
	rest := cursor(designators)
	for len(rest) > 0 {
		rest.skip(".")
		designator := rest.next()
		indexes := f.indexesOf(designator, target.typ)
		isFilledByString := target.given != nil && target.typ.isAggregate()
		if indexes == nil || isFilledByString {
			written := diag.Quote(textOf(designators))
			return nil, faultf(start.pos, "%s names no part of the struct that this file declares", written).
				Fix("declare the whole struct here, and write indexes as single numbers")
		}
		for _, index := range indexes {
			f.descend(target, index)
			target = target.part(index)
		}
	}
	if len(item) == 0 {
		return nil, faultf(start.pos, "this designator has no value").Fix("write one after =")
	}
	return item, nil
}

// indexesOf returns the way from the aggregate t to the part that one designator names, or nil.
// The designator is the name of a member, or an index in brackets.
func (f *filler) indexesOf(designator token, t cType) []int {
	if designator.kind == identifier {
		return t.pathTo(designator.text)
	}
	if !designator.is("[") || t.kind != array {
		return nil
	}
	index := f.scope.evaluateLength(designator.inner)
	if index == unknownLength || index >= t.numParts() {
		return nil
	}
	return []int{index}
}

// put gives a value to the current place, and moves on. isLast says that no item follows it in its list.
func (f *filler) put(value []token, isLast bool) *Fault {
	isConstant := f.scope.evaluate(value) != nil
	isBraced := len(value) == 1 && value[0].is("{")

	// A value without braces goes to the first scalar inside an aggregate.
	target := f.current()
	for target.typ.isAggregate() && !isBraced && !f.fillsAggregate(value, target.typ) {
		if target.typ.numParts() == 0 || target.typ.length == unknownLength || target.given != nil {
			return needsBraces(value)
		}
		takesSeveral := target.typ.kind != union && target.typ.numParts() > 1
		if takesSeveral && !isConstant {
			f.ambiguous = value
		}
		f.descend(target, 0)
		target = f.current()
	}

	// An opaque type may take the next items too. A call is taken to fill it, and so is a name that ends the list.
	if target.typ.kind == opaque && !isBraced {
		isCall := len(value) > 1 && value[len(value)-1].is("(", "{")
		fillsAll := !isConstant && (isCall || isLast)
		if !fillsAll {
			return needsBraces(value)
		}
	}
	f.advance()
	return f.assign(target, value)
}

func needsBraces(value []token) *Fault {
	return faultf(value[0].pos, "cannot tell how many values the member that starts here takes").
		Fix("put its values in braces, or declare its type and size between %%{ and %%}")
}

// fillsAggregate reports whether a value that does not start with a brace is still meant for all of the aggregate t.
// A string can be, and so can (struct point){1, 2} and point{1, 2}.
func (f *filler) fillsAggregate(value []token, t cType) bool {
	if t.isByteArray() {
		return f.scope.evaluate(value).isString()
	}
	last := len(value) - 1
	if t.kind == array || !value[last].is("{") {
		return false
	}
	typeName := cursor(value[:last])
	if typeName.peek().is("(") {
		typeName = typeName.peek().inner
	}
	named, isType := f.scope.parseType(typeName)
	return isType && named.kind == t.kind && named.source == t.source // or it is meant for a member of t
}

// assign replaces all of an object with a value.
func (s *Struct) assign(o *object, value []token) *Fault {
	*o = object{typ: o.typ}
	for _, t := range value {
		if s.listMacros[t.text] {
			return faultf(t.pos, "the macro %s does not stand for a single value", diag.Quote(t.text)).
				Fix("write out what it stands for")
		}
	}
	last := value[len(value)-1]
	// For an aggregate, the name of its type may come before the braces.
	isList := last.is("{") && (len(value) == 1 || o.typ.isAggregate())
	switch {
	case o.typ.isByteArray() && !isList:
		return s.assignString(o, value)
	case o.typ.isByteArray() && s.scope.evaluate(last.inner).isString():
		return s.assignString(o, last.inner)
	case !isList || o.typ.kind == opaque || o.typ.kind == unknown:
		o.given = value
		return nil
	case o.typ.isAggregate():
		return s.newFiller(o).fill(last.inner)
	}
	// Braces around a scalar work like those of a struct that has one member.
	wrapper := &object{
		typ:   cType{kind: structure, members: []member{{typ: o.typ}}},
		parts: map[int]*object{0: o},
	}
	return s.newFiller(wrapper).fill(last.inner)
}

// assignString gives each byte of a string to an element of an array.
func (s *Struct) assignString(o *object, value []token) *Fault {
	str := s.scope.evaluate(value)
	if !str.isString() {
		return needsBraces(value)
	}
	if len(str.text) > o.typ.numParts() {
		return faultf(value[0].pos, "this string is longer than its array of %d", o.typ.numParts()).Fix("shorten it")
	}
	for i, b := range []byte(str.text) {
		o.part(i).given = []token{{kind: numeral, text: strconv.Itoa(int(b)), pos: value[0].pos}}
	}
	o.given = value
	return nil
}
