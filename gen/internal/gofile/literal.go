package gofile

import (
	"strings"
	"unicode/utf8"

	"github.com/dave/jennifer/jen"

	"github.com/rulec/rulec/gen/internal/chars"
)

var openBrace = Name("{")

// Composite returns a composite literal. Its type is the zero Expr where Go lets it be left out.
func Composite(typ Expr, items ...Expr) Expr {
	open := openBrace
	if typ.Code != nil {
		open = Join(typ, openBrace)
	}
	return list(parts{open: open, items: items, separator: ",", close: "}", shape: filled})
}

// Lines returns a composite literal that has one item on each line, so that
// a change to one item is a change to one line. It has no form on a single line.
func Lines(typ Expr, items ...Expr) Expr {
	if len(items) == 0 {
		return Composite(typ)
	}
	return Expr{width: maxWidth, parts: &parts{open: Join(typ, openBrace), items: items, shape: listed}}
}

// Run returns some items of a literal made by Lines that are to share a line, as far as they fit.
func Run(items ...Expr) Expr {
	whole := List(items...)
	whole.parts.shape = run
	return whole
}

// Keyed returns the element key: value of a composite literal.
func Keyed(key, value Expr) Expr {
	if key.token != "" && value.token != "" {
		return FieldOf(key.token, value)
	}
	element := value.after(key, ": ")
	element.keyWidth = key.width
	return element
}

// FieldOf is Keyed for a field of a struct. Tables are mostly made of these, so an element
// whose value is one token is itself made one token, which is three times as fast.
func FieldOf(name string, value Expr) Expr {
	if value.token == "" {
		return Keyed(Name(name), value)
	}
	element := Name(name + ": " + value.token)
	element.keyWidth = int32(utf8.RuneCountInString(name))
	return element
}

// Labelled puts a comment in front of an element that would not otherwise name its row. The comment
// does not go at the end of the line, as gofmt aligns those, and one long row would then move all the others.
func Labelled(label string, element Expr) Expr { return element.after(blockComment(label), " ") }

// Annotated returns e with a comment after it. Another item must follow it on its line,
// or gofmt moves the comment past the comma.
func Annotated(e Expr, note string) Expr { return group("", " ", "", []Expr{e, blockComment(note)}) }

// blockComment returns text, quoted and shortened, in a /* */ comment that the text cannot close.
func blockComment(text string) Expr {
	const longest = 60
	quoted := chars.Quote(text)
	if runes := []rune(text); len(runes) > longest {
		quoted = chars.Quote(string(runes[:longest])) + "..."
	}
	comment := "/* " + strings.ReplaceAll(quoted, "*/", `*\x2f`) + " */"
	return Expr{Code: jen.Comment(comment), width: int32(utf8.RuneCountInString(comment))}
}

// A Field is a field of a struct type.
type Field struct {
	Name string
	Type Expr
}

// Struct returns a struct type for a declaration that is not indented, aligned as gofmt would align it.
func Struct(fields ...Field) Expr {
	widest := 0
	for _, field := range fields {
		widest = max(widest, utf8.RuneCountInString(field.Name))
	}
	lines := make([]Expr, len(fields))
	for i, field := range fields {
		padding := strings.Repeat(" ", 1+widest-utf8.RuneCountInString(field.Name))
		lines[i] = group("", padding, "", []Expr{Name(field.Name), field.Type})
	}
	return group("struct {\n\t", "\n\t", "\n}", lines)
}

// Array returns the type of an array.
func Array(length, item Expr) Expr { return Join(Name("["), length, Name("]"), item) }
