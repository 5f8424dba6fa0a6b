package samples

import (
	"fmt"
	"math/rand/v2"
)

// A Shape is one way in which rules can grow, such as by more rows or by more options.
type Shape struct {
	Name  string
	Size  int // an n for which `rulec gen` takes about a tenth of a second
	Rules func(n int) string
}

// Shapes returns the ways in which rules grow. The cost of each should grow no faster than its text.
func Shapes() []Shape {
	return []Shape{
		{"rows", 10_000, Rows},
		{"cells", 10_000, Cells},
		{"attributes", 1000, Attributes},
		{"cases", 2000, ModuleCases},
		{"nested ranges", 1000, nestedRanges},
		{"sliding ranges", 1000, slidingRanges},
		{"scattered ranges", 1000, scatteredRanges},
		{"unique ranges", 1000, uniqueRanges},
		{"unique grid", 1000, uniqueGrid},
		{"ranges that all match", 1000, allRanges},
		{"prefixes and suffixes", 400, affixes},
		{"prefixes with suffixes", 400, pairedAffixes},
		{"cases with a lazy input", 1000, lazyCases},
		{"cases on rows", 1000, rowCases},
		{"cases on flags", 400, flagCases},
		{"cases on options", 400, optionCases},
		{"cases put before others", 1000, insertedCases},
		{"terms of a condition", 1000, longCondition},
		{"wide flags", 800, wideFlags},
		{"accessors", 200, accessors},
		{"shared spellings", 100, sharedSpellings},
		{"options", 400, options},
		{"conditions", 1000, conditions},
		{"chained requirements", 100, chainedRequirements},
		{"chained derived options", 100, chainedDerived},
		{"profiles", 400, profiles},
		{"definitions", 100, definitions},
		{"overrides of many cells", 400, scatteredOverrides},
		{"overrides of one cell", 100, stackedOverrides},
		{"traits", 200, traits},
	}
}

// cases returns the rules Pick, with n cases. The settings are more lines of TOML for [rules.Pick].
func cases(settings string, n int, when func(i int) string) string {
	return "[rules.Pick]\noutputs.number = 'int'\n" + settings + "\n[rules.Pick.cases]\n" + numberedCases(n, when)
}

// withDefault is the setting that gives Pick a default, so that its cases need not cover every input.
const withDefault = "\ndefault.number = -1"

// between returns the condition that an input is at least low, and less than high.
func between(input string, low, high int) string {
	return fmt.Sprintf("%s >= %d && %[1]s < %[3]d", input, low, high)
}

func nestedRanges(n int) string {
	return cases("inputs.n = 'int'"+withDefault, n, func(i int) string { return fmt.Sprint("n < ", 10*i) })
}

// slidingRange returns a range that overlaps the next nine.
func slidingRange(i int) string { return between("n", 10*i, 10*i+95) }

func slidingRanges(n int) string { return cases("inputs.n = 'int'"+withDefault, n, slidingRange) }

func allRanges(n int) string {
	return cases("match = 'all'\ninputs.n = 'int'"+withDefault, n, slidingRange)
}

// scatteredRanges has ranges in no order, each of which overlaps those on either side of it.
func scatteredRanges(n int) string {
	order := rand.New(rand.NewPCG(7, 8)).Perm(n)
	return cases("inputs.n = 'int'"+withDefault, n, func(i int) string {
		return between("n", 10*order[i], 10*order[i]+14)
	})
}

// uniqueRanges has no default, so its cases must be proved to cover every input.
func uniqueRanges(n int) string {
	return cases("match = 'unique'\ninputs.n = 'uint32'", n, func(i int) string {
		if i == n-1 {
			return fmt.Sprint("n >= ", 10*i)
		}
		return between("n", 10*i, 10*i+10)
	})
}

// uniqueGrid has a case for each square of a grid over two inputs.
func uniqueGrid(n int) string {
	const columns = 20
	return cases("match = 'unique'\ninputs = { x = 'int', y = 'int' }"+withDefault, n, func(i int) string {
		x, y := i%columns, i/columns
		return between("x", 10*x, 10*x+10) + " && " + between("y", 10*y, 10*y+10)
	})
}

func affixes(n int) string {
	return cases("inputs.s = 'string'"+withDefault, n, func(i int) string {
		if i%2 == 0 {
			return fmt.Sprintf(`hasPrefix(s, "%s_")`, Name(i))
		}
		return fmt.Sprintf(`hasSuffix(s, "_%s")`, Name(i))
	})
}

func pairedAffixes(n int) string {
	return cases("inputs.s = 'string'"+withDefault, n, func(i int) string {
		return fmt.Sprintf(`hasPrefix(s, "%s_") && hasSuffix(s, "_%s")`, Name(i/4), Name(i%7))
	})
}

func lazyCases(n int) string {
	const inputs = "inputs = { n = 'int', costly = { type = 'bool', lazy = true } }"
	return cases(inputs+withDefault, n, func(i int) string { return "costly && " + slidingRange(i) })
}

func rowCases(n int) string {
	return fmt.Sprintf("[table.Op.rows]\n'r{i}'.for.i = '0..%d'\n", n-1) +
		cases("inputs.op = 'Op'", n, func(i int) string { return fmt.Sprintf(`op == "r%d"`, i) })
}

func wideFlags(n int) string {
	return fmt.Sprintf("[flags.Feature]\nwide = true\nmembers.'f{i}'.for.i = '0..%d'\n", n-1)
}

