package importer

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/importer/c"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
)

// A gperfImport makes a table of one input file of gperf. Such a file has up to three sections:
//
//	%{ C code %}
//	%directives
//	struct month { const char *name; int days; };
//	%%
//	january, 31
//	%%
//	C functions
type gperfImport struct {
	document
	file       *diag.File
	delimiters string // each of these bytes can end a keyword
	rowType    *c.Struct

	table      table
	rowMembers [][]c.Member    // for each row of the table
	seen       map[string]bool // the keywords so far, in lower case if the table ignores case
}

// Gperf returns the rules for a gperf input file. It warns of what the rules have no place for, and reports an error
// where it would have to guess. After an error, the result is of no use.
func Gperf(file *diag.File, errs *diag.List) string {
	g := &gperfImport{document: newDocument(errs), file: file, delimiters: ",", seen: map[string]bool{}}
	sections := g.splitSections()
	g.readDeclarations(sections.declarations)
	if errs.ErrorCount() > 0 {
		return ""
	}
	for _, l := range sections.keywords {
		if l.hasText() && !l.isComment() {
			g.readKeyword(l)
		}
	}
	if errs.ErrorCount() == 0 && len(g.table.rows) == 0 {
		errs.Errorf(file.At(len(file.Text)), "this file has no keywords").
			Fix("list them after the first %%%%, one a line")
	}
	if slices.ContainsFunc(sections.functions, line.hasText) {
		g.note(sections.functions[0].pos, "the C functions after the second %%%% are not carried over")
	}

	fileName := strings.TrimSuffix(filepath.Base(file.Name), filepath.Ext(file.Name))
	g.table.name = g.newTableName(cmp.Or(g.rowType.Name, fileName))
	g.addFields()
	g.tables = []*table{&g.table}
	return g.print()
}

// readDeclarations obeys the directives of the first section, and reads the type of the rows from the C in it.
func (g *gperfImport) readDeclarations(lines []line) {
	var code []line       // between %{ and %}
	var structText []line // all that is neither such code nor a directive
	var opener *line      // the %{ that has not been closed yet
	for _, l := range lines {
		switch {
		case opener != nil && strings.HasPrefix(l.text, "%}"):
			opener = nil
		case opener != nil:
			code = append(code, l)
		case strings.HasPrefix(l.text, "%{"):
			opener = &l
			code = append(code, l.from(len("%{")))
			g.note(l.pos, "the C code between %%{ and %%} is not carried over")
		case l.isDirective():
			g.readDirective(l)
		default:
			structText = append(structText, l)
		}
	}
	if opener != nil {
		g.errs.Errorf(opener.pos, "this %%{ is not closed").Fix("end the C code with a %%} line, before the first %%%%")
		return
	}
	rowType, fault := c.ReadStruct(g.file, joinAtOffsets(code), joinAtOffsets(structText))
	if fault != nil {
		g.errs.Add(fault)
	}
	g.rowType = rowType
}

var directives = strings.Fields(`%delimiters %struct-type %ignore-case %language %define %7bit %compare-lengths
	%compare-strncmp %readonly-tables %enum %includes %global-table %pic %null-strings %switch %omit-struct-type`)

func (g *gperfImport) readDirective(l line) {
	name, value, _ := strings.Cut(strings.Fields(l.text)[0], "=")
	name = strings.ReplaceAll(name, "_", "-") // gperf takes both
	switch {
	case !slices.Contains(directives, name):
		g.errs.Unknown(l.pos, "declaration", name, slices.Values(directives))
	case name == "%delimiters" && !strings.HasPrefix(l.text, "%delimiters="):
		g.errs.Errorf(l.pos, "this declaration lists no delimiters").Fix("write them as in %%delimiters=;")
	case name == "%delimiters":
		g.delimiters = value
	case name == "%ignore-case":
		g.table.ignoreCase = true
	case name != "%struct-type":
		g.note(l.pos, "%s shapes gperf's C output and is not carried over", diag.Quote(strings.TrimSpace(l.text)))
	}
}

// readKeyword adds the row for a line such as `january, 31`.
func (g *gperfImport) readKeyword(l line) {
	if l.isDirective() {
		g.errs.Errorf(l.pos, "a declaration cannot stand among the keywords").
			Fix("move it above a %%%% line or, if it is a keyword, put it in quotes")
		return
	}
	key, values, ok := g.cutKeyword(l)
	if !ok {
		return
	}
	if !utf8.ValidString(key) || len(key) > load.MaxKey {
		g.errs.Errorf(l.pos, "the keyword %s cannot be a key", diag.Quote(key)).
			Fix("make it UTF-8, of at most %d bytes", load.MaxKey)
		return
	}
	identity := key
	if g.table.ignoreCase {
		identity = model.Fold(key)
	}
	if g.seen[identity] {
		g.note(l.pos, "the keyword %s is there twice; this line is not carried over", diag.Quote(key))
		return
	}
	g.seen[identity] = true

	members, fault := g.rowType.Row(values.text, values.pos)
	if fault != nil {
		g.errs.Add(fault)
		return
	}
	g.table.rows = append(g.table.rows, row{key: key})
	g.rowMembers = append(g.rowMembers, members)
}

// cutKeyword returns the keyword of a line, and what follows its delimiter. It reports false after an error.
func (g *gperfImport) cutKeyword(l line) (key string, values line, ok bool) {
	if l.text[0] == '"' {
		return g.cutQuotedKeyword(l)
	}
	end := slices.IndexFunc([]byte(l.text), g.isDelimiter)
	if end < 0 {
		return l.text, l.from(len(l.text)), true
	}
	return l.text[:end], l.from(end + 1), true
}

func (g *gperfImport) cutQuotedKeyword(l line) (key string, values line, ok bool) {
	key, afterQuote, ok := c.Unquote(l.text)
	if !ok {
		g.errs.Errorf(l.pos, "this quoted keyword is not closed, or has a bad escape").Fix("write it as a C string")
		return "", line{}, false
	}
	afterBlanks := strings.TrimLeft(afterQuote, " \t")
	rest := l.from(len(l.text) - len(afterBlanks))
	if rest.text == "" {
		return key, rest, true
	}
	if !g.isDelimiter(rest.text[0]) {
		g.errs.Errorf(rest.pos, "a delimiter must follow a quoted keyword").Fix("put one of %q here", g.delimiters)
		return "", line{}, false
	}
	return key, rest.from(1), true
}

func (g *gperfImport) isDelimiter(b byte) bool { return strings.IndexByte(g.delimiters, b) >= 0 }
