package bench

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/BurntSushi/toml"

	"github.com/rulec/rulec/tests/kit"
	"github.com/rulec/rulec/tests/samples"
)

// BenchmarkGenerator times the rulec command against other generators, or against work that it cannot avoid.
func BenchmarkGenerator(b *testing.B) {
	w := newWorkshop(b)
	printHeader("Job", "rulec", "Peer", "Peer's", "Speed-up")
	raceTableGen(b, w)
	raceGperf(b, w)
	raceTOMLParser(b, w)
	raceGoBuild(w)
}

func printJob(job string, ours time.Duration, peer string, theirs time.Duration) {
	printRow(job, ours, peer, theirs, ratioOf(theirs, ours))
}

func raceTableGen(b *testing.B, w *workshop) {
	tblgen := findProgram(b, "llvm-tblgen-22", "llvm-tblgen")
	if tblgen == "" {
		return
	}
	const rows = 100_000
	versions, _ := filepath.Glob("/usr/lib/llvm-*/include/llvm/TableGen/SearchableTable.td")
	include := filepath.Dir(versions[len(versions)-1])
	w.Write("rows.td", samples.TableGenRows(rows))
	took := race(3,
		w.genJob("rows", samples.Rows(rows)),
		w.commandJob("tblgen", tblgen, "-gen-searchable-tables", "-I", include, "-o", "rows.inc", "rows.td"))
	printJob("`gen`, 100,000 rows with two indexes, tests included", took[0], "llvm-tblgen", took[1])

	ours, theirs := w.peakMB["rows"], w.peakMB["tblgen"]
	printRow("its memory", megabytes(ours), "llvm-tblgen", megabytes(theirs), ratioOf(theirs, ours))
}

// raceGperf stops gperf once it has taken 200 times as long as rulec, since it would need many minutes to finish.
func raceGperf(b *testing.B, w *workshop) {
	if !isInstalled(b, "gperf") {
		return
	}
	k := keySet{keys: kit.Lines(b, "words/llvm_intrinsics.txt")[:10_000]}
	w.Write("keys.gperf", strings.Join(k.keys, "\n")+"\n")
	ours := race(3, w.genJob("keys", k.table()))[0]

	cmd := w.Command("gperf", "--output-file=keys.c.txt", "keys.gperf")
	start := time.Now()
	kit.Must(b, cmd.Start())
	killer := time.AfterFunc(200*ours, func() { cmd.Process.Kill() })
	cmd.Wait()
	theirs := time.Since(start)
	hasFinished := killer.Stop()

	peer := "gperf"
	if !hasFinished {
		peer += ", stopped unfinished"
	}
	printJob("`gen`, 10,000 keys", ours, peer, theirs)
}

func raceTOMLParser(b *testing.B, w *workshop) {
	files, _ := filepath.Glob(kit.Root("rules/*/*.toml"))
	parse := func() {
		for _, file := range files {
			_, err := toml.DecodeFile(file, new(map[string]any))
			kit.Must(b, err)
		}
	}
	took := race(15, w.commandJob("packs", w.rulec, "check", kit.Root("rules/...")), parse)
	printJob("`check` on the three packs", took[0], "parsing their TOML", took[1])
}

func raceGoBuild(w *workshop) {
	w.Write("cases/rulec.toml", "[package]\nname = 'cases'\n"+samples.TangledCases(1000, 80))
	took := race(3, w.commandJob("cases", w.rulec, "gen", "cases"), w.goJob("build", "cases"))
	const job = "`gen`, 1,000 cases over 80 inputs, proofs and tests included"
	printJob(job, took[0], "`go build` of the output", took[1])
}

// BenchmarkGoCompiler measures what a large table costs to build and to ship, beside a map literal and a switch.
func BenchmarkGoCompiler(b *testing.B) {
	w := newWorkshop(b)
	printHeader("16,000 keys", "`go build`", "Added to a binary", "Tests, built and run")
	long := keySet{name: "long", keys: kit.Lines(b, "words/llvm_intrinsics.txt")[:16_000]}
	short := keySet{name: "short", keys: madeUpKeys(16_000, 2, 7)}
	for _, k := range []keySet{long, short} {
		w.Write("ours/rulec.toml", k.table())
		w.Generate()
		w.Write("literal/p.go", "package literal\n"+k.mapPeer())
		w.Write("cases/p.go", "package cases\n"+k.switchPeer())
		took := race(3, w.goJob("build", "ours"), w.goJob("build", "literal"), w.goJob("test", "ours"))
		oursTook, literalTook, testsTook := took[0], took[1], took[2]
		switchTook := race(1, w.goJob("build", "cases"))[0] // only once, as it is so slow
		printRow("rulec, "+k.name, oursTook, w.addedSize("ours", "LookupWord"), testsTook)
		printRow("map literal", literalTook, w.addedSize("literal", "Map"), "")
		printRow("`switch`", switchTook, w.addedSize("cases", "Switch"), "")
	}
}

// addedSize tells how much a binary grows when it calls a function of the package in dir.
func (w *workshop) addedSize(dir, function string) string {
	const caller = `import ("os"; p "example/%s"); func main() { println(p.%s(os.Args[1])) }`
	without := w.binarySize(`import "os"; func main() { println(os.Args[1]) }`)
	with := w.binarySize(fmt.Sprintf(caller, dir, function))
	return fmt.Sprintf("%d kB", (with-without)/1000)
}

func (w *workshop) binarySize(declarations string) int64 {
	w.Write("main.go", "package main\n"+declarations)
	w.Run("go", "build", "-ldflags=-s", "-o", "main.bin", ".")
	return w.fileSize(w.Path("main.bin"))
}

// BenchmarkLimits finds the longest time and the most memory that rulec needs to refuse input past a limit.
func BenchmarkLimits(b *testing.B) {
	w := newWorkshop(b)
	printHeader("The slowest refusal of input past a limit", "Time", "The most memory")
	var (
		slowest string
		longest time.Duration
		peakMB  float64
	)
	for _, limit := range samples.PastLimits() {
		w.Write("p/rulec.toml", limit.Rules)
		w.Write("p/t.tmpl", limit.Template)
		cmd := w.Command(w.rulec, "gen", "p")
		start := time.Now()
		cmd.Run() // it fails, as it should
		took := time.Since(start)
		if took > longest {
			slowest = limit.Name
			longest = took
		}
		peakMB = max(peakMB, peakMemory(cmd.ProcessState))
	}
	printRow(slowest, longest, megabytes(peakMB))
}
