package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// A flag set is narrow if it fits an integer, and wide if it needs a struct that holds an array of uint64s.

// wordsField is the name of that array, which is the only field of wide flags.
const wordsField = "words"

// bitsPerWord is the size of each item of the array.
const bitsPerWord = 64

// flagSetData is what has been declared on demand for a flag set.
type flagSetData struct {
	keys      *table                 // see keyTable
	ofKeyFunc expr                   // reads one key
	standIns  map[model.Builtin]expr // private functions for the needed builtins that `api` leaves out
}

// declareFlagSet declares the type of a flag set, and its members and groups.
func (d *definition) declareFlagSet(set *model.FlagSet) {
	d.flagSets[set] = &flagSetData{standIns: map[model.Builtin]expr{}}
	doc := "The members and groups of " + set.Type.Name + "."
	if set.Wide {
		d.api.Add(set.Doc, jen.Type().Id(set.Type.Name).Struct(jen.Id(wordsField).Add(d.wordsType(set))))
		lines := d.wideFlagLines(set)
		if lines != nil {
			d.api.Add(doc, jen.Var().Defs(lines...))
		}
	} else {
		d.api.Add(set.Doc, jen.Type().Id(set.Type.Name).Add(d.typeOf(set.Underlying)))
		lines := append(d.memberLines(set), groupLines(set)...)
		if lines != nil {
			d.api.Add(doc, gofile.Consts(lines...))
		}
	}
	d.declareSentinelError(set.Type)
}

// wideFlagLines returns a line of a var block for each member and group that has a Go name.
func (f *file) wideFlagLines(set *model.FlagSet) (lines []jen.Code) {
	for flag := range set.All() {
		if flag.Go != "" {
			line := gofile.Assign(gofile.Name(flag.Go), "=", f.wideFlags(flag.Value))
			lines = append(lines, gofile.Commented(1, flag.Doc, line))
		}
	}
	return lines
}

// memberLines returns a line of a const block for each member of a narrow set that has a Go name.
// They count by 1 << iota, unless that would skip a member or hide bit numbers that programs store.
func (f *file) memberLines(set *model.FlagSet) (lines []jen.Code) {
	someUnnamed := slices.ContainsFunc(set.Members, func(member *model.Flag) bool { return member.Go == "" })
	usesIota := !someUnnamed && f.hasIota() && !set.Stored()
	for i, member := range set.Members {
		if member.Go == "" {
			continue
		}
		line := jen.Id(member.Go)
		if !usesIota {
			line.Id(set.Type.Name).Op("=").Add(one.Op("<<", gofile.Int(member.Bit)))
		} else if i == 0 {
			line.Id(set.Type.Name).Op("=").Add(one.Op("<<", f.predeclared("iota")))
		}
		lines = append(lines, gofile.Commented(1, member.Doc, line))
	}
	return lines
}

// groupLines returns a line of a const block for each group of a narrow set that has a Go name.
func groupLines(set *model.FlagSet) (lines []jen.Code) {
	const tabWidth = 4
	for _, group := range set.Groups {
		if group.Go == "" {
			continue
		}
		// The value wraps as if it were indented past the name and the type, the block's own tab and the " = ".
		depth := len(group.Go+set.Type.Name)/tabWidth + 2
		line := jen.Id(group.Go).Id(set.Type.Name).Op("=").Add(unionOfMembers(group.Value).Wrapped(depth))
		lines = append(lines, gofile.Apart(gofile.Commented(1, group.Doc, line)))
	}
	return lines
}

// flags returns a value of a flag set, by names where it can.
func (f *file) flags(v model.Flags) expr {
	// The names of wide flags are variables, which a program could change, so only the tests use them.
	if !v.Set.Wide || f.inTests() {
		if name := nameOfFlags(v); name != "" {
			return gofile.Name(name)
		}
	}
	if v.Set.Wide {
		return f.wideFlags(v)
	}
	return unionOfMembers(v)
}

// nameOfFlags returns the Go name of the member that equals v, or of a group of several members that does, or "".
func nameOfFlags(v model.Flags) string {
	members := v.Members()
	if len(members) == 1 {
		if member := v.Set.Members[members[0]]; member.Value == v {
			return member.Go
		}
	}
	if len(members) > 1 {
		for _, group := range v.Set.Groups {
			if group.Value == v && group.Go != "" {
				return group.Go
			}
		}
	}
	return ""
}

// unionOfMembers returns narrow flags as in QualConst | QualAtomic | 0x80. The number has the bits without a name.
func unionOfMembers(v model.Flags) expr {
	var terms []expr
	unnamed := v.Strays()
	for _, i := range v.Members() {
		member := v.Set.Members[i]
		if member.Go != "" {
			terms = append(terms, gofile.Name(member.Go))
		} else {
			unnamed |= 1 << member.Bit
		}
	}
	if rest := v.Set.OfBits(unnamed).Integer(); rest.IsNegative() {
		terms = append(terms, number(rest)) // in hexadecimal, the sign bit would overflow the type
	} else if unnamed != 0 {
		terms = append(terms, gofile.Hex(unnamed))
	}
	if terms == nil {
		return zero
	}
	return gofile.Infix("|", terms...)
}

// wordsType returns the type of the array in wide flags.
func (f *file) wordsType(set *model.FlagSet) expr {
	return gofile.Array(gofile.Int(len(set.Of().Words())), f.predeclared("uint64"))
}

// wideFlags returns wide flags as a literal, such as Feature{[3]uint64{1: 0x40}}.
func (f *file) wideFlags(v model.Flags) expr {
	var words []expr
	for i, word := range v.Words() {
		if word != 0 {
			words = append(words, gofile.Keyed(gofile.Int(i), gofile.Hex(word)))
		}
	}
	if words == nil {
		return gofile.Composite(f.typeOf(v.Set.Type))
	}
	return gofile.Composite(f.typeOf(v.Set.Type), gofile.Composite(f.wordsType(v.Set), words...))
}

// hasMember returns the condition that the flags x have one member, in the first of these forms that applies.
//
//	x.words[1]&0x40 /* "avx" */ != 0 // the set is wide
//	x.Has(QualConst)                 // the API has Has
//	x&QualConst != 0
func (f *file) hasMember(x expr, member model.Flags, sense polarity) expr {
	set := member.Set
	operator := "!="
	if sense == negated {
		operator = "=="
	}
	if set.Wide {
		flag := set.Members[member.Members()[0]]
		word := x.Dot(wordsField).Index(gofile.Int(flag.Bit / bitsPerWord))
		bit := gofile.Annotated(gofile.Hex(1<<(flag.Bit%bitsPerWord)), flag.Key)
		return word.Op("&", bit).Op(operator, zero)
	}
	if has := f.methodHas(set); has != nil {
		return sense.apply(x.Dot(has.Name).Call(f.flags(member)))
	}
	return x.Op("&", f.flags(member)).Op(operator, zero)
}

// methodHas returns the method Has of a flag set, whichever definition that belongs to, or nil if the API has none.
func (p *Package) methodHas(set *model.FlagSet) *model.Func {
	for fn := range p.pkg.Funcs() {
		if fn.Body == model.FlagsHas && fn.Params[0].Type == set.Type {
			return fn
		}
	}
	return nil
}
