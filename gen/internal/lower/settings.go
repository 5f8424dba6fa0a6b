package lower

import (
	"cmp"
	"go/build/constraint"
	"go/version"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/spec"
)

// lowerSettings lowers [package], and reads the version of Go from the host's module.
func (b *builder) lowerSettings(src *spec.Source, out string, host load.Host) {
	s := src.Package
	b.pkg.Out = filepath.ToSlash(filepath.Clean(s.Out.Or(".")))
	b.pkg.Name = b.packageName(src, out, host)
	b.pkg.Header = s.Header.Or("")
	b.pkg.Build = b.buildConstraint(s.Build)
	b.api = &api{Settings: s.API.Settings("package", b.errs), section: "package"}
	b.pkg.GoMinor = goMinor(host.GoVersion)
	const secondsPerDay = 24 * 60 * 60
	seconds, hasBudget := b.readBounded(s.ProofBudget, 1, secondsPerDay)
	if hasBudget {
		b.pkg.ProofBudget = time.Duration(seconds) * time.Second
	}
}

// PackageName returns the default name of the Go package in a directory, and whether Go allows that name.
// It is the name that the files there have already, or else that of the directory.
func PackageName(dir string, host load.Host) (string, bool) {
	abs, _ := filepath.Abs(dir)
	ofDirectory := strings.NewReplacer("-", "", ".", "", " ", "").Replace(filepath.Base(abs))
	name := cmp.Or(host.Package, ofDirectory)
	return name, isDeclarable(name)
}

// packageName returns the `name` of [package], or else the default one.
func (r reader) packageName(src *spec.Source, out string, host load.Host) string {
	name, _ := PackageName(out, host)
	at := src.Manifest.At(0)
	if given := src.Package.Name; given.Node != nil {
		name = given.Text
		at = given.Pos()
	}
	switch {
	case !isDeclarable(name):
		r.errs.Errorf(at, "%s cannot name a Go package", diag.Quote(name)).
			Fix("set `name` in [package] to an identifier")
	case host.Package != "" && host.Package != name:
		r.errs.Errorf(at, "the Go files in the output directory are in package %s, not %s", host.Package, name).
			Fix("remove `name`, or choose another `out`")
	}
	return name
}

// buildConstraint returns the expression of a go:build line as gofmt writes it, or "" if none is given.
func (r reader) buildConstraint(given spec.String) string {
	words := strings.Fields(given.Or(""))
	if len(words) == 0 {
		return ""
	}
	const prefix = "//go:build "
	parsed, err := constraint.Parse(prefix + strings.Join(words, " "))
	if err == nil {
		// The formatted text must parse too: Go accepts !(!x), but gofmt turns it into !!x, which Go rejects.
		_, err = constraint.Parse(prefix + parsed.String())
	}
	if err != nil {
		r.errs.Errorf(given.Pos(), "%s is not a build constraint: %v", diag.Quote(given.Text), err).
			Fix(`write what follows //go:build, such as "linux && !tinygo"`)
		return ""
	}
	return parsed.String()
}

// goMinor returns 21 for a go line that says 1.21, 1.21.3 or 1.21rc1.
func goMinor(goLine string) int {
	const withoutModule = 24 // outside a module there is no go line, and the code is for Go 1.24
	minor, err := strconv.Atoi(strings.TrimPrefix(version.Lang("go"+goLine), "go1."))
	if err != nil {
		return withoutModule
	}
	return minor
}
