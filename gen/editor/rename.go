package editor

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/rulec/rulec/gen"
	"github.com/rulec/rulec/gen/internal/diag"
)

// Renamable returns the name at a position and its range, or an error that says why it cannot be renamed.
// It is a quick check, for an editor to make before it asks for the new name. [Workspace.Rename] may still refuse.
func (w *Workspace) Renamable(path string, p Position) (string, Range, error) {
	_, m := w.mentionAt(path, p)
	if m == nil {
		return "", Range{}, errNoName
	}
	if err := checkRenamable(m.symbol); err != nil {
		return "", Range{}, err
	}
	return m.symbol.name, m.textRange(), nil
}

// Rename returns the edits that change the name at a position to the given one, in every package that has it.
// Derived names follow: renaming the table Op also changes call = "LookupOp" in an example.
//
// It first tries the edits on a copy of the buffers. It returns an error, which says why, if the rules would then have
// a new error or any name would stand for something else.
func (w *Workspace) Rename(ctx context.Context, path string, p Position, name string) ([]Edit, error) {
	w = w.Reload() // if a file has changed on disk unnoticed, edits made from the cache would land in the wrong place
	x, m := w.mentionAt(path, p)
	switch {
	case m == nil:
		return nil, errNoName
	case name == "":
		return nil, errors.New("a name cannot be empty")
	}
	r := &renamer{
		before:       w,
		oldName:      m.symbol.name,
		newName:      name,
		errorsBefore: map[string]int{},
		replacements: replacements{},
	}
	for _, s := range w.inEveryPackage(x, m.symbol) {
		if err := r.addPackage(ctx, s); err != nil {
			return nil, err
		}
	}
	if r.newName == r.oldName {
		return nil, nil
	}
	if err := r.followUp(ctx); err != nil {
		return nil, fmt.Errorf("cannot rename %s to %s: %w", diag.Quote(r.oldName), diag.Quote(r.newName), err)
	}
	return r.replacements.edits(), nil
}

// A renamer works out one rename. It starts with the mentions that the indexes know. It then applies its replacements,
// compiles the result to see what else has to change, and repeats that until it finds nothing more.
type renamer struct {
	before           *Workspace
	oldName, newName string
	indexes          []*index       // of the packages that have the name, before the rename
	errorsBefore     map[string]int // how many examples and proofs failed in each of those, by directory
	likelyCause      error          // if not nil, a better explanation of a failure than the error that it leads to
	replacements     replacements
}

// addPackage checks that the symbol can be renamed in one package, and replaces its mentions there.
func (r *renamer) addPackage(ctx context.Context, s packageSymbol) error {
	if err := errors.Join(checkRenamable(s.symbol), r.before.checkNotComparedAsText(s)); err != nil {
		return err
	}
	faults, canLoad, err := r.before.faultsIn(ctx, s.index.dir)
	if err != nil {
		return err
	}
	if !canLoad {
		return fmt.Errorf("an error could hide a use of %s; mend it first: %w", diag.Quote(r.oldName), faults[:1])
	}
	if r.likelyCause == nil {
		r.likelyCause = findComputedUse(s.symbol)
	}
	r.indexes = append(r.indexes, s.index)
	r.errorsBefore[s.index.dir] = len(faults)
	for _, m := range s.mentions {
		// A function may be spelled like its definition and yet keep its name, so calls wait for replaceDerivedNames.
		if !m.isCall() && !m.isComputed {
			r.replacements.add(m.token, m.span, r.newName)
		}
	}
	return nil
}

// faultsIn returns the errors of the package in dir, without its warnings. If canLoad is true, the rules have a model,
// and any errors are from a later step, such as an example or a proof. It fails only if ctx is done.
func (w *Workspace) faultsIn(ctx context.Context, dir string) (faults gen.Diagnostics, canLoad bool, err error) {
	source := gen.Unsaved(dir, w.buffers)
	diagnostics, err := source.Check(ctx)
	if err != nil {
		return nil, false, err
	}
	faults = slices.DeleteFunc(diagnostics, func(d gen.Diagnostic) bool { return d.Severity != gen.Error })
	if len(faults) == 0 {
		return nil, true, nil // Check reports all that Load does
	}
	_, errLoad := source.Load()
	return faults, errLoad == nil, nil
}

