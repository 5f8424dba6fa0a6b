package editor

import (
	"fmt"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
)

// A token is one key or scalar value of a file, with what an index knows about it.
type token struct {
	load.Token
	file    *file
	number  int      // its position among the tokens of the file
	keyPath *keyPath // where its node is in the tree of keys

	// spellsKey says that the token is the last key of its keyPath. That is true of a TOML key, and also of a string
	// in an array that is short for a table, such as "red" in rows = ["red"].
	spellsKey bool

	mentions []*mention    // the names in its text
	symbols  []*symbol     // the symbols whose origin it is
	declared []declaration // the model's declarations at this token, in an order that no rename changes
}

// id identifies t by its file and its number. Unlike the pointer, it is the same in the index of every package that
// reads the file, and before and after a rename.
func (t *token) id() string { return fmt.Sprintf("%s#%d", t.file.path, t.number) }

func (t *token) pos() diag.Pos { return t.file.source.At(t.Start) }

// textRange returns the range of t without its quotes.
func (t *token) textRange() Range { return t.file.rangeOfSpan(t.Token, wholeText(t.Token)) }

// occurrences returns all the tokens that spell the same key as t, in the order of merging. For example, Color occurs
// in both [table.Color] and [table.Color.rows]. A token that spells no key is its own only occurrence.
func (t *token) occurrences() []*token {
	if t.spellsKey {
		return t.keyPath.tokens
	}
	return []*token{t}
}

// first returns the first of the occurrences of t, which stands for them all.
func (t *token) first() *token {
	if t.spellsKey {
		return t.keyPath.tokens[0]
	}
	return t
}

// firstInEachFile returns the first occurrence of t in each file that has one.
func (t *token) firstInEachFile() (firsts []*token) {
	var previous *file
	for _, occurrence := range t.occurrences() {
		if occurrence.file != previous {
			firsts = append(firsts, occurrence)
		}
		previous = occurrence.file
	}
	return firsts
}

// isFormatKey reports whether t is a key of the rule format, such as rows, rather than one that the author chose.
func (t *token) isFormatKey() bool { return t.IsKey && t.keyPath.isFormatKey }

// hasLoop reports whether t is the key of an entry that a `for` loop expands into several.
func (t *token) hasLoop() bool { return t.spellsKey && t.keyPath.children[loopKey] != nil }

// example returns the entry of [examples] that t is part of, or nil.
func (t *token) example() *keyPath {
	steps := t.keyPath.steps()
	if len(steps) > 1 && steps[0].key == examplesKey {
		return steps[1]
	}
	return nil
}

// setting returns the string value of a key in the entry that t names, such as its doc, or "" if there is none.
// If several files set the key, the last wins.
func (t *token) setting(key string) (text string) {
	for _, occurrence := range t.occurrences() {
		if n := occurrence.Node.Get(key); n != nil && n.Kind == load.String {
			text = n.Text
		}
	}
	return text
}

// A symbol is something in the rules that has a name, such as a row, an option or a generated function.
type symbol struct {
	symbolID
	declarations []declaration // what the model says about it; empty for one that the model lacks, such as a class
	mentions     []*mention
}

// A symbolID identifies a symbol within an index. One token can be the origin of several symbols: the key of the
// table Color is also the origin of the function LookupColor, and the key of a loop is that of each row that it makes.
type symbolID struct {
	origin *token // the first token that declares the name, or from which the name is derived
	name   string
}

// isWritten reports whether the symbol's name is written out at its origin, rather than derived or made by a loop.
func (s *symbol) isWritten() bool { return s.origin.Text == s.name }

// is reports whether the model declares s as a thing of the given kind.
func (s *symbol) is(kind Kind) bool { return len(s.declarations) > 0 && s.declarations[0].kind == kind }

// A mention is a part of a token that names a symbol. A condition such as "C99 && !CUDA" has several.
type mention struct {
	symbol        *symbol
	token         *token
	span          span
	isDeclaration bool // rather than a use
	isComputed    bool // the name is not written out, as when a loop makes it; the span is then the whole token
}

func (m *mention) textRange() Range { return m.token.file.rangeOfSpan(m.token.Token, m.span) }

// isCall reports whether m is the `call` of an example, and so names a generated function.
func (m *mention) isCall() bool {
	at := m.token.keyPath
	return at.key == callKey && at.parent == m.token.example()
}
