package diff

import (
	"testing"

	"github.com/rulec/rulec/gen/internal/model"
)

func TestUnknownCase(t *testing.T) {
	tests := []struct {
		text, want model.String
		known      []model.String
	}{
		{text: "if", known: []model.String{"if"}, want: "IF"},
		{text: "if", known: []model.String{"if", "IF"}, want: "iF"},
		{text: "i_f", known: []model.String{"i_f", "I_F", "i_F"}, want: "I_f"},
		{text: "a", known: []model.String{"a", "A"}, want: "A"},
		{text: "é+", known: []model.String{"é+"}, want: "é+"},
	}
	for _, test := range tests {
		known := map[model.Value]bool{}
		for _, text := range test.known {
			known[text] = true
		}
		if got := unknownCase(test.text, known); got != test.want {
			t.Errorf("unknownCase(%v, %v) = %v, want %v", test.text, test.known, got, test.want)
		}
	}
}
