package lower

import (
	"regexp"
	"strings"
	"testing"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/spec"
)

// A class that rulec accepts must match the same ASCII bytes as it does between the brackets of a regular expression.
func FuzzWordBytes(f *testing.F) {
	for _, class := range []string{"A-Za-z0-9_", "-a", "a-", "a-c-e", "!-~", "--/", "a]^[", "\x00-\x7f", "z-a", "é"} {
		f.Add(class, false)
		f.Add(class, true)
	}
	quote := strings.NewReplacer(`\`, `\\`, `[`, `\[`, `]`, `\]`, `^`, `\^`)
	f.Fuzz(func(t *testing.T, class string, ignoreCase bool) {
		errs := new(diag.List)
		file := &diag.File{Name: "class", Text: class} // for the errors to point at
		node := load.KeyAt(class, file.At(0)).AsValue()
		set := reader{errs}.wordBytes(spec.String{Node: node}, ignoreCase)
		if errs.ErrorCount() > 0 {
			return
		}
		pattern := "[" + quote.Replace(class) + "]"
		if ignoreCase {
			pattern = "(?i)" + pattern
		}
		want := regexp.MustCompile(pattern)
		for c, isIn := range set {
			if isIn != (c >= 0x80 || want.Match([]byte{byte(c)})) {
				t.Fatalf("in the class %q, the byte %#x is %t", class, c, isIn)
			}
		}
	})
}
