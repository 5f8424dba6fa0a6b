package emit

import (
	"slices"
	"testing"

	"github.com/rulec/rulec/gen/internal/eval"
	"github.com/rulec/rulec/gen/internal/model"
)

// boolOptions returns a package that has some boolean options, and the condition that each is set.
func boolOptions(names ...string) (pkg *model.Package, holds []*model.Cond) {
	pkg = &model.Package{Options: &model.Type{Kind: model.KindStruct}}
	for i, name := range names {
		option := &model.Var{Name: name, Type: model.BoolType, Index: i, Option: true}
		pkg.Options.Fields = append(pkg.Options.Fields, option)
		holds = append(holds, model.Equals(option, model.Bool(true)))
	}
	return pkg, holds
}

// allDialects returns a dialect for each setting of a package's boolean options. The first is the default.
func allDialects(t *testing.T, pkg *model.Package) (dialects []*eval.Dialect) {
	for setting := range 1 << len(pkg.Options.Fields) {
		options := model.Record{Type: pkg.Options}
		for i := range pkg.Options.Fields {
			options.Values = append(options.Values, model.Bool(setting>>i&1 == 1))
		}
		dialect, err := eval.New(pkg, options)
		if err != nil {
			t.Fatal(err)
		}
		dialects = append(dialects, dialect)
	}
	return dialects
}

// firstOf returns a cell whose value is the index of the first condition that holds, or -1.
func firstOf(conditions ...*model.Cond) model.Cell {
	cell := model.Cell{Else: model.IntOf(-1)}
	for i, when := range conditions {
		cell.Choices = append(cell.Choices, model.Choice{When: when, Value: model.IntOf(i)})
	}
	return cell
}

func TestPatchesGiveEachCellItsFirstChoiceThatHolds(t *testing.T) {
	pkg, options := boolOptions("A", "B", "C")
	a, b, c := options[0], options[1], options[2]
	cells := []model.Cell{
		firstOf(),
		firstOf(a),
		firstOf(a, b, c),
		firstOf(c, b, a),
		firstOf(model.Not(a)), // from here on, the default dialect takes a choice and not the Else
		firstOf(model.Not(a), b),
		firstOf(a, model.Not(b), c),
	}
	spec := tableSpec{
		records: len(cells),
		columns: []column{{name: "value", cell: func(i int) model.Cell { return cells[i] }}},
	}
	dialects := allDialects(t, pkg)
	defaults := dialects[0]
	patches := patchesOf(spec, defaults)

	for _, dialect := range dialects {
		var got, want []model.Value
		for _, cell := range cells {
			got = append(got, defaults.Cell(cell))
			want = append(want, dialect.Cell(cell))
		}
		for _, p := range patches {
			if !dialect.Holds(p.when) {
				continue
			}
			for i, record := range p.records {
				got[record] = p.values[i][0]
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("with the options %v, the patched table is %v; want %v", dialect.Options, got, want)
		}
	}
}

func TestConditionSlug(t *testing.T) {
	_, options := boolOptions("fast", "on")
	fast, on := options[0], options[1]
	both := model.And(fast, on)
	tests := []struct {
		when *model.Cond
		want string
	}{
		{fast, "Fast"},
		{model.Not(fast), "NotFast"},
		{both, "FastOn_" + shortHash(both.String())},
	}
	for _, test := range tests {
		if got := conditionSlug(test.when); got != test.want {
			t.Errorf("conditionSlug(%v) = %s; want %s", test.when, got, test.want)
		}
	}
}
