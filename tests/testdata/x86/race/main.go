// Race times Enable and Disable against walking the implications. It reads the dump of the wide
// set, and prints a line for each race: its name, and the nanoseconds of a call and of a walk.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"example/narrow"
	"example/wide"
)

// A bitset has room for the wide set. The narrow one uses the first word alone.
type bitset [2]uint64

func (b *bitset) has(bit int) bool { return b[bit/64]>>(bit%64)&1 != 0 }
func (b *bitset) set(bit int)      { b[bit/64] |= 1 << (bit % 64) }
func (b *bitset) clear(bit int)    { b[bit/64] &^= 1 << (bit % 64) }

// A walker holds what each feature implies directly. For each feature that it turns on or off, it goes through
// all the others, as LLVM's subtargets do.
type walker []bitset

func (w walker) enable(features *bitset, bit int) {
	features.set(bit)
	for other := range w {
		if w[bit].has(other) {
			w.enable(features, other)
		}
	}
}

func (w walker) disable(features *bitset, bit int) {
	features.clear(bit)
	for other := range w {
		if w[other].has(bit) {
			w.disable(features, other)
		}
	}
}

// readWalker reads the implications from the dump on the standard input.
func readWalker() walker {
	type member struct {
		Key     string
		Implies []string
	}
	var dump struct {
		Definitions []struct{ Flags []struct{ Members []member } }
	}
	if err := json.NewDecoder(os.Stdin).Decode(&dump); err != nil {
		log.Fatal(err)
	}
	members := dump.Definitions[0].Flags[0].Members
	w := make(walker, len(members))
	for bit, m := range members {
		for _, key := range m.Implies {
			implied := slices.IndexFunc(members, func(other member) bool { return other.Key == key })
			w[bit].set(implied)
		}
	}
	return w
}

// The sinks take results, so that the compiler cannot drop the calls that make them.
var (
	narrowSink narrow.Feature
	wideSink   wide.Feature
	walkSink   bitset
)

// race gives each side the same features in turns, and prints the best time of each.
func race(name string, features int, ours, walk func(bit int)) {
	const calls, rounds = 2000, 200
	random := rand.New(rand.NewPCG(1, 2))
	order := make([]int, calls)
	best := [2]time.Duration{time.Hour, time.Hour}
	for range rounds {
		for i := range order {
			order[i] = random.IntN(features)
		}
		for side, call := range []func(int){ours, walk} {
			start := time.Now()
			for _, bit := range order {
				call(bit)
			}
			best[side] = min(best[side], time.Since(start))
		}
	}
	fmt.Printf("%s\t%f\t%f\n", name, float64(best[0])/calls, float64(best[1])/calls)
}

func main() {
	all := readWalker()
	narrowMembers := slices.Collect((^narrow.Feature(0)).Members())
	some := all[:len(narrowMembers)] // the wide set starts with the members of the narrow one
	members := slices.Collect(wide.FeatureAll.Members())
	race(fmt.Sprintf("Enable, of %d features", len(some)), len(some),
		func(bit int) { narrowSink = narrowSink.Enable(1 << bit) },
		func(bit int) { some.enable(&walkSink, bit) })
	race(fmt.Sprintf("Disable, of %d features", len(some)), len(some),
		func(bit int) { narrowSink = narrowSink.Disable(1 << bit) },
		func(bit int) { some.disable(&walkSink, bit) })
	race(fmt.Sprintf("Enable, of %d features (wide)", len(all)), len(all),
		func(bit int) { wideSink = wideSink.Enable(members[bit]) },
		func(bit int) { all.enable(&walkSink, bit) })
	race(fmt.Sprintf("Disable, of %d features (wide)", len(all)), len(all),
		func(bit int) { wideSink = wideSink.Disable(members[bit]) },
		func(bit int) { all.disable(&walkSink, bit) })
}
