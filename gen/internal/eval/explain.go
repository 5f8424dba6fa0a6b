package eval

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

// A Step is one line of an explanation, with the place in the rules that it is about.
type Step struct {
	Pos  diag.Pos
	Text string
}

// An explainer collects the steps of the explanation of one call.
type explainer struct {
	*Dialect
	f     *model.Func // the function that is called
	steps []Step
}

// Explain says why a call returns what it does. [Dialect.Call] must succeed for the same arguments.
func (d *Dialect) Explain(f *model.Func, args []model.Value) []Step {
	e := &explainer{Dialect: d, f: f}
	switch body := f.Body.(type) {
	case model.Builtin:
		e.explainBuiltin(body, args)
	case model.Read:
		e.explainRead(body, args)
	case model.Probe:
		e.explainProbe(body, args)
	case model.BoundLookup:
		e.explainBoundLookup(body, args)
	case *model.Decision:
		e.explainDecision(body, args[0].(model.Record))
	case model.MatrixCall:
		e.explainMatrix(body, args)
	case model.VariantCall:
		e.explainVariants(body, args)
	case model.Decode:
		e.explainDecode(body.Encoding, bitsOf(args[0]))
	case model.Encode:
		e.explainEncode(body.Encoding, args)
	}
	return e.steps
}

// sayAt adds a step. If pos is zero, the step is placed at the function's definition.
func (e *explainer) sayAt(pos diag.Pos, format string, args ...any) {
	e.steps = append(e.steps, Step{Pos: cmp.Or(pos, e.f.Pos), Text: fmt.Sprintf(format, args...)})
}

// say adds a step that has no more exact place than the function's definition.
func (e *explainer) say(format string, args ...any) { e.sayAt(e.f.Pos, format, args...) }

// describeCell returns the value of a cell and, if it depends on the dialect, the reasons: "3, as `Modern` is true".
func (e *explainer) describeCell(cell model.Cell) string {
	var reasons []string
	for _, choice := range cell.Choices {
		reason := because(choice.When, e.option)
		if !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
		if e.Holds(choice.When) {
			break
		}
	}
	value := model.Show(e.Cell(cell))
	if reasons == nil {
		return value
	}
	return value + ", as " + strings.Join(reasons, " and ")
}

// because names the smallest part of c that decides its outcome, as in "`n < 3` is false".
func because(c *model.Cond, valueOf func(*model.Var) model.Value) string {
	holds := c.Holds(valueOf)
	isFalseAnd := c.Op == model.OpAnd && !holds
	isTrueOr := c.Op == model.OpOr && holds
	if isFalseAnd || isTrueOr {
		// One operand is enough to decide these.
		for _, arg := range c.Args {
			if arg.Holds(valueOf) == holds {
				return because(arg, valueOf)
			}
		}
	}
	return fmt.Sprintf("`%v` is %t", c, holds)
}
