package diff

import (
	"fmt"
	"slices"
)

// A similarity marks the changes that say the same about different subjects, so that a long run of them can be
// folded into one. A change with the zero similarity is never folded.
type similarity struct {
	key         string // is equal for similar changes
	maxUnfolded int    // the most such changes that are still listed one by one
}

// similarBy returns the usual similarity, which folds a run of more than ten changes.
func similarBy(key string) similarity { return similarity{key: key, maxUnfolded: 10} }

// foldSimilar replaces each long run of similar changes by the first of them, which names the others in Likewise.
func foldSimilar(changes []*Change) []*Change {
	runs := map[string][]*Change{}
	for _, c := range changes {
		if c.similarity == (similarity{}) {
			continue
		}
		// Only its subject is left of a folded change, so all that a reader needs of the rest must be equal.
		key := fmt.Sprintf("%q %q %q %t", c.similarity.key, c.When, c.Also, c.Breaking)
		runs[key] = append(runs[key], c)
	}
	folded := map[*Change]bool{}
	for _, run := range runs {
		first := run[0]
		if len(run) <= first.similarity.maxUnfolded {
			continue
		}
		for _, other := range run[1:] {
			first.Likewise = append(first.Likewise, other.Subject)
			folded[other] = true
		}
	}
	return slices.DeleteFunc(changes, func(c *Change) bool { return folded[c] })
}
