// Apply prints, for each line of changes that it reads, what they enable in the wide set.
// If the narrow set has all the features that the line names, a comma and its answer follow.
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"testing"

	"example/narrow"
	"example/wide"
)

func main() {
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		changes := lines.Text()
		all, err := wide.Feature{}.Apply(changes)
		if err != nil {
			log.Fatal(err)
		}
		mustNotAllocate(changes, func() { wide.Feature{}.Apply(changes) })
		some, err := narrow.Feature(0).Apply(changes)
		if err != nil { // the narrow set lacks one of the features
			fmt.Println(all)
			continue
		}
		mustNotAllocate(changes, func() { narrow.Feature(0).Apply(changes) })
		fmt.Printf("%v,%v\n", all, some)
	}
}

func mustNotAllocate(changes string, apply func()) {
	if testing.AllocsPerRun(1, apply) != 0 {
		log.Fatalf("Apply(%q) allocates", changes)
	}
}
