package spec

import (
	"reflect"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/expr"
	"github.com/rulec/rulec/gen/internal/load"
)

// warnOfMissingLoops warns of each row that has a key such as "x{n}", but no `for` to fill it in.
func warnOfMissingLoops(file *File, errs *diag.List) {
	for definition, s := range file.definitions {
		for _, rows := range s.fieldsWith(roleRows) {
			for _, entry := range rows.in(specField(definition)).Seq2() {
				warnOfMissingLoop(entry, rows.elem, errs)
			}
		}
	}
}

// warnOfMissingLoop checks the entry of one row, whose Spec has the shape s.
func warnOfMissingLoop(entry reflect.Value, s *shape, errs *diag.List) {
	n := nodeOf(entry)
	row := specField(entry)
	placeholder := placeholderIn(n)
	if placeholder == "" || len(originOf(row).steps) > 0 {
		return
	}
	otherFix := "rename it"
	if allow := s.byKey["allow"]; allow != nil {
		reason := allow.in(row).Interface().(String)
		if strings.TrimSpace(reason.Or("")) != "" {
			return
		}
		otherFix = `give it allow = "the reason" if the braces are meant`
	}
	errs.Warnf(n.KeyPos(), "%s has no `for`, so %s is plain text", diag.Quote(n.Key), placeholder).
		Fix("add `for`, or %s", otherFix)
}

// placeholderIn returns the first part of n's key that a loop would fill in from a variable, such as "{n}", or "".
func placeholderIn(n *load.Node) string {
	if !strings.Contains(n.Key, "{") {
		return ""
	}
	atKey := func(int) diag.Pos { return n.KeyPos() }
	for b := range bracedIn(n.Key) {
		if b.opening > 1 {
			continue // {{ is an escaped brace
		}
		source := n.Key[b.start:b.end]
		e := expr.Parse(source, atKey, new(diag.List))
		if e != nil && len(e.Names()) > 0 {
			return "{" + source + "}"
		}
	}
	return ""
}
