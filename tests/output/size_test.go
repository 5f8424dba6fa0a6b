package output

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

func smallTable(name, settings string) string {
	return "[table." + name + "]\nrows = ['red', 'green', 'blue']\n" + settings + "\n"
}

// A table of three rows must stay short enough to read. A second costs less, since the two share their helpers.
func TestSmallTablesAreShort(t *testing.T) {
	for _, settings := range []string{"", "ignore_case = true", "names = false"} {
		rules := smallTable("Color", settings)
		code, tests := compile(t, rules).lines()
		t.Logf("%q: %d lines of code and %d of tests", settings, code, tests)
		if code > 170 || tests > 130 {
			t.Errorf("with %q, one table takes %d lines of code and %d of tests", settings, code, tests)
		}
		bothCode, bothTests := compile(t, rules+smallTable("BorderShade", settings)).lines()
		addedCode := bothCode - code
		addedTests := bothTests - tests
		t.Logf("and %d and %d for another", addedCode, addedTests)
		if addedCode > 100 || addedTests > 60 {
			t.Errorf("with %q, a second table adds %d lines of code and %d of tests", settings, addedCode, addedTests)
		}
	}
}

func TestStringAloneIsShort(t *testing.T) {
	code, _ := compile(t, smallTable("Color", "api = ['String']")).lines()
	if code > 40 {
		t.Errorf("it takes %d lines", code)
	}
}

// These are rules whose output could easily grow with the square of their size.
func TestOutputIsLinearInTheRules(t *testing.T) {
	kit.Slow(t)
	t.Parallel()
	for name, rules := range map[string]func(scale int) string{
		"wide flags": func(scale int) string {
			const rules = "[flags.Feature]\nwide = true\nmembers.'f{i}'.for.i = '1..%d'\ngroups.all.all = true"
			return fmt.Sprintf(rules, 256*scale)
		},
		"keywords and profiles": func(scale int) string {
			var rules strings.Builder
			rules.WriteString("[options]\nVersion = 'int'\n[profiles]\n")
			for i := range 12 * scale {
				fmt.Fprintf(&rules, "v%d = { Version = %[1]d }\n", i)
			}
			rules.WriteString("[keywords.Word.words]\n")
			fmt.Fprintf(&rules, "'w{i}' = { for.i = '1..%d', when = 'Version > {i %% 10}' }", 1000*scale)
			return rules.String()
		},
	} {
		small := compile(t, rules(1)).bytes()
		large := compile(t, rules(4)).bytes()
		t.Logf("%s: %d and %d bytes", name, small, large)
		if large > 5*small {
			t.Errorf("four times the %s give %d bytes, not %d", name, large, small)
		}
	}
}
