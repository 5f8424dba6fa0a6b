package write

import (
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
)

// An Output is everything that one rule package generates. File names are relative to Dir, and use slashes.
type Output struct {
	Dir   string            // the output directory
	Files map[string][]byte // the content of each file that is generated whole, by name
	Edits []Edit            // the hand-written files that have regions to fill
}

// An Edit fills regions of a hand-written file.
type Edit struct {
	Name    string   // of the file
	Pos     diag.Pos // where the rules name the file
	Regions []Region
}

// IsGoOutput reports whether a file name has one of the endings that rulec reserves for its own Go code and tests.
func IsGoOutput(name string) bool {
	return strings.HasSuffix(name, "_gen.go") || strings.HasSuffix(name, "_gen_test.go")
}
