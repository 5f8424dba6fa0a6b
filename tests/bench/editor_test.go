package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/rulec/rulec/gen/editor"
	"github.com/rulec/rulec/tests/kit"
)

// largest is the largest file of the Clang pack.
const largest = "rules/clang/attributes.toml"

// editClang opens the largest file in the real server, and returns the position of a new line at its end.
func editClang(b *testing.B) (*kit.Editor, protocol.Position) {
	rulec, err := kit.BuildRulec(b.TempDir())
	kit.Must(b, err)
	m := kit.NewModule(b)
	for _, dir := range []string{"rules/clang", "generated/clang"} {
		kit.Must(b, os.CopyFS(m.Path(dir), os.DirFS(kit.Root(dir))))
	}
	e := kit.NewEditor(m, rulec)
	text := e.Read(largest)
	e.Open(largest, text)
	e.Diagnostics(largest)
	return e, protocol.Position{Line: protocol.UInteger(strings.Count(text, "\n"))}
}

// retype replaces everything from a position to the end of the buffer.
func retype(e *kit.Editor, from protocol.Position, text string) {
	e.Change(largest, &protocol.Range{Start: from, End: protocol.Position{Line: 1 << 30}}, text)
}

// reportTimes stops the server. Besides the median and the 95th percentile, it reports the best time
// and the server's CPU time, since only those two mean much on a busy machine.
func reportTimes(b *testing.B, e *kit.Editor, times []time.Duration) {
	e.Stop()
	cpu := cpuTime(e.Process.ProcessState)
	b.ReportMetric(cpu.Seconds()*1000/float64(len(times)), "cpu-ms")
	slices.Sort(times)
	for unit, percentile := range map[string]int{"best-ms": 0, "median-ms": 50, "p95-ms": 95} {
		took := times[len(times)*percentile/100]
		b.ReportMetric(took.Seconds()*1000, unit)
	}
}

// BenchmarkDiagnostics measures the time from an edit to its diagnostics.
// The edit is valid, which is the slowest case, because valid rules go on to be proved.
func BenchmarkDiagnostics(b *testing.B) {
	e, end := editClang(b)
	var times []time.Duration
	for b.Loop() {
		start := time.Now()
		retype(e, end, fmt.Sprintf("[attributes.Attr.rows.New]\nspellings = ['gnu:new%d']", len(times)))
		found := e.Diagnostics(largest)
		if len(found) > 0 {
			b.Fatalf("%+v", found)
		}
		times = append(times, time.Since(start))
	}
	reportTimes(b, e, times)
}

// BenchmarkCompletion times a request for completions. The server remembers nothing from one to the next.
func BenchmarkCompletion(b *testing.B) {
	for _, test := range []struct {
		name, typed string
		retypes     bool // edit just before the request, so that the server is busy with diagnostics
	}{
		{name: "key", typed: "[attributes.Attr.rows.New]\nsp"},
		{name: "option", typed: "[attributes.Attr.rows.New]\nwhen = 'IsX86 && !"},
		{name: "row", typed: "[attributes.Attr.rows.New]\nexcludes = ['"},
		{name: "call", typed: "[examples.new]\ncall = '"},
		{name: "option after an edit", typed: "[attributes.Attr.rows.New]\nwhen = 'IsX86 && !", retypes: true},
	} {
		b.Run(test.name, func(b *testing.B) {
			e, end := editClang(b)
			retype(e, end, test.typed)
			_, lastLine, _ := strings.Cut(test.typed, "\n")
			cursor := protocol.Position{Line: end.Line + 1, Character: protocol.UInteger(len(lastLine))}
			var times []time.Duration
			for b.Loop() {
				e.Diagnostics(largest)
				start := time.Now()
				if test.retypes {
					retype(e, end, test.typed)
				}
				var list json.RawMessage
				kit.Must(b, e.Call("textDocument/completion", e.At(largest, cursor), &list))
				times = append(times, time.Since(start))
				if !bytes.Contains(list, []byte("label")) {
					b.Fatal("there is nothing to complete")
				}
			}
			reportTimes(b, e, times)
		})
	}
}

// BenchmarkEditorMemory reports what is kept after 100 and after 1,000 edits, each of which is checked and completed.
func BenchmarkEditorMemory(b *testing.B) {
	path := editor.Path(kit.Root(largest))
	text := kit.Read(b, path)
	for b.Loop() {
		w := editor.New()
		for edit := 1; edit <= 1000; edit++ {
			typed := fmt.Sprintf("%s[attributes.Attr.rows.New%d]\nwhen = 'IsX86'", text, edit)
			cursor := editor.Position{Line: strings.Count(typed, "\n"), Column: len("when = 'Is")}
			w = w.Edit(path, typed)
			_, err := w.AllProblems(b.Context())
			kit.Must(b, err)
			w.Complete(path, cursor)
			if edit%100 == 0 {
				w.Hover(path, cursor)
			}
			if edit == 100 || edit == 1000 {
				var stats runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&stats)
				b.ReportMetric(float64(stats.HeapAlloc)/(1<<20), fmt.Sprintf("MiB-after-%d", edit))
			}
		}
		runtime.KeepAlive(w)
	}
}
