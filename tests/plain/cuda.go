package plain

import (
	"math"
	"testing"

	"github.com/rulec/rulec/generated/flang"
	"github.com/rulec/rulec/tests/kit"
)

// A Generic is a recorded call of a generic procedure in CUDA Fortran.
type Generic struct {
	ID         string
	Mode       string             // the key of a flang.GPUMode
	Actuals    []flang.DataAttr   // where each argument of the call lives
	Candidates [][]flang.DataAttr // the same for the dummy arguments of each specific procedure
	Result     any                // the index of the candidate that Flang chose, or "ambiguous", or "none"
}

// Generics returns the recorded calls.
func Generics(t testing.TB) []Generic { return kit.Records[Generic](t, "flang/cuda_generic.jsonl") }

// GPU returns the memory mode of the call.
func (g Generic) GPU() flang.GPUMode {
	mode, _ := flang.LookupGPUMode(g.Mode)
	return mode
}

// Two distances have a special meaning.
const (
	notViable = -1            // the argument cannot be passed
	unranked  = math.MaxInt32 // it can, but any candidate with a ranked distance is better
)

// distance tells how well an actual argument fits a dummy argument. The best is 0.
func distance(mode flang.GPUMode, actual, dummy flang.DataAttr) int {
	// The mode may put the host's data into managed or unified memory.
	managed := actual == flang.DataAttrManaged || (actual == flang.DataAttrHost && mode == flang.GPUModeManaged)
	unified := actual == flang.DataAttrUnified || (actual == flang.DataAttrHost && mode == flang.GPUModeUnified)
	if dummy == flang.DataAttrHost {
		if managed || unified {
			return 3
		} else if actual == flang.DataAttrHost {
			return 0
		} else if actual == flang.DataAttrPinned {
			return unranked
		}
	} else if dummy == flang.DataAttrDevice {
		if managed || unified {
			return 2
		} else if actual == flang.DataAttrDevice {
			return 0
		} else if actual == flang.DataAttrConstant || actual == flang.DataAttrShared {
			return unranked
		}
	} else if dummy == flang.DataAttrManaged {
		if managed {
			return 0
		} else if unified {
			return 1
		}
	} else if dummy == flang.DataAttrUnified {
		if unified {
			return 0
		} else if managed {
			return 1
		}
	}
	return notViable
}

// BestCUDAMatch returns the index of the candidate with the least sum of distances.
// As in Flang, a tie with the best so far is ambiguous at once, even if a later candidate would beat both.
func BestCUDAMatch(mode flang.GPUMode, actuals []flang.DataAttr, candidates [][]flang.DataAttr) (int, error) {
	best, least := -1, 0
nextCandidate:
	for i, dummies := range candidates {
		if len(dummies) != len(actuals) {
			continue
		}
		total := 0
		for j, actual := range actuals {
			d := distance(mode, actual, dummies[j])
			if d == notViable {
				continue nextCandidate
			} else if d == unranked || total == unranked {
				total = unranked
			} else {
				total += d
			}
		}
		if best < 0 || total < least {
			best, least = i, total
		} else if total == least {
			return -1, flang.ErrAmbiguous
		}
	}
	if best < 0 {
		return -1, flang.ErrNoMatch
	}
	return best, nil
}
