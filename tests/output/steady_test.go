package output

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/tests/kit"
	"github.com/rulec/rulec/tests/samples"
)

var insertions = flag.Int("insertions", 10, "how many rows to try adding to each table")

// One more row may change this many lines of the output in the median, and this many nine times in ten.
const maxMedianChange, maxUsualChange = 50, 200

// checkFewLines checks the numbers of lines that changed in several tries of adding a row to a table of some size.
func checkFewLines(t *testing.T, size int, changes []int) {
	t.Helper()
	slices.Sort(changes)
	median := changes[len(changes)/2]
	usual := changes[len(changes)*9/10-1]
	t.Logf("%d rows: %d lines in the median, %d nine times in ten", size, median, usual)
	if median > maxMedianChange || usual > maxUsualChange {
		t.Errorf("one more row among %d changes %v lines", size, changes)
	}
}

// A shape is a way to write a table.
type shape struct {
	name  string
	words string // the file in tests/testdata/words that its keys come from
	head  string // the rules that come before the rows

	// value returns what follows a row's key. The number i belongs to the row, and does not change if the row moves.
	value func(i int) string
}

func noFields(int) string { return "{}" }

const (
	namedTable   = "[table.Word]\nnames = 'Word_{key}'\n"
	unnamedTable = "[table.Word]\nnames = false\n"
	rowsHeader   = "[table.Word.rows]"
)

var plainShape = shape{name: "plain", words: "html_entities", head: namedTable + rowsHeader, value: noFields}

var shapes = []shape{
	plainShape,
	{name: "no constants", words: "html_entities", head: unnamedTable + rowsHeader, value: noFields},
	{name: "long keys", words: "llvm_intrinsics", head: unnamedTable + rowsHeader, value: noFields},
	{name: "any case", words: "postgresql", head: namedTable + "ignore_case = true\n" + rowsHeader, value: noFields},
	{
		name:  "from zero",
		words: "html_entities",
		head:  namedTable + rowsHeader + "\n' ' = { number = 0, go = 'None' }",
		value: noFields,
	},
	{
		name:  "pinned",
		words: "html_entities",
		head:  namedTable + rowsHeader,
		value: func(i int) string { return fmt.Sprintf("{ number = %d }", 1+i*37) },
	},
	{
		name:  "fields and indexes",
		words: "html_entities",
		head: namedTable + "fields = { code = 'int', size = 'int' }\n" +
			"indexes = { ByCode = ['code'], BySize = { fields = ['size'], unique = false } }\n" + rowsHeader,
		value: func(i int) string { return fmt.Sprintf("{ code = %d, size = %d }", i, i%4) },
	},
	{
		name:  "keywords",
		words: "html_entities",
		head: "[options]\nA = 'bool'\nB = 'bool'\n[profiles]\na = { A = true }\n" +
			"[keywords.Word]\nnames = 'Word_{key}'\nflags = { A = 'A', B = 'B || !A' }\n[keywords.Word.words]",
		value: func(i int) string { return []string{"[]", "'A'", "'B'"}[i%3] },
	},
}

// randomRows returns the given number of rows, each as a line of TOML.
func (s shape) randomRows(t *testing.T, random *rand.Rand, count int) (rows []string) {
	words := kit.Lines(t, "words/"+s.words+".txt")
	random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	for i := range count {
		// If the words run out, use them again with underscores.
		key := words[i%len(words)] + strings.Repeat("_", i/len(words))
		rows = append(rows, kit.Quote(key)+" = "+s.value(i))
	}
	return rows
}

// compile returns the output for a table of this shape.
func (s shape) compile(t *testing.T, rows []string) files {
	return compile(t, s.head+"\n"+strings.Join(rows, "\n")+"\n")
}

// inserted returns a copy of rows with one more at the given index.
func inserted(rows []string, at int, row string) []string {
	return slices.Insert(slices.Clone(rows), at, row)
}

