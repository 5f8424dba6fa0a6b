package importer

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// sortBySource puts records in the order of their lines. Those that one line makes, as a foreach does, go by name.
func sortBySource(records []*record) {
	ranks := fileRanks(records)
	compareLocations := func(a, b location) int {
		byFile := cmp.Or(cmp.Compare(ranks[a.file], ranks[b.file]), cmp.Compare(a.file, b.file))
		return cmp.Or(byFile, cmp.Compare(a.line, b.line))
	}
	slices.SortStableFunc(records, func(a, b *record) int {
		if order := slices.CompareFunc(a.locations(), b.locations(), compareLocations); order != 0 {
			return order
		}
		return compareNames(a.name, b.name)
	})
}

// A location is a line of a source file.
type location struct {
	file string
	line int
}

// locations returns the places that made a record: the outermost defm first, and the def last.
func (r *record) locations() []location {
	var all []location
	for _, text := range slices.Backward(r.Locations) {
		colon := strings.LastIndex(text, ":")
		var at location
		if colon >= 0 {
			at.file = text[:colon]
		}
		at.line, _ = strconv.Atoi(text[colon+1:]) // anything but a number counts as line 0
		all = append(all, at)
	}
	return all
}

// fileRanks estimates the order in which the files of some records were read: a later file has a higher rank.
// A dump does not say. But TableGen numbers anonymous records as it meets them, so a later file uses higher numbers.
func fileRanks(records []*record) map[string]int {
	ranks := map[string]int{}
	for _, r := range records {
		locations := r.locations()
		if len(locations) == 0 {
			continue
		}
		file := locations[0].file
		ranks[file] = max(ranks[file], rankOfName(r.name))
		for _, v := range r.fields {
			ranks[file] = max(ranks[file], rankOfDatum(v))
		}
	}
	return ranks
}

// rankOfName returns n+1 for the name anonymous_n, and 0 for any other.
func rankOfName(name string) int {
	digits, isAnonymous := strings.CutPrefix(name, "anonymous_")
	if !isAnonymous {
		return 0
	}
	number, _ := strconv.Atoi(digits)
	return number + 1
}

// rankOfDatum returns the highest rank among the records that a value refers to.
func rankOfDatum(v datum) int {
	if v.kind == referenceDatum {
		return rankOfName(v.text)
	}
	rank := 0
	for _, item := range v.items {
		rank = max(rank, rankOfDatum(item))
	}
	return rank
}

var numeral = regexp.MustCompile(`\d+`)

// compareNames compares the numbers in names by their values, so that R2 comes before R10.
func compareNames(a, b string) int {
	pad := func(number string) string { return fmt.Sprintf("%020s", number) }
	return strings.Compare(numeral.ReplaceAllStringFunc(a, pad), numeral.ReplaceAllStringFunc(b, pad))
}