func flagCases(n int) string {
	return wideFlags(n) +
		cases("inputs.f = 'Feature'"+withDefault, n, func(i int) string { return fmt.Sprintf(`has(f, "f%d")`, i) })
}

func boolOptions(n int) string {
	return "[options]\n" + lines(n, func(i int) string { return fmt.Sprintf("O%d = 'bool'", i) })
}

func optionCases(n int) string {
	return boolOptions(n) +
		cases("inputs.on = 'bool'"+withDefault, n, func(i int) string { return fmt.Sprint("on && O", i) })
}

// insertedCases has n/2 cases, and as many again that each ask to come before one of those.
func insertedCases(n int) string {
	return cases("inputs.n = 'int'"+withDefault, n/2, func(i int) string { return fmt.Sprint("n == ", i) }) +
		lines(n/2, func(i int) string {
			return fmt.Sprintf("d%d = { when = 'n == %d', number = 0, before = 'c%[1]d' }", i, -1-i)
		})
}

func longCondition(n int) string {
	terms := terminated(n, "||", func(i int) string { return fmt.Sprint("n==", 2*i) })
	return cases("inputs.n = 'int'"+withDefault, 1, func(int) string { return terms + "n<0" })
}

func accessors(n int) string {
	return "[attributes.Attr]\nsyntaxes.gnu = {}\n[attributes.Attr.rows]\n" + lines(n, func(i int) string {
		const row = "a%d = { spellings = ['gnu:a%[1]d', 'gnu:b%[1]d'], accessors.is_b%[1]d = ['gnu:b%[1]d'] }"
		return fmt.Sprintf(row, i)
	})
}

// sharedSpellings has one spelling that means a different attribute on each target.
func sharedSpellings(n int) string {
	return "[options]\nArch = 'int'\n[attributes.Attr]\nsyntaxes.gnu = {}\n[attributes.Attr.rows]\n" +
		lines(n, func(i int) string {
			return fmt.Sprintf("a%d = { spellings = ['gnu:interrupt'], when = 'Arch == %[1]d' }", i)
		})
}

// conditionalRows returns a table whose rows each have a condition.
func conditionalRows(n int, when func(i int) string) string {
	return "[table.Word.rows]\n" + lines(n, func(i int) string { return fmt.Sprintf("w%d.when = '%s'", i, when(i)) })
}

func option(i int) string { return fmt.Sprint("O", i) }

func options(n int) string { return boolOptions(n) + conditionalRows(n, option) }

func conditions(n int) string {
	return "[options]\nLevel = 'int'\n" + conditionalRows(n, func(i int) string { return fmt.Sprint("Level > ", i) })
}

// chainedRequirements has options that each require the one before.
func chainedRequirements(n int) string {
	return boolOptions(1) +
		lines(n, func(i int) string { return fmt.Sprintf("O%d = { type = 'bool', requires = 'O%d' }", i+1, i) }) +
		conditionalRows(1, func(int) string { return option(n) })
}

// chainedDerived has options that are each derived from the one before.
func chainedDerived(n int) string {
	return boolOptions(n+1) + "D0.is = 'O0'\n" +
		lines(n, func(i int) string { return fmt.Sprintf("D%d.is = 'D%d || O%[1]d'", i+1, i) }) +
		conditionalRows(1, func(int) string { return fmt.Sprint("D", n) })
}

func profiles(n int) string {
	return "[options]\nLevel = 'int'\n[profiles]\n" +
		lines(n, func(i int) string { return fmt.Sprintf("p%d.Level = %[1]d", i) }) +
		conditionalRows(n, func(i int) string { return fmt.Sprint("Level > ", i%10) })
}

// definitions has n each of tables, matrices and rules.
func definitions(n int) string {
	return "[options]\nOn = 'bool'\n" + lines(n, func(i int) string {
		return fmt.Sprintf(`[table.T%dx]
rows = { a = {}, b = { when = 'On' } }
[matrix.M%[1]dx]
from = 'T%[1]dx'
to = 'T%[1]dx'
default = 1
[rules.R%[1]dx]
inputs.t = 'T%[1]dx'
cases = { a = { when = 't == "a"' }, rest = {} }`, i)
	})
}

// overrides returns a matrix with some rows and n overrides. Override i sets the first cell of row rowOf(i).
func overrides(n, rows int, rowOf func(i int) int) string {
	const matrix = "[options]\nLevel = 'int'\n[table.From.rows]\n'r{i}'.for.i = '0..%d'\n" +
		"[table.To]\nrows = ['a', 'b']\n" +
		"[matrix.Cost]\nfrom = 'From'\nto = 'To'\ndefault = 0\n[matrix.Cost.overrides]\n"
	return fmt.Sprintf(matrix, rows-1) + lines(n, func(i int) string {
		return fmt.Sprintf("o%d = { when = 'Level == %[1]d', cells.r%d.a = %d }", i, rowOf(i), i+1)
	})
}

func scatteredOverrides(n int) string { return overrides(n, n, func(i int) int { return i }) }

func stackedOverrides(n int) string { return overrides(n, 2, func(int) int { return 0 }) }

func traits(n int) string {
	return "[variants.CPU]\ndirectives.pick = {}\n[variants.CPU.sets.cpu.traits]\n" +
		lines(n, func(i int) string { return fmt.Sprintf("t%d.properties = 'names'", i) })
}
