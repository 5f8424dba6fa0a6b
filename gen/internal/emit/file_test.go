package emit

import "testing"

func TestFileStem(t *testing.T) {
	tests := []struct{ source, want string }{
		{"keywords.toml", "keywords"},
		{"X86.ops.toml", "x86_ops"},
		{"use-rules.toml", "use-rules"},
		{"_draft.toml", "draft"},
		{"_.toml", "rules"},
	}
	for _, test := range tests {
		if got := fileStem(test.source); got != test.want {
			t.Errorf("fileStem(%q) = %q; want %q", test.source, got, test.want)
		}
	}
}
