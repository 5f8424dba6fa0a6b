package importer

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
)

// maxRecordText is the most bytes that the text of an anonymous record may have.
// Without a limit, a chain of records that each hold the one before twice would fill the memory.
const maxRecordText = 16 << 10

// recordText returns the name of a record. The name of an anonymous one means nothing, and changes with any edit of
// the source, so for that it returns the class and the fields: Align<ArgNo=1, Bytes=8>.
func (d *dump) recordText(name string) string {
	r := d.records[name]
	if r == nil || !r.Anonymous {
		return name
	}
	if r.text != "" {
		return r.text
	}
	r.text = r.class() + "<...>" // this is what a record that refers to itself finds
	var fields []string
	for _, field := range slices.Sorted(maps.Keys(r.fields)) {
		fields = append(fields, field+"="+d.datumText(r.fields[field]))
	}
	full := r.class() + "<" + strings.Join(fields, ", ") + ">"
	if len(full) <= maxRecordText {
		r.text = full
	} else {
		d.hasAbridged = true
	}
	return r.text
}

// anonymousName matches the name of an anonymous record in the source of a dag. It also matches a whole string
// literal, which is the name of no record and so stays as it is, whatever it holds.
var anonymousName = regexp.MustCompile(`"(\\.|[^"\\])*"|\banonymous_\d+\b`)

// datumText writes a value much as TableGen does.
func (d *dump) datumText(v datum) string {
	switch v.kind {
	case integerDatum:
		return strconv.FormatInt(v.number, 10)
	case stringDatum:
		return model.String(v.text).String()
	case referenceDatum:
		return d.recordText(v.text)
	case complexDatum:
		return anonymousName.ReplaceAllStringFunc(v.text, d.recordText)
	case listDatum:
		items := make([]string, len(v.items))
		for i, item := range v.items {
			items[i] = d.datumText(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return "?"
}
