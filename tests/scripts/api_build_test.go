package scripts

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

// canRename reports whether `api` can rename a part. It cannot if Go's libraries know the part by its name.
func canRename(part string) bool {
	return !strings.HasSuffix(part, "Text") && !slices.Contains([]string{"SQL", "Flag", "Gob"}, part)
}

// randomAPI returns a value for `api` that leaves out about a quarter of the parts, and renames another quarter.
func randomAPI(random *rand.Rand, parts []string) string {
	const leaveOut, rename = 0, 1
	var pairs []string
	for i, part := range parts {
		choice := random.IntN(4)
		if choice == leaveOut && canLeaveOut(part) {
			pairs = append(pairs, fmt.Sprintf("%q = false", part))
		}
		if choice == rename && canRename(part) {
			// Most parts come once for each definition, so their names must have that of the definition in them.
			name := fmt.Sprint("{Name}Part", i)
			if part == "Profile" || slices.Contains(renameOnly, part) {
				name = fmt.Sprint("part", i)
			}
			pairs = append(pairs, fmt.Sprintf("%q = %q", part, name))
		}
	}
	return "{ " + strings.Join(pairs, ", ") + " }"
}

// Parts call one another, and the generated tests call them all. Whichever are left out or renamed, the rest must work.
func TestAnyChoiceOfPartsBuilds(t *testing.T) {
	t.Parallel()
	m := kit.NewModule(t)
	parts := kit.PartKeys(t)
	random := rand.New(rand.NewPCG(1, 2))
	writeWithAPI(m, "none", "[{ Decide = false }]")
	writeWithAPI(m, "spans", `["LookupBytesAt", "Text", "Rank", "CheckSelector"]`)
	writeWithAPI(m, "strings", `["String", "LookupAny", "Classify", "Best", "Push"]`)
	const optionalParts = "{ Parse = true, SQL = true, Flag = true, Gob = true, Suggest = true, Spellings = true }"
	writeWithAPI(m, "requested", optionalParts)
	for i := range 4 {
		writeWithAPI(m, fmt.Sprint("random", i), randomAPI(random, parts))
	}
	m.Generate()
	m.Run("go", "vet", "./...")
	m.Run("go", "test", "./...")
}
