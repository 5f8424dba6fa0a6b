package write

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/chars"
)

// A commentStyle is the marks around a comment.
type commentStyle struct {
	start string
	end   string // "" if the comment ends with its line
}

func (c commentStyle) around(text string) string {
	return strings.TrimRight(c.start+" "+text+" "+c.end, " ")
}

// A language is a group of file types that write comments in the same way.
type language struct {
	comments []commentStyle // rulec recognises all of them, and writes the first
	files    string         // extensions and whole file names, in lower case, separated by white space
}

var (
	slashes    = commentStyle{start: "//"}
	stars      = commentStyle{start: "/*", end: "*/"}
	hash       = commentStyle{start: "#"}
	dashes     = commentStyle{start: "--"}
	semicolon  = commentStyle{start: ";"}
	phpComment = commentStyle{start: "/**", end: "*/"}
)

var languages = []language{
	{[]commentStyle{slashes, stars}, `
		.c .h .cc .cpp .cxx .c++ .cp .hh .hpp .hxx .h++ .inc .inl .ipp .tcc .tpp .ixx .cppm .def .ino .m .mm
		.cu .cuh .hip .cl .clcpp .metal .ispc .glsl .vert .frag .geom .comp .tesc .tese .hlsl .hlsli .wgsl
		.js .mjs .cjs .jsx .ts .mts .cts .tsx .jsonc .json5 .jsonnet .libsonnet .qml .scss .less .sass .styl
		.java .kt .kts .scala .sc .sbt .groovy .gradle jenkinsfile .cs .csx .fs .fsi .fsx .swift .dart
		.go go.mod go.work .templ .rs .zig .zon .d .odin .vala .hx .sol .move .gleam .res .pas .dpr .v .vh .sv .svh
		.td .mlir .pdll .proto .fbs .thrift .idl .webidl .aidl .wit .cue .pkl .kdl .prisma .rc .dts .dtsi
		.g4 .re .rl .jj .jflex .pest .lalrpop .peggy .pegjs .dot .gv .adoc .asciidoc .typ`},
	{[]commentStyle{stars, slashes}, ".css .y .yy .ypp .yxx .l .lex .lpp .lxx .jison .s .sx .ld .lds"},
	{[]commentStyle{phpComment, stars, slashes, hash}, ".php .phtml"},
	{[]commentStyle{{"<!--", "-->"}}, `
		.md .markdown .html .htm .xhtml .vue .svelte .xml .svg .xsd .xsl .xslt .rng .dtd .plist .tmlanguage .xaml
		.csproj .vcxproj .props .targets .resx .ui .qrc .natvis`},
	{[]commentStyle{dashes, stars, {"{-", "-}"}}, `
		.sql .psql .pgsql .ddl .lua .luau .hs .hsc .elm .purs .agda .idr .lean .dhall .cabal
		.ada .adb .ads .vhd .vhdl`},
	{[]commentStyle{{start: "!"}}, ".f .for .ftn .f77 .f90 .f95 .f03 .f08 .f18 .fpp .cuf"},
	{[]commentStyle{{start: ";;"}, semicolon}, `
		.el .scm .ss .lisp .lsp .rkt .clj .cljs .cljc .edn .fnl .wat .wast .isle .smt2`},
	{[]commentStyle{semicolon, hash}, ".ll .asm .nasm .ini .iss"},
	{[]commentStyle{{start: "%"}}, ".tex .sty .cls .bib .erl .hrl .xrl .yrl"},
	{[]commentStyle{{"(*", "*)"}}, ".ml .mli .mll .sml .ebnf"},
	{[]commentStyle{{start: `"`}}, ".vim"},
	{[]commentStyle{{start: "'"}}, ".vb .vbs .bas .puml"},
	{[]commentStyle{{start: "@REM"}, {start: "REM"}, {start: "::"}}, ".bat .cmd"},
	{[]commentStyle{{start: ".."}}, ".rst"},
	{[]commentStyle{{start: "%%"}}, ".mmd"},
	{[]commentStyle{{start: `.\"`}}, ".man .roff .1 .2 .3 .4 .5 .6 .7 .8"},
	{[]commentStyle{{"{/*", "*/}"}}, ".mdx"},
	{[]commentStyle{{"{{/*", "*/ -}}"}}, ".tmpl .gotmpl .gohtml"},
	{[]commentStyle{{"{#", "-#}"}}, ".j2 .jinja .jinja2 .twig"},
	{nil, ".json .jsonl .ndjson .geojson .ipynb .webmanifest .sarif"},
}

// languageOf returns the language of the named file. It assumes # comments for a type of file that is not listed,
// since that is what most of them have.
func languageOf(name string) language {
	base := chars.ToLower(path.Base(name))
	base = strings.TrimSuffix(base, ".in") // config.h.in is in the language of config.h
	for _, l := range languages {
		files := strings.Fields(l.files)
		if slices.Contains(files, base) || slices.Contains(files, path.Ext(base)) {
			return l
		}
	}
	return language{comments: []commentStyle{hash}}
}

// openingComments returns the content of each comment at the top of a text, up to the first thing that is no comment.
func (l language) openingComments(text string) (comments []string) {
	for {
		text = strings.TrimLeft(text, " \t\r\n")
		i := slices.IndexFunc(l.comments, func(style commentStyle) bool { return strings.HasPrefix(text, style.start) })
		if i < 0 {
			return comments
		}
		style := l.comments[i]
		content, rest, _ := strings.Cut(text[len(style.start):], cmp.Or(style.end, "\n"))
		comments = append(comments, content)
		text = rest
	}
}
