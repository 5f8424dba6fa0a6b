package diff

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/rulec/rulec/gen/internal/model"
)

// maxListed is the most changes that are listed for one cell or one decision. Each takes a search of the solver,
// and two lists of n cases can differ in n*n ways.
//
// Every search goes on until it has one outcome more than this, which proves that the list is incomplete.
// The report then ends in a truncation notice.
//
// The limit cannot hide that something has changed, or that it is breaking. Whether a change breaks depends on its
// subject and never on its outcome, so the changes that are left out break only if the listed ones do.
const maxListed = 200

// sortListed puts the outcomes that will be listed in the order of the new branches. One beyond the limit stays last.
func sortListed(outcomes []outcome) {
	listed := outcomes[:min(len(outcomes), maxListed)]
	slices.SortStableFunc(listed, func(a, b outcome) int { return cmp.Compare(a.choices.new, b.choices.new) })
}

// listedOutcomes yields the outcomes of two cells, up to the limit. If there are more, it then adds a notice.
func (d *differ) listedOutcomes(subject string, cells pair[model.Cell]) iter.Seq[outcome] {
	return func(yield func(outcome) bool) {
		for i, o := range d.outcomes(cells) {
			if i == maxListed {
				d.add(truncationNotice(subject))
				return
			}
			if !yield(o) {
				return
			}
		}
	}
}

// truncationNotice returns the entry that follows an incomplete list of changes, and stands for the rest of them.
func truncationNotice(subject string) *Change {
	return &Change{
		Subject:    subject,
		Truncated:  true,
		Old:        fmt.Sprintf("more than %d changes", maxListed),
		New:        "the rest are not listed",
		similarity: similarBy("truncated"),
	}
}
