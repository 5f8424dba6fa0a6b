package c

import (
	"strconv"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A Struct is the type of the rows of a table. Its first member holds the keyword.
type Struct struct {
	Name string // empty if it has none

	typ        cType // not an aggregate if the file does not list the members
	scope      scope
	listMacros map[string]bool // see preprocessor
}

// ReadStruct reads the type that the last statement of declarations names or defines. Code is the C that comes before,
// and may declare the types and macros that the struct uses. Each byte of both texts must be at the offset that it
// has in file.
func ReadStruct(file *diag.File, code, declarations string) (*Struct, *Fault) {
	pre := newPreprocessor()
	codeTokens := pre.read(code, file.At(0))
	declarationTokens := pre.read(declarations, file.At(0))
	pre.spreadListMacros()

	s := &Struct{scope: newScope(), listMacros: pre.listMacros}
	s.scope.declareTypesIn(codeTokens)
	var last declaration
	for _, statement := range splitStatements(declarationTokens) {
		if statement[0].is("#include") {
			continue
		}
		var fault *Fault
		last, fault = s.scope.declare(statement)
		if fault != nil {
			return nil, fault
		}
	}
	s.Name = unqualified(last.baseName)
	s.typ = last.base
	if last.isTypedef && len(last.declarators) > 0 {
		s.Name = last.declarators[0].name
	}
	return s, s.typ.fault
}

// HasMembers reports whether the file lists the members. If not, they are numbered: field2, field3 and so on.
func (s *Struct) HasMembers() bool { return s.typ.isAggregate() }

// Row returns the members of one row, except for the keyword. Text holds the initializers that follow the keyword,
// and its first byte is at the position start.
func (s *Struct) Row(text string, start diag.Pos) ([]Member, *Fault) {
	tokens := nest(scan(text, start))
	isMisplaced := func(t token) bool { return t.kind == unreadable || t.is(";") }
	if misplaced, found := findNested(tokens, isMisplaced); found {
		written := diag.Quote(misplaced.text)
		return nil, faultf(misplaced.pos, "%s is out of place, or is not closed on its line", written).
			Fix("write values of C, with commas between them")
	}
	row := &object{typ: s.typ}
	if !s.HasMembers() {
		row.typ = numberedMembers(tokens)
	}

	f := s.newFiller(row)
	hasKeyword := f.skipKeyword()
	if !hasKeyword {
		return nil, faultf(start, "cannot tell which member of the struct holds the keyword").
			Fix("start the struct with `const char *name;`")
	}
	fault := f.fill(tokens)
	if fault != nil {
		return nil, fault
	}

	l := &lister{Struct: s, rowPos: start}
	l.list("", row)
	if !l.sawKeyword {
		return nil, faultf(start, "a value here replaces the keyword").Fix("remove it")
	}
	return l.members, l.fault
}

// numberedMembers makes up a struct with a member for the keyword, and one for each of the values.
func numberedMembers(values []token) cType {
	items, _ := splitItems(values) // fill meets the same fault, and returns it
	t := cType{kind: structure}
	for i := range len(items) + 1 {
		t.members = append(t.members, member{name: "field" + strconv.Itoa(i+1)})
	}
	return t
}

// DeclaresStruct tells the two things apart that can stand before the only %% of a gperf file. It reports true for
// the declaration of a type, and for text without any code, and false for a list of keywords. It is not sure of
// text that could be either, such as a single word.
func DeclaresStruct(text string, start diag.Pos) (declares, sure bool) {
	tokens := newPreprocessor().read(text, start)
	tokens = nestTemplates(tokens, inDeclaration)
	if len(tokens) == 0 || hasStructHead(withoutQualifiers(tokens)) {
		return true, true
	}
	last := tokens[len(tokens)-1]
	endsStatement := last.is(";") && !last.startsLine // alone on its line, a semicolon may be a keyword

	rest := cursor(tokens)
	saysStruct := len(rest) > 1 && rest[0].is("struct", "class") && !rest[1].startsLine
	if saysStruct {
		rest.next()
	}
	name := readName(&rest)
	switch {
	case name != "" && len(rest) == 0: // `struct command`, or just `command`
		return saysStruct, saysStruct
	case name != "" && len(rest) == 1 && endsStatement: // `struct command;` or `command;`
		return true, true
	}
	return false, !endsStatement
}

// hasStructHead looks for `struct name {`, `struct name :` and `typedef struct`, with the first two words on one line.
func hasStructHead(tokens []token) bool {
	for i := range len(tokens) - 2 {
		first := tokens[i]
		second := tokens[i+1]
		third := tokens[i+2]
		isHead := first.is("struct", "class") && second.kind == identifier && third.is("{", ":", "final")
		isTypedef := first.is("typedef") && second.is("struct")
		if (isHead || isTypedef) && !second.startsLine {
			return true
		}
	}
	return false
}
