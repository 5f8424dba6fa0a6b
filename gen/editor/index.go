package editor

import (
	"cmp"
	"slices"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// An index records which name stands where in the files of one package, including those of the packages that it
// includes. See token.go for its parts: a token holds mentions, and each mention refers to a symbol.
type index struct {
	dir       string
	pkg       *model.Package      // as much of the model as the rules allow
	templates []string            // the file names of the templates, as the rules give them
	files     []*file             // in the order of merging
	tokens    map[string][]*token // the tokens of each file, by the name of its diag.File
	symbols   map[symbolID]*symbol
	mentions  map[mention]bool // the set of all mentions, to keep out duplicates
}

// index returns the index of the package in dir.
func (w *Workspace) index(dir string) *index {
	return w.indexes.get(dir, func() *index { return w.buildIndex(dir) })
}

// buildIndex runs the compiler on a package, and indexes what that declares and the names that it resolves.
func (w *Workspace) buildIndex(dir string) *index {
	x := &index{
		dir:      dir,
		tokens:   map[string][]*token{},
		symbols:  map[symbolID]*symbol{},
		mentions: map[mention]bool{},
	}
	var errs diag.List
	errs.KeepUses()
	keepFile := func(f *file) { x.files = append(x.files, f) }
	source := w.readRules(dir, keepFile, &errs)
	x.pkg = lowerPartial(source, &errs)
	x.templates = templatesOf(source)
	resolveExamples(source, x.pkg, &errs)

	// Stand-in rows would change the numbers of the real ones. They get a second run, of which only the uses are kept.
	withStandIns := w.readRules(dir, addStandIns, &errs)
	lowerPartial(withStandIns, &errs)

	x.addTokens()
	x.addModelDeclarations()
	x.addUses(slices.Collect(errs.Uses()))
	for t := range x.allTokens {
		x.markIfDeclaration(t)
	}
	return x
}

func templatesOf(source *spec.Source) (names []string) {
	if source == nil {
		return nil
	}
	for _, entry := range source.Templates {
		names = append(names, entry.Spec.Template.Or(""))
		for _, region := range entry.Spec.Regions {
			names = append(names, region.Spec.Text)
		}
	}
	return names
}

// addTokens makes the tokens of every file, and the tree of key paths that joins them.
func (x *index) addTokens() {
	slices.SortStableFunc(x.files, func(a, b *file) int { return a.source.Order - b.source.Order })
	root := &keyPath{slot: spec.Top()}
	for _, f := range x.files {
		x.tokens[f.source.Name] = tokensOf(f, root)
	}
}

// tokensOf makes the tokens of one file, and adds its keys to the tree at root.
func tokensOf(f *file, root *keyPath) []*token {
	paths := map[*load.Node]*keyPath{}
	root.assign(f.Root, paths)
	tokens := make([]*token, len(f.Tokens))
	for i, parsed := range f.Tokens {
		t := &token{Token: parsed, file: f, number: i, keyPath: paths[parsed.Node]}
		if t.keyPath == nil { // its node is not in the tree, as when a duplicate key has replaced it
			t.keyPath = &keyPath{parent: root}
		}
		isItemForKey := t.Node.Key == "" && t.keyPath.parent.slot.HasAuthorKeys()
		t.spellsKey = t.IsKey || isItemForKey
		if t.spellsKey {
			t.keyPath.tokens = append(t.keyPath.tokens, t)
		}
		tokens[i] = t
	}
	return tokens
}

// addModelDeclarations makes a symbol for everything that the model declares.
func (x *index) addModelDeclarations() {
	for d := range declarations(x.pkg) {
		if declaring := x.tokenAt(d.pos); declaring != nil {
			s := x.symbolFor(declaring, d.name)
			s.declarations = append(s.declarations, d)
			s.origin.declared = append(s.origin.declared, d)
		}
	}
}

// symbolFor returns the symbol of the given name that a token declares, and makes it if it is new.
func (x *index) symbolFor(declaring *token, name string) *symbol {
	id := symbolID{origin: declaring.first(), name: name}
	s := x.symbols[id]
	if s == nil {
		s = &symbol{symbolID: id}
		x.symbols[id] = s
		s.origin.symbols = append(s.origin.symbols, s)
	}
	return s
}

// addUses adds the mentions for the names that the compiler has resolved.
func (x *index) addUses(uses []diag.Use) {
	slices.SortFunc(uses, func(a, b diag.Use) int { return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Name, b.Name)) })
	for _, use := range uses {
		x.addUse(use)
	}
}

