package importer

import (
	"fmt"
	"go/format"
	"regexp"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/importer/golang"
)

// GoTestHeader starts every test that the importer writes.
const GoTestHeader = "// Written by `rulec import go`."

// A testWriter writes the Go test that compares the code that the rules generate with the old code.
//
// The test must build from Go 1.18 on. It uses few predeclared names, as the constants of a parser often hide them.
// In each test function $old is the old table, $key is the key that is being tried, and $row is the row for that.
type testWriter struct {
	packageName string
	goNames     nameSet // those of the document
	errs        *diag.List

	imports []string // specs, with repeats
	body    strings.Builder
}

// finish returns the source of the test.
func (w *testWriter) finish() string {
	if w.body.Len() == 0 {
		w.errs.Errorf(diag.Pos{}, "there is nothing for a test to compare").Fix("leave out --test")
		return ""
	}
	imports := append(w.imports, `"testing"`)
	slices.Sort(imports)
	imports = slices.Compact(imports)

	const advice = "Run it once the rules are generated, and then delete it with the old tables."
	source := fmt.Sprintf("%s %s\n\npackage %s\n\nimport (\n%s\n)\n%s",
		GoTestHeader, advice, w.packageName, strings.Join(imports, "\n"), w.body.String())
	formatted, err := format.Source([]byte(source))
	if err != nil {
		w.errs.Errorf(diag.Pos{}, "the test would be no Go: %v", err).Fix("leave out --test")
	}
	return string(formatted)
}

// write adds lines to the test, which finish will indent. It calls locals on the format, but not on the arguments.
func (w *testWriter) write(format string, args ...any) {
	fmt.Fprintf(&w.body, w.locals(strings.TrimSpace(format))+"\n", args...)
}

var localVariable = regexp.MustCompile(`\$[a-z]+`)

// locals replaces each $name in some code with the name of a local variable that hides no name of the package.
func (w *testWriter) locals(code string) string {
	return localVariable.ReplaceAllStringFunc(code, func(marked string) string {
		name := strings.TrimPrefix(marked, "$")
		for w.goNames.has(name) {
			name += "_"
		}
		return name
	})
}

func (w *testWriter) openFunction(typeName string) {
	name := w.goNames.addUnique("TestImported"+chars.UpperFirst(typeName), "_")
	w.body.WriteString("\n")
	w.write("func %s($t *testing.T) {", name)
}

func (w *testWriter) closeBlock() { w.write("}") }

// openRowLoop starts a loop that sets $row to each row. It calls the iterator, since to range over one needs Go 1.23.
func (w *testWriter) openRowLoop(t *goTable) {
	w.write("%s()(func($row %s) bool {", partName(t.name, "Values"), t.name)
}

func (w *testWriter) closeRowLoop() { w.write("return true\n})") }

// addEnum writes a test that has the numbers and texts of the old constants as literals,
// since the old declarations and the new ones cannot stand side by side.
func (w *testWriter) addEnum(e *goEnum) {
	w.openFunction(e.name)
	w.write("// This passes both before and after the move.")
	w.write("for _, $c := range []struct{ name string; constant, number %s; text string }{", e.name)
	for _, m := range e.members {
		w.write("{%q, %s, %v, %q},", m.Name, m.Name, m.Number, m.Text)
	}
	w.write("} {")
	w.write(`
		if $c.constant != $c.number {
			$t.Errorf("%%s is %%d, and was %%d", $c.name, $c.constant, $c.number)
		}`)
	if e.old.Generator != nil {
		w.write(`
			if $c.constant.String() != $c.text {
				$t.Errorf("%%s prints as %%q, and did as %%q", $c.name, $c.constant.String(), $c.text)
			}`)
	}
	w.closeBlock() // the loop
	w.closeBlock() // the function
}

// addTable writes a test that compares a table with the old one, if a test can reach that.
func (w *testWriter) addTable(t *goTable) {
	info := t.old.ForTest
	if info.Expr == "" {
		w.errs.Warnf(t.old.Pos, "the test leaves out %s, which it cannot reach from outside", t.old.Name)
		return
	}
	w.imports = append(w.imports, info.Imports...)
	w.openFunction(t.name)
	w.write("$old := %s", info.Expr)
	isFunction := len(info.Results) > 0
	switch {
	case isFunction:
		w.compareFunction(t)
	case t.hasStringKeys():
		w.compareStringMap(t)
	case t.hasIntegerKeys():
		w.compareIndexed(t)
	default:
		w.compareList(t)
	}
	w.closeBlock()
}

// compareStringMap looks each old key up, and then checks that the table has no others.
func (w *testWriter) compareStringMap(t *goTable) {
	isSet := len(t.old.Columns) == 0
	if isSet {
		w.write("for $key := range $old {")
	} else {
		w.write("for $key, $want := range $old {")
	}
	w.write(`
		$row, $ok := %s(string($key))
		if !$ok {
			$t.Errorf("%%q is missing", $key)
			continue
		}`, partName(t.name, "Lookup"))
	if isSet {
		w.compare(w.locals("$row.String()"), w.locals("string($key)"), "the key")
	}
	w.compareEntry(t)
	w.closeBlock()

	if !t.hasAliases() {
		w.compareCount(partName(t.name, "Num"))
		return
	}
	w.write("$keys := 0")
	w.openRowLoop(t)
	w.write("$row.Spellings()(func(string) bool { $keys++; return true })")
	w.closeRowLoop()
	w.compareCount(w.locals("$keys"))
}

