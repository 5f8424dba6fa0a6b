package conformance

import (
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

// addedAfterwards lists features that Clang adds once all changes are made. If sse is then enabled, for example,
// it adds mmx, unless a change has disabled that. That is not an implication: disabling mmx leaves sse enabled.
var addedAfterwards = map[string][]string{"sse": {"mmx"}, "sse4.2": {"crc32", "popcnt"}, "avx": {"xsave"}}

// impliedInClang returns the features that Clang was recorded to enable, without x87, which is always on,
// and without those that it adds afterwards.
func impliedInClang(recorded string) []string {
	enabled := strings.Fields(recorded)
	unasked := []string{"x87"}
	for _, feature := range enabled {
		unasked = append(unasked, addedAfterwards[feature]...)
	}
	return slices.DeleteFunc(enabled, func(feature string) bool { return slices.Contains(unasked, feature) })
}

// Applying a list of changes such as "+avx,-sse3" must enable the features that it does in Clang.
// The rules have them twice: all in a wide flag set, and most in a narrow one.
func TestImpliedFeatures(t *testing.T) {
	m := kit.NewModule(t)
	m.CopyFrom(kit.Root("tests/testdata/x86"))
	m.Generate()
	recorded := kit.Table(t, "x86/features.tsv")
	var input strings.Builder
	for _, row := range recorded {
		input.WriteString(row["changes"] + "\n")
	}
	apply := m.Command("go", "run", "./apply")
	apply.Stdin = strings.NewReader(input.String())
	out, err := apply.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}

	// Each line has the answer of the wide set and, if the narrow one can answer, a comma and its answer.
	answers := strings.Split(string(out), "\n")
	narrowAnswers := 0
	for i, row := range recorded {
		want := impliedInClang(row["enabled"])
		narrowAnswers += strings.Count(answers[i], ",")
		for answer := range strings.SplitSeq(answers[i], ",") {
			got := strings.Fields(strings.ReplaceAll(answer, "|", " "))
			slices.Sort(got)
			if !slices.Equal(got, want) {
				t.Errorf("%s enables %v, and in Clang %v", row["changes"], got, want)
			}
		}
	}
	t.Logf("%d lists, of which %d in the narrow set too", len(recorded), narrowAnswers)
	if narrowAnswers < len(recorded)/2 {
		t.Errorf("the narrow set takes only %d lists", narrowAnswers)
	}
}
