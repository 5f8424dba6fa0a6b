package importer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
)

// checkKeyFields reports each key field that gives no row of any class a key. A key field is the name of a field,
// or a path such as spellings.text that leads through the records in one.
func (t *tblgenImport) checkKeyFields(keyFields []string) {
	var all []*record
	for _, c := range t.classes {
		all = append(all, c.records...)
	}
	known := fieldNames(all)
	for _, path := range keyFields {
		first, _, _ := strings.Cut(path, ".")
		switch {
		case !slices.Contains(known, first):
			t.errs.Unknown(t.pos, "field", first, slices.Values(known))
		case !t.dump.givesKeys(all, path):
			t.errs.Errorf(t.pos, "the field %s holds nothing to make a key of", diag.Quote(path)).
				Fix("name a field of strings or integers, or one inside another as in --key spellings.text")
		}
	}
}

func (d *dump) givesKeys(records []*record, path string) bool {
	return slices.ContainsFunc(d.spellings(records, path), func(own []string) bool { return len(own) > 0 })
}

// spellings returns, for each record, the texts that it has for a key field.
// There are several if the path leads through a list, or ends in one.
func (d *dump) spellings(records []*record, path string) [][]string {
	steps := strings.Split(strings.TrimSuffix(path, "."), ".")
	field := steps[len(steps)-1]
	owners := make([][]*record, len(records)) // for each record, those at the end of the path
	for i, r := range records {
		owners[i] = d.follow(r, steps[:len(steps)-1])
	}
	listDepth := d.provenListDepth(slices.Concat(owners...), field)

	all := make([][]string, len(records))
	for i := range records {
		for _, owner := range owners[i] {
			all[i] = append(all[i], d.spellingsIn(owner.fields[field], listDepth)...)
		}
	}
	return all
}

// follow returns the records that a path of fields leads to.
func (d *dump) follow(start *record, fields []string) []*record {
	reached := []*record{start}
	for _, field := range fields {
		var next []*record
		for _, r := range reached {
			next = append(next, d.recordsIn(r.fields[field])...)
		}
		reached = next
	}
	return reached
}

// recordsIn returns the record that a value refers to, or all those in a list.
func (d *dump) recordsIn(v datum) []*record {
	if r := d.records[v.text]; v.kind == referenceDatum && r != nil {
		return []*record{r}
	}
	var all []*record
	for _, item := range v.items {
		all = append(all, d.recordsIn(item)...)
	}
	return all
}

// spellingsIn returns the texts in the value of a key field. The outer listDepth levels of that are known to be lists.
// Inside those, a list of 0 and 1 is read as bits, and gives one number.
func (d *dump) spellingsIn(v datum, listDepth int) []string {
	switch v.kind {
	case listDatum:
		if number := bitsAsNumber(v); number != nil && listDepth <= 0 {
			return []string{number.String()}
		}
		var all []string
		for _, item := range v.items {
			all = append(all, d.spellingsIn(item, listDepth-1)...)
		}
		return all
	case referenceDatum:
		if r := d.records[v.text]; r != nil {
			return r.soleString()
		}
	case stringDatum:
		if v.text != "" {
			return []string{v.text}
		}
	case integerDatum:
		return []string{strconv.FormatInt(v.number, 10)}
	}
	return nil
}

// soleString returns the one string of a record such as Spelling<"for", 30, 52>, or nil if it has none or several.
func (r *record) soleString() []string {
	var all []string
	for _, v := range r.fields {
		if v.kind == stringDatum && v.text != "" {
			all = append(all, v.text)
		}
	}
	if len(all) != 1 {
		return nil
	}
	return all
}

// addRows makes a row of each record of a class. Its key and aliases come from the first key field that the class has.
// A row that gets none that way is named after its record.
func (t *tblgenImport) addRows(c *class, keyFields []string) {
	c.rows = make([]row, len(c.records))
	keys := nameSet{}
	chosen := slices.IndexFunc(keyFields, func(path string) bool { return t.dump.givesKeys(c.records, path) })
	if chosen >= 0 {
		t.takeKeysFromField(c, keyFields[chosen], keys)
		c.fields = append(c.fields, c.nameField())
	}
	for i, r := range c.records {
		if c.rows[i].key == "" {
			c.rows[i].key = keys.addUnique(t.keyFromName(r), "#")
		}
		c.keyOf[r.name] = c.rows[i].key
	}
}

// takeKeysFromField gives each row those of its spellings that no earlier row has, and adds them to keys.
// The first becomes its key, and the others its aliases.
func (t *tblgenImport) takeKeysFromField(c *class, path string, keys nameSet) {
	spellings := t.dump.spellings(c.records, path)
	var keyless []string
	for i, r := range c.records {
		var own []string
		for _, spelling := range spellings[i] {
			switch {
			case len(spelling) > load.MaxKey:
				t.errs.Errorf(t.pos, "the %s of %s is too long for a key", path, diag.Quote(t.dump.recordText(r.name))).
					Fix("choose a field of at most %d bytes", load.MaxKey)
			case !keys.has(spelling):
				keys.add(spelling)
				own = append(own, spelling)
			case !slices.Contains(own, spelling):
				t.note(diag.Pos{}, "%s does not find %s, as an earlier row of %s has that %s too",
					diag.Quote(spelling), diag.Quote(t.dump.recordText(r.name)), c.name, path)
			}
		}
		if len(own) == 0 {
			keyless = append(keyless, t.dump.recordText(r.name))
			continue
		}
		c.rows[i] = row{key: own[0], aliases: own[1:]}
	}
	if len(keyless) > 0 {
		t.note(diag.Pos{}, "rows of %s that have no %s of their own keep their record's name: %d, the first being %s",
			c.name, path, len(keyless), diag.Quote(keyless[0]))
	}
}

// nameField returns a field with the names of the records, for a table whose keys are something else.
func (c *class) nameField() field {
	f := field{name: "NAME", typ: "string", values: make([]model.Value, len(c.records))}
	for i, r := range c.records {
		if !r.Anonymous {
			f.values[i] = model.String(r.name)
		}
	}
	return f
}

// keyFromName returns the key that a record has without a key field. It is not unique yet.
func (t *tblgenImport) keyFromName(r *record) string {
	const longestSuffix = "#1000000" // of those that may be needed to make it unique
	key := t.dump.recordText(r.name)
	switch {
	case r.Anonymous && len(key) > maxName:
		return truncate(r.class()) // nothing is lost, as its row has the fields
	case len(key)+len(longestSuffix) > load.MaxKey:
		t.errs.Errorf(t.pos, "the name %s is too long for a key", diag.Quote(key)).Fix("choose a field with --key")
	}
	return key
}
