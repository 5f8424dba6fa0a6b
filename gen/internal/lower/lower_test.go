package lower

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// lowerText lowers a package that has the given manifest, and returns its model and its diagnostics.
func lowerText(t *testing.T, rules string) (*model.Package, *diag.List) {
	t.Helper()
	errs := new(diag.List)
	files := fstest.MapFS{"p/rulec.toml": {Data: []byte(rules)}}
	src := spec.Read(load.OpenFS(files, "p"), errs)
	if src == nil {
		t.Fatalf("cannot read the rules: %s\n%s", errs.Sorted()[0].Message, rules)
	}
	return Package(src, "p", load.Host{}, errs), errs
}

// lastDefinition lowers rules that must have no errors, and returns the definition that is written last.
func lastDefinition(t *testing.T, rules string) *model.Definition {
	t.Helper()
	pkg, errs := lowerText(t, rules)
	for _, d := range errs.Sorted() {
		if d.Severity == diag.Error {
			t.Fatalf("%s, in:\n%s", d.Message, rules)
		}
	}
	return pkg.Definitions[len(pkg.Definitions)-1]
}

// showEach returns what show makes of each item, separated by spaces.
func showEach[T any](items []T, show func(T) string) string {
	return strings.Join(slices.Collect(model.Names(items, show)), " ")
}
