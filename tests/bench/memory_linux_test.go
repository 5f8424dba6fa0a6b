package bench

import (
	"os"
	"syscall"
)

// peakMemory returns the most memory that a process has held, in MB.
func peakMemory(state *os.ProcessState) float64 {
	return float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1000
}
