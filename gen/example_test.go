package gen_test

import (
	"context"
	"fmt"
	"log"
	"maps"
	"slices"
	"testing/fstest"

	"github.com/rulec/rulec/gen"
)

// rules returns an in-memory package whose rulec.toml has the given text.
func rules(text string) gen.Source {
	return gen.InFS(fstest.MapFS{"color/rulec.toml": {Data: []byte(text)}}, "color")
}

func ExampleSource_Compile() {
	files := fstest.MapFS{
		"color/rulec.toml": {Data: []byte(`package.tests = false`)},
		"color/color.toml": {Data: []byte(`table.Color.rows = ["red", "green"]`)},
	}
	output, diagnostics := gen.InFS(files, "color").Compile()
	if err := diagnostics.Err(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(output.Dir, slices.Sorted(maps.Keys(output.Files)))
	// Output: color [color_gen.go rulec_gen.go]
}

func ExampleSource_Check() {
	diagnostics, err := rules("[table.Color]\nrwos = ['red']").Check(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range diagnostics {
		fmt.Println(d.Place.Line, d.Place.Column, d.Severity, d.Message, d.Suggestion)
	}
	// Output: 2 1 error unknown key "rwos" rows
}

func ExamplePackage_Query() {
	clang, err := gen.OnDisk("rulec:clang").Load()
	if err != nil {
		log.Fatal(err)
	}
	answer, err := clang.Query(gen.Query{Call: "ClassifyKeyword", Args: []string{"constexpr"}, Profile: "cxx98"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n", answer.Results)
	// Output: ["constexpr" "future"]
}

func ExampleDiff() {
	before, err := rules(`table.Color.rows = ["red", "green"]`).Load()
	if err != nil {
		log.Fatal(err)
	}
	after, err := rules(`table.Color.rows = ["red"]`).Load()
	if err != nil {
		log.Fatal(err)
	}
	for _, change := range gen.Diff(before, after).Changes {
		if change.Breaking {
			fmt.Println(change.Definition, "loses", change.Subject)
		}
	}
	// Output:
	// Color loses green
	// Color loses ColorGreen
}
