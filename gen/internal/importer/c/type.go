package c

import (
	"fmt"
	"slices"
	"strings"
)

type typeKind int

const (
	// An unknown type is an enum, or a name from a header. It is assumed to hold one value, which is kept as written.
	unknown typeKind = iota
	// An opaque type is a struct, a union or a template whose members the file does not show.
	// It may take any number of values.
	opaque
	integer
	boolean
	floating
	pointer
	function
	array
	structure
	union
)

// A cType is a type of C. It is passed by value, so that no struct can come to contain itself.
type cType struct {
	kind typeKind
	name string // of an unknown or opaque type; empty for an enum

	// For numbers:
	bits     int
	unsigned bool
	isChar   bool // plain char, neither signed nor unsigned, whose arrays are text

	// For arrays:
	element *cType
	length  int // unknownLength if the file does not tell

	// For structs and unions:
	members []member
	source  string // the text of the members without blanks, to tell two definitions apart

	totalParts int    // how many members and elements it has, at any depth
	fault      *Fault // why its definition cannot be read, or nil
}

type member struct {
	name         string // empty for an anonymous struct or union
	typ          cType
	defaultValue []token // in C++, the 7 of `int n = 7;`
}

func (m member) hasDefault() bool { return len(m.defaultValue) > 0 }

const (
	unknownLength = -1
	// maxParts limits totalParts, so that a line such as `int a[1000000000];` cannot fill the memory.
	maxParts = 4096
)

var (
	boolType    = cType{kind: boolean}
	intType     = cType{kind: integer, bits: 32}
	uintType    = cType{kind: integer, bits: 32, unsigned: true}
	longType    = cType{kind: integer, bits: 64}
	ulongType   = cType{kind: integer, bits: 64, unsigned: true}
	floatType   = cType{kind: floating, bits: 32}
	doubleType  = cType{kind: floating, bits: 64}
	pointerType = cType{kind: pointer}
)

func arrayOf(element cType, length int) cType {
	t := cType{kind: array, element: &element, length: length, fault: element.fault}
	if element.isChar {
		t.totalParts = 1 // it is one string, however long
		return t
	}
	total := max(length, 1) * (element.totalParts + 1)
	t.totalParts = min(total, maxParts+1) // or arrays of arrays could overflow
	return t
}

func (t cType) isAggregate() bool { return t.kind == array || t.kind == structure || t.kind == union }

func (t cType) isArithmetic() bool {
	return t.kind == integer || t.kind == boolean || t.kind == floating
}

// isCharArray reports whether t is an array of plain chars, which becomes a string.
func (t cType) isCharArray() bool { return t.kind == array && t.element.isChar }

// isByteArray reports whether t is an array of any kind of char, which a string literal can fill.
func (t cType) isByteArray() bool {
	return t.kind == array && t.element.kind == integer && t.element.bits == 8
}

// isSingleValue reports whether t becomes one value in the rules.
func (t cType) isSingleValue() bool { return !t.isAggregate() || t.isCharArray() }

// undeclaredName returns the name of a type that must come from a header, and "" for any other type.
func (t cType) undeclaredName() string {
	if t.kind != unknown {
		return ""
	}
	return t.name
}

// numParts returns the number of members or elements of an aggregate.
// An array of unknown length has as many as maxParts allows.
func (t cType) numParts() int {
	switch {
	case t.kind != array:
		return len(t.members)
	case t.length == unknownLength:
		return maxParts / (t.element.totalParts + 1)
	}
	return t.length
}

// part returns member or element i of an aggregate.
func (t cType) part(i int) member {
	if t.kind == array {
		return member{typ: *t.element}
	}
	return t.members[i]
}

// pathTo returns the indexes that lead to a member, or nil if there is none of that name.
// There are several if the member lies in an anonymous struct or union.
func (t cType) pathTo(name string) []int {
	for i, m := range t.members {
		if m.name == name {
			return []int{i}
		}
		if m.name != "" {
			continue
		}
		if path := m.typ.pathTo(name); path != nil {
			return slices.Insert(path, 0, i)
		}
	}
	return nil
}

var basicWords = strings.Fields("void char short int long signed unsigned float double bool _Bool")

// basicType returns the type that words such as `unsigned long` name.
func basicType(words []string) cType {
	has := func(word string) bool { return slices.Contains(words, word) }
	t := cType{kind: integer, bits: 32, unsigned: has("unsigned")}
	switch {
	case has("void"):
		return cType{kind: opaque, name: "void"}
	case has("bool") || has("_Bool"):
		return boolType
	case has("float"):
		return floatType
	case has("double"):
		return doubleType
	case has("char"):
		t.bits = 8
		t.isChar = !has("signed") && !has("unsigned")
	case has("short"):
		t.bits = 16
	case has("long"):
		t.bits = 64
	}
	return t
}

// standardTypes returns the integer types of the standard headers, by name.
func standardTypes() map[string]cType {
	types := map[string]cType{}
	addSigned := func(bits int, names string) {
		for name := range strings.FieldsSeq(names) {
			types[name] = cType{kind: integer, bits: bits}
		}
	}
	addUnsigned := func(bits int, names string) {
		for name := range strings.FieldsSeq(names) {
			types[name] = cType{kind: integer, bits: bits, unsigned: true}
		}
	}
	for _, bits := range []int{8, 16, 32, 64} {
		addSigned(bits, fmt.Sprintf("int%d_t int_least%d_t", bits, bits))
		addUnsigned(bits, fmt.Sprintf("uint%d_t uint_least%d_t", bits, bits))
	}
	addSigned(8, "int_fast8_t")
	addSigned(32, "wchar_t")
	addSigned(64, "int_fast16_t int_fast32_t int_fast64_t ssize_t ptrdiff_t intptr_t intmax_t")
	addUnsigned(8, "uint_fast8_t char8_t u_char")
	addUnsigned(16, "char16_t u_short")
	addUnsigned(32, "char32_t u_int")
	addUnsigned(64, "uint_fast16_t uint_fast32_t uint_fast64_t size_t uintptr_t uintmax_t u_long")
	return types
}
