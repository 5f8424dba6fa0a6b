package view

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/rulec/rulec/gen/internal/model"
)

func TestValueAsJSON(t *testing.T) {
	set := &model.FlagSet{Members: []*model.Flag{{Key: "read", Bit: 0}, {Key: "write", Bit: 1}}}
	withRow := &model.Type{Fields: []*model.Var{{Name: "op", Type: &model.Type{Kind: model.KindRow}}}}
	tests := []struct {
		value model.Value
		want  string
	}{
		{nil, `null`},
		{model.UintOf(math.MaxUint64), `18446744073709551615`},
		{model.Float(1.5), `1.5`},
		{model.Float(math.Inf(-1)), `"-inf"`},
		{&model.Row{Key: "add"}, `"add"`},
		{set.Of(), `[]`},
		{set.Of(0, 1), `["read","write"]`},
		{model.List(nil), `[]`},
		{model.Record{Type: withRow, Values: []model.Value{model.IntOf(0)}}, `{"op":null}`},
	}
	for _, test := range tests {
		got, err := json.Marshal(Value{test.value})
		if err != nil || string(got) != test.want {
			t.Errorf("%s: got %s, %v; want %s", model.Show(test.value), got, err, test.want)
		}
	}
}
