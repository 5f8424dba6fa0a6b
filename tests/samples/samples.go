// Package samples writes rules of any size, for benchmarks and for tests of scale.
package samples

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Name returns a made-up identifier that no other number has.
func Name(i int) string {
	return fmt.Sprintf("%s%s%d", []string{"ld", "store", "mul", "vcvt", "shuffle", "br", "atomic"}[i%7], []string{"", "w", "pd", "ext", "lane"}[i%5], i)
}

// Names returns the first n names.
func Names(n int) (names []string) {
	for i := range n {
		names = append(names, Name(i))
	}
	return names
}

func lines(n int, line func(i int) string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(line(i) + "\n")
	}
	return text.String()
}

// Rows returns the table Op, with a string and an integer index.
func Rows(n int) string {
	return "[table.Op]\nfields = { name = 'string', code = 'int', size = 'int' }\nindexes = { ByName = ['name'], ByCode = ['code'] }\n[table.Op.rows]\n" +
		lines(n, func(i int) string {
			return fmt.Sprintf("%s = { name = \"op.%[1]s\", code = %d, size = %d }", Name(i), 3*i, i%64)
		})
}

// TableGenRows returns the same as Rows for llvm-tblgen.
func TableGenRows(n int) string {
	return `include "SearchableTable.td"
class Op<string name, bits<32> code_, bits<32> size> { string Name = name; bits<32> Code = code_; bits<32> Size = size; }
def Ops : GenericTable { let FilterClass = "Op"; let Fields = ["Name", "Code", "Size"]; let PrimaryKey = ["Code"]; let PrimaryKeyName = "byCode"; }
def byName : SearchIndex { let Table = Ops; let Key = ["Name"]; }
` + lines(n, func(i int) string { return fmt.Sprintf("def %s : Op<\"op.%[1]s\", %d, %d>;", Name(i), 3*i, i%64) })
}

// ModuleCases returns the rules Pick, with a case for each of n modules.
func ModuleCases(n int) string {
	return "[rules.Pick]\ninputs = { module = 'string', used = 'bool' }\noutputs = { number = 'int' }\ndefault = { number = -1 }\n[rules.Pick.cases]\n" +
		lines(n, func(i int) string {
			return fmt.Sprintf("c%d = { when = 'module == %q && used == %t', number = %[1]d }", i, Name(i), i%2 == 0)
		})
}

// TangledCases returns rules whose cases each test six booleans at random, so that they overlap every which way.
func TangledCases(n, inputs int) string {
	random := rand.New(rand.NewPCG(5, 6))
	return "[rules.Tangle]\noutputs = { number = 'int' }\ndefault = { number = -1 }\n[rules.Tangle.inputs]\n" +
		lines(inputs, func(i int) string { return fmt.Sprintf("in%d = 'bool'", i) }) + "[rules.Tangle.cases]\n" +
		lines(n, func(i int) string {
			var terms []string
			for _, input := range random.Perm(inputs)[:6] {
				terms = append(terms, fmt.Sprintf("%sin%d", "!"[:random.IntN(2)], input))
			}
			return fmt.Sprintf("c%d = { when = '%s', number = %[1]d }", i, strings.Join(terms, " && "))
		})
}

// Cells returns a matrix of 100 columns and n cells.
func Cells(n int) string {
	const columns = 100
	return fmt.Sprintf("[table.From.rows]\n'r{i}'.for.i = '1..%d'\n[table.To.rows]\n'c{i}'.for.i = '1..%d'\n[matrix.Cost]\nfrom = 'From'\nto = 'To'\n[matrix.Cost.cells]\n", n/columns, columns) +
		lines(n/columns, func(line int) string {
			return fmt.Sprintf("r%d = [%s]", line+1, strings.ReplaceAll(lines(columns, func(i int) string { return fmt.Sprint(line * i % 9) }), "\n", ", "))
		})
}

// Attributes returns n attributes of three spellings each.
func Attributes(n int) string {
	return "[options]\nArch = 'int'\n[attributes.Attr]\nsyntaxes = { gnu = { strip = '__' }, cxx = {}, c = {} }\nfamilies.all = ['gnu:{name}', 'cxx:gnu::{name}', 'c:gnu::{name}']\n[attributes.Attr.rows]\n" +
		lines(n, func(i int) string {
			return fmt.Sprintf("%s = { spellings = ['all:%[1]s'], when = 'Arch != %d' }", Name(i), i%20)
		})
}
