package golang

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

// switchesOf returns the switches that make up the table of a function. They all look at the same expression, and
// there are several if an outer switch sorts the keys by their length. Where a function switches on several
// expressions, a string is preferred to an integer, and then the one with the most keys.
func (p *Package) switchesOf(function *ast.FuncDecl) []*ast.SwitchStmt {
	// A type switch can give one name several types, so the source of a tag does not identify it.
	type tag struct {
		source   string
		isString bool
	}
	switchesOn := map[tag][]*ast.SwitchStmt{}
	numKeys := map[tag]int{}
	var best tag
	for node := range ast.Preorder(function) {
		s, isSwitch := node.(*ast.SwitchStmt)
		if !isSwitch || p.tagType(s) == nil {
			continue
		}
		current := tag{source: types.ExprString(s.Tag), isString: p.tagType(s).IsString()}
		switchesOn[current] = append(switchesOn[current], s)
		for _, clause := range clausesOf(s) {
			numKeys[current] += len(clause.List)
		}
		isFirst := best == tag{}
		winsByType := current.isString && !best.isString
		winsByKeys := current.isString == best.isString && numKeys[current] > numKeys[best]
		if isFirst || winsByType || winsByKeys {
			best = current
		}
	}
	return switchesOn[best]
}

// tagType returns the type that a switch looks at, or nil unless that is a string or an integer.
func (p *Package) tagType(s *ast.SwitchStmt) *Type {
	if s.Tag == nil {
		return nil
	}
	typ := p.info.Types[s.Tag].Type
	// The functions of other packages are not read, so a tag such as strings.ToLower(s) has no type. The cases tell it.
	for _, clause := range clausesOf(s) {
		isKnown := typ != nil && p.typeOf(typ) != nil
		if !isKnown && len(clause.List) > 0 {
			typ = p.evaluate(clause.List[0]).Type
		}
	}
	if typ == nil {
		return nil
	}
	if t := p.typeOf(typ); t.canBeKey() {
		return t
	}
	return nil
}

// A switchReader makes a table of the switches of one function.
type switchReader struct {
	*Package
	function *ast.FuncDecl
	switches []*ast.SwitchStmt
	subject  subject

	table    *Table
	seen     map[string]bool // the identities of the table's keys
	outcomes []*outcome      // one for each entry of the table
	miss     *outcome        // for any other key
}

// readSwitches makes a table with an entry for each constant in the cases of some switches.
func (p *Package) readSwitches(function *ast.FuncDecl, switches []*ast.SwitchStmt) Definition {
	name := function.Name
	t := &Table{Name: name.Name, Pos: p.at(name.Pos()), Comment: linesOf(function.Doc), KeyType: p.tagType(switches[0])}
	if function.Recv.NumFields() > 0 {
		t.Name = receiverName(function) + "." + t.Name
	}
	r := &switchReader{Package: p, function: function, switches: switches, table: t, seen: map[string]bool{}}
	r.findSubject(switches[0].Tag)
	t.IgnoreCase = r.subject.changeCase != nil

	for _, s := range switches {
		r.readSwitch(s)
	}
	if len(t.Entries) == 0 {
		p.errs.Errorf(p.at(switches[0].Pos()), "no case of this switch is a constant").Fix("name another table")
		return nil
	}
	if len(switches) > 1 && slices.ContainsFunc(switches, hasDefault) {
		p.note(t.Pos, "what %s gives for any other key is not carried over, as it has several switches", t.Name)
		r.miss = &outcome{}
	}
	r.noteUnreadCode()

	r.readResults()
	targets := r.assignedTargets()
	for _, target := range targets {
		r.readTarget(target)
	}
	if len(targets) == 0 { // a test can only see what the function returns
		r.reachFunction()
	}
	p.noteUnlessPortable("function", function.Pos())
	return t
}

func hasDefault(s *ast.SwitchStmt) bool { return slices.ContainsFunc(clausesOf(s), isDefault) }

// A subject is what a switch looks at. For `switch strings.ToLower(string(b))`, that is b in lower case.
type subject struct {
	variable   types.Object        // nil if it is not a variable
	changeCase func(string) string // strings.ToLower, strings.ToUpper or nil
}

// findSubject sets r.subject. It looks through conversions, changes of case, and the variables that hold their results.
func (r *switchReader) findSubject(tag ast.Expr) {
	for range maxSteps {
		var inner ast.Expr
		switch e := ast.Unparen(tag).(type) {
		case *ast.Ident:
			inner = r.valueBefore(e)
			if inner == nil {
				r.subject.variable = r.info.Uses[e]
				return
			}
		case *ast.CallExpr:
			inner = r.lookThroughCall(e)
		}
		if inner == nil {
			break
		}
		tag = inner
	}
	r.note(r.at(tag.Pos()), "%s switches on %s, which you must pass to the lookup yourself",
		r.table.Name, diag.Quote(types.ExprString(tag)))
}

// valueBefore returns what the function last assigned to a variable before a use of it, or nil.
func (r *switchReader) valueBefore(use *ast.Ident) ast.Expr {
	var value ast.Expr
	for _, a := range r.uses.assignmentsTo[r.info.Uses[use]] {
		if a.owner == r.function && a.value.End() <= use.Pos() {
			value = a.value
		}
	}
	return value
}

// caseChangers has the functions that packages strings and bytes have for changing case.
var caseChangers = map[string]func(string) string{"ToLower": strings.ToLower, "ToUpper": strings.ToUpper}

