package load

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"github.com/rulec/rulec/gen/internal/diag"
)

// plain returns a tree as the TOML library would decode it, except that a date is nil.
func plain(n *Node) any {
	switch n.Kind {
	case Table:
		table := map[string]any{}
		for _, item := range n.Items {
			table[item.Key] = plain(item)
		}
		return table
	case Array:
		var array []any
		for _, item := range n.Items {
			array = append(array, plain(item))
		}
		return array
	case String:
		return n.Text
	case Integer:
		return n.Int
	case Float:
		return n.Float
	case Bool:
		return n.Bool
	}
	return nil
}

// withoutDates replaces each date in what the TOML library has decoded by nil.
func withoutDates(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for key, item := range value {
			value[key] = withoutDates(item)
		}
	case []map[string]any:
		for _, item := range value {
			withoutDates(item)
		}
	case []any:
		for i, item := range value {
			value[i] = withoutDates(item)
		}
	case time.Time:
		return nil
	}
	return value
}

// ownRefusal matches the errors that the locator reports on its own account.
var ownRefusal = regexp.MustCompile("set twice|deep|the limit")

// The locator may refuse what the library would misread or choke on, but must otherwise agree with it.
func FuzzParse(f *testing.F) {
	f.Add("a.b = 1 # c\n[t.'u v']\n" +
		"\"k\\u00e9\" = [1, [2.5, true], { x = 'y', z.w = \"\"\"a\n\"b\"\"\"\"\" },]\nd = 1979-05-27 07:32:00Z\n")
	f.Add("[[a]]\nb = 1\n[a.c]\n[[a]]\n[[a.d]]\n[e.f]\n[e]\ng = {\n  h = '''x''''',\n}\n")
	f.Add("[t]\n" + strings.Repeat("# a comment\n", 2000) + "a.x = 1\n" +
		strings.Repeat("# another\n", 2000) + "a.y = 2\n[t.a.z]\n")
	f.Fuzz(func(t *testing.T, text string) {
		var errs diag.List
		file := NewFile("f", []byte(text))
		root := Parse(file, &errs)
		var decoded map[string]any
		if root == nil {
			message := errs.Sorted()[0].Message
			if ownRefusal.MatchString(message) || strings.Contains(file.Text, "\r") {
				return
			}
			_, err := toml.Decode(file.Text, &decoded)
			if err == nil && utf8.ValidString(text) && !strings.HasPrefix(file.Text, "\ufeff") {
				t.Fatalf("refused valid TOML: %s", message)
			}
			return
		}
		if _, err := toml.Decode(file.Text, &decoded); err != nil {
			t.Fatalf("accepted what is no TOML: %v", err)
		}
		got := fmt.Sprint(plain(root))
		if want := fmt.Sprint(withoutDates(decoded)); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	})
}

func TestInvisibleCausesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"a\u00a0= 1":       "no-break space",
		"a = [1,\u00a02]":  "no-break space",
		"[a]\u00a0":        "no-break space",
		"a = 1\rb = 2":     "carriage return",
		"# a\rb = 2":       "carriage return",
		"a = b\r\nc = 1":   "needs quotes",
		"a = b # \u00a0\n": "needs quotes",
	} {
		var errs diag.List
		Parse(NewFile("f", []byte(text)), &errs)
		if fix := errs.Sorted()[0].Remedy; !strings.Contains(fix, want) {
			t.Errorf("the fix for %q is %q, which lacks %q", text, fix, want)
		}
	}
}

func TestPositions(t *testing.T) {
	root := Parse(&diag.File{Name: "f", Text: "# é\n[a]\n\"é\".b = [1,\n\t'two']\n"}, new(diag.List))
	b := root.Get("a").Get("é").Get("b")
	two := b.Items[1]
	got := fmt.Sprint(b.KeyPos(), b.Pos(), two.Pos(), two.PosIn(2))
	if want := "f:3:5 f:3:9 f:4:2 f:4:5"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPositionsAfterEscapes(t *testing.T) {
	const text = `a = "\"\u00e9\" x"
b = """
one \
  two"""`
	root := Parse(&diag.File{Name: "f", Text: text}, new(diag.List))
	x := root.Get("a").PosIn(len(`"é" `))
	two := root.Get("b").PosIn(len("one "))
	got := fmt.Sprint(x, two)
	if want := "f:1:17 f:4:3"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
