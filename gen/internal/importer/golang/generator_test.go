package golang

import (
	"maps"
	"testing"
)

func TestParseCommand(t *testing.T) {
	for _, test := range []struct {
		command, tool string
		flags         map[string]string
	}{
		{"stringer -type=Op", Stringer, map[string]string{"type": "Op"}},
		{"go tool stringer -linecomment -type Op .", Stringer, map[string]string{"linecomment": "true", "type": "Op"}},
		{`go run example.com/enumer@v1 --addprefix "a b" -json=false`, Enumer,
			map[string]string{"addprefix": "a b", "json": "false"}},
	} {
		g := parseCommand(test.command)
		if g == nil || g.Tool != test.tool || !maps.Equal(g.flags, test.flags) {
			t.Errorf("%s: got %+v, want %s with %v", test.command, g, test.tool, test.flags)
		}
	}
	if g := parseCommand("goyacc -o parser.go parser.y"); g != nil {
		t.Errorf("goyacc is taken for %s", g.Tool)
	}
}
