package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/spec"
)

// A hierarchy says which subjects lie within which.
type hierarchy struct {
	*attributes
	wider    []model.List                  // for each subject, those that it is directly within
	narrower map[model.Value][]model.Value // the subjects directly within each
	coverage map[string]model.List         // what each list covers; most attributes share theirs
}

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
	a.Subjects = &model.Subjects{Enum: a.subjects, Within: h.wider}
	return h
}

// link enters a subject under each that it is within, and those in their turn.
func (h hierarchy) link(subject *model.Row, states []progress) {
	if states[subject.Index] != notStarted {
		return
	}
	states[subject.Index] = inProgress
	for _, name := range h.spec.Subjects[subject.Index].Spec.Within {
		switch wider := h.rowNamed(h.subjects, name); {
		case wider == nil:
		case states[wider.Index] == inProgress:
			h.errs.Errorf(name.Pos(), "the subject %s is within itself", diag.Quote(wider.Key)).Fix("break the cycle")
		default:
			h.link(wider, states)
			h.wider[subject.Index] = append(h.wider[subject.Index], wider)
			h.narrower[wider] = append(h.narrower[wider], subject)
		}
	}
	states[subject.Index] = finished
}

// A subjectList is the `subjects` of an attribute or a spelling.
type subjectList struct {
	written model.List // rows, and a string for each exception
	covered model.List
}

// readSubjects works out a list of subjects. It covers those that it names and all that lie within those,
// less the ones that it excepts with a "!" and all that lie within these.
func (h hierarchy) readSubjects(names []spec.String) subjectList {
	var written, allowed, excepted model.List
	var exception diag.Pos
	before := h.errs.Errors()
	for _, name := range names {
		key, negated := strings.CutPrefix(name.Text, "!")
		if !negated || h.subjects.Row(name.Text) != nil {
			rows := h.rowsNamed(h.subjects, name.Text, name.Pos())
			allowed = append(allowed, rows...)
			written = append(written, rows...)
			continue
		}
		exception = cmp.Or(exception, name.Pos())
		for _, row := range h.rowsNamed(h.subjects, key, name.Pos()) {
			excepted = append(excepted, row)
			written = append(written, model.String("!"+model.Plain(row)))
		}
	}

	covered, isKnown := h.coverage[written.String()]
	if !isKnown {
		covered = without(h.withNarrower(allowed), h.withNarrower(excepted))
		h.coverage[written.String()] = covered
	}
	if len(covered) == 0 && len(excepted) > 0 && h.errs.Errors() == before {
		h.errs.Errorf(exception, "this leaves no subject to stand on").
			Fix("list a wider subject too, from which to make the exception")
	}
	return subjectList{written, covered}
}

// without removes some rows from a list. Both are in the order of their table.
func without(list, unwanted model.List) model.List {
	return slices.DeleteFunc(list, func(row model.Value) bool {
		_, found := slices.BinarySearchFunc(unwanted, row, compareRows)
		return found
	})
}

// withNarrower returns some subjects and all that lie within one of them, each once, in the order of the rules.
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

// defineAppliesTo offers the method of a spelling that tests its subjects.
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
