package scripts

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/rulec/rulec/tests/kit"
)

// link matches a Markdown link to a file of the repository. Its first group is the path.
var link = regexp.MustCompile(`\]\(([\w./-]+)(#[\w-]+)?\)`)

// manual returns the pages by their paths.
func manual(t *testing.T) map[string]string {
	names, _ := filepath.Glob(kit.Root("docs/*.md"))
	pages := map[string]string{}
	for _, name := range append(names, kit.Root("README.md")) {
		pages[name] = kit.Read(t, name)
	}
	return pages
}

// Each page must work for a reader who saves its files and types its commands.
func TestManualExamples(t *testing.T) {
	t.Parallel()
	tools := filepath.Dir(rulec)
	kit.BuildTool(t, tools, kit.Goyacc)
	for name, page := range manual(t) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			kit.FollowPage(t, page, tools)
		})
	}
}

func TestManualLinks(t *testing.T) {
	pages := manual(t)
	contributing := kit.Root("CONTRIBUTING.md")
	pages[contributing] = kit.Read(t, contributing)
	for name, page := range pages {
		for _, target := range link.FindAllStringSubmatch(page, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(name), target[1])); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

// runForJSON runs rulec, and decodes what it prints.
func runForJSON(t *testing.T, args ...string) any {
	out := kit.NewModule(t).Run(rulec, args...)
	var decoded any
	kit.Must(t, json.Unmarshal([]byte(out), &decoded))
	return decoded
}

var infinity = regexp.MustCompile(`\binf\b`)

// validate checks a rule file against the JSON Schema, as an editor does.
func validate(t *testing.T, schema *jsonschema.Schema, rules string) error {
	// JSON has no infinity. Editors pass it on as some other value.
	rules = infinity.ReplaceAllString(rules, "1e300")
	var values map[string]any
	_, err := toml.Decode(rules, &values)
	kit.Must(t, err)
	encoded, err := json.Marshal(values)
	kit.Must(t, err)
	decoded, err := jsonschema.UnmarshalJSON(bytes.NewReader(encoded))
	kit.Must(t, err)
	return schema.Validate(decoded)
}

// The schema must accept the packs and every example in the manual, and refuse typical mistakes.
func TestSchema(t *testing.T) {
	t.Parallel()
	compiler := jsonschema.NewCompiler()
	kit.Must(t, compiler.AddResource("rulec.json", runForJSON(t, "schema")))
	schema, err := compiler.Compile("rulec.json")
	kit.Must(t, err)
	expectValid := func(name, rules string) {
		if err := validate(t, schema, rules); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}

	packs, _ := filepath.Glob(kit.Root("rules/*/*.toml"))
	for _, name := range append(packs, kit.Root("gen/starter.toml")) {
		expectValid(name, kit.Read(t, name))
	}
	expectValid("everything.toml", kit.Everything(t))
	for name, page := range manual(t) {
		for _, block := range kit.Blocks(page) {
			if block.Language == "toml" {
				expectValid(name, block.Text)
			}
		}
	}
	for _, wrong := range []string{
		"table.T.ignorecase = true",
		"table.T.fields.f.tpye = 'int'",
		"matrix.M.ties = 'frist'",
		"table.T.rows.a.lookup = 'no'",
		"tabel = {}",
	} {
		if validate(t, schema, wrong) == nil {
			t.Errorf("the schema accepts %s", wrong)
		}
	}
}

// walk visits each member of each object in decoded JSON. It goes into the member's value if visit returns true.
func walk(value any, visit func(key string, value any) (descend bool)) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			walk(item, visit)
		}
	case map[string]any:
		for key, item := range value {
			descend := visit(key, item)
			if descend {
				walk(item, visit)
			}
		}
	}
}

// mentions reports whether a text has a key as code, as in `key` or `[key]`, or sets it in an inline table.
func mentions(text, key string) bool {
	key = key[strings.LastIndex(key, ".")+1:] // the manual lists Status.String as String
	asCode := "`\\[?" + key + "[]` ]"
	inTable := "[{,] " + key + " = "
	return regexp.MustCompile(asCode + "|" + inTable).MatchString(text)
}

// Each key of the rule format must have a description in the schema, and appear in the manual.
func TestManualHasEveryKey(t *testing.T) {
	t.Parallel()
	var text strings.Builder
	for _, page := range manual(t) {
		aboutRules, _, _ := strings.Cut(page, "## The dump") // whose fields have the names of many keys
		text.WriteString(aboutRules)
	}
	walk(runForJSON(t, "schema"), func(name string, value any) (descend bool) {
		if name != "properties" {
			return true
		}
		properties, _ := value.(map[string]any)
		for key, property := range properties {
			about, isKey := property.(map[string]any)
			if isKey && (about["description"] == nil || !mentions(text.String(), key)) {
				t.Errorf("the key %s has no description, or is not in the manual", key)
			}
		}
		return properties["description"] == nil // otherwise this is the schema of a key called "properties"
	})
}

func TestManualHasEveryFieldOfTheDump(t *testing.T) {
	t.Parallel()
	page := kit.Read(t, kit.Root("docs/dump.md"))
	walk(runForJSON(t, "dump", kit.Root("rules/flang")), func(field string, value any) (descend bool) {
		if !strings.Contains(page, "`"+field+"`") {
			t.Errorf("docs/dump.md lacks the field %s", field)
		}
		// The keys of any other object that is not in a list are names that the author chose.
		_, isObject := value.(map[string]any)
		return !isObject || field == "matrix" || field == "rules"
	})
}
