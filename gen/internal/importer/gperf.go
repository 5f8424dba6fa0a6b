package importer

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
)

// A line is a line of a gperf file.
type line struct {
	text string
	pos  diag.Pos
}

type gperf struct {
	table
	delimiters string
	members    []string // of the struct, after the one that holds the keyword
	rows       [][]string
	seen       map[string]bool
}

// Gperf returns the rules for a gperf input file, and warns of what it cannot carry over.
func Gperf(file *diag.File, errs *diag.List) string {
	base := filepath.Base(file.Name)
	g := &gperf{table: table{name: exported(strings.TrimSuffix(base, filepath.Ext(base))), errs: errs}, delimiters: ",", seen: map[string]bool{}}
	sections, at := [][]line{nil}, 0
	for text := range strings.Lines(file.Text) {
		if strings.HasPrefix(text, "%%") && len(sections) < 3 {
			sections = append(sections, nil)
		} else {
			sections[len(sections)-1] = append(sections[len(sections)-1], line{strings.TrimSuffix(text, "\n"), file.At(at)})
		}
		at += len(text)
	}
	// With one %%, the first section holds the declarations only if it looks like them.
	isDeclaration := func(l line) bool { return strings.HasPrefix(l.text, "%") || structHead.MatchString(l.text) }
	if len(sections) == 1 || len(sections) == 2 && slices.ContainsFunc(sections[0], hasText) && !slices.ContainsFunc(sections[0], isDeclaration) {
		sections = slices.Insert(sections, 0, nil)
	}
	g.declarations(sections[0])
	for _, l := range sections[1] {
		if hasText(l) && l.text[0] != '#' {
			g.keyword(l)
		}
	}
	if len(sections) == 3 && slices.ContainsFunc(sections[2], hasText) {
		g.note(sections[2][0].pos, "the C functions after the second %%%% are not carried over")
	}
	g.makeFields(file.At(0))
	return g.String()
}

func hasText(l line) bool { return strings.TrimSpace(l.text) != "" }

var (
	structHead = regexp.MustCompile(`\bstruct\s+(\w+)\s*(\{|;|$)`)
	cComment   = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*`)
	// A declarator's name is the first in (*name), or else the last before any [size] or :width.
	pointerName = regexp.MustCompile(`\(\s*\*\s*(\w+)`)
	plainName   = regexp.MustCompile(`(\w+)\s*(\[[^\]]*\]\s*)*(:\s*\w+\s*)?$`)
)

func (g *gperf) declarations(lines []line) {
	var code strings.Builder
	verbatim := false
	for _, l := range lines {
		switch name, value, _ := strings.Cut(strings.TrimSpace(l.text), "="); {
		case strings.HasPrefix(l.text, "%{"):
			verbatim = true
			g.note(l.pos, "the C code between %%{ and %%} is not carried over")
		case verbatim:
			verbatim = !strings.HasPrefix(l.text, "%}")
		case !strings.HasPrefix(l.text, "%"):
			code.WriteString(l.text + "\n")
		case strings.ReplaceAll(name, "_", "-") == "%ignore-case":
			g.ignoreCase = true
		case name == "%delimiters":
			g.delimiters = value
		case strings.ReplaceAll(name, "_", "-") != "%struct-type":
			g.note(l.pos, "%s shapes gperf's C output and is not carried over", diag.Quote(strings.TrimSpace(l.text)))
		}
	}
	text := cComment.ReplaceAllString(code.String(), " ")
	head := structHead.FindStringSubmatchIndex(text)
	if head == nil {
		return
	}
	g.name = exported(text[head[2]:head[3]])
	end := strings.LastIndex(text, "}")
	if end < head[1] {
		return
	}
	for _, declaration := range split(text[head[1]:end], ";") {
		for _, declarator := range split(declaration, ",") {
			if name := pointerName.FindStringSubmatch(declarator); name != nil {
				g.members = append(g.members, name[1])
			} else if name := plainName.FindStringSubmatch(declarator); name != nil {
				g.members = append(g.members, name[1])
			}
		}
	}
	g.members = g.members[min(1, len(g.members)):]
}

func (g *gperf) keyword(l line) {
	key, rest := l.text, ""
	if l.text[0] == '"' {
		var closed bool
		if key, rest, closed = cString(l.text); !closed {
			g.errs.Errorf(l.pos, "this quoted keyword is not closed, or has a bad escape").Fix("write it as a C string")
			return
		}
		if rest = strings.TrimSpace(rest); rest != "" && strings.ContainsAny(rest[:1], g.delimiters) {
			rest = rest[1:]
		}
	} else if end := strings.IndexAny(l.text, g.delimiters); end >= 0 {
		key, rest = l.text[:end], l.text[end+1:]
	}
	normal := key
	if g.ignoreCase {
		normal = model.Fold(key)
	}
	switch {
	case l.text[0] == '%':
		g.note(l.pos, "%s stands among the keywords and is not carried over", diag.Quote(l.text))
	case !utf8.ValidString(key) || len(key) > load.MaxKey:
		g.note(l.pos, "the keyword %s is not carried over: a key is UTF-8, of at most %d bytes", diag.Quote(key), load.MaxKey)
	case g.seen[normal]:
		g.note(l.pos, "the keyword %s is there twice; this line is not carried over", diag.Quote(key))
	default:
		g.seen[normal], g.keys, g.rows = true, append(g.keys, key), append(g.rows, split(rest, ","))
	}
}

func (g *gperf) makeFields(pos diag.Pos) {
	count := len(g.members)
	for _, row := range g.rows {
		count = max(count, len(row))
	}
	for i := range count {
		f := &field{name: "field" + strconv.Itoa(i+2), values: make([]model.Value, len(g.rows))}
		if i < len(g.members) {
			f.name = g.members[i]
		}
		source, literal := make([]model.Value, len(g.rows)), true
		for j, row := range g.rows {
			if source[j] = model.String(""); i < len(row) && row[i] != "NULL" {
				source[j], f.values[j] = model.String(row[i]), cLiteral(row[i])
				literal = literal && f.values[j] != nil
			}
		}
		if f.typ = typeOf(f.values); f.typ == "" || !literal {
			g.note(pos, "the field %s holds C expressions, which are kept as their text; for constants of your own, see `bind`", diag.Quote(f.name))
			f.typ, f.values = "string", source
		}
		for j, v := range f.values { // C fills in what an initialiser leaves out
			f.values[j] = cmp.Or(v, map[string]model.Value{"string": model.String(""), "bool": model.Bool(false)}[f.typ], model.Value(model.Int{}))
		}
		g.fields = append(g.fields, f)
	}
}