// followUp adds the replacements that the earlier ones make necessary, and returns any fault that remains after that.
// The loop ends, because each round but the last replaces another of the finitely many names in the files.
func (r *renamer) followUp(ctx context.Context) error {
	for {
		countBefore := r.replacements.count()
		after := r.replacements.applyTo(r.before)
		var firstFault error
		for _, x := range r.indexes {
			fault := r.followUpIn(ctx, x, after)
			if firstFault == nil {
				firstFault = fault
			}
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if r.replacements.count() > countBefore {
			continue // the new replacements may have cured the fault
		}
		if firstFault != nil && r.likelyCause != nil {
			return r.likelyCause
		}
		return firstFault
	}
}

// followUpIn is one round of followUp for the package whose index was before. It looks at that package in the edited
// workspace, may add replacements, and returns what is wrong there.
func (r *renamer) followUpIn(ctx context.Context, before *index, edited *Workspace) error {
	after := edited.index(before.dir)
	countBefore := r.replacements.count()
	if err := r.replaceDerivedNames(before, after); err != nil {
		return err
	}
	if r.replacements.count() > countBefore {
		return nil // there is no point in checking until those replacements have been applied
	}

	faults, canLoad, err := edited.faultsIn(ctx, before.dir)
	if err != nil {
		return err
	}
	hasNewErrors := !canLoad || len(faults) > r.errorsBefore[before.dir]
	if !hasNewErrors {
		return checkSameMeanings(before, after)
	}
	for _, fault := range faults {
		r.replaceHiddenUses(before, after, fault)
	}
	return faults[:1]
}

// replaceDerivedNames finds the names that have changed as a side effect, as LookupOp does when Op is renamed,
// and replaces their mentions.
func (r *renamer) replaceDerivedNames(before, after *index) error {
	for t := range before.allTokens {
		// Declarations are paired by their order at a token, which is impossible while an error hides some of them.
		edited := after.sameToken(t)
		if edited == nil || len(edited.declared) != len(t.declared) {
			continue
		}
		for i, d := range t.declared {
			newName := edited.declared[i].name
			s := before.symbols[symbolID{origin: t, name: d.name}]
			isFunction := d.kind == Function
			isDerived := isFunction || !s.isWritten()
			if newName == d.name || !isDerived {
				continue
			}
			if err := checkNoBundledUse(s); err != nil {
				return err
			}
			// A function and a definition with one name are one symbol. Only the calls refer to the function.
			for _, m := range s.mentions {
				if m.isCall() == isFunction && !m.isComputed {
					r.replacements.add(m.token, m.span, newName)
				}
			}
		}
	}
	return nil
}

// replaceHiddenUses replaces the old name where an error shows it to be in use, although the index has no mention of
// it: within a name that has become unknown, or in the values of an example that now fails.
func (r *renamer) replaceHiddenUses(before, after *index, fault gen.Diagnostic) {
	edited := after.tokenIn(fault.Place.File, fault.Place.Offset)
	if edited == nil {
		return
	}
	t := before.sameToken(edited)
	if t == nil {
		return
	}
	if containsWord(fault.Unknown, r.oldName) {
		r.replaceWords(t)
		return
	}
	example := t.example()
	if example == nil {
		return
	}
	for other := range before.allTokens {
		isPlainValue := !other.IsKey && other.mentions == nil && other.keyPath.key != docKey
		if isPlainValue && other.example() == example {
			r.replaceWords(other)
		}
	}
}

// replaceWords replaces the old name wherever it is a whole word in t, unless the index knows what it means there.
func (r *renamer) replaceWords(t *token) {
	if isBundled(t.file.path) {
		return
	}
	from := 0
	for {
		word, found := findWord(t.Text, r.oldName, from)
		if !found {
			return
		}
		isMention := slices.ContainsFunc(t.mentions, func(m *mention) bool { return m.span == word })
		if !isMention {
			r.replacements.add(t, word, r.newName)
		}
		from = word.end
	}
}
