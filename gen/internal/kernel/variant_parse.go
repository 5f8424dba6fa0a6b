package kernel

import (
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// A variantTerm is a trait as it was written.
type variantTerm struct {
	at         int
	name       string
	set, index int           // its place in the system
	trait      *VariantTrait // nil for a construct that cannot be selected
	score      *big.Int      // nil if none was given
	properties []variantProperty
}

// A variantProperty is a name, a clause or an expression.
type variantProperty struct {
	at      int
	name    string
	text    string // canonical, with any argument
	divisor uint64
}

type variantParser struct {
	variantScanner
	system  *VariantSystem
	gates   []bool
	context bool // a context may be empty, and may hold any constructs
	terms   []variantTerm
}

// parse reads text into terms, in the order of the system; constructs stay as written.
func (s *VariantSystem) parse(gates []bool, text string, context bool) *variantParser {
	p := &variantParser{system: s, gates: gates, context: context}
	p.text, p.fold, p.singleQuotes = text, gates[s.FoldCase], gates[s.SingleQuotes]
	if len(text) > variantMaxLength {
		p.fail(variantMaxLength, "the text is longer than %d bytes", variantMaxLength)
	}
	seen := make([]bool, len(s.Sets))
	for more := !context || p.next() < len(text); more; more = p.take(",") {
		p.set(seen)
	}
	if p.next() < len(text) {
		p.fail(p.at, `expected "," or the end`)
	}
	slices.SortStableFunc(p.terms, func(a, b variantTerm) int {
		if a.set != b.set || s.Sets[a.set].Ordered {
			return a.set - b.set
		}
		return a.index - b.index
	})
	return p
}

func (p *variantParser) set(seen []bool) {
	at, name := p.next(), p.identifier("the name of a set")
	i := slices.IndexFunc(p.system.Sets, func(s VariantSet) bool { return s.Name == name })
	switch {
	case i < 0:
		p.fail(at, "unknown set %.80q", name)
		return
	case !p.gates[p.system.Sets[i].When]:
		p.fail(at, "the set %s does not exist in this dialect", name)
	case seen[i]:
		p.fail(at, "the set %s appears twice", name)
	}
	seen[i] = true
	p.expect("=")
	p.expect("{")
	for more := !p.context || !p.sees("}"); more; more = p.take(",") {
		p.term(i)
	}
	p.expect("}")
}

func (p *variantParser) term(inSet int) {
	set := &p.system.Sets[inSet]
	t := variantTerm{at: p.next(), name: p.identifier("a trait"), set: inSet}
	var when VariantGate
	t.index, when = set.trait(t.name)
	switch {
	case p.context && set.Ordered:
	case t.index < 0:
		p.fail(t.at, "the set %s has no trait %.80q", set.Name, t.name)
	case !p.gates[when]:
		p.fail(t.at, "the trait %s does not exist in this dialect", t.name)
	case slices.ContainsFunc(p.terms, func(u variantTerm) bool { return u.set == t.set && u.index == t.index }):
		p.fail(t.at, "the trait %s appears twice", t.name)
	}
	if p.err != nil {
		return
	}
	takes := VariantNothing
	if t.index >= 0 {
		t.trait = &set.Traits[t.index]
		t.name, takes = t.trait.Name, t.trait.Takes
	}
	if open := p.next(); p.take("(") {
		if t.score = p.score(set); takes == VariantNothing {
			p.fail(open, "%.80s takes no properties", t.name)
		} else if !p.context || !p.sees(")") {
			p.properties(&t)
		}
		p.expect(")")
	} else if takes != VariantNothing && !set.Ordered && !p.context {
		p.fail(open, "%s needs a property in parentheses", t.name)
	}
	p.terms = append(p.terms, t)
}

// score reads "score(n):" if that comes next. Alone, score is a name like any other.
func (p *variantParser) score(set *VariantSet) *big.Int {
	start := p.next()
	if p.word() != "score" || !p.take("(") {
		p.at = start
		return nil
	}
	if !set.Scores {
		p.fail(start, "the set %s takes no score", set.Name)
	}
	at, digits := p.next(), p.word()
	if !variantIsNumber(digits) || !p.take(")") {
		p.fail(at, "a score is a whole number in decimal, 0 or more")
	}
	p.expect(":")
	score, _ := new(big.Int).SetString(digits, 10)
	return score
}

func (p *variantParser) properties(t *variantTerm) {
	for more := true; more; more = p.take(",") {
		property := variantProperty{at: p.next()}
		switch t.trait.Takes {
		case VariantNames:
			property.name = p.name()
			property.text = p.quote(property.name)
		case VariantClauses:
			p.clause(t.trait, &property)
		default:
			property.text = p.expression()
		}
		if t.trait.Single && len(t.properties) > 0 {
			p.fail(property.at, "%s takes one property", t.name)
		}
		t.properties = append(t.properties, property)
	}
	slices.SortStableFunc(t.properties, func(a, b variantProperty) int {
		if a.name != b.name {
			return strings.Compare(a.name, b.name)
		}
		return strings.Compare(a.text, b.text)
	})
	for i, property := range t.properties {
		if i > 0 && (property.text == t.properties[i-1].text || property.divisor != 0 && property.name == t.properties[i-1].name) {
			p.fail(property.at, "the property %.80s appears twice", property.name)
		}
		if property.name == t.trait.Wildcard && len(t.properties) > 1 && !p.context {
			p.fail(property.at, "%s cannot stand beside other properties", property.name)
		}
		for _, clause := range t.trait.Clauses {
			if slices.Contains(clause.Excludes, property.name) && slices.ContainsFunc(t.properties, func(q variantProperty) bool { return q.name == clause.Name }) {
				p.fail(property.at, "%s and %s exclude each other", clause.Name, property.name)
			}
		}
	}
}

func (p *variantParser) clause(trait *VariantTrait, property *variantProperty) {
	property.name = p.identifier("a clause")
	argument, at := "", p.next()
	if p.take("(") {
		argument = p.expression()
		p.expect(")")
	}
	if i := slices.IndexFunc(trait.Clauses, func(c VariantClause) bool { return c.Name == property.name }); i >= 0 {
		switch takes := trait.Clauses[i].Takes; {
		case takes == VariantNothing && argument != "":
			p.fail(at, "%s takes no argument", property.name)
		case takes != VariantNothing && argument == "":
			p.fail(at, "%s needs an argument", property.name)
		case takes == VariantDivisor:
			n, err := strconv.ParseUint(argument, 10, 64)
			if err != nil || n == 0 {
				p.fail(at, "%s needs a whole number in decimal, 1 or more", property.name)
			}
			property.divisor, argument = n, strconv.FormatUint(n, 10)
		}
	}
	if property.text = property.name; argument != "" {
		property.text += "(" + argument + ")"
	}
}

// canonical writes the terms in one fixed way.
func (p *variantParser) canonical() string {
	var sets, terms []string
	for i, t := range p.terms {
		if terms = append(terms, t.String()); i+1 == len(p.terms) || p.terms[i+1].set != t.set {
			sets, terms = append(sets, p.system.Sets[t.set].Name+"={"+strings.Join(terms, ",")+"}"), nil
		}
	}
	return strings.Join(sets, ", ")
}

func (t variantTerm) String() string {
	var texts []string
	for _, property := range t.properties {
		texts = append(texts, property.text)
	}
	inside := strings.Join(texts, ",")
	if t.score != nil {
		inside = "score(" + t.score.String() + "):" + inside
	}
	if inside == "" {
		return t.name
	}
	return t.name + "(" + inside + ")"
}
