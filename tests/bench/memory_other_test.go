//go:build !linux

package bench

import (
	"math"
	"os"
)

// peakMemory is measured on Linux alone.
func peakMemory(*os.ProcessState) float64 { return math.NaN() }