// compareCount compares the length of the old table with the value of an expression.
func (w *testWriter) compareCount(count string) {
	w.write(`
		if %[1]s != len($old) {
			$t.Errorf("there are %%d keys, and were %%d", %[1]s, len($old))
		}`, count)
}

// compareList compares a slice without keys, whose item 0 has become row 1.
func (w *testWriter) compareList(t *goTable) {
	w.compareCount(partName(t.name, "Num"))
	if len(t.old.Columns) == 0 {
		return
	}
	w.write("for $key, $want := range $old {")
	w.write("$row := %s($key + 1)", t.name)
	w.compareEntry(t)
	w.closeBlock()
}

// compareIndexed compares an array, or a map with integer keys.
// It loops over the rows, because an array also has the entries that its literal leaves out.
func (w *testWriter) compareIndexed(t *goTable) {
	w.openRowLoop(t)
	w.write("$key := $row.Token()")
	if len(t.old.Columns) == 0 {
		w.write("_ = $old[$key]")
	} else {
		w.write("$want := $old[$key]")
	}
	w.checkForToken(t)
	w.compareEntry(t)
	w.closeRowLoop()
	if t.old.ForTest.IsMap {
		w.compareCount(partName(t.name, "Num"))
	} else if t.textColumn != nil && len(t.textColumn.Pointers) == 0 {
		w.checkNoIndexIsMissing(t)
	}
}

// checkForToken checks that $key, the constant of $row, leads back to it.
func (w *testWriter) checkForToken(t *goTable) {
	w.write(`
		if $found, _ := %s($key); $found != $row {
			$t.Errorf("%%v leads to %%v, and not to %%v", $key, $found, $row)
		}`, partName(t.name, "ForToken"))
}

// checkNoIndexIsMissing checks that there is a row for each index at which the old array has a text.
func (w *testWriter) checkNoIndexIsMissing(t *goTable) {
	w.write("$rows := map[int]bool{}")
	w.openRowLoop(t)
	w.write("$rows[int($row.Token())] = true")
	w.closeRowLoop()
	w.write(`
		for $key, $want := range $old {
			if !$rows[$key] && $want%s != "" {
				$t.Errorf("index %%d is missing", $key)
			}
		}`, t.textColumn.Path)
}

// compareEntry compares $row with $want, which is a value of the old table.
func (w *testWriter) compareEntry(t *goTable) {
	fields := t.declareFields()
	for _, c := range t.old.Columns {
		w.compareColumn(t, fields, c, w.locals("$want"))
	}
}

// compareColumn compares what $row has for one column with that part of an old value. Fields are those of t.
func (w *testWriter) compareColumn(t *goTable, fields []declaredField, c *golang.Column, oldValue string) {
	for _, pointer := range c.Pointers {
		w.write("if %s != nil {", oldValue+pointer)
	}
	want := oldValue + c.Path
	switch c {
	case t.textColumn:
		w.compare(w.locals("$row.String()"), "string("+want+")", "the text")
	case t.boundColumn:
		w.compare(w.locals("$row.Token()"), want, "the constant")
	default:
		i := slices.IndexFunc(t.dataColumns, func(data dataColumn) bool { return data.Column == c })
		w.compareField(fields[i], t.dataColumns[i], want)
	}
	for range c.Pointers {
		w.closeBlock()
	}
}

// compareField compares a field of $row with the expression want.
func (w *testWriter) compareField(f declaredField, data dataColumn, want string) {
	method := w.locals("$row.") + f.method
	switch {
	case f.isList():
		w.compare(method+"Len()", "len("+want+")", f.method+"Len")
		w.write("for $i := 0; $i < len(%s) && $i < %sLen(); $i++ {", want, method)
		w.compareItem(f, data, method+w.locals("At($i)"), want+w.locals("[$i]"))
		w.closeBlock()
	case f.isOptional():
		w.write("if $value, $has := %s(); $has {", method)
		w.compareItem(f, data, w.locals("$value"), want)
		w.closeBlock()
	default:
		w.compareItem(f, data, method+"()", want)
	}
}

// compareItem compares one value of a field, and converts as needed for the two sides to have the same type.
func (w *testWriter) compareItem(f declaredField, data dataColumn, got, want string) {
	switch {
	case data.isBound:
		w.compare(got+".Token()", want, f.method)
	case data.Type.Basic == "float32":
		w.compare("float32("+got+")", "float32("+want+")", f.method)
	default:
		typ := strings.TrimPrefix(f.typ, "[]")
		w.compare(got, typ+"("+want+")", f.method)
	}
}

// compare checks that two Go expressions are equal. What names them in the message.
func (w *testWriter) compare(got, want, what string) {
	message := "%v: " + what + " is %v, and was %v"
	w.write(`
		if $got := %s; $got != %s {
			$t.Errorf(%q, $key, $got, %s)
		}`, got, want, message, want)
}
