package c

import (
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A scope holds the types that have been declared. There is only one for the whole file, and none for a namespace or
// a struct. So if a name is defined twice in different ways, it is not known which definition a use means.
type scope struct {
	tags     map[string]cType // the names of structs and unions
	typedefs map[string]cType // the names that typedef, using and enum declare
}

func newScope() scope {
	return scope{tags: map[string]cType{}, typedefs: standardTypes()}
}

// A declaration is a statement such as `static struct point *a, b[2];`.
type declaration struct {
	base        cType  // the type that all its declarators start from: struct point
	baseName    string // the tag or the name of that type, if it has one: point
	isTypedef   bool
	isStatic    bool
	declarators []declarator // *a and b[2]
}

// declareTypesIn enters the types that some code declares, and ignores everything else in it.
func (s scope) declareTypesIn(code []token) {
	for _, statement := range splitStatements(code) {
		switch {
		case opensBlock(statement):
			body := statement[len(statement)-1]
			s.declareTypesIn(body.inner)
		case statement[0].is("typedef", "using", "struct", "class", "union"):
			s.declare(statement) // a faulty struct keeps its fault, which is returned if the table uses it
		}
	}
}

// declare reads a declaration, and enters the types that it defines.
func (s scope) declare(statement cursor) (declaration, *Fault) {
	isAlias := len(statement) > 3 && statement[0].is("using") && statement[2].is("=") // using name = type
	if isAlias {
		aliased, isType := s.parseType(statement[3:])
		if isType {
			s.defineTypedef(statement[1].text, aliased)
		}
		return declaration{isTypedef: true}, nil
	}

	rest := statement
	d, ok := s.readSpecifiers(&rest)
	if !ok {
		return d, cannotRead(statement)
	}
	for len(rest) > 0 {
		tokens := rest.until(",")
		rest.skip(",")
		declared, ok := s.parseFullDeclarator(d.base, tokens)
		if !ok {
			return d, cannotRead(statement)
		}
		d.declarators = append(d.declarators, declared)
		if d.isTypedef {
			s.defineTypedef(declared.name, declared.typ)
		}
	}
	return d, nil
}

func cannotRead(statement []token) *Fault {
	return faultf(statement[0].pos, "cannot read the declaration %s", diag.Quote(textOf(statement))).
		Fix("write it in plain C, without macros from other files")
}

// defineTypedef gives a type a name. If the name already stands for another type, it now stands for one that is not
// known. An opaque type may be replaced, as it is only a forward declaration.
func (s scope) defineTypedef(name string, t cType) {
	earlier, isDefined := s.typedefs[name]
	conflicts := isDefined && earlier.kind != opaque && !sameScalar(earlier, t)
	switch {
	case !conflicts:
		s.typedefs[name] = t
	case earlier.isAggregate():
		s.typedefs[name] = cType{kind: opaque, name: name}
	default:
		s.typedefs[name] = cType{kind: unknown, name: name}
	}
}

func sameScalar(a, b cType) bool {
	return !a.isAggregate() && a.kind == b.kind && a.bits == b.bits && a.unsigned == b.unsigned && a.name == b.name
}

// readSpecifiers consumes the part of a declaration that comes before its declarators. That must give exactly one
// type: either in basic words such as `unsigned long`, or by a name or a tag.
func (s scope) readSpecifiers(tokens *cursor) (d declaration, ok bool) {
	var words []string
	hasName := false
	for {
		t := tokens.peek()
		hasWords := len(words) > 0
		hasType := hasName || hasWords
		startsName := t.kind == identifier || t.is("::")
		switch {
		case t.is("typedef"):
			tokens.next()
			d.isTypedef = true
		case t.is("static"):
			tokens.next()
			d.isStatic = true
		case t.is(basicWords...):
			tokens.next()
			words = append(words, t.text)
			d.base = basicType(words)
		case hasType || !startsName: // the declarators start here
			hasBoth := hasName && hasWords
			return d, hasType && !hasBoth
		case t.is("struct", "class", "union", "enum"):
			d.base, d.baseName = s.readTaggedType(tokens)
			hasName = true
		default:
			d.baseName = readName(tokens)
			d.base = s.lookup(d.baseName)
			hasName = true
		}
	}
}

// readName consumes a name such as std::pair<int, int>. It returns "" if the tokens start with none.
func readName(tokens *cursor) string {
	start := *tokens
	tokens.skip("::")
	for tokens.peek().kind == identifier {
		tokens.next()
		if tokens.peek().kind == group {
			tokens.skip("<")
		}
		if !tokens.peek().is("::") {
			break
		}
		tokens.next()
	}
	return textOf(tokens.since(start))
}

// unqualified returns a name without its namespaces and template arguments: pair for std::pair<int, int>.
func unqualified(name string) string {
	name, _, _ = strings.Cut(name, "<")
	lastColon := strings.LastIndex(name, ":")
	return strings.TrimSpace(name[lastColon+1:])
}

// lookup returns the type that a name stands for when no `struct` comes before it.
func (s scope) lookup(name string) cType {
	if strings.Contains(name, "<") {
		return cType{kind: opaque, name: name}
	}
	plain := unqualified(name)
	if t, isTypedef := s.typedefs[plain]; isTypedef {
		// A typedef may come before the definition of its struct, which was opaque at that point.
		if defined, isTag := s.tags[t.name]; isTag && t.kind == opaque {
			return defined
		}
		return t
	}
	if t, isTag := s.tags[plain]; isTag { // in C++ a tag is also the name of a type
		return t
	}
	return cType{kind: unknown, name: name}
}

// parseType reads a type that declares no name, as in a cast.
func (s scope) parseType(tokens cursor) (t cType, ok bool) {
	tokens = withoutQualifiers(tokens)
	d, ok := s.readSpecifiers(&tokens)
	if !ok {
		return cType{}, false
	}
	abstract, ok := s.parseDeclarator(d.base, tokens)
	return abstract.typ, ok && abstract.name == ""
}
