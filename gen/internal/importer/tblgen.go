package importer

import (
	"maps"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A tblgenImport makes tables of some classes in a dump of TableGen.
type tblgenImport struct {
	document
	dump    *dump
	pos     diag.Pos // where errors are reported: the dump as a whole
	classes []*class
}

// A class is a class of TableGen, with the table that it becomes.
type class struct {
	table
	records []*record         // one for each row
	keyOf   map[string]string // the key of each row, by the name of its record
}

// Tblgen returns the rules for the records of some classes in the output of `llvm-tblgen --dump-json`, and warns of
// what it cannot carry over. The first of keyFields that a class has gives its rows their keys. If it has none of
// them, the keys are the names of the records. After an error, the result is of no use.
func Tblgen(file *diag.File, classes, keyFields []string, errs *diag.List) string {
	d := readDump(file, errs)
	if d == nil {
		return ""
	}
	t := &tblgenImport{document: newDocument(errs), dump: d, pos: wholeFile(file)}
	for i, name := range classes {
		isRepeated := slices.Contains(classes[:i], name)
		if !isRepeated {
			t.addClass(name)
		}
	}
	if errs.ErrorCount() == 0 {
		t.checkKeyFields(keyFields)
	}
	if errs.ErrorCount() > 0 {
		return ""
	}
	// Every row needs its key before any field can refer to it.
	for _, c := range t.classes {
		t.addRows(c, keyFields)
	}
	for _, c := range t.classes {
		t.addFields(c)
	}
	if d.hasAbridged {
		t.note(diag.Pos{}, "anonymous records of more than %d bytes are written as Class<...>", maxRecordText)
	}
	return t.print()
}

// addClass adds a table for a class, and finds and sorts its records.
func (t *tblgenImport) addClass(name string) {
	instances, isKnown := t.dump.instances[name]
	if !isKnown {
		t.errs.Unknown(t.pos, "class", name, maps.Keys(t.dump.instances))
		return
	}
	c := &class{keyOf: map[string]string{}}
	c.name = t.newTableName(name)
	instances = slices.Sorted(slices.Values(instances))
	for _, instance := range slices.Compact(instances) {
		r := t.dump.records[instance]
		if r == nil {
			t.errs.Errorf(t.pos, "the dump lacks the record %s", diag.Quote(instance)).
				Fix("make it again with llvm-tblgen --dump-json")
			return
		}
		c.records = append(c.records, r)
	}
	sortBySource(c.records)
	t.noteOrder(c)
	t.classes = append(t.classes, c)
	t.tables = append(t.tables, &c.table)
}

// noteOrder warns if the dump does not say enough to put the rows in the order of the source.
func (t *tblgenImport) noteOrder(c *class) {
	files := map[string]bool{}
	for _, r := range c.records {
		if locations := r.locations(); len(locations) > 0 {
			files[locations[0].file] = true
		}
	}
	switch {
	case len(files) == 0 && len(c.records) > 1:
		t.note(diag.Pos{},
			"the rows of %s are in the order of their names; a newer llvm-tblgen also dumps their lines", c.name)
	case len(files) > 1:
		t.note(diag.Pos{},
			"the rows of %s keep their order within each of %d files; a dump does not tell that of the files",
			c.name, len(files))
	}
}
