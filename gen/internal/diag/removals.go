package diag

// A Removal is an entry, such as a row, that a file has taken away with `remove = true`.
type Removal struct {
	Name string
	From string // the definition that had it
	Pos  Pos    // of the key `remove`
}

// RecordRemoval records a removal. From then on, Unknown explains a use of the name by pointing at the removal.
func (l *List) RecordRemoval(r Removal) {
	if l.removalOf == nil {
		l.removalOf = map[string]Removal{}
		l.firstRemovalFrom = map[string]Removal{}
	}
	l.removalOf[r.Name] = r
	if _, has := l.firstRemovalFrom[r.From]; !has {
		l.firstRemovalFrom[r.From] = r
	}
}

// HasRemovals reports whether the rules take anything away.
func (l *List) HasRemovals() bool { return l.removalOf != nil }

// RemovalFrom returns the first removal from a definition, if there is one.
func (l *List) RemovalFrom(definition string) (Removal, bool) {
	r, has := l.firstRemovalFrom[definition]
	return r, has
}

// Blame names a removal as the cause of d, and returns d.
func (d *Diagnostic) Blame(r Removal) *Diagnostic {
	return d.Note(r.Pos, "%s is removed from %s here", Quote(r.Name), Quote(r.From)).
		Fix("keep it, or change this too; an included entry changes with `override` or `remove`")
}
