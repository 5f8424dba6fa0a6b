package suite

import (
	"slices"
	"testing"

	"github.com/rulec/rulec/gen/internal/model"
)

func TestSidesOf(t *testing.T) {
	isTrue := func(v *model.Var) *model.Cond { return model.Atom(model.OpVar, v, nil) }
	a := isTrue(&model.Var{Name: "a", Type: model.BoolType})
	b := isTrue(&model.Var{Name: "b", Type: model.BoolType})
	small := model.Atom(model.OpLess, &model.Var{Name: "n", Type: model.IntType}, model.IntOf(3))
	derived := isTrue(&model.Var{Name: "either", Type: model.BoolType, DerivedFrom: model.Or(a, b)})
	tests := []struct {
		cond *model.Cond
		want []string
	}{
		{model.True, nil},
		{a, []string{"a", "!a"}},
		{model.And(a, small), []string{"n < 3 && a", "n < 3 && !a", "a && n == 3", "a && n == 2"}},
		{model.Or(a, b), []string{"!b && a", "!b && !a", "!a && b", "!a && !b"}},
		{derived, []string{"!b && a", "!b && !a", "!a && b", "!a && !b"}},
	}
	for _, test := range tests {
		var got []string
		for _, s := range sidesOf(test.cond) {
			got = append(got, model.And(s.goal...).String())
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("sidesOf(%v) = %q, want %q", test.cond, got, test.want)
		}
	}
}