// lookThroughCall returns the argument of a call that leaves the text of a key as it is, and nil for any other call.
// It notes how the lookup will differ from the call, and records a change of case in r.subject.
func (r *switchReader) lookThroughCall(call *ast.CallExpr) ast.Expr {
	if len(call.Args) != 1 || !r.table.KeyType.IsString() {
		return nil
	}
	argument := call.Args[0]
	if r.isConversion(call) {
		return argument
	}
	pkg, name, _ := strings.Cut(r.calleeName(call), ".")
	if pkg != "strings" && pkg != "bytes" {
		return nil
	}
	if name == "TrimSpace" {
		r.note(r.at(call.Pos()), "the lookup trims no space, as %s does here", r.table.Name)
		return argument
	}
	if caseChangers[name] == nil {
		return nil
	}
	if r.subject.changeCase == nil { // the outermost change is the one that the switch sees
		r.subject.changeCase = caseChangers[name]
		r.note(r.at(call.Pos()), "%s becomes `ignore_case`, which changes the case of ASCII letters alone", name)
	}
	return argument
}

// readSwitch adds an entry and an outcome for each key of one switch, and sets r.miss.
func (r *switchReader) readSwitch(s *ast.SwitchStmt) {
	start, after := r.runUpTo(s)
	r.miss = start.clone() // unless there is a default, any other key goes straight to the code after the switch
	r.runAfterSwitch(r.miss, after)

	clauses := clausesOf(s)
	previousEnd := s.Body.Lbrace
	for i, clause := range clauses {
		result := r.runClause(start, clauses[i:], after)
		if isDefault(clause) {
			r.miss = result
		}
		head := &ast.CaseClause{Case: clause.Case, Colon: clause.Colon} // the clause without its body
		comments := r.commentsOf(head, previousEnd)
		previousEnd = clause.End()
		for _, e := range clause.List {
			key, isUsable := r.readCaseKey(e)
			if !isUsable {
				continue
			}
			r.seen[key.Identity()] = true
			r.table.Entries = append(r.table.Entries, Entry{Key: key, Comments: comments})
			r.outcomes = append(r.outcomes, result)
			comments = Comments{} // they go to the first key alone
		}
	}
}

// readCaseKey is like readKey, but also leaves out a key that can never match.
func (r *switchReader) readCaseKey(e ast.Expr) (Constant, bool) {
	key, isConstant := r.readKey(e, r.table)
	if !isConstant {
		return key, false
	}
	if r.seen[key.Identity()] {
		r.note(key.Pos, "this case is left out: an earlier one has the same key")
		return key, false
	}
	text, _ := key.Value.(model.String)
	if changeCase := r.subject.changeCase; changeCase != nil && changeCase(string(text)) != string(text) {
		r.note(key.Pos, "this case is left out: no text is equal to it after its change of case")
		return key, false
	}
	return key, true
}

// runUpTo runs the code before a switch. It returns the state in which the switch starts, and the code after it.
// Neither is known for a switch that is nested in other code.
func (r *switchReader) runUpTo(s *ast.SwitchStmt) (start *outcome, after []ast.Stmt) {
	body := r.function.Body.List
	index := slices.IndexFunc(body, func(outer ast.Stmt) bool { return covers(outer, s.Pos()) })
	isTopLevel := index >= 0 && (body[index] == s || r.sortsByLength(body[index]))
	if !isTopLevel {
		r.note(r.table.Pos, "only the switch of %s is carried over, not the code around it", r.table.Name)
		return &outcome{variables: map[string]sourceValue{}}, nil
	}

	start = r.newOutcome()
	before := slices.Clone(body[:index])
	if s.Init != nil {
		before = append(before, s.Init)
	}
	for _, statement := range before {
		isUnderstood := r.runAssignment(start, statement)
		if !isUnderstood {
			r.note(r.at(statement.Pos()), "this code before the switch of %s is not carried over", r.table.Name)
			start.followsUnreadCode = true
		}
	}
	start.targets = nil // only what a case assigns makes a column
	return start, body[index+1:]
}

// sortsByLength reports whether a statement is a `switch len(x)` whose every case holds just one of r.switches.
func (r *switchReader) sortsByLength(statement ast.Stmt) bool {
	outer, isSwitch := statement.(*ast.SwitchStmt)
	if !isSwitch || outer.Init != nil {
		return false
	}
	tag, isCall := outer.Tag.(*ast.CallExpr)
	if !isCall || r.calleeName(tag) != "len" {
		return false
	}
	return every(clausesOf(outer), func(clause *ast.CaseClause) bool {
		if len(clause.Body) != 1 {
			return false
		}
		inner, _ := clause.Body[0].(*ast.SwitchStmt)
		return slices.Contains(r.switches, inner)
	})
}

// noteUnreadCode warns of the statements at which cases could not be followed, and records those cases in the table.
func (r *switchReader) noteUnreadCode() {
	var stops []ast.Stmt
	for _, o := range r.outcomes {
		r.table.ForTest.IsUnread = append(r.table.ForTest.IsUnread, o.stoppedAt != nil || !o.hasReturned)
		if o.stoppedAt != nil {
			r.table.IsPartial = true
			stops = append(stops, o.stoppedAt)
		}
	}
	if len(stops) == len(r.outcomes) {
		r.note(r.at(stops[0].Pos()), "each case of %s leads to code such as this, which is not carried over",
			r.table.Name)
		return
	}
	for _, stop := range slices.Compact(stops) {
		r.note(r.at(stop.Pos()), "this code is not carried over, so the keys that lead to it lack values")
	}
}
