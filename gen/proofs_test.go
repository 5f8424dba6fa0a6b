package gen

import (
	"testing"
	"time"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/prove"
)

// BenchmarkProofs reports how much of the time to compile the Clang pack goes on proving it.
func BenchmarkProofs(b *testing.B) {
	dir := load.Open("../rules/clang")
	errs := new(diag.List)
	pkg := loadModel(dir, errs)
	var proving, compiling time.Duration
	for b.Loop() {
		start := time.Now()
		prove.Package(b.Context(), pkg, errs)
		proving += time.Since(start)

		start = time.Now()
		readInput(dir, errs).compile(errs)
		compiling += time.Since(start)
	}
	b.ReportMetric(100*proving.Seconds()/compiling.Seconds(), "%-on-proofs")
}
