package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// A hierarchy says which subjects lie within which, as a method lies within the functions.
type hierarchy struct {
	*attributes
	wider    []model.List                  // by subject, those that it lies directly within
	narrower map[model.Value][]model.Value // by subject, those that lie directly within it
	coverage map[string]model.List         // what a list covers, by its text, since many attributes have the same
}

// readHierarchy reads the `within` of every subject.
func (a *attributes) readHierarchy() hierarchy {
	h := hierarchy{
		attributes: a,
		wider:      make([]model.List, len(a.subjects.Rows)),
		narrower:   map[model.Value][]model.Value{},
		coverage:   map[string]model.List{},
	}
	states := make([]progress, len(a.subjects.Rows))
	for _, subject := range a.subjects.Rows {
		h.link(subject, states)
	}
	a.Roles.Subjects = &model.Subjects{Enum: a.subjects, Within: h.wider}
	return h
}

// link connects a subject to those that it lies within. It links those first, which finds any cycle.
func (h hierarchy) link(subject *model.Row, states []progress) {
	if states[subject.Index] != notStarted {
		return
	}
	states[subject.Index] = inProgress
	for _, name := range h.spec.Subjects[subject.Index].Spec.Within {
		wider := h.rowNamed(h.subjects, name)
		if wider == nil {
			continue
		}
		if states[wider.Index] == inProgress {
			h.errs.Errorf(name.Pos(), "the subject %s is within itself", diag.Quote(wider.Key)).Fix("break the cycle")
			continue
		}
		h.link(wider, states)
		h.wider[subject.Index] = append(h.wider[subject.Index], wider)
		h.narrower[wider] = append(h.narrower[wider], subject)
	}
	states[subject.Index] = finished
}

// A subjectList is the `subjects` of an attribute or a spelling.
type subjectList struct {
	written model.List // a row for each subject that is named, and a string such as "!method" for each exception
	covered model.List // all the subjects that it allows, in the order of their enum
}

// readSubjects reads a list such as ["function", "!method"]. It covers the subjects that it names,
// apart from the exceptions, which have a "!". Both kinds include all the subjects that lie within them.
func (h hierarchy) readSubjects(names []spec.String) subjectList {
	var written, allowed, excepted model.List
	var firstException diag.Pos
	errorsBefore := h.errs.ErrorCount()
	for _, name := range names {
		key, hasMark := strings.CutPrefix(name.Text, "!")
		isException := hasMark && h.subjects.Row(name.Text) == nil // a subject's own key may start with "!"
		if !isException {
			rows := h.rowsNamed(h.subjects, name.Text, name.Pos())
			allowed = append(allowed, rows...)
			written = append(written, rows...)
			continue
		}
		firstException = cmp.Or(firstException, name.Pos())
		for _, row := range h.rowsNamed(h.subjects, key, name.Pos()) {
			excepted = append(excepted, row)
			written = append(written, model.String("!"+model.Plain(row)))
		}
	}

	text := written.String()
	covered, isKnown := h.coverage[text]
	if !isKnown {
		covered = withoutRows(h.withNarrower(allowed), h.withNarrower(excepted))
		h.coverage[text] = covered
	}
	if len(covered) == 0 && len(excepted) > 0 && h.errs.ErrorCount() == errorsBefore {
		h.errs.Errorf(firstException, "this leaves no subject to stand on").
			Fix("list a wider subject too, from which to make the exception")
	}
	return subjectList{written: written, covered: covered}
}

// withoutRows deletes some rows from a list. The unwanted ones must be in the order of their enum.
func withoutRows(list, unwanted model.List) model.List {
	return slices.DeleteFunc(list, func(row model.Value) bool {
		_, found := slices.BinarySearchFunc(unwanted, row, compareRows)
		return found
	})
}

// withNarrower returns the named subjects and all that lie within them, each once, in the order of their enum.
func (h hierarchy) withNarrower(named model.List) model.List {
	list := slices.Clone(named)
	seen := map[model.Value]bool{}
	for _, subject := range list {
		seen[subject] = true
	}
	for next := 0; next < len(list); next++ {
		for _, subject := range h.narrower[list[next]] {
			if !seen[subject] {
				seen[subject] = true
				list = append(list, subject)
			}
		}
	}
	slices.SortFunc(list, compareRows)
	return slices.Compact(list)
}

// defineAppliesTo offers the method that tests whether a spelling can stand on a subject.
// The method reads the subjects that are covered, while dumps show the field `subjects` as it was written.
func (a *attributes) defineAppliesTo(spellings *enum) {
	t := model.SeqOf(a.subjects.Type)
	written := columnOf(t, a.spellings, func(s *spelling) model.Value { return s.subjects.written })
	covered := columnOf(t, a.spellings, func(s *spelling) model.Value { return s.subjects.covered })
	covered.Name = spellings.Type.Name + "Subjects"
	for _, s := range a.spellings {
		covered.Written = append(covered.Written, s.subjects.written)
	}

	const doc = "reports whether v can stand on the subject. If v names no subjects, it can stand on all."
	admits := model.Read{Column: covered, Field: "subjects", Part: model.Admits}
	appliesTo := spellings.method("AppliesTo", doc, admits, model.BoolType)
	appliesTo.Params = append(appliesTo.Params, param("subject", a.subjects.Type))
	spellings.Fields = append(spellings.Fields, &model.Field{Name: admits.Field, Column: written, Accessor: appliesTo})
	spellings.offer("AppliesTo", appliesTo)
}
