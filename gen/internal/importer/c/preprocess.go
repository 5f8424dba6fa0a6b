package c

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A preprocessor obeys the directives of one file. A macro that the file does not mention may still be defined by
// a header or a compiler flag, so an #if can be undecided. The tokens of such a branch are kept, and marked.
type preprocessor struct {
	macros     map[string]macro
	conditions []condition // those that are open, the innermost last
	expanded   int         // how many tokens macros have made so far

	// listMacros holds the macros that may stand for more or less than one value, as in `#define ORIGIN 0, 0`.
	// The values of a row are not expanded, so such a macro would shift them to the wrong members.
	listMacros map[string]bool
}

// A macro is what the last #define or #undef of a name said.
type macro struct {
	body        []token
	isDefined   bool // false after #undef
	hasParams   bool
	undecidedIf diag.Pos // of the directive; see token
}

// A condition is the state of one #if, up to its #endif.
type condition struct {
	isSkipping  bool     // the current branch is certainly left out
	isDone      bool     // no later branch can be taken
	undecidedIf diag.Pos // for the tokens of the current branch; see token
}

// maxExpansion is the most tokens that macros may make. It stops a chain of macros that each use the last one twice.
const maxExpansion = 1 << 18

func newPreprocessor() *preprocessor {
	return &preprocessor{macros: map[string]macro{}, listMacros: map[string]bool{}}
}

// read returns the nested tokens of text that a compiler would see, or might. Its first byte is at the position start.
func (p *preprocessor) read(text string, start diag.Pos) []token {
	var out []token
	tokens := cursor(scan(text, start))
	for len(tokens) > 0 {
		line := tokens.line()
		if line[0].is("#") {
			line = p.directive(line)
		}
		current := p.innermost()
		if current.isSkipping {
			continue
		}
		for _, t := range p.expand(line, nil) {
			t.undecidedIf = current.undecidedIf
			out = append(out, t)
		}
	}
	return nest(out)
}

// innermost returns the condition that the current line is under. Outside any #if that is the zero condition.
func (p *preprocessor) innermost() condition {
	if len(p.conditions) == 0 {
		return condition{}
	}
	return p.conditions[len(p.conditions)-1]
}

// enclosing returns the condition around the innermost one.
func (p *preprocessor) enclosing() condition {
	if len(p.conditions) < 2 {
		return condition{}
	}
	return p.conditions[len(p.conditions)-2]
}

// directive obeys a line that starts with #, and returns the tokens that take its place.
func (p *preprocessor) directive(line cursor) []token {
	hash := line.next()
	name := line.next()
	current := p.innermost()
	isInCondition := len(p.conditions) > 0
	switch {
	case name.is("if", "ifdef", "ifndef"):
		p.conditions = append(p.conditions, condition{isDone: current.isSkipping, undecidedIf: current.undecidedIf})
		p.enterBranch(name, line)
	case name.is("elif", "elifdef", "elifndef", "else") && isInCondition:
		p.enterBranch(name, line)
	case name.is("endif") && isInCondition:
		p.conditions = p.conditions[:len(p.conditions)-1]
	case name.is("define") && !current.isSkipping:
		p.define(line)
	case name.is("undef") && !current.isSkipping:
		p.macros[line.peek().text] = macro{isDefined: false, undecidedIf: current.undecidedIf}
	case name.is("include"):
		return []token{{kind: unreadable, text: "#include", pos: hash.pos}}
	}
	return nil
}

// enterBranch starts the next branch of the innermost condition.
func (p *preprocessor) enterBranch(directive token, test cursor) {
	current := &p.conditions[len(p.conditions)-1]
	if current.isDone {
		current.isSkipping = true
		return
	}
	holds, known := p.decide(directive, test)
	current.isSkipping = known && !holds
	current.isDone = known && holds
	// Even an #else is undecided if a branch before it was.
	followsUndecided := current.undecidedIf != p.enclosing().undecidedIf
	if !known || followsUndecided {
		current.undecidedIf = directive.pos
	}
}

