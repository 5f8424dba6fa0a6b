package spec

import (
	"reflect"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/expr"
	"github.com/rulec/rulec/gen/internal/load"
)

// warnOfMissingLoops warns of each row whose key looks as if a loop should fill it in, though it has none.
func (d *Decoder) warnOfMissingLoops(file *File) {
	for definition, s := range file.definitions {
		for _, list := range s.fields {
			if list.is(rows) {
				d.warnOfBraces(specField(definition).FieldByIndex(list.index), list.elem)
			}
		}
	}
}

// definitions yields the entry of each definition in f, with the shape of its keys.
func (f *File) definitions(yield func(reflect.Value, *shape) bool) {
	sections := reflect.ValueOf(f).Elem()
	for _, section := range shapeOf(sections.Type()).fields {
		if !section.is(definitions) {
			continue
		}
		for _, definition := range sections.FieldByIndex(section.index).Seq2() {
			if !yield(definition, section.elem) {
				return
			}
		}
	}
}

func (d *Decoder) warnOfBraces(entries reflect.Value, row *shape) {
	allow := row.byKey["allow"]
	for _, entry := range entries.Seq2() {
		n := nodeOf(entry)
		keys := specField(entry)
		braces := placeholderIn(n)
		if braces == "" || len(originOf(keys).steps) > 0 {
			continue
		}
		otherwise := "rename it"
		if allow != nil {
			reason := keys.FieldByIndex(allow.index).Interface().(String)
			if strings.TrimSpace(reason.Or("")) != "" {
				continue
			}
			otherwise = `give it allow = "the reason" if the braces are meant`
		}
		d.Errs.Warnf(n.KeyPos(), "%s has no `for`, so %s is plain text", diag.Quote(n.Key), braces).
			Fix("add `for`, or %s", otherwise)
	}
}

// placeholderIn returns the first part of a key that a loop would fill in from a variable, or "".
func placeholderIn(n *load.Node) string {
	if !strings.Contains(n.Key, "{") {
		return ""
	}
	for _, match := range braced.FindAllStringSubmatch(n.Key, -1) {
		whole, source := match[0], match[1]
		if strings.HasPrefix(whole, "{{") || !expr.IsExpression(source) {
			continue
		}
		if e := expr.Parse(source, func(int) diag.Pos { return n.KeyPos() }, new(diag.List)); len(e.Names()) > 0 {
			return "{" + source + "}"
		}
	}
	return ""
}
