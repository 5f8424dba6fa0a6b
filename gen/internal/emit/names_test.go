package emit

import (
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/gen/internal/gofile"
)

func TestSlug(t *testing.T) {
	tests := []struct{ key, want string }{
		{"while", "while"},
		{"__gnu__", "__gnu__"},
		{"gnu::hot", "gnu_hot"},
		{"c.addi", "c_addi"},
		{"<=", "LessEqual"},
		{"café", "cafu00E9"},
		{"", ""},
	}
	for _, test := range tests {
		if got := slug(test.key); got != test.want {
			t.Errorf("slug(%q) = %q; want %q", test.key, got, test.want)
		}
	}
}

func TestNameForKey(t *testing.T) {
	nothing := func(string) bool { return false }
	p := &Package{scope: gofile.NewScope(nothing, nothing)}
	long := strings.Repeat("x", 100)
	// The cases run in order, and each takes its name from those that follow.
	tests := []struct{ key, want string }{
		{"a.b", "op_a_b"},
		{"a-b", "op_a_b_" + shortHash("a-b")},
		{long, "op_" + long[:59] + "_" + shortHash(long)},
	}
	for _, test := range tests {
		if got := p.nameForKey("Op", test.key); got != test.want {
			t.Errorf("the name for %q is %s; want %s", test.key, got, test.want)
		}
	}
}

func TestFieldNamesAvoidKeywordsAndEachOther(t *testing.T) {
	names := fieldNames{}
	var got []string
	for _, name := range []string{"Code", "code", "Type", "type"} {
		got = append(got, names.add(name))
	}
	want := []string{"code", "code_", "type_", "type__"}
	if !slices.Equal(got, want) {
		t.Errorf("got %v; want %v", got, want)
	}
}
