package diff

import (
	"strings"

	"github.com/rulec/rulec/gen/internal/model"
)

// A cellCall is a call whose result is the value of one cell in each version.
type cellCall struct {
	subject string // of its changes
	funcs   pair[*model.Func]
	args    []model.Value // values of either version
	cells   pair[model.Cell]
}

// compareCells reports each way in which the result of a call has changed, and returns those changes.
func (d *differ) compareCells(call cellCall) (changes []*Change) {
	for o := range d.listedOutcomes(call.subject, call.cells) {
		options := d.options.records(o.witness)
		c := call.describe(o.values(call.cells))
		c.When = d.when(options, both(call.cells, model.Cell.Conds))
		c.Witness = d.witness(d.calls(call.funcs, call.args, options))
		d.add(c)
		changes = append(changes, c)
	}
	return changes
}

// describe returns the change from one result of the call to another. Integers are in the radix of their field.
func (call cellCall) describe(values pair[model.Value]) *Change {
	function := call.funcs.new.CallName()
	radix := call.funcs.new.Results[0].Radix
	show := model.Plain
	if radix != "" {
		show = radix.Show
	}
	if c := longListChange(call.subject, values, show); c != nil {
		// In a transitive field, one new row joins the list of every row that leads to it.
		c.similarity = similarBy(function + " " + c.New)
		return c
	}
	c := valueChange(function, call.subject, values)
	if radix != "" {
		c.Old = show(values.old)
		c.New = show(values.new)
	}
	return c
}

// longListChange describes two lists that are too long to compare by eye. It names the items that only one has.
// It returns nil for any other values, and for lists that have the same items.
func longListChange(subject string, values pair[model.Value], show func(model.Value) string) *Change {
	const longestShown = 12
	oldList, wasList := values.old.(model.List)
	newList, isList := values.new.(model.List)
	if !wasList || !isList || max(len(oldList), len(newList)) <= longestShown {
		return nil
	}
	return setChange(subject, pairOf(texts(oldList, show), texts(newList, show)))
}

// when writes the options of a witness as a condition, such as `CUDA && Std == 11`.
// The conds are those that the change is about.
func (c *comparison) when(options pair[model.Record], conds pair[[]*model.Cond]) string {
	var terms []string
	for _, s := range c.options.settings(options, c.optionsShownAtZero(conds)) {
		if s.Value == model.Bool(true) {
			terms = append(terms, s.Field.Name)
		} else {
			terms = append(terms, s.Field.Name+" == "+s.Value.String())
		}
	}
	return strings.Join(terms, " && ")
}

// optionsShownAtZero returns the options that a change names even if they are zero. These are the ones that only
// one version compares with zero: after an edit from `Std >= 0` to `Std >= 1`, "when Std == 0" is the whole story.
func (c *comparison) optionsShownAtZero(conds pair[[]*model.Cond]) map[*variable]bool {
	compared := both(conds, c.comparedWithZero)
	shown := map[*variable]bool{}
	for _, v := range c.options.all {
		shown[v] = compared.old[v] != compared.new[v]
	}
	return shown
}

// comparedWithZero returns the variables that some conditions compare with the zero value of their type.
func (c *comparison) comparedWithZero(conds []*model.Cond) map[*variable]bool {
	compared := map[*variable]bool{}
	for _, atom := range comparisonsIn(conds) {
		if model.Equal(atom.Value, atom.Var.Type.Zero()) {
			compared[c.byField[atom.Var]] = true
		}
	}
	return compared
}

// comparisonsIn returns the atoms of some conditions that compare a string, an integer or a row.
func comparisonsIn(conds []*model.Cond) (atoms []*model.Cond) {
	for _, cond := range conds {
		cond.Atoms(func(atom *model.Cond) {
			if atom.Op != model.OpVar && atom.Op != model.OpHas {
				atoms = append(atoms, atom)
			}
		})
	}
	return atoms
}
