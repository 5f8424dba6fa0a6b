package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
)

// An outcome is what a function does for one case of its switch. It is found by running the code symbolically,
// which goes only as far as that does nothing but assign and return. In the zero outcome, nothing is known.
type outcome struct {
	variables map[string]sourceValue // their values so far, by their source, such as "tok" or "l.kind"
	targets   []ast.Expr             // the variables that the case assigns, and that the function does not return

	hasReturned bool
	results     []sourceValue // what it has returned
	stoppedAt   ast.Stmt      // the first statement that does anything else, or nil

	followsUnreadCode bool // some code before the switch was not understood, and may return early
}

// newOutcome returns the state at the start of the function, in which its named results are zero.
func (r *switchReader) newOutcome() *outcome {
	o := &outcome{variables: map[string]sourceValue{}}
	for _, name := range r.resultNames() {
		o.variables[name.Name] = zeroValue
	}
	return o
}

func (r *switchReader) resultNames() []*ast.Ident {
	var names []*ast.Ident
	if results := r.function.Type.Results; results != nil {
		for _, field := range results.List {
			names = append(names, field.Names...)
		}
	}
	return names
}

func (o *outcome) clone() *outcome {
	other := *o
	other.variables = maps.Clone(o.variables)
	other.targets = slices.Clone(o.targets)
	return &other
}

// result returns result i of the function, or absentValue if it has not returned.
func (o *outcome) result(i int) sourceValue {
	if i >= len(o.results) {
		return absentValue
	}
	return o.results[i]
}

// variable returns the value of the variable with the given source, or absentValue if that is not known.
func (o *outcome) variable(source string) sourceValue {
	if v, isKnown := o.variables[source]; isKnown {
		return v
	}
	return absentValue
}

// resolve returns the value of e if that is a known variable, and otherwise e itself.
func (o *outcome) resolve(e ast.Expr) sourceValue {
	if v, isKnown := o.variables[types.ExprString(e)]; isKnown {
		return v
	}
	return sourceValue{expr: e}
}

// set assigns to a variable. After an assignment to a.b.c, the values of a.b and a are no longer known.
func (o *outcome) set(target ast.Expr, value sourceValue) {
	o.variables[types.ExprString(target)] = value
	for {
		selector, isSelector := target.(*ast.SelectorExpr)
		if !isSelector {
			return
		}
		target = selector.X
		delete(o.variables, types.ExprString(target))
	}
}

// runClause returns the outcome of the first of the clauses. It runs that one, those that it falls through to,
// and then the code after the switch.
func (r *switchReader) runClause(start *outcome, clauses []*ast.CaseClause, after []ast.Stmt) *outcome {
	o := start.clone()
	for _, clause := range clauses {
		fallsThrough := r.run(o, clause.Body)
		if o.stoppedAt != nil {
			// That code may still change what the case has assigned, so none of it counts.
			return &outcome{stoppedAt: o.stoppedAt}
		}
		if !fallsThrough {
			break
		}
	}
	r.runAfterSwitch(o, after)
	return o
}

func (r *switchReader) runAfterSwitch(o *outcome, after []ast.Stmt) {
	if !o.hasReturned {
		r.run(o, after)
	}
}

// run follows statements up to a return, a break or a fallthrough, or else to the first that it does not understand.
func (r *switchReader) run(o *outcome, statements []ast.Stmt) (fallsThrough bool) {
	for _, statement := range statements {
		switch statement := statement.(type) {
		case *ast.ReturnStmt:
			r.runReturn(o, statement)
			return false
		case *ast.BranchStmt:
			if statement.Label == nil && statement.Tok != token.CONTINUE {
				return statement.Tok == token.FALLTHROUGH
			}
		}
		isUnderstood := r.runAssignment(o, statement)
		if !isUnderstood {
			o.stoppedAt = statement
			break
		}
	}
	return false
}

func (r *switchReader) runReturn(o *outcome, statement *ast.ReturnStmt) {
	results := statement.Results
	if len(results) == 0 {
		for _, name := range r.resultNames() {
			results = append(results, name)
		}
	}
	if len(results) != r.function.Type.Results.NumFields() { // it returns the results of a call
		o.stoppedAt = statement
		return
	}
	o.hasReturned = true
	for _, e := range results {
		o.results = append(o.results, o.resolve(e))
		isReturned := func(target ast.Expr) bool { return types.ExprString(target) == types.ExprString(e) }
		o.targets = slices.DeleteFunc(o.targets, isReturned)
	}
}

// runAssignment runs a statement that does nothing but give variables values. It reports false for any other.
func (r *switchReader) runAssignment(o *outcome, statement ast.Stmt) bool {
	switch statement := statement.(type) {
	case *ast.EmptyStmt:
		return true
	case *ast.DeclStmt:
		for node := range ast.Preorder(statement) {
			if spec, isValue := node.(*ast.ValueSpec); isValue {
				r.runDeclaration(o, spec)
			}
		}
		return true
	case *ast.AssignStmt:
		if !isPlainAssignment(statement) || !every(statement.Lhs, isVariable) || r.shadowsVariable(o, statement) {
			return false
		}
		before := o.clone() // `a, b = b, a` reads both variables before it sets either
		for i, target := range statement.Lhs {
			o.set(target, before.resolve(statement.Rhs[i]))
			if statement.Tok == token.ASSIGN {
				o.targets = append(o.targets, target)
			}
		}
		return true
	}
	return false
}

// shadowsVariable reports whether a statement declares a new variable with the name of a known one.
// An outcome knows variables by their names, so it could not tell the two apart.
func (r *switchReader) shadowsVariable(o *outcome, statement *ast.AssignStmt) bool {
	return slices.ContainsFunc(statement.Lhs, func(target ast.Expr) bool {
		name, isName := target.(*ast.Ident)
		return isName && r.info.Defs[name] != nil && !o.variable(name.Name).isAbsent
	})
}

func (r *switchReader) runDeclaration(o *outcome, spec *ast.ValueSpec) {
	for i, name := range spec.Names {
		if _, isConstant := r.info.Defs[name].(*types.Const); isConstant {
			continue // the checker knows its value
		}
		switch len(spec.Values) {
		case 0:
			o.variables[name.Name] = zeroValue
		case len(spec.Names):
			o.variables[name.Name] = o.resolve(spec.Values[i])
		}
	}
}

// isVariable reports whether e has a form such as x, *x or x.y.z.
func isVariable(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name != "_"
	case *ast.StarExpr:
		return isVariable(e.X)
	case *ast.SelectorExpr:
		return isVariable(e.X)
	}
	return false
}
