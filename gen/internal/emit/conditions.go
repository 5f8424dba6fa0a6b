package emit

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// condition returns c as a Go expression. It reads options from the function's Dialect,
// and any other variable from the struct inputs.
func (b *funcBuilder) condition(c *model.Cond, inputs expr) expr {
	switch {
	case c == model.True || c == model.False:
		return b.predeclared(c.String())
	case c.IsAtom():
		return b.atom(c, asserted, inputs)
	case c.Op == model.OpNot && c.Args[0].IsAtom():
		return b.atom(c.Args[0], negated, inputs)
	case c.Op == model.OpNot:
		return not(b.condition(c.Args[0], inputs))
	}
	operands := make([]expr, len(c.Args))
	for i, arg := range c.Args {
		operands[i] = b.condition(arg, inputs)
	}
	if c.Op == model.OpAnd {
		return gofile.Infix("&&", operands...)
	}
	return gofile.Infix("||", operands...)
}

// optionCondition returns a condition that tests nothing but options.
func (b *funcBuilder) optionCondition(c *model.Cond) expr { return b.condition(c, omitted) }

// variable returns an option of the function's Dialect, or a field of the struct inputs.
func (b *funcBuilder) variable(v *model.Var, inputs expr) expr {
	switch {
	case v.DerivedFrom != nil:
		return b.readDialect().Dot(b.dialect.derivedFields[v])
	case v.Option:
		return b.readDialect().Dot(b.dialect.optionsField).Dot(v.Go)
	case v.Lazy:
		return b.callLazyInput(v, inputs)
	}
	return inputs.Dot(v.Go)
}

// A polarity says whether a test is written as it stands, or turned into its opposite.
type polarity bool

const (
	asserted polarity = false
	negated  polarity = true
)

// apply returns a boolean expression, with ! in front if it is negated.
func (p polarity) apply(test expr) expr {
	if p == negated {
		return not(test)
	}
	return test
}

// atom returns a test of one variable. Negating it changes the operator where there is one: x != 1, not !(x == 1).
func (b *funcBuilder) atom(atom *model.Cond, sense polarity, inputs expr) expr {
	x := b.variable(atom.Var, inputs)
	switch atom.Op {
	case model.OpEqual, model.OpLess, model.OpGreater:
		operator := strings.TrimSpace(atom.Op.Symbol(sense == negated))
		if other, isVar := atom.Value.(*model.Var); isVar {
			return x.Op(operator, b.variable(other, inputs))
		}
		left, constants := b.portableOperands(x, atom.Var.Type, atom.Value)
		return left.Op(operator, constants[0])
	case model.OpHas:
		return b.hasMember(x, atom.Value.(model.Flags), sense)
	case model.OpPrefix:
		return sense.apply(b.Standard("strings", "HasPrefix").Call(x, b.value(atom.Var.Type, atom.Value)))
	case model.OpSuffix:
		return sense.apply(b.Standard("strings", "HasSuffix").Call(x, b.value(atom.Var.Type, atom.Value)))
	}
	return sense.apply(x)
}

// portableOperands returns x, which is of type t, and some constants to compare it with. If x is an int or a uint
// and a constant needs 64 bits, it converts x to 64 bits, so that the comparison compiles for 32-bit machines too.
func (f *file) portableOperands(x expr, t *model.Type, values ...model.Value) (operand expr, constants []expr) {
	common := t
	if slices.ContainsFunc(values, func(v model.Value) bool { return model.Needs64Bits(t, v) }) {
		common = model.Uint64Type
		if t.Signed() {
			common = model.Int64Type
		}
	}
	constants = make([]expr, len(values))
	for i, v := range values {
		constants[i] = f.value(common, v)
	}
	return f.as(common, t, x), constants
}
