package editor

import (
	"maps"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/expr"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/spec"
)

// caret is a text that Complete inserts at the cursor, in a copy of the buffer. Whatever has been typed there becomes
// a name that nothing declares, such as "reRulecCaret", and the compiler's error about it lists the valid names.
const caret = "RulecCaret"

// A cursor is the key or the value that holds the caret.
type cursor struct {
	load.Token
	file     *file
	position Position     // of the caret
	caretAt  int          // the offset of the caret in the token's text
	nodes    []*load.Node // the way from the root of the file down to the token's node, including both
}

// withCaret returns a workspace with the caret inserted at a position of a file. It also returns the position of the
// caret, which differs from p if that is past the end of its line or of the file.
func (w *Workspace) withCaret(path string, p Position) (*Workspace, Position) {
	text, isOpen := w.buffers[path]
	if !isOpen {
		text = w.read(path).source.Text
	}
	offset := p.In(text)
	before, after := text[:offset], text[offset:]
	buffers := maps.Clone(w.buffers)
	buffers[path] = before + caret + after

	normalized := load.NewFile(path, []byte(before)).Text
	lines := newLineIndex(normalized, strings.HasPrefix(before, byteOrderMark))
	return newWorkspace(w.roots, buffers), lines.position(len(normalized))
}

// holdsCaret reports whether the caret is in n or anywhere within it.
func holdsCaret(n *load.Node) bool {
	return strings.Contains(n.Key, caret) || strings.Contains(n.Text, caret) || slices.ContainsFunc(n.Items, holdsCaret)
}

// findCursor returns the cursor of a file that has the caret at p, or nil if that is in no key or value.
func findCursor(f *file, p Position) *cursor {
	offset := f.lines().offset(p)
	i, ok := f.tokenAt(offset)
	if !ok {
		return nil
	}
	t := f.Tokens[i]
	c := &cursor{Token: t, file: f, position: p, caretAt: textOffset(t, offset), nodes: nodesBetween(f.Root, t.Node)}
	if c.nodes == nil || !strings.HasPrefix(c.Text[c.caretAt:], caret) {
		return nil
	}
	return c
}

// nodesBetween returns the way from top down to goal, including both, or nil if goal is not within top.
func nodesBetween(top, goal *load.Node) []*load.Node {
	if top == goal {
		return []*load.Node{goal}
	}
	for _, item := range top.Items {
		if way := nodesBetween(item, goal); way != nil {
			return slices.Insert(way, 0, top)
		}
	}
	return nil
}

func (c *cursor) isInExample() bool {
	section := c.nodes[1]
	return section.Key == examplesKey
}

// isInHeader reports whether the cursor is in a table header, such as [table.Color].
func (c *cursor) isInHeader() bool {
	before := c.file.source.Text[:c.Start]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return strings.HasPrefix(strings.TrimSpace(line), "[") && !strings.ContainsAny(line, "{=")
}

// isAfterDot reports whether the word at the cursor follows a dot within a value, as the name of a field does.
func (c *cursor) isAfterDot() bool {
	beforeWord := strings.TrimRightFunc(c.Text[:c.caretAt], isWordChar)
	return !c.IsKey && strings.HasSuffix(beforeWord, ".")
}

// slot returns what the rule format allows at the cursor's node.
func (c *cursor) slot() spec.Slot { return slotAtEnd(c.nodes) }

// parent returns the table or array that holds the cursor's node, and what the rule format allows there.
func (c *cursor) parent() (*load.Node, spec.Slot) {
	way := c.nodes[:len(c.nodes)-1]
	return way[len(way)-1], slotAtEnd(way)
}

// slotAtEnd returns the slot of the last node on a way down from the root of a file.
func slotAtEnd(way []*load.Node) spec.Slot {
	slot := spec.Top()
	for i := 1; i < len(way); i++ {
		parent, child := way[i-1], way[i]
		if parent.Kind == load.Array {
			slot = slot.Item()
		} else {
			slot, _ = slot.At(child.Key)
		}
	}
	return slot
}

// repair changes the cursor's half-written node so that the compiler gets as far as the caret,
// instead of stopping at a wrong type or a syntax error.
func (c *cursor) repair() {
	if c.IsKey {
		c.repairKey()
	} else {
		c.repairExpression()
	}
}

// repairKey gives a key that has no value yet, and so reads as an empty table, a boolean value if it can take one.
func (c *cursor) repairKey() {
	hasNoValue := c.Node.Kind == load.Table && c.Node.Items == nil
	if hasNoValue && c.slot().TakesBool() {
		c.Node.Kind = load.Bool
	}
}

// repairExpression cuts an invalid expression off after the word at the cursor, and closes its open brackets.
// For example, "A && (RulecCaret ||" becomes "A && (RulecCaret)".
func (c *cursor) repairExpression() {
	afterWord := strings.TrimLeftFunc(c.Text[c.caretAt:], isWordChar)
	// The ":" of a spelling and the ".." of a range of rows show that the string is not meant as an expression.
	isOtherSyntax := strings.HasPrefix(afterWord, ":") || strings.HasPrefix(afterWord, "..")
	if isOtherSyntax || expr.IsExpression(c.Text) {
		return
	}
	throughWord := strings.TrimSuffix(c.Text, afterWord)
	repaired := throughWord + missingClosers(throughWord)
	if expr.IsExpression(repaired) {
		c.Node.Text = repaired
	}
}

// closerOf holds the character that closes each string or bracket of an expression.
var closerOf = map[byte]byte{'"': '"', '(': ')', '[': ']'}

// missingClosers returns the quote and the brackets that would close all that the start of an expression leaves open.
func missingClosers(start string) string {
	var stack []byte // the closers that are due, with the innermost last
	isDue := func(char byte) bool { return len(stack) > 0 && stack[len(stack)-1] == char }
	for i := 0; i < len(start); i++ {
		char := start[i]
		inString := isDue('"')
		closer, isOpener := closerOf[char]
		switch {
		case isDue(char):
			stack = stack[:len(stack)-1]
		case inString && char == '\\':
			i++ // skip the escaped character
		case !inString && isOpener:
			stack = append(stack, closer)
		}
	}
	slices.Reverse(stack)
	return string(stack)
}
