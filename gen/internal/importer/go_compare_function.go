package importer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/importer/golang"
)

// compareFunction calls the old function with each key, and compares its results with the row.
// In the loop that it writes, $ok says whether there is a row for $key.
func (w *testWriter) compareFunction(t *goTable) {
	if t.hasStringKeys() {
		w.openTextLoop(t)
		w.write("$row, $ok := %s($key)", partName(t.name, "Lookup"))
		w.callOld(t)
		w.compareResults(t)
		w.closeBlock()
		return
	}
	w.openRowLoop(t)
	w.write("$key := $row.Token()")
	w.checkForToken(t)
	w.write("$ok := $row.IsValid()")
	w.callOld(t)
	w.compareResults(t)
	w.closeRowLoop()
}

// openTextLoop starts a loop that sets $key to each key of the function.
// If it is safe to pass other texts, the loop also has some that are nearly keys.
func (w *testWriter) openTextLoop(t *goTable) {
	var keys []string // those whose cases were understood
	for i := range t.old.Entries {
		if !t.old.ForTest.IsUnread[i] {
			key, _ := t.textOf(i)
			keys = append(keys, key)
		}
	}
	w.write("for _, $key := range []string{")
	for _, key := range keys {
		w.write("%q,", key)
		if t.ignoreCase {
			w.write("%q,", swapCase(key))
		}
	}
	if t.old.ForTest.KnowsMiss {
		w.write("// These are no keys.")
		for _, text := range t.nearMisses(keys) {
			w.write("%q,", text)
		}
	}
	w.write("} {")
}

// nearMisses returns texts that are like some keys but find no entry: longer, shorter, and in the other case.
func (t *goTable) nearMisses(keys []string) []string {
	excluded := map[string]bool{}
	for i := range t.old.Entries {
		key, _ := t.textOf(i)
		excluded[key] = true
		if t.ignoreCase {
			excluded[strings.ToLower(key)] = true
			excluded[strings.ToUpper(key)] = true
		}
	}
	var misses []string
	for _, key := range keys {
		for _, text := range []string{key + "x", key[:len(key)/2], swapCase(key)} {
			matchesInAnyCase := t.ignoreCase && excluded[strings.ToLower(text)]
			if !excluded[text] && !matchesInAnyCase {
				excluded[text] = true
				misses = append(misses, text)
			}
		}
	}
	return misses
}

// swapCase changes the case of each ASCII letter.
func swapCase(key string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case 'a' <= r && r <= 'z':
			return r - 'a' + 'A'
		case 'A' <= r && r <= 'Z':
			return r - 'A' + 'a'
		}
		return r
	}, key)
}

// resultVariable returns the variable that holds result i of the old function.
func (w *testWriter) resultVariable(i int) string { return w.locals("$want") + strconv.Itoa(i) }

// callOld calls the old function with $key, and keeps each result that will be compared in its resultVariable.
func (w *testWriter) callOld(t *goTable) {
	info := t.old.ForTest
	argument := w.locals("$key")
	if info.ArgumentType != "" {
		argument = info.ArgumentType + "(" + argument + ")"
	}
	var variables []string
	keepsAny := false
	for i, role := range info.Results {
		hasColumn := slices.ContainsFunc(t.old.Columns, func(c *golang.Column) bool { return c.Result == i })
		if hasColumn || role != golang.DataResult {
			variables = append(variables, w.resultVariable(i))
			keepsAny = true
		} else {
			variables = append(variables, "_")
		}
	}
	if keepsAny {
		w.write("%s := $old(%s)", strings.Join(variables, ", "), argument)
	} else {
		w.write("$old(%s)", argument)
	}
}

// compareResults compares the results of the old function with $ok and $row.
func (w *testWriter) compareResults(t *goTable) {
	info := t.old.ForTest
	usesOK := false // Go refuses a variable that is never used
	for i, role := range info.Results {
		if role != golang.DataResult {
			w.compareFound(role, w.resultVariable(i))
			usesOK = true
		}
	}
	if !info.KnowsMiss { // so the loop has only keys
		w.write(`
			if !$ok {
				$t.Errorf("%%v is missing", $key)
			}`)
		usesOK = true
	}

	var always, ifFound []*golang.Column
	for _, c := range t.old.Columns {
		if t.keepsMiss(c) {
			always = append(always, c)
		} else {
			ifFound = append(ifFound, c)
		}
	}
	fields := t.declareFields()
	for _, c := range always {
		w.compareColumn(t, fields, c, w.resultVariable(c.Result))
	}
	if len(ifFound) > 0 {
		w.write("if $ok {")
		for _, c := range ifFound {
			w.compareColumn(t, fields, c, w.resultVariable(c.Result))
		}
		w.closeBlock()
		usesOK = true
	}

	if len(t.old.Columns) == 0 {
		w.write("_ = $row")
	}
	if !usesOK {
		w.write("_ = $ok")
	}
}

// compareFound compares $ok with a result that says whether the old function knew the key.
func (w *testWriter) compareFound(role golang.Role, result string) {
	wasFound := "bool(" + result + ")"
	if role == golang.ErrorResult {
		wasFound = "(" + result + " == nil)"
	}
	w.write(`
		if $ok != %s {
			$t.Errorf("%%v: the lookup reports %%t", $key, $ok)
		}`, wasFound)
}

// keepsMiss reports whether the new code gives the same as the old for a column when a key is not found.
// The bound constant is then the `miss` of the binding, but every field is zero.
func (t *goTable) keepsMiss(c *golang.Column) bool {
	if c.Miss == nil {
		return false
	}
	missIsZero := !c.IsList && isZero(c.Miss)
	return c == t.boundColumn || missIsZero
}
