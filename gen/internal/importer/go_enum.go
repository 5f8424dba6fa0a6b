package importer

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/importer/golang"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/lower"
	"github.com/rulec/rulec/gen/internal/model"
)

// A goEnum is a table or a flag set that takes the place of an integer type.
// It keeps the names and numbers of the old constants, so that no caller has to change.
type goEnum struct {
	*table
	old     *golang.Enum
	members []golang.Member // the constants that move into the rules
	keys    []string        // one for each of the members
	pattern string          // makes the names of most members from their keys
}

// addEnum converts an integer type with its constants.
func (g *goImport) addEnum(old *golang.Enum) {
	if !lower.CanDeclare(old.Name) {
		g.errs.Errorf(old.Pos, "generated code cannot declare the name %s", old.Name).Fix("rename the type")
		return
	}
	e := &goEnum{old: old, table: &table{name: old.Name, hasGoNames: true, isFlags: looksLikeFlags(old)}}
	g.chooseMembers(e)
	if len(e.members) == 0 {
		g.errs.Errorf(old.Pos, "no constant of %s can become a row", old.Name).
			Fix("name the type in their declarations")
		return
	}
	e.chooseKeys()
	if e.isFlags {
		e.addFlags()
	} else {
		e.addRows()
	}

	if strings.Contains(old.Name, "_") { // the type's usual Go name would lose it
		e.settings.addString("go", old.Name)
	}
	if old.Doc != "" {
		e.settings.addString("doc", old.Doc)
	}
	g.addIntegerType(e)
	if e.pattern != e.defaultPattern() {
		e.settings.addString("names", e.pattern)
	}
	g.addAPI(e)
	g.tables = append(g.tables, e.table)
	if g.test != nil {
		g.test.addEnum(e)
	}
}

// defaultPattern returns the pattern that the rules use for the names of constants if they are given none.
func (e *goEnum) defaultPattern() string { return e.name + "{Key}" }

func isOneBit(n model.Int) bool { return !n.IsNegative() && bits.OnesCount64(n.Bits()) == 1 }

// looksLikeFlags reports whether the constants are written as single bits and unions of those: either mostly with <<,
// or as at least three powers of two with nothing else among them.
//
// A type with a generated String method never does. That prints a union as a number, and a flag set prints the names.
func looksLikeFlags(old *golang.Enum) bool {
	if old.Generator != nil {
		return false
	}
	var singleBits, shiftedBits, otherNumbers int
	for _, m := range old.Members {
		switch {
		case isOneBit(m.Number) && m.IsShifted:
			shiftedBits++
			singleBits++
		case isOneBit(m.Number):
			singleBits++
		case m.Number != model.IntOf(0) && !m.IsUnion:
			otherNumbers++
		}
	}
	areShifts := shiftedBits >= 2 && 2*otherNumbers < shiftedBits
	arePowersOfTwo := singleBits >= 3 && otherNumbers == 0
	return areShifts || arePowersOfTwo
}

// chooseMembers fills e.members. For each constant that cannot move into the rules, it says how to keep it in Go.
func (g *goImport) chooseMembers(e *goEnum) {
	firstWith := map[model.Int]string{} // for each number, the first constant that can be its row
	var flagBits uint64
	for _, m := range e.old.Members {
		isHiddenFromString := e.old.Generator != nil && !m.IsSeenByGenerator
		if !lower.CanDeclare(m.Name) || isHiddenFromString {
			continue
		}
		if firstWith[m.Number] == "" {
			firstWith[m.Number] = m.Name
		}
		if isOneBit(m.Number) {
			flagBits |= m.Number.Bits()
		}
	}
	for _, m := range e.old.Members {
		first := firstWith[m.Number]
		isMadeOfFlags := !m.Number.IsNegative() && m.Number.Bits()&^flagBits == 0
		var why string
		switch {
		case !lower.CanDeclare(m.Name):
			why = "is a name that generated code cannot declare"
		case e.isFlags && !isMadeOfFlags:
			why = "has bits that no flag has"
		case !e.isFlags && first == "":
			why = "is unknown to " + e.old.Generator.Tool
		case !e.isFlags && first != m.Name:
			why = "has the number of another constant"
		default:
			e.members = append(e.members, m)
			continue
		}
		value := m.Number.String()
		if first != "" && first != m.Name {
			value = first
		}
		g.noteAt(m.Pos, "%s %s, so keep it in Go: const %s %s = %s", m.Name, why, m.Name, e.old.Name, value)
	}
}

