package c

import (
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
)

// readTaggedType consumes a type that starts with struct, class, union or enum. It returns the tag too, or "".
func (s scope) readTaggedType(tokens *cursor) (t cType, tag string) {
	keyword := tokens.next()
	if keyword.is("enum") {
		tokens.skip("class", "struct")
	}
	name := readName(tokens)
	tag = unqualified(name)
	tokens.skip("final")
	hasBase := tokens.peek().is(":") && contains(*tokens, "{") // without a body, the colon starts a bit field's width
	if hasBase {
		tokens.until("{")
	}
	if keyword.is("enum") {
		tokens.skip("{")
		if tag != "" {
			s.defineTypedef(tag, cType{kind: unknown})
		}
		return cType{kind: unknown}, tag
	}

	earlier, isDefined := s.tags[tag]
	if !tokens.peek().is("{") {
		if isDefined {
			return earlier, tag
		}
		return cType{kind: opaque, name: tag}, tag
	}
	body := tokens.next().inner
	t = s.parseRecord(keyword, body)
	switch {
	case hasBase:
		t.fault = faultf(keyword.pos, "cannot read a struct that has a base class").
			Fix("write the members of the base in the struct")
	case isDefined && (earlier.source != t.source || earlier.fault != nil):
		t.fault = faultf(keyword.pos, "%s is defined twice", diag.Quote(tag)).Fix("remove the one that does not apply")
	}
	if tag != "" {
		s.tags[tag] = t
	}
	return t, tag
}

// parseRecord reads the body of a struct or a union. If it cannot, the type has a fault.
func (s scope) parseRecord(keyword token, body []token) cType {
	t := cType{kind: structure, source: strings.ReplaceAll(textOf(body), " ", "")}
	if keyword.is("union") {
		t.kind = union
	}
	// An undecided #if around the whole struct, such as an include guard, does no harm.
	isUndecided := func(t token) bool { return t.undecidedIf != keyword.undecidedIf }
	if undecided, found := findNested(body, isUndecided); found {
		t.fault = faultf(undecided.pos, "whether this belongs to the struct depends on a macro from outside the file").
			Note(undecided.undecidedIf, "the condition is here").
			Fix("#define or #undef the macro between %%{ and %%}, or remove the condition")
		return t
	}

	names := map[string]bool{}
	for _, statement := range splitStatements(body) {
		members, fault := s.parseMembers(statement)
		t.fault = fault
		pos := statement[0].pos
		for _, m := range members {
			t.members = append(t.members, m)
			t.totalParts += m.typ.totalParts + 1
			switch {
			case m.typ.fault != nil:
				t.fault = m.typ.fault
			case t.totalParts > maxParts:
				t.fault = faultf(pos, "the struct holds more than %d values", maxParts).Fix("make it smaller")
			case m.name != "" && names[m.name]:
				t.fault = faultf(pos, "there are two members called %s", diag.Quote(m.name)).Fix("rename one")
			}
			names[m.name] = true
		}
		if t.fault != nil {
			break
		}
	}
	return t
}

// parseMembers reads one statement of a struct, and returns the members in it that take values from an initializer.
// Methods, static members, nested types and padding take none.
func (s scope) parseMembers(statement []token) ([]member, *Fault) {
	first := statement[0]
	if first.is("static", "friend", "template", "static_assert", "_Static_assert") || contains(statement, "operator") {
		return nil, nil
	}
	d, fault := s.declare(statement)
	if fault != nil || d.isTypedef || d.isStatic {
		return nil, fault
	}
	if len(d.declarators) == 0 {
		if !first.is("struct", "class", "union", "enum") {
			name := diag.Quote(first.text)
			return nil, faultf(first.pos, "%s declares no member, or is a macro from another file", name).
				Fix("write out the members that it stands for")
		}
		isAnonymousMember := d.baseName == "" && d.base.isAggregate() // as in `union { int a; char *b; };`
		if isAnonymousMember {
			return []member{{typ: d.base}}, nil
		}
	}
	var members []member
	for _, declared := range d.declarators {
		isPadding := declared.isBitField && declared.name == ""
		if !isPadding && declared.typ.kind != function {
			members = append(members, declared.member)
		}
	}
	return members, nil
}
