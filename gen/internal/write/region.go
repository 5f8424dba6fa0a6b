package write

import (
	"regexp"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
)

// Splice replaces the lines between the markers of a region with content, and leaves every
// other byte of text as it is. It reports at pos what is wrong with the markers.
func Splice(text, region, content string, pos diag.Pos, errs *diag.List) string {
	marker := func(word string) *regexp.Regexp {
		return regexp.MustCompile(`(?m)^.*rulec:` + word + `[ \t]+` + regexp.QuoteMeta(region) + `([ \t\r*].*|-->.*)?$\n?`)
	}
	begins, ends := marker("begin").FindAllStringIndex(text, -1), marker("end").FindAllStringIndex(text, -1)
	switch {
	case len(begins) != 1 || len(ends) != 1 || ends[0][0] < begins[0][1]:
		errs.Errorf(pos, "the file does not mark the region %s exactly once", diag.Quote(region)).
			Fix("put `rulec:begin %s` in a comment line above it and `rulec:end %[1]s` in one below", region)
	case strings.Contains(text[begins[0][1]:ends[0][0]], "rulec:begin") || strings.Contains(text[begins[0][1]:ends[0][0]], "rulec:end"):
		errs.Errorf(pos, "the region %s overlaps another", diag.Quote(region)).Fix("end one region before the next begins")
	case strings.Contains(content, "rulec:begin") || strings.Contains(content, "rulec:end"):
		errs.Errorf(pos, "the template writes a marker into the region %s", diag.Quote(region)).Fix("keep `rulec:begin` and `rulec:end` out of what it writes")
	default:
		if content != "" && !strings.HasSuffix(content, "\n") {
			content += "\n"
		}
		if strings.HasSuffix(text[:begins[0][1]], "\r\n") {
			content = strings.ReplaceAll(content, "\n", "\r\n")
		}
		return text[:begins[0][1]] + content + text[ends[0][0]:]
	}
	return text
}
