package golang

import "testing"

// The texts are those of enumer 1.7.2.
func TestTransform(t *testing.T) {
	for _, test := range []struct{ name, how, want string }{
		{"HTTPServerID", "snake", "http_server_id"},
		{"UTF8Reader", "kebab", "utf8-reader"},
		{"V2X", "snake", "v2x"},
		{"kOK", "snake", "kok"},
		{"ATest", "snake", "a_test"},
		{"Max_Size", "dot-upper", "MAX.SIZE"},
		{"notFound", "whitespace", "not found"},
		{"notFound", "title", "NotFound"},
		{"NotFound", "title-lower", "notFound"},
		{"NotFound", "upper", "NOTFOUND"},
		{"NotFound", "first_lower", "n"},
		{"NotFound", "noop", "NotFound"},
	} {
		if got := transform(test.name, test.how); got != test.want {
			t.Errorf("%s of %s is %q, want %q", test.how, test.name, got, test.want)
		}
	}
}
