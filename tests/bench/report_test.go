package bench

import (
	"fmt"
	"math"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// printHeader starts a Markdown table.
func printHeader(columns ...string) {
	fmt.Printf("\n| %s |\n|%s\n", strings.Join(columns, " | "), strings.Repeat(" --- |", len(columns)))
}

// printRow prints a row of a table.
func printRow(cells ...any) {
	for _, cell := range cells {
		fmt.Printf("| %s ", formatCell(cell))
	}
	fmt.Println("|")
}

// formatCell shows a duration in milliseconds. It leaves a float of zero blank, as that is a peer which did not run.
func formatCell(cell any) string {
	switch cell := cell.(type) {
	case float64:
		if cell == 0 {
			return ""
		}
		return fmt.Sprintf("%.1f", cell)
	case time.Duration:
		return fmt.Sprintf("%.0f ms", cell.Seconds()*1000)
	}
	return fmt.Sprint(cell)
}

// A ratio prints as "1.50x".
type ratio float64

func (r ratio) String() string { return fmt.Sprintf("%.2fx", float64(r)) }

func ratioOf[T ~int64 | ~float64](a, b T) ratio { return ratio(a) / ratio(b) }

func geometricMean(ratios []ratio) ratio {
	sum := 0.0
	for _, r := range ratios {
		sum += math.Log(float64(r))
	}
	return ratio(math.Exp(sum / float64(len(ratios))))
}

// race runs the contenders in turns, and returns the best time of each, since noise can only add to a time.
func race(rounds int, contenders ...func()) []time.Duration {
	best := make([]time.Duration, len(contenders))
	for round := range rounds {
		for i, contender := range contenders {
			start := time.Now()
			contender()
			took := time.Since(start)
			if round == 0 || took < best[i] {
				best[i] = took
			}
		}
	}
	return best
}

// findProgram returns the first of some names that is on the PATH.
// If there is none, it logs that the peer is skipped, and returns "".
func findProgram(b *testing.B, names ...string) string {
	for _, name := range names {
		if _, err := exec.LookPath(name); err == nil {
			return name
		}
	}
	b.Logf("skipping %s, which is not installed", names[0])
	return ""
}

func isInstalled(b *testing.B, program string) bool { return findProgram(b, program) != "" }
