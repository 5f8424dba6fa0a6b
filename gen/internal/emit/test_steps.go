package emit

import (
	"slices"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/model"
)

// stepsTestBody returns the body of the test of a Scan or a Match, in its forms for strings and for bytes.
//
//	rulecCheckStep(t, "ScanKeyword", ScanKeyword, c.text, c.want, c.length, c.ok)
func (t *testBuilder) stepsTestBody() block {
	rowType := t.Funcs[0].Results[0]
	t.noteShown(rowType)
	text := t.field("text", model.StringType, caseArg(0))
	want := t.field("want", rowType, caseResult(0))
	length := t.field("length", model.IntType, caseResult(1)) // the end, as every case starts at 0
	ok := t.field("ok", model.BoolType, caseResult(2))

	var body block
	for _, fn := range slices.Concat(t.Funcs, t.Others) {
		name := gofile.String(fn.Name)
		if t.usesDialects() {
			name = gofile.Infix("+", gofile.String("in "), t.dialectName(), gofile.String(", "+fn.Name))
		}
		check := t.harness.Use("CheckStep").Call(t.testingT, name, t.funcValue(fn), text, want, length, ok)
		body = append(body, gofile.Do(check))
	}
	return t.loop(body...)
}
