// Package diff finds what behaves differently in two versions of a package.
package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/eval"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/prove"
	"github.com/rulec/rulec/gen/internal/sat"
)

// A Change is one difference.
type Change struct {
	Definition string   `json:"definition"`
	Subject    string   `json:"subject"`
	Old        string   `json:"old"`
	New        string   `json:"new"`
	When       string   `json:"when,omitempty"`    // the least options under which it shows
	Witness    string   `json:"witness,omitempty"` // a command that shows the new behaviour
	Also       []string `json:"also,omitempty"`    // other functions that differ for the same subject
	Breaking   bool     `json:"breaking"`
}

type differ struct {
	old, new   *model.Package
	budget     *sat.Budget
	required   []*model.Cond // what the options of both versions require
	definition string        // that is being compared
	changes    []*Change
	subjects   map[subject]*Change
	witnesses  map[string][]outcome
}

// Packages returns the changes from one version to another. They are all there only if the budget lasts.
func Packages(old, new *model.Package, budget *sat.Budget) []*Change {
	d := &differ{old: old, new: new, budget: budget, subjects: map[subject]*Change{}, witnesses: map[string][]outcome{}}
	d.required = append(requirements(old), requirements(new)...)
	for _, def := range new.Definitions {
		d.definition = def.Name
		i := slices.IndexFunc(old.Definitions, func(o *model.Definition) bool { return o.Name == def.Name })
		if i < 0 {
			d.add(&Change{Subject: def.Go, Old: "none", New: def.Kind})
			continue
		}
		for _, f := range def.Funcs {
			if j := slices.IndexFunc(old.Definitions[i].Funcs, func(o *model.Func) bool { return o.Call() == f.Call() }); j >= 0 {
				d.behaviour(old.Definitions[i].Funcs[j], f)
			}
		}
		d.api(old.Definitions[i], def)
	}
	for _, def := range old.Definitions {
		if d.definition = def.Name; !slices.ContainsFunc(new.Definitions, func(n *model.Definition) bool { return n.Name == def.Name }) {
			d.add(&Change{Subject: def.Go, Old: def.Kind, New: "none", Breaking: true})
		}
	}
	return d.changes
}

func requirements(pkg *model.Package) (conds []*model.Cond) {
	if pkg.Options != nil {
		for _, option := range pkg.Options.Fields {
			if option.Requires != nil {
				conds = append(conds, option.Valid())
			}
		}
	}
	return conds
}

func (d *differ) add(c *Change) *Change {
	c.Definition, d.changes = d.definition, append(d.changes, c)
	return c
}

// An outcome is a pair of choices, one of each version's cell, and where both are taken.
type outcome struct {
	old, new int
	witness  sat.Witness
}

// maxOutcomes bounds the ways in which one cell or one decision is said to differ.
const maxOutcomes = 200

// outcomes returns each way in which two cells can have different values.
func (d *differ) outcomes(old, new model.Cell) (found []outcome) {
	if len(old.Choices)+len(new.Choices) == 0 {
		if model.Show(old.Else) != model.Show(new.Else) {
			found = append(found, outcome{witness: sat.Witness{}})
		}
		return found
	}
	// Cells that choose alike, among values that match alike, differ alike.
	classes, pattern := map[string]int{}, []int{}
	for _, cell := range []model.Cell{old, new} {
		for i := range len(cell.Choices) + 1 {
			text := model.Show(cell.Value(i))
			if _, known := classes[text]; !known {
				classes[text] = len(classes)
			}
			pattern = append(pattern, classes[text])
		}
	}
	key := fmt.Sprint(d.definition, old.Signature(), "|", new.Signature(), pattern)
	if known, ok := d.witnesses[key]; ok {
		return known
	}

	s := sat.New(d.budget, slices.Concat(old.Conds(), new.Conds(), d.required)...)
	was, is := s.Cell(old), s.Cell(new)
	byClass := make([][]sat.Lit, len(classes))
	for i, lit := range was {
		byClass[pattern[i]] = append(byClass[pattern[i]], lit)
	}
	for j, taken := range is {
		otherwise := []sat.Lit{taken, s.Or(byClass[pattern[len(was)+j]]...).Not()}
		for len(found) < maxOutcomes {
			w := s.Least(otherwise...)
			if w == nil || !s.Possible(s.Fix(w)...) {
				break
			}
			i := slices.IndexFunc(was, s.Holds)
			found, otherwise = append(found, outcome{i, j, w}), append(otherwise, was[i].Not())
		}
	}
	d.witnesses[key] = found
	return found
}

// A subject is what several functions may differ on for one reason.
type subject struct {
	definition string
	of         *model.Lookup
	name       string
}

// cells reports how one cell of a function differs. Where an earlier function or
// column has been reported for the subject, it only adds its name to that.
func (d *differ) cells(about subject, old, new *model.Func, args []model.Value, was, is model.Cell) {
	about.definition = d.definition
	first := d.subjects[about]
	for _, o := range d.outcomes(was, is) {
		if first != nil {
			if !slices.Contains(first.Also, new.Call()) && !strings.Contains(first.Witness, " "+new.Call()+" ") {
				first.Also = append(first.Also, new.Call())
			}
			return
		}
		c := d.add(&Change{Subject: about.name, Old: model.Plain(was.Value(o.old)), New: model.Plain(is.Value(o.new))})
		d.replay(c, model.Call{Func: old, Args: translate(args, old)}, model.Call{Func: new, Args: translate(args, new)}, o.witness)
		if d.subjects[about] == nil {
			d.subjects[about] = c
		}
	}
}

// replay fills in the witness of a change, having seen in the interpreter that it is one.
func (d *differ) replay(c *Change, old, new model.Call, w sat.Witness) {
	old.Options, new.Options = w.Record(d.old.Options), w.Record(d.new.Options)
	if !d.budget.Spent() && answer(d.old, old) == answer(d.new, new) {
		panic("rulec: the solver and the interpreter disagree on " + prove.Command(d.new, new))
	}
	var terms []string
	for _, s := range append(new.Options.Settings(), old.Options.Settings()...) {
		if term := strings.TrimSuffix(s.Field.Name+" == "+s.Value.String(), " == true"); !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	c.When, c.Witness = strings.Join(terms, " && "), prove.Command(d.new, new)
}

func answer(pkg *model.Package, call model.Call) string {
	results, err := eval.Run(pkg, call)
	if err != nil {
		return "error: " + err.Error()
	}
	return prove.Results(call.Func, results)
}

// translate returns arguments as one version's function takes them. A row that it lacks is no row.
func translate(args []model.Value, f *model.Func) []model.Value {
	out := make([]model.Value, len(args))
	for i, arg := range args {
		out[i] = translateValue(arg, f.Params[i].Type)
	}
	return out
}

func translateValue(v model.Value, t *model.Type) model.Value {
	switch v := v.(type) {
	case *model.Row:
		if row := t.Enum.Row(v.Key); row != nil {
			return row
		}
		return t.Enum.NoRow()
	case model.Flags:
		flags := t.Flags.Of()
		for _, key := range v.Keys() {
			if flag := t.Flags.Named(key); flag != nil {
				flags = flags.Union(flag.Value)
			}
		}
		return flags
	case model.List:
		list := make(model.List, len(v))
		for i, item := range v {
			list[i] = translateValue(item, t.Elem)
		}
		return list
	}
	return v
}
