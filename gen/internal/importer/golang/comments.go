package golang

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// Comments are the comments around an entry of a table, without their slashes.
type Comments struct {
	Above  []string // one for each line
	Beside string   // at the end of the entry's last line
}

// commentsOf returns the comments of an entry. previousEnd is where the code before it ends: a comment on that line
// belongs to that code. Comments inside the entry are dropped.
func (p *Package) commentsOf(entry ast.Node, previousEnd token.Pos) Comments {
	f := p.fileAt(entry.Pos())
	if p.fileAt(previousEnd) != f {
		previousEnd = entry.Pos()
	}
	groups := f.syntax.Comments
	first, _ := slices.BinarySearchFunc(groups, previousEnd, func(group *ast.CommentGroup, pos token.Pos) int {
		return cmp.Compare(group.Pos(), pos)
	})

	var comments Comments
	for _, group := range groups[first:] {
		if group.Pos() < entry.Pos() && p.line(group.Pos()) > p.line(previousEnd) {
			comments.Above = append(comments.Above, linesOf(group)...)
		} else if group.Pos() >= entry.End() {
			if !p.isBeside(entry, group) {
				break
			}
			comments.Beside = strings.Join(linesOf(group), " ")
		}
	}
	return comments
}

// isBeside reports whether a comment follows a node on the same line, with nothing but punctuation between them.
func (p *Package) isBeside(node ast.Node, comment *ast.CommentGroup) bool {
	end := p.at(node.End())
	if end.File == nil {
		return false
	}
	between := end.File.Text[end.Offset:p.at(comment.Pos()).Offset]
	return strings.TrimLeft(between, ",;: \t") == ""
}

// commentAbove returns the lines of the comment that ends on the line before a node, unless that stands beside code.
func (p *Package) commentAbove(node ast.Node) []string {
	for _, group := range p.fileAt(node.Pos()).syntax.Comments {
		if group.End() < node.Pos() && p.line(group.End()) == p.line(node.Pos())-1 && p.startsLine(group) {
			return linesOf(group)
		}
	}
	return nil
}

func (p *Package) startsLine(node ast.Node) bool {
	start := p.at(node.Pos())
	before := strings.TrimRight(start.File.Text[:start.Offset], " \t")
	return before == "" || strings.HasSuffix(before, "\n")
}

// line returns the real line of a position, whatever the //line directives of its file say.
func (p *Package) line(pos token.Pos) int {
	const obeyDirectives = false
	return p.fset.PositionFor(pos, obeyDirectives).Line
}

func linesOf(group *ast.CommentGroup) []string {
	text := textOfComment(group)
	if text == "" {
		return nil
	}
	return strings.Split(text, "\n")
}

// textOfComment returns the text of a comment, which may be nil, in a form that TOML can hold.
func textOfComment(group *ast.CommentGroup) string {
	return strings.ToValidUTF8(strings.TrimSpace(group.Text()), "\uFFFD")
}
