package gen

import (
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
)

// oldestGoMinor is the 18 of Go 1.18. Generated code needs generics, which came with that release.
const oldestGoMinor = 18

// checkGoVersion reports an error if the go line in the host's go.mod is too old for the generated code to build.
func (in *input) checkGoVersion(pkg *model.Package, errs *diag.List) {
	if pkg.GoMinor >= oldestGoMinor {
		return
	}
	const message = "this module is for Go %s, and generated code needs Go 1.%d or later"
	errs.Errorf(in.host.GoVersionPos, message, in.host.GoVersion, oldestGoMinor).
		Fix("run `go mod edit -go=1.%d` in the module", oldestGoMinor)
}
