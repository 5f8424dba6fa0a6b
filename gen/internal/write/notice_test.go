package write

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
	"testing"
)

// withNotice replaces each N in a text by the notice.
func withNotice(text string) string { return strings.ReplaceAll(text, "N", Notice("t")) }

func TestMark(t *testing.T) {
	tests := []struct{ names, text, want string }{
		{"a.cu a.cxx a.mjs a.tsx a.kt a.cs a.swift a.C a.zig a.m config.h.in go.mod", "x", "// N\n\nx"},
		{"a.f90 a.F90 a.f a.cuf", "x", "! N\n\nx"},
		{"a.py a.toml a.txt a.unheard Makefile dir.c/file", "x", "# N\n\nx"},
		{"a.S a.css a.yy", "x", "/* N */\n\nx"},
		{"a.go", "/* N */\npackage p", "/* N */\npackage p"},
		{"a.ml", "x", "(* N *)\n\nx"},
		{"a.tex a.erl", "x", "% N\n\nx"},
		{"a.ll", "x", "; N\n\nx"},
		{"a.bat", "x", "@REM N\n\nx"},
		{"a.c", "\ufeffx", "\ufeff// N\n\nx"},
		{"a.mjs", "#!/usr/bin/env node\nx", "#!/usr/bin/env node\n// N\n\nx"},
		{"a.py", "#!/bin/python\n# coding: latin-1\nx", "#!/bin/python\n# coding: latin-1\n# N\n\nx"},
		{"a.xml", "<?xml version='1.0'?><a\n/>", "<?xml version='1.0'?>\n<!-- N -->\n\n<a\n/>"},
		{"a.md", "---\na: 1\nb: 2\n---\nx", "---\na: 1\nb: 2\n---\n<!-- N -->\n\nx"},
		{"a.php", "<?php\nx", "<?php\n/** N */\n\nx"},
		{"a.php", "<p>", "<?php /** N */ ?>\n<p>"},
		{"a.css", "@charset 'a';\nx", "@charset 'a';\n/* N */\n\nx"},
		{"Dockerfile", "# syntax=a\nx", "# syntax=a\n# N\n\nx"},
		{"Package.swift", "// swift-tools-version:5.9\nx", "// swift-tools-version:5.9\n// N\n\nx"},
		{"a.c", "/*\n 1\n 2\n 3\n*/\n// N\nx", "/*\n 1\n 2\n 3\n*/\n// N\nx"},
	}
	for _, test := range tests {
		for _, name := range strings.Fields(test.names) {
			got, ok := Mark(name, withNotice(test.text), Notice("t"))
			if !ok || got != withNotice(test.want) || !IsGenerated(name, got) {
				t.Errorf("%s: got %q, want %q", name, got, test.want)
			}
		}
	}
}

func TestMarkFailsWithoutComments(t *testing.T) {
	for _, name := range []string{"a.json", "a.JSON", "a.jsonl"} {
		if got, ok := Mark(name, "{}", Notice("t")); ok {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestNoticeIsFoundBelowALicenceInEveryLanguage(t *testing.T) {
	seen := map[string]bool{}
	for _, l := range languages {
		for _, name := range strings.Fields(l.files) {
			if seen[name] {
				t.Errorf("%s is listed twice", name)
			}
			seen[name] = true
			const prologue = "<?php\n" // without it, Mark would put PHP's comment between tags
			marked, hasComments := Mark(name, prologue, Notice("t"))
			if !hasComments {
				continue
			}
			licence := strings.Repeat(l.comments[0].around("Licence")+"\n", 500)
			if !IsGenerated(name, licence+strings.TrimPrefix(marked, prologue)) {
				t.Errorf("%s is not recognised", name)
			}
		}
	}
}

func TestMentionOfTheNoticeDoesNotCount(t *testing.T) {
	for name, text := range map[string]string{
		"a.md": "# Title\n\n# Header\n\n<!-- N -->\n",
		"a.sh": "#!/bin/sh\n\n\n# Skips the files that say N\n",
		"a.go": "package p\n\nconst header = `// N`\n",
		"a.c":  "int x;\n\n\n// N\n",
	} {
		if IsGenerated(name, withNotice(text)) {
			t.Errorf("%s is taken for generated", name)
		}
	}
}

func TestGoNoticeIsRecognisedAsGoDoes(t *testing.T) {
	for _, text := range []string{
		"// N\n\npackage p",
		"\ufeff// Licence\r\n\r\n//go:build linux\r\n\r\n// N\r\n\r\npackage p",
		strings.Repeat("// Licence\n", 5000) + "// N\npackage p",
		"/*\npackage terms\n*/\n// N\npackage p",
		"/*\n// N\n*/\npackage p",
		"package p\n// N",
		"package p\nconst s = `\n// N\n`",
		"// Files begin with N\npackage p",
		"// N Really.\npackage p",
		"/* N */\npackage p",
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", withNotice(text), parser.ParseComments)
		must(t, err)
		if got := IsGenerated("a_gen.go", withNotice(text)); got != ast.IsGenerated(file) {
			t.Errorf("%.80q: got %v", text, got)
		}
	}
	if !IsGenerated("a_gen.go", withNotice("<<<<<<< HEAD\n// N\n=======\n// N\n>>>>>>> main\n\npackage p")) {
		t.Error("a merge conflict hides the notice")
	}
}

func TestRecordBelowALicence(t *testing.T) {
	notes := Record{Rules: "../rules", Pages: []string{"a b.md", "../outside"}}.Notes()
	text := "// Also generated: \"licence\"\n\n// N\n// " + strings.Join(notes, "\r\n// ") +
		"\n\n//go:build x\n\npackage p"
	got, ok := parseRecord([]byte(withNotice(text)))
	if !ok || got.Rules != "../rules" || strings.Join(got.Pages, ",") != "a b.md" {
		t.Errorf("got %q, %v", got, ok)
	}
}
