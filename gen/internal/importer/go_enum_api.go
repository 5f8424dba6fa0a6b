package importer

import (
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/importer/golang"
	"github.com/rulec/rulec/gen/internal/lower"
)

// addAPI sets the `api` of an enum so that it behaves as the old type did. It gets no String or MarshalText that the
// old type lacked, as those would change what fmt and encoding/json make of it. Nor does it get any part whose name
// the package already uses.
func (g *goImport) addAPI(e *goEnum) {
	var api inlineTable
	parts := tableParts
	generator := e.old.Generator
	switch {
	case e.isFlags:
		parts = flagsParts
	case generator != nil && generator.Tool == golang.Enumer:
		api = g.enumerAPI(e)
		g.ignoreCaseLikeEnumer(e)
		g.noteDifferencesFromEnumer(e)
		isInEnumerAPI := func(part string) bool { return part == "Values" || part == "IsValid" }
		parts = slices.DeleteFunc(slices.Clone(parts), isInEnumerAPI)
	}
	if generator == nil {
		api.turnOff("String")
	}
	if !e.marshalsAsText() {
		api.turnOff("Text")
	}
	for _, part := range parts {
		name := partName(e.name, part)
		if !g.isFreeFor(e, name) {
			api.turnOff(part)
		}
		g.goNames.add(name)
	}
	e.settings.addTable("api", api)
}

// isFreeFor reports whether a Go name is free once the generated code of the old type is deleted.
func (g *goImport) isFreeFor(e *goEnum, name string) bool {
	return !g.goNames.has(name) || e.old.GeneratedNames[name]
}

// marshalsAsText reports whether the generator makes the old type marshal by name in any format.
func (e *goEnum) marshalsAsText() bool {
	generator := e.old.Generator
	return generator != nil && slices.ContainsFunc([]string{"text", "json", "yaml"}, generator.Has)
}

// enumerAPI gives the parts the names that enumer's callers know, and turns on those that its flags ask for.
func (g *goImport) enumerAPI(e *goEnum) inlineTable {
	var api inlineTable
	api.addString("Parse", e.name+"String")
	api.addString("IsValid", "IsA"+e.name)

	// Enumer's OpValues returns a slice and rulec's an iterator, so the latter gets another name.
	values := lower.DeriveName("All", e.name, "Values")
	if g.isFreeFor(e, values) {
		api.addString("Values", values)
	} else {
		api.turnOff("Values")
	}
	g.goNames.add(values)

	generator := e.old.Generator
	if generator.Has("sql") {
		api.turnOn("SQL")
	}
	if generator.Has("flag.value") || generator.Has("pflag.value") {
		api.turnOn("Flag")
	}
	return api
}

// ignoreCaseLikeEnumer makes the table parse texts in any case, as enumer's code does, unless two would then clash.
func (g *goImport) ignoreCaseLikeEnumer(e *goEnum) {
	folded := map[string]bool{}
	for _, key := range e.keys {
		folded[strings.ToLower(key)] = true
	}
	e.ignoreCase = len(folded) == len(e.keys)
	if !e.ignoreCase {
		g.noteAt(e.old.Generator.Pos, "some texts differ only in case, so %sString now takes exact ones alone", e.name)
	}
}

// enumerExtras lists the flags of enumer that write methods which rulec has no part for.
var enumerExtras = []struct{ flag, methods string }{
	{flag: "values", methods: "Values"},
	{flag: "validate", methods: "Validate"},
	{flag: "gqlgen", methods: "MarshalGQL, UnmarshalGQL"},
}

// noteDifferencesFromEnumer warns of what the callers of enumer's code will miss, or find changed.
func (g *goImport) noteDifferencesFromEnumer(e *goEnum) {
	generator := e.old.Generator
	for i, m := range e.members {
		if e.keys[i] != m.Text {
			g.noteAt(m.Pos, "its text cannot be the key of %s, so it is marshalled as %q", m.Name, e.keys[i])
		}
	}
	if e.marshalsAsText() && !generator.Has("text") {
		g.noteAt(generator.Pos, "%s gains MarshalText, so JSON keys and XML now hold its names and not its numbers",
			e.name)
	}

	lost := []string{e.name + "Values", e.name + "Strings"}
	for _, extra := range enumerExtras {
		if generator.Has(extra.flag) {
			lost = append(lost, extra.methods)
		}
	}
	g.noteAt(generator.Pos, "rulec does not write enumer's %s; write those that you call by hand",
		strings.Join(lost, ", "))
}