// chooseKeys sets e.keys and e.pattern. A member's key is the text that String gives it, if it has one that is free.
// Otherwise it is the member's name without the prefix that all names share.
func (e *goEnum) chooseKeys() {
	e.keys = make([]string, len(e.members))
	used := nameSet{}
	for i, m := range e.members {
		if m.Text != "" && !used.has(m.Text) && len(m.Text) <= load.MaxKey {
			used.add(m.Text)
			e.keys[i] = m.Text
		}
	}
	prefix := commonPrefix(e.members)
	var named []namedKey
	for i, m := range e.members {
		if e.keys[i] == "" {
			short := truncate(strings.TrimPrefix(m.Name, prefix))
			e.keys[i] = used.addUnique(short, "_")
		}
		named = append(named, namedKey{key: e.keys[i], name: m.Name})
	}
	e.pattern = cmp.Or(bestPattern(named), e.defaultPattern())
}

// commonPrefix returns the longest run of whole words that all the names start with, and that leaves something of each.
// For OpAdd and OpAnd that is Op, not OpA.
func commonPrefix(members []golang.Member) string {
	if len(members) < 2 {
		return ""
	}
	first := members[0].Name
	for length := len(first) - 1; length > 0; length-- {
		prefix := first[:length]
		lacksIt := func(m golang.Member) bool {
			rest, hasPrefix := strings.CutPrefix(m.Name, prefix)
			return !hasPrefix || rest == "" || !isWordBoundary(prefix[length-1], rest[0])
		}
		if !slices.ContainsFunc(members, lacksIt) {
			return prefix
		}
	}
	return ""
}

// isWordBoundary reports whether a new word of a name starts between two bytes.
func isWordBoundary(before, after byte) bool {
	isUpper := func(b byte) bool { return 'A' <= b && b <= 'Z' }
	isHump := isUpper(after) && !isUpper(before)
	return before == '_' || isHump
}

// newRow returns the row of member i, with its Go name if the pattern does not give it that.
func (e *goEnum) newRow(i int) row {
	m := e.members[i]
	r := row{key: e.keys[i], Comments: m.Comments}
	named := namedKey{key: r.key, name: m.Name}
	if !named.follows(e.pattern) {
		r.settings.addString("go", m.Name)
	}
	return r
}

func (r *row) addDoc(doc string) {
	if doc != "" {
		r.settings.addString("doc", doc)
	}
}

// addRows makes a row of each member. A row states its number unless that follows from the row before.
// The first always does, which tells `rulec diff` that the numbers are stored somewhere and must not move.
func (e *goEnum) addRows() {
	for i, m := range e.members {
		r := e.newRow(i)
		if i == 0 || !isSuccessor(e.members[i-1].Number, m.Number) {
			r.settings.add("number", m.Number)
		}
		if e.old.Generator != nil && m.Text != r.key {
			r.settings.addString("text", m.Text)
		}
		r.addDoc(m.Doc)
		e.rows = append(e.rows, r)
	}
}

func isSuccessor(previous, n model.Int) bool {
	successor, exists := previous.Add(1)
	return exists && n == successor
}

// addFlags makes a flag of the first member that has each bit, and a group of every other member.
// As with addRows, the first flag states its bit, and so does each that does not follow from the one before.
func (e *goEnum) addFlags() {
	flagOf := map[uint64]int{} // the index of the member, by its mask
	for i, m := range e.members {
		if _, isTaken := flagOf[m.Number.Bits()]; isOneBit(m.Number) && !isTaken {
			flagOf[m.Number.Bits()] = i
		}
	}
	nextBit := 0
	for i, m := range e.members {
		r := e.newRow(i)
		mask := m.Number.Bits()
		if flag, isBit := flagOf[mask]; !isBit || flag != i {
			r.settings.add("members", e.keysOfBits(mask, flagOf))
			r.addDoc(m.Doc)
			e.groups = append(e.groups, r)
			continue
		}
		bit := bits.TrailingZeros64(mask)
		if len(e.rows) == 0 || bit != nextBit {
			r.settings.add("bit", model.IntOf(bit))
		}
		nextBit = bit + 1
		r.addDoc(m.Doc)
		e.rows = append(e.rows, r)
	}
}

// keysOfBits returns the keys of the flags in a mask, from the lowest bit up.
func (e *goEnum) keysOfBits(mask uint64, flagOf map[uint64]int) model.List {
	var keys []string
	for position := range bits.Len64(mask) {
		if bit := uint64(1) << position; mask&bit != 0 {
			keys = append(keys, e.keys[flagOf[bit]])
		}
	}
	return listOfStrings(keys)
}

// addIntegerType gives e the integer type that the old type had, or else a wider one with a note.
func (g *goImport) addIntegerType(e *goEnum) {
	var numbers []model.Int
	for _, m := range e.members {
		numbers = append(numbers, m.Number)
	}
	name := integerTypeFor(e.old.Basic, numbers)
	if name != e.old.Basic {
		g.noteAt(e.old.Pos, "%s becomes a %s, as the size of a %s depends on the platform", e.name, name, e.old.Basic)
	}
	e.settings.addString("type", name)
}
