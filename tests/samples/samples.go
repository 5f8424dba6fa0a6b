// Package samples writes rules of any size, for benchmarks and for tests of scale.
//
// samples.go and encodings.go have the rules that tests ask for by name. shapes.go lists the ways in which rules
// can grow, for BenchmarkScaling, and limits.go has rules that rulec must refuse as too large.
package samples

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Name returns a made-up identifier, such as "storew1". Each number has a different one.
func Name(i int) string {
	stems := []string{"ld", "store", "mul", "vcvt", "shuffle", "br", "atomic"}
	suffixes := []string{"", "w", "pd", "ext", "lane"}
	return fmt.Sprint(stems[i%len(stems)], suffixes[i%len(suffixes)], i)
}

// Names returns the first n names.
func Names(n int) (names []string) {
	for i := range n {
		names = append(names, Name(i))
	}
	return names
}

// terminated returns item(0) to item(n-1), each followed by the terminator.
func terminated(n int, terminator string, item func(i int) string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(item(i) + terminator)
	}
	return text.String()
}

// lines returns line(0) to line(n-1), each followed by a newline.
func lines(n int, line func(i int) string) string { return terminated(n, "\n", line) }

// Rows returns the table Op with n rows, an index by a string and an index by an integer.
func Rows(n int) string {
	const head = `[table.Op]
fields = { name = 'string', code = 'int', size = 'int' }
indexes = { ByName = ['name'], ByCode = ['code'] }
[table.Op.rows]
`
	return head + lines(n, func(i int) string {
		return fmt.Sprintf(`%s = { name = "op.%[1]s", code = %d, size = %d }`, Name(i), 3*i, i%64)
	})
}

// TableGenRows returns the same table as Rows, for llvm-tblgen.
func TableGenRows(n int) string {
	const head = `include "SearchableTable.td"
class Op<string name, bits<32> code_, bits<32> size> {
  string Name = name; bits<32> Code = code_; bits<32> Size = size;
}
def Ops : GenericTable {
  let FilterClass = "Op"; let Fields = ["Name", "Code", "Size"];
  let PrimaryKey = ["Code"]; let PrimaryKeyName = "byCode";
}
def byName : SearchIndex { let Table = Ops; let Key = ["Name"]; }
`
	return head + lines(n, func(i int) string {
		return fmt.Sprintf(`def %s : Op<"op.%[1]s", %d, %d>;`, Name(i), 3*i, i%64)
	})
}

// ModuleCases returns the rules Pick, with a case for each of n modules.
func ModuleCases(n int) string {
	const head = `[rules.Pick]
inputs = { module = 'string', used = 'bool' }
outputs = { number = 'int' }
default = { number = -1 }
[rules.Pick.cases]
`
	return head + numberedCases(n, func(i int) string {
		return fmt.Sprintf("module == %q && used == %t", Name(i), i%2 == 0)
	})
}

// numberedCases returns n cases. Case i has the condition when(i), and sets the output "number" to i.
func numberedCases(n int, when func(i int) string) string {
	return lines(n, func(i int) string { return fmt.Sprintf("c%d = { when = '%s', number = %[1]d }", i, when(i)) })
}

// TangledCases returns the rules Tangle, with n cases over a number of boolean inputs.
// Each case tests a few of the inputs at random, so that the cases overlap with no pattern.
func TangledCases(n, inputs int) string {
	const inputsPerCase = 6
	random := rand.New(rand.NewPCG(5, 6))
	when := func(int) string {
		var terms []string
		for _, input := range random.Perm(inputs)[:inputsPerCase] {
			term := fmt.Sprint("in", input)
			if random.IntN(2) == 1 {
				term = "!" + term
			}
			terms = append(terms, term)
		}
		return strings.Join(terms, " && ")
	}
	return "[rules.Tangle]\noutputs = { number = 'int' }\ndefault = { number = -1 }\n" +
		"[rules.Tangle.inputs]\n" + lines(inputs, func(i int) string { return fmt.Sprintf("in%d = 'bool'", i) }) +
		"[rules.Tangle.cases]\n" + numberedCases(n, when)
}

// Cells returns a matrix of 100 columns and n cells.
func Cells(n int) string {
	const columns = 100
	const head = `[table.From.rows]
'r{i}'.for.i = '1..%d'
[table.To.rows]
'c{i}'.for.i = '1..%d'
[matrix.Cost]
from = 'From'
to = 'To'
[matrix.Cost.cells]
`
	rows := n / columns
	return fmt.Sprintf(head, rows, columns) + lines(rows, func(row int) string {
		cells := terminated(columns, ", ", func(column int) string { return fmt.Sprint(row * column % 9) })
		return fmt.Sprintf("r%d = [%s]", row+1, cells)
	})
}

// Attributes returns n attributes of three spellings each.
func Attributes(n int) string {
	const head = `[options]
Arch = 'int'
[attributes.Attr]
syntaxes = { gnu = { strip = '__' }, cxx = {}, c = {} }
families.all = ['gnu:{name}', 'cxx:gnu::{name}', 'c:gnu::{name}']
[attributes.Attr.rows]
`
	return head + lines(n, func(i int) string {
		return fmt.Sprintf("%s = { spellings = ['all:%[1]s'], when = 'Arch != %d' }", Name(i), i%20)
	})
}
