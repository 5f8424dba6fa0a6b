package view

import (
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/chars"
	"github.com/rulec/rulec/gen/internal/model"
)

// Reference returns the Markdown reference of the package.
func (p *Package) Reference() string {
	var out page
	out.WriteString("# Package " + Text(p.Name) + "\n")
	out.table([]string{"Definition", "Kind", "About"}, each(p.Definitions, contentsLine))
	for _, d := range p.Definitions {
		out.writeDefinition(d, p.Profiles)
	}
	if len(p.Options) > 0 {
		out.block("## Options")
		out.writeVariables("Option", p.Options)
	}
	if len(p.Profiles) > 0 {
		out.block("## Profiles")
		out.table([]string{"Profile", "Sets", "About"}, each(p.Profiles, profileLine))
	}
	return out.String()
}

// contentsLine returns the line of a definition in the table of contents.
func contentsLine(d Definition) []string {
	link := "[" + Text(d.Go) + "](#" + chars.ToLower(d.Go) + ")"
	firstParagraph, _, _ := strings.Cut(d.Doc, "\n\n")
	return []string{link, d.Kind, Text(firstParagraph)}
}

func profileLine(profile Profile) []string {
	var settings []string
	for _, name := range slices.Sorted(maps.Keys(profile.Options)) {
		setting := name + " = " + profile.Options[name].String()
		settings = append(settings, strings.TrimSuffix(setting, " = true"))
	}
	return []string{Code(profile.Name), codes(settings), Text(profile.Doc)}
}

// writeDefinition writes the section of one definition: its doc, what its kind has to show, and its functions.
func (p *page) writeDefinition(d Definition, profiles []Profile) {
	p.block("## " + Text(d.Go))
	p.prose(d.Doc)
	switch d.Kind {
	case "table":
		p.writeRows(d.table(d.source.Table), d.Words)
	case "flags":
		p.writeFlags(flagSetOf(d.source.FlagSet))
	case "keywords":
		p.writeKeywords(d, profiles)
	case "attributes":
		p.writeAttributes(d)
	case "matrix":
		p.writeMatrix(d.Matrix)
	case "rules":
		p.writeRules(d.Rules)
	case "variants":
		p.writeVariants(d.Variants)
	case "encoding":
		p.writeEncoding(d)
	}
	if len(d.Functions) > 0 {
		signatures := strings.Join(each(d.Functions, func(f Function) string { return f.Signature }), "\n")
		p.block("<details><summary>Functions</summary>\n\n```go\n" + signatures + "\n```\n\n</details>")
	}
}

// writeVariables writes a table of options, inputs or operands. The title heads the column of their names.
func (p *page) writeVariables(title string, variables []Variable) {
	p.table([]string{title, "Type", "Requires", "Stands for", "About"}, each(variables, variableLine))
}

func variableLine(v Variable) []string {
	typeCell := Code(v.Type)
	if v.Lazy {
		typeCell += ", lazy"
	}
	return []string{Code(v.Name), typeCell, Code(v.Requires), Code(v.Is), Text(v.Doc)}
}

// valueCell returns a value as the cell of a table.
func valueCell(v Value) string {
	switch value := v.Value.(type) {
	case nil:
		return ""
	case model.List:
		items := each(value, func(item model.Value) string { return valueCell(Value{item}) })
		return strings.Join(items, ", ")
	case model.Flags:
		return codes(value.Keys())
	}
	return Code(model.Plain(v.Value))
}

// codeUnless returns a text as inline code, or "" if it is the one that goes without saying.
func codeUnless(usual, text string) string {
	if text == usual {
		return ""
	}
	return Code(text)
}

// conditionCell returns a condition as the cell of a table. The cell is empty if the condition always holds.
func conditionCell(condition string) string { return codeUnless(model.True.String(), condition) }
