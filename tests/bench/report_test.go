package bench

import (
	"fmt"
	"math"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// header starts a Markdown table.
func header(columns ...string) {
	fmt.Printf("\n| %s |\n|%s\n", strings.Join(columns, " | "), strings.Repeat(" --- |", len(columns)))
}

// line prints a line of a table. A duration is in its own unit, and a zero is left out.
func line(cells ...any) {
	for _, cell := range cells {
		switch cell := cell.(type) {
		case float64:
			fmt.Printf("| %s ", strings.TrimPrefix(fmt.Sprintf("%.1f", cell), "0.0"))
		case time.Duration:
			fmt.Printf("| %.0f ms ", cell.Seconds()*1000)
		default:
			fmt.Printf("| %v ", cell)
		}
	}
	fmt.Println("|")
}

type ratio float64

func (r ratio) String() string { return fmt.Sprintf("%.2fx", float64(r)) }

func geometricMean(ratios []ratio) ratio {
	sum := 0.0
	for _, r := range ratios {
		sum += math.Log(float64(r))
	}
	return ratio(math.Exp(sum / float64(len(ratios))))
}

// race runs the contenders in turns, and returns the best time of each: noise only ever adds.
func race(rounds int, contenders ...func()) []time.Duration {
	best := make([]time.Duration, len(contenders))
	for round := range rounds {
		for i, contender := range contenders {
			start := time.Now()
			contender()
			if took := time.Since(start); round == 0 || took < best[i] {
				best[i] = took
			}
		}
	}
	return best
}

// installed returns the first of some programs that is on the path, or says that the peer is skipped.
func installed(b *testing.B, names ...string) string {
	for _, name := range names {
		if _, err := exec.LookPath(name); err == nil {
			return name
		}
	}
	b.Logf("skipping %s, which is not installed", names[0])
	return ""
}
