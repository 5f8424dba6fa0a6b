package cmdline

import "runtime/debug"

// tuneCollector sets up the garbage collector so that a large run uses less memory and a small run is still quick.
// The caller must keep the returned ballast alive.
//
// Go collects whenever the heap has grown by some percentage of the live data. A lower percentage reduces the peak
// memory of a large run, but would make a small run collect dozens of times. Go has no setting for a minimum heap
// size, so the ballast makes the heap look larger. Its pages are never touched, and so take no real memory.
func tuneCollector() (ballast []byte) {
	const (
		growthPercent = 70 // Go's default is 100
		ballastSize   = 128 << 20
	)
	debug.SetGCPercent(growthPercent)
	return make([]byte, ballastSize)
}