// addUse adds the mention for one use. If the use is a key, each occurrence of that key gets a mention.
func (x *index) addUse(use diag.Use) {
	t := x.tokenAt(use.At)
	if t == nil {
		return
	}
	declaring := x.tokenAt(use.Declared)
	if use.Declared.File == nil {
		declaring = t.keyPath.nearestDeclaration(use.Name)
	}
	// The compiler also resolves a group or a class at its own declaration, which is no use of it.
	if declaring == nil || declaring.first() == t.first() {
		return
	}
	part, isWritten := findName(t.Token, use.At.Offset, use.Name)
	if !isWritten {
		part = wholeText(t.Token)
	}
	s := x.symbolFor(declaring, use.Name)
	for _, occurrence := range t.occurrences() {
		m := mention{symbol: s, token: occurrence, span: part, isComputed: !isWritten}
		if x.mentions[m] {
			return // an earlier call has added it for all the occurrences
		}
		x.addMention(m)
	}
}

func (x *index) addMention(m mention) {
	x.mentions[m] = true
	m.symbol.mentions = append(m.symbol.mentions, &m)
	m.token.mentions = append(m.token.mentions, &m)
}

// markIfDeclaration adds a mention for t if it declares a name. That is so if it is the origin of a symbol with its
// own text as the name, or if it is a key that the author chose and that refers to nothing else.
func (x *index) markIfDeclaration(t *token) {
	isOrigin := x.symbols[symbolID{origin: t.first(), name: t.Text}] != nil
	isChosenKey := t.spellsKey && t.keyPath.parent.slot.HasAuthorKeys() && t.mentions == nil
	if isOrigin || isChosenKey {
		s := x.symbolFor(t, t.Text)
		x.addMention(mention{symbol: s, token: t, span: wholeText(t.Token), isDeclaration: true})
	}
}

// allTokens is an iterator over the tokens of every file.
func (x *index) allTokens(yield func(*token) bool) {
	for _, f := range x.files {
		for _, t := range x.tokens[f.source.Name] {
			if !yield(t) {
				return
			}
		}
	}
}

// tokenAt returns the token at a position that the compiler has reported, or nil.
func (x *index) tokenAt(pos diag.Pos) *token {
	if pos.File == nil {
		return nil
	}
	return x.tokenIn(pos.File.Name, pos.Offset)
}

// tokenIn returns the token at an offset of the file that the compiler knows by the given name, or nil.
func (x *index) tokenIn(fileName string, offset int) *token {
	tokens := x.tokens[fileName]
	if len(tokens) == 0 {
		return nil
	}
	f := tokens[0].file
	if i, ok := f.tokenAt(offset); ok {
		return tokens[i]
	}
	return nil
}

// isDeclaredAt reports whether the token at a position is an occurrence of origin.
func (x *index) isDeclaredAt(pos diag.Pos, origin *token) bool {
	declaring := x.tokenAt(pos)
	return declaring != nil && declaring.first() == origin
}

// underCursor returns the token at an editor's position, and the narrowest of its mentions there. Either may be nil.
func (x *index) underCursor(path string, p Position) (*token, *mention) {
	f := x.fileAt(path)
	if f == nil {
		return nil, nil
	}
	offset := f.lines().offset(p)
	t := x.tokenIn(f.source.Name, offset)
	if t == nil {
		return nil, nil
	}
	var narrowest *mention
	cursor := textOffset(t.Token, offset)
	for _, m := range t.mentions {
		if cursor < m.span.start || cursor > m.span.end {
			continue
		}
		if narrowest == nil || m.span.len() < narrowest.span.len() {
			narrowest = m
		}
	}
	return t, narrowest
}

// fileAt returns the file of the package that has the given path, or nil.
func (x *index) fileAt(path string) *file {
	for _, f := range x.files {
		if f.path == path {
			return f
		}
	}
	return nil
}

// sameToken returns the token of x that corresponds to a token of another index, or nil.
func (x *index) sameToken(t *token) *token {
	f := x.fileAt(t.file.path)
	if f == nil || t.number >= len(f.Tokens) {
		return nil
	}
	return x.tokens[f.source.Name][t.number]
}

// sameSymbol returns the symbol of x that has the given name and is declared by a token of another index, or nil.
func (x *index) sameSymbol(declaring *token, name string) *symbol {
	same := x.sameToken(declaring)
	if same == nil {
		return nil
	}
	return x.symbols[symbolID{origin: same.first(), name: name}]
}
