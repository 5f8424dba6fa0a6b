package promises

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"testing"

	"github.com/rulec/rulec/gen"
	"github.com/rulec/rulec/tests/kit"
)

var packs = []string{"clang", "flang", "openmp"}

// released returns the rule files of a pack as they were in the last release.
func released(pack string) gen.Source { return gen.OnDisk("testdata/rules/" + pack) }

// Today's dump of the released rule files must still have everything that the released dump had.
func TestReleasedRulesOpenWhole(t *testing.T) {
	t.Parallel()
	for _, pack := range packs {
		t.Run(pack, func(t *testing.T) {
			t.Parallel()
			pkg, err := released(pack).Load()
			kit.Must(t, err)
			text, err := pkg.Dump()
			kit.Must(t, err)
			var today any
			kit.Must(t, json.Unmarshal(text, &today))

			const maxShown = 20
			lost := losses(pack, releasedDump(t, pack), today)
			for _, loss := range lost[:min(len(lost), maxShown)] {
				t.Error(loss)
			}
		})
	}
}

func releasedDump(t *testing.T, pack string) (dump any) {
	file, err := os.Open("testdata/dumps/" + pack + ".json.gz")
	kit.Must(t, err)
	defer file.Close()
	text, err := gzip.NewReader(file)
	kit.Must(t, err)
	kit.Must(t, json.NewDecoder(text).Decode(&dump))
	return dump
}

// losses describes each value of an old dump that a new one lacks or has changed.
// As the manual allows, the new one may have more fields.
func losses(path string, before, after any) (lost []string) {
	switch before := before.(type) {
	case map[string]any:
		fields, _ := after.(map[string]any)
		for name, value := range before {
			if field, ok := fields[name]; ok {
				lost = append(lost, losses(path+"."+name, value, field)...)
			} else {
				lost = append(lost, fmt.Sprintf("%s.%s is gone", path, name))
			}
		}
	case []any:
		items, _ := after.([]any)
		if len(items) != len(before) {
			return []string{fmt.Sprintf("%s had %d items, and has %d", path, len(before), len(items))}
		}
		for i := range before {
			lost = append(lost, losses(fmt.Sprintf("%s[%d]", path, i), before[i], items[i])...)
		}
	default:
		if before != after && !isIntended(path, before, after) {
			return []string{fmt.Sprintf("%s was %v, and is %v", path, before, after)}
		}
	}
	return lost
}

var (
	functionDoc = regexp.MustCompile(`\.functions\[\d+\]\.doc$`)
	tableType   = regexp.MustCompile(`\.tables\[\d+\]\.type$`)
)

// isIntended reports whether a value of the dump has changed on purpose since the release.
func isIntended(path string, before, after any) bool {
	switch {
	case functionDoc.MatchString(path):
		// These are rulec's own words, and no part of the rules.
		return after != ""
	case tableType.MatchString(path):
		// The default type is no longer one byte wide, as Go's libraries take a slice of those for bytes.
		// To upgrade a program that needs the old width, set type = "uint8" in the definition.
		return before == "uint8" && after == "uint16"
	}
	return false
}

// The released rule files must compile without even a warning.
func TestReleasedRulesCompile(t *testing.T) {
	kit.Slow(t)
	t.Parallel()
	for _, pack := range packs {
		_, diagnostics := released(pack).Compile()
		for _, d := range diagnostics {
			t.Error(d.Render(gen.Text)) // a new warning fails those who run with --strict
		}
	}
}

// Programs import the packs and include them, so no change to a pack may be one that diff calls breaking.
func TestBundledPacksBreakNothing(t *testing.T) {
	kit.Slow(t)
	t.Parallel()
	for _, pack := range packs {
		old, err := released(pack).Load()
		kit.Must(t, err)
		bundled, err := gen.OnDisk("rulec:" + pack).Load()
		kit.Must(t, err)
		comparison := gen.Diff(old, bundled)
		kit.Must(t, comparison.Diagnostics.Err())
		for _, c := range comparison.Changes {
			if c.Breaking {
				t.Errorf("%s: %s: %s -> %s", pack, c.Subject, c.Old, c.New)
			}
		}
	}
}