// Generated code is committed and reviewed, so a new row must make a small diff, wherever in the table it is put.
func TestOneRowChangesFewLines(t *testing.T) {
	kit.Slow(t)
	for _, shape := range shapes {
		t.Run(shape.name, func(t *testing.T) {
			t.Parallel()
			for _, size := range []int{3, 16, 40, 100, 500, 1024, 2500} {
				random := rand.New(rand.NewPCG(1, uint64(size)))
				rows := shape.randomRows(t, random, size+*insertions)
				table, newRows := rows[:size], rows[size:]
				before := shape.compile(t, table)
				var changes []int
				for _, row := range newRows {
					after := shape.compile(t, inserted(table, random.IntN(size+1), row))
					changes = append(changes, before.changedLines(t, after))
				}
				checkFewLines(t, size, changes)
			}
		})
	}
}

// The same goes for an encoding. Here the smaller version is made by taking a random row out.
func TestOneInstructionChangesFewLines(t *testing.T) {
	kit.Slow(t)
	t.Parallel()
	for _, size := range []int{40, 1000} {
		random := rand.New(rand.NewPCG(1, uint64(size)))
		rules := samples.Instructions(size)
		lines := slices.Collect(strings.Lines(rules))
		after := compile(t, rules)
		var changes []int
		for range 10 {
			row := len(lines) - 1 - random.IntN(size) // the rows are the last lines
			before := compile(t, strings.Join(slices.Concat(lines[:row], lines[row+1:]), ""))
			changes = append(changes, before.changedLines(t, after))
		}
		checkFewLines(t, size, changes)
	}
}

// The same goes for a new attribute in the middle of the Clang pack.
func TestOneAttributeChangesFewLines(t *testing.T) {
	kit.Slow(t)
	t.Parallel()
	all := packs(t)
	clang := all[slices.IndexFunc(all, func(s sample) bool { return s.name == "clang" })]
	before := clang.generate(t).files

	const file = "rules/clang/attributes.toml"
	const middle = "[attributes.Attr.rows.PreserveAll]"
	for _, attribute := range []string{
		`spellings = ["Clang:rarely_called"]`,
		`spellings = ["GCC:never_moved"]` + "\nextends = 'function'\nargs = [{ name = 'Why', kind = 'string' }]",
		`spellings = ["gnu:x86_only", "declspec:x86_only"]` + "\nextends = ['x86', 'cxx']\nexcludes = ['Cold']",
	} {
		added := "[attributes.Attr.rows.Newcomer]\n" + attribute + "\n\n" + middle
		edited := clang.with(file, strings.Replace(clang.files[file], middle, added, 1))
		changed := before.changedLines(t, edited.generate(t).files)
		t.Logf("%d lines", changed)
		if changed > maxUsualChange {
			t.Errorf("%s changes %d lines", attribute, changed)
		}
	}
}

// If two branches each add a row, git should mostly be able to merge their generated code.
// Only the tables of a hash can conflict, where the two keys happen to fall close together.
func TestBranchesMerge(t *testing.T) {
	t.Parallel()
	const size, merges = 400, 10
	m := kit.NewModule(t)
	rows := plainShape.randomRows(t, rand.New(rand.NewPCG(2, 2)), size+2*merges)
	table, newRows := rows[:size], rows[size:]
	base := plainShape.compile(t, table)
	clean := 0
	for i := range merges {
		ours := plainShape.compile(t, inserted(table, 50+i, newRows[2*i]))
		theirs := plainShape.compile(t, inserted(table, 300+i, newRows[2*i+1]))
		if mergesCleanly(m, base, ours, theirs) {
			clean++
		}
	}
	t.Logf("%d of %d merges are clean", clean, merges)
	if clean <= merges/2 {
		t.Error("that is too few")
	}
}

func mergesCleanly(m *kit.Module, base, ours, theirs files) bool {
	for name := range base {
		m.Write("base", base[name])
		m.Write("ours", ours[name])
		m.Write("theirs", theirs[name])
		err := m.Command("git", "merge-file", "ours", "base", "theirs").Run()
		if err != nil {
			return false
		}
	}
	return true
}
