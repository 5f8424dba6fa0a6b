package suite

import (
	"fmt"
	"testing"

	"github.com/rulec/rulec/gen/internal/model"
)

func TestMisfitsOf(t *testing.T) {
	tests := []struct {
		name       string
		operand    *model.Type
		low, width int // the bits of the operand that the word holds
		want       string
	}{
		{name: "unsigned", operand: model.UintType, low: 0, width: 5, want: "[32]"},
		{name: "signed", operand: model.IntType, low: 0, width: 12, want: "[-2049 2048]"},
		{name: "signed and even", operand: model.IntType, low: 1, width: 12, want: "[-4097 4096 1]"},
		{name: "not in the word", operand: model.IntType, want: "[-1 1]"},
	}
	for _, test := range tests {
		operand := &model.Var{Name: "imm", Type: test.operand}
		e := &model.Encoding{Operands: &model.Type{Fields: []*model.Var{operand}}}
		p := &model.Pattern{Slices: []model.Slice{{Operand: operand, OperandLow: test.low, Width: test.width}}}
		var values []model.Value
		for _, m := range misfitsOf(e, p) {
			values = append(values, m.value)
		}
		if got := fmt.Sprint(values); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}
