package diag

import (
	"iter"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/rulec/rulec/gen/internal/chars"
)

const (
	// maxListed is the most names that a fix lists when it has none to suggest.
	maxListed = 24
	// maxCompared bounds how many known names a whole run compares with unknown ones.
	// A file can hold as many misspelt names as good ones, so the search would otherwise take quadratic time.
	maxCompared = 2_000_000
)

// Unknown reports a name that is none of the known ones, as in `unknown key "feilds"`, where what is "key".
// The fix suggests the nearest known name, or else lists them all if they are few.
func (l *List) Unknown(pos Pos, what, name string, known iter.Seq[string]) *Diagnostic {
	d := l.Errorf(pos, "unknown %s %s", what, Quote(name))
	d.Name = name
	d.Known = known
	if removal, isRemoved := l.removalOf[name]; isRemoved {
		return d.Blame(removal)
	}
	candidates := l.candidates(known)
	d.Suggestion = nearest(name, candidates)
	switch {
	case d.Suggestion != "":
		return d.Fix("did you mean %s?", Quote(d.Suggestion))
	case len(candidates) > 0 && len(candidates) <= maxListed:
		slices.Sort(candidates)
		return d.Fix("use one of: %s", strings.Join(slices.Compact(candidates), ", "))
	}
	return d.Fix("correct the name, or declare it")
}

// candidates collects the known names. Past maxCompared, it takes only enough to tell that they are too many to list.
func (l *List) candidates(known iter.Seq[string]) (names []string) {
	for name := range known {
		l.compared++
		if l.compared > maxCompared && len(names) > maxListed {
			break
		}
		names = append(names, name)
	}
	return names
}

// nearest returns the candidate at the least edit distance from name, ignoring case, or "" if none is near.
// A tie goes to the first in the alphabet, so that the order of the candidates does not matter.
func nearest(name string, candidates []string) (best string) {
	maxTypos := len(name)/3 + 1
	bestDistance := maxTypos + 1
	for _, candidate := range candidates {
		lengthGap := max(len(name)-len(candidate), len(candidate)-len(name))
		if lengthGap > bestDistance {
			continue
		}
		distance := levenshtein.ComputeDistance(chars.ToLower(name), chars.ToLower(candidate))
		sharesNothing := distance >= max(len(name), 1)
		if sharesNothing {
			continue
		}
		winsTie := distance == bestDistance && candidate < best
		if distance < bestDistance || winsTie {
			best = candidate
			bestDistance = distance
		}
	}
	return best
}
