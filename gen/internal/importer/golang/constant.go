package golang

import (
	"go/ast"
	"go/types"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
)

// A Constant is a key or a value of a table. It has a Value, or a Name, or both.
type Constant struct {
	Pos     diag.Pos
	Value   model.Value // nil if it is declared in source that is missing
	Name    string      // as `bind` writes it, such as ADD or A | B; empty unless `bind` can name its constants
	Literal string      // its source, if that is one literal of an integer type, such as '+' or 0x10

	// DependsOn is one of the named constants in its expression, if there are any.
	// Rules that hold a copy of Value will not follow a change of that constant.
	DependsOn          string
	IsPlatformSpecific bool // another platform may give DependsOn another value
}

// Identity returns a text that is the same for two constants of one type if they are known to be equal.
func (c Constant) Identity() string {
	if c.Value == nil {
		return c.Name
	}
	return "=" + c.Value.String()
}

// evaluate returns the type and the value of an expression.
// The checker skips some expressions after an error near them, so those are checked here on their own.
func (p *Package) evaluate(e ast.Expr) types.TypeAndValue {
	if _, isChecked := p.info.Types[e]; !isChecked {
		_ = types.CheckExpr(p.fset, p.types, e.Pos(), e, p.info) // after an error it has no value, which callers report
	}
	return p.info.Types[e]
}

// valueOf returns the value of an expression in the type t, or nil if it is no constant that rules can hold.
func (p *Package) valueOf(e ast.Expr, t *Type) model.Value { return t.convert(p.evaluate(e).Value) }

// constantOf returns an expression as a constant of the type t, if its value or its name is known.
func (p *Package) constantOf(e ast.Expr, t *Type) (Constant, bool) {
	c := Constant{Pos: p.at(e.Pos()), Value: p.valueOf(e, t)}
	if t.IsInteger() || t.IsString() {
		bound := p.bindExprOf(p.withoutConversion(e, t), t)
		if bound.hasName {
			c.Name = bound.text
		}
	}
	if literal, isLiteral := e.(*ast.BasicLit); isLiteral && t.IsInteger() {
		c.Literal = literal.Value
	}
	c.DependsOn, c.IsPlatformSpecific = p.dependencyOf(e)
	return c, c.Value != nil || c.Name != ""
}

// dependencyOf returns the first constant in an expression that only some builds have, or else the last of all.
func (p *Package) dependencyOf(e ast.Expr) (name string, isPlatformSpecific bool) {
	for node := range ast.Preorder(e) {
		ident, _ := node.(*ast.Ident)
		object, isConstant := p.info.Uses[ident].(*types.Const)
		if !isConstant || isPredeclared(object) {
			continue
		}
		name = object.Name()
		if !p.isPortable(object.Pos()) {
			return name, true
		}
	}
	return name, false
}

// readKey returns the key of an entry of t. If rules cannot hold that, it notes that the entry is left out.
func (p *Package) readKey(e ast.Expr, t *Table) (Constant, bool) {
	key, isConstant := p.constantOf(e, t.KeyType)
	text, isText := key.Value.(model.String)
	lacksText := t.KeyType.IsString() && !isText // a name is enough for an integer key, but not for a string
	if !isConstant || lacksText {
		p.note(key.Pos, "this entry of %s is left out: %s is no constant that rules can hold",
			t.Name, diag.Quote(types.ExprString(e)))
		return key, false
	}
	if len(text) > load.MaxKey {
		p.note(key.Pos, "this entry of %s is left out: its key has more than %d bytes", t.Name, load.MaxKey)
		return key, false
	}
	return key, true
}