// decide works out the test of a directive such as #if or #ifdef, if the file says enough for that.
func (p *preprocessor) decide(directive token, test cursor) (holds, known bool) {
	switch directive.text {
	case "else":
		return true, true
	case "ifdef", "elifdef":
		m, known := p.lookup(test.peek().text)
		return m.isDefined, known
	case "ifndef", "elifndef":
		m, known := p.lookup(test.peek().text)
		return !m.isDefined, known
	}
	var expanded []token
	for len(test) > 0 {
		beforeDefined := test.until("defined")
		expanded = append(expanded, p.expand(beforeDefined, nil)...)
		if len(test) > 0 {
			expanded = append(expanded, p.readDefined(&test))
		}
	}
	value := evaluator{inDirective: true}.evaluate(nest(expanded))
	if value == nil {
		return false, false
	}
	return !value.isZero(), true
}

// readDefined consumes `defined X` or `defined(X)`, and returns the numeral 1 or 0. If the answer is not known, it
// returns the word `defined` itself, which has no value and so leaves the whole test undecided.
func (p *preprocessor) readDefined(test *cursor) token {
	operator := test.next()
	name := test.next()
	if name.is("(") {
		name = test.next()
		test.skip(")")
	}
	m, known := p.lookup(name.text)
	switch {
	case !known:
		return operator
	case m.isDefined:
		return token{kind: numeral, text: "1"}
	}
	return token{kind: numeral, text: "0"}
}

// lookup returns the macro of a name, if it is certain at the current line. One that was defined in an undecided
// branch is certain only within that branch.
func (p *preprocessor) lookup(name string) (m macro, known bool) {
	m, isMentioned := p.macros[name]
	isUnconditional := m.undecidedIf.File == nil
	isFromThisBranch := m.undecidedIf == p.innermost().undecidedIf
	return m, isMentioned && (isUnconditional || isFromThisBranch)
}

// define obeys the rest of a #define line.
func (p *preprocessor) define(line cursor) {
	name := line.next().text
	m := macro{isDefined: true, undecidedIf: p.innermost().undecidedIf}
	if line.peek().is("(") && !line.peek().afterSpace {
		m.hasParams = true
		line.until(")")
		line.next()
	}
	m.body = line
	p.macros[name] = m
	if mayBeList(line) {
		p.listMacros[name] = true
	}
}

// mayBeList reports whether the body of a macro may be something other than one plain value in an initializer.
func mayBeList(body cursor) bool {
	if len(body) == 0 || body.peek().is("{", ".", "[", "__VA_ARGS__") {
		return true
	}
	return contains(nestTemplates(nest(body), inExpression), ",")
}

// expand replaces the macros that have no parameters. Active names those whose bodies the tokens come from, as C
// does not expand a macro inside itself.
func (p *preprocessor) expand(tokens []token, active []string) []token {
	var out []token
	for _, t := range tokens {
		m, known := p.lookup(t.text)
		if !known || !m.isDefined || m.hasParams || slices.Contains(active, t.text) {
			out = append(out, t)
			continue
		}
		p.expanded += len(m.body) + 1
		if p.expanded > maxExpansion || len(active) > maxDepth {
			t.kind = unreadable
			out = append(out, t)
			continue
		}
		body := p.expand(m.body, append(active, t.text))
		out = append(out, body...)
	}
	return out
}

// spreadListMacros adds to listMacros each macro that uses one of them, directly or through others.
func (p *preprocessor) spreadListMacros() {
	users := map[string][]string{}
	var queue []string
	for name, m := range p.macros {
		for _, t := range nest(m.body) {
			users[t.text] = append(users[t.text], name)
		}
		if p.listMacros[name] {
			queue = append(queue, name)
		}
	}
	for len(queue) > 0 {
		name := queue[0]
		queue = queue[1:]
		for _, user := range users[name] {
			if !p.listMacros[user] {
				p.listMacros[user] = true
				queue = append(queue, user)
			}
		}
	}
}
