package importer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/importer/golang"
	"github.com/rulec/rulec/gen/internal/model"
)

// A document is a rule file that is being put together.
type document struct {
	tables  []*table
	notes   []string // the lines of the comment at its top
	goNames nameSet  // the names in the Go package that the rules will generate into
	errs    *diag.List
}

func newDocument(errs *diag.List) document { return document{goNames: nameSet{}, errs: errs} }

// note tells of something that was not carried over as it was, in a warning and at the top of the rules.
func (d *document) note(pos diag.Pos, format string, args ...any) {
	d.errs.Warnf(pos, format, args...)
	d.notes = append(d.notes, fmt.Sprintf(format, args...))
}

// A table is one definition of the rules: a [table], or else a set of [flags].
type table struct {
	name       string
	comment    []string // the lines above it
	isFlags    bool
	ignoreCase bool
	settings   inlineTable // its other keys, such as `bind` and `api`
	fields     []field
	rows       []row // of a flag set, the members
	groups     []row // of a flag set

	// hasGoNames says that the importer has chosen the Go names of the rows, or turned them off.
	// Otherwise a row gets a `go` key when it is printed, if its usual name is taken.
	hasGoNames bool
}

// A row is one line of a table. Its values are in the table's fields.
type row struct {
	key      string
	aliases  []string
	settings inlineTable // its keys that are not fields, such as `go` and `bind`
	golang.Comments
}

// A field has one value for each row of its table.
type field struct {
	name   string        // as in the source; it may have to change to be a key
	typ    string        // as the rules write it, such as "[]int"
	values []model.Value // nil where a row has none
}

func (f field) isList() bool { return strings.HasPrefix(f.typ, "[]") }

// isOptional reports whether some row has no value. A list is never optional: it is empty instead.
func (f field) isOptional() bool { return slices.Contains(f.values, nil) && !f.isList() }

// majorityValue returns the value that more than half of the rows have, to serve as the default. It returns nil if
// there is none, if the table is too small to gain from one, or if a row without a value would get it too.
func (f field) majorityValue() model.Value {
	if len(f.values) <= 2 || slices.Contains(f.values, nil) {
		return nil
	}
	counts := map[string]int{}
	for _, v := range f.values {
		text := v.String()
		counts[text]++
		if 2*counts[text] > len(f.values) {
			return v
		}
	}
	return nil
}
