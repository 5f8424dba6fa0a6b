package write

import (
	"regexp"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
)

// A Region is generated text for the lines between two markers in a hand-written file:
//
//	// rulec:begin NAME
//	...
//	// rulec:end NAME
type Region struct {
	Name    string
	Content string
	Pos     diag.Pos // where the rules name the region
}

// findRegion returns the offsets of the lines between the markers of a region.
// It fails unless text has each marker exactly once, and in the right order.
func findRegion(text, name string) (start, end int, ok bool) {
	begins := findMarkers(text, "rulec:begin", name)
	ends := findMarkers(text, "rulec:end", name)
	if len(begins) != 1 || len(ends) != 1 {
		return 0, 0, false
	}
	start = begins[0].end
	end = ends[0].start
	return start, end, start <= end
}

// A markerLine is the offsets of a line that holds a marker. It includes the line feed.
type markerLine struct{ start, end int }

// findMarkers returns each line that has the given marker for the named region.
func findMarkers(text, marker, name string) (lines []markerLine) {
	// The name ends at the end of the line, at white space, or where a comment closes with "*/", "*)" or "-->".
	const afterName = `([ \t\r*].*|-->.*)?$\n?`
	pattern := regexp.MustCompile(`(?m)^.*` + marker + `[ \t]+` + regexp.QuoteMeta(name) + afterName)
	for _, match := range pattern.FindAllStringIndex(text, -1) {
		lines = append(lines, markerLine{start: match[0], end: match[1]})
	}
	return lines
}

func hasMarker(text string) bool {
	return strings.Contains(text, "rulec:begin") || strings.Contains(text, "rulec:end")
}

// Fill returns text with the content of each region between its markers. No other byte changes.
func (e Edit) Fill(text string, errs *diag.List) string {
	for _, region := range e.Regions {
		text = region.fill(text, errs)
	}
	return text
}

// fill is Edit.Fill for one region. If the markers are faulty, it reports that and returns text unchanged.
func (r Region) fill(text string, errs *diag.List) string {
	start, end, ok := findRegion(text, r.Name)
	switch {
	case !ok:
		errs.Errorf(r.Pos, "the file does not mark the region %s exactly once", diag.Quote(r.Name)).
			Fix("put `rulec:begin %s` in a comment line above it and `rulec:end %[1]s` in one below", r.Name)
		return text
	case hasMarker(text[start:end]):
		errs.Errorf(r.Pos, "the region %s overlaps another", diag.Quote(r.Name)).
			Fix("end one region before the next begins")
		return text
	case hasMarker(r.Content):
		errs.Errorf(r.Pos, "the template writes a marker into the region %s", diag.Quote(r.Name)).
			Fix("keep `rulec:begin` and `rulec:end` out of what it writes")
		return text
	}
	content := r.Content
	if content != "" && !strings.HasSuffix(content, "\n") {
		content += "\n"
	}
	usesCRLF := strings.HasSuffix(text[:start], "\r\n")
	if usesCRLF {
		content = strings.ReplaceAll(content, "\n", "\r\n")
	}
	return text[:start] + content + text[end:]
}

// Blank replaces the content of the named region by as many spaces, so that the rest of text keeps its offsets.
func Blank(text, region string) string {
	start, end, ok := findRegion(text, region)
	if !ok {
		return text
	}
	return text[:start] + strings.Repeat(" ", end-start) + text[end:]
}
