package suite

import (
	"strings"
	"unicode/utf8"

	"github.com/rulec/rulec/gen/internal/model"
)

// more follows a key in the sources that are to be long enough for the code that reads ahead.
const more = "and some more text"

// steps tries a Scan or a Match on the keys, at the end of a source and with something after them.
func (t *table) steps(probe model.Probe) {
	tried := map[string]bool{}
	try := func(src string) {
		if !tried[src] {
			tried[src] = true
			t.across(args(model.String(src), model.IntOf(0)), probe.Step(src, 0))
		}
	}
	try("")
	if probe.Form == model.Scanning {
		scans(probe, !t.hasWordCheck(probe.Lookup), try)
	} else {
		matches(probe, try)
	}
}

// hasWordCheck reports whether the API has a lookup whose test tries each key.
func (t *table) hasWordCheck(lookup *model.Lookup) bool {
	for fn := range t.pkg.Funcs() {
		if about, kind, _ := topicOf(fn); kind == Words && about.lookup == lookup {
			return true
		}
	}
	return false
}

// scans tries each byte, and a few keys unless it is to try all.
func scans(probe model.Probe, allKeys bool, try func(src string)) {
	var inWords, end string
	for c := range rune(utf8.RuneSelf) {
		switch {
		case probe.Word[c]:
			inWords += string(c)
		case end == "" || c == ' ':
			end = string(c)
		}
	}
	try(inWords + "é" + end + more)
	for c := range rune(utf8.RuneSelf) {
		if !probe.Word[c] {
			// The lengths vary, so that each place of those that are read at once ends some word.
			word := strings.Repeat(inWords, 16)[:c%16]
			try(word + string(c) + more)
		}
	}
	entries := probe.Lookup.Entries[1:]
	for _, entry := range entries {
		key := model.Plain(entry.Args[0])
		isPicked := isSampled(key, len(entries))
		if isPicked || allKeys {
			try(key + end + more)
		}
		if isPicked {
			try(key)
			try(key + "é")
		}
	}
}

// matches tries every key, as each has its own place in the tables of Match.
func matches(probe model.Probe, try func(src string)) {
	boundaries := []string{" "}
	if set := probe.Prefix.Boundary; set != nil {
		boundaries = nil
		for c := range rune(utf8.RuneSelf) {
			if set[c] {
				boundaries = append(boundaries, string(c))
			}
		}
	}
	entries := probe.Lookup.Entries[1:]
	for _, entry := range entries {
		key := model.Plain(entry.Args[0])
		try(key + boundaries[0] + "..")
		if !isSampled(key, len(entries)) && probe.Prefix.Only == nil {
			continue
		}
		try(key)
		if isSampled(key, len(entries)) {
			for _, boundary := range boundaries {
				try(key + boundary + more)
			}
			for _, near := range nearTexts(key) {
				try(near)
			}
			try(key + "é")
		}
	}
}
