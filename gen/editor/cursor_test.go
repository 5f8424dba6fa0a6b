package editor

import "testing"

func TestMissingClosers(t *testing.T) {
	tests := []struct{ start, want string }{
		{`A && B`, ``},
		{`(A || (B) && C`, `)`},
		{`f(x in ["a`, `"])`},
		{`x == "([" && y`, ``},
		{`x == "a\"b`, `"`},
		{`A)`, ``},
	}
	for _, test := range tests {
		if got := missingClosers(test.start); got != test.want {
			t.Errorf("%s: got %s, want %s", test.start, got, test.want)
		}
	}
}
