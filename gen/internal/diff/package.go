package diff

import (
	"cmp"
	"go/build/constraint"
	"maps"
	"path/filepath"
	"slices"

	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/lower"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/sat"
)

// packageChanges compares what belongs to no one definition: how the package is imported, and the Go names that
// its definitions share.
func packageChanges(packages pair[*model.Package], budget *sat.Budget) (changes []*Change) {
	before, after := packages.old, packages.new
	if before.Name == "" || after.Name == "" {
		return nil // only one version has the package
	}
	mustStay := func(subject string, values pair[string]) {
		// An empty value means that a definition was added or removed, which is reported by itself.
		if values.old != values.new && values.old != "" && values.new != "" {
			changes = append(changes, breakingChange(subject, values.old, values.new))
		}
	}
	// Two copies of a package lie in different directories, and that alone is no change.
	if !namedAfterDirectory(before) || !namedAfterDirectory(after) {
		mustStay("name", pairOf(before.Name, after.Name))
	}
	mustStay("out", pairOf(before.Out, after.Out))
	mustStay("Dialect", pairOf(before.DialectName, after.DialectName))
	for _, name := range slices.Sorted(maps.Keys(before.MatrixNames)) {
		mustStay(name, pairOf(before.MatrixNames[name], after.MatrixNames[name]))
	}
	if c := buildChange(pairOf(before.Build, after.Build), budget); c != nil {
		changes = append(changes, c)
	}
	return changes
}

func namedAfterDirectory(pkg *model.Package) bool {
	name, _ := lower.PackageName(filepath.Join(pkg.Dir, pkg.Out), load.Host{})
	return name == pkg.Name
}

// buildChange describes how a build constraint has changed, or returns nil if it means the same.
// The change is breaking if some set of tags no longer builds the package.
func buildChange(builds pair[string], budget *sat.Budget) *Change {
	conds := both(builds, func(build string) *model.Cond {
		expr, err := constraint.Parse("//go:build " + build)
		if err != nil {
			return model.True // there is no constraint: lower has refused any other text that does not parse
		}
		return buildCond(expr)
	})
	problem := sat.New(budget, conds.old, conds.new)
	holds := both(conds, problem.Lit)
	lost := problem.Possible(holds.old, holds.new.Not())
	gained := problem.Possible(holds.old.Not(), holds.new)
	if !lost && !gained {
		return nil
	}
	return &Change{Subject: "build", Old: cmp.Or(builds.old, absent), New: cmp.Or(builds.new, absent), Breaking: lost}
}

// buildCond converts a build constraint to a condition that has a boolean variable for each tag.
func buildCond(expr constraint.Expr) *model.Cond {
	switch expr := expr.(type) {
	case *constraint.AndExpr:
		return model.And(buildCond(expr.X), buildCond(expr.Y))
	case *constraint.OrExpr:
		return model.Or(buildCond(expr.X), buildCond(expr.Y))
	case *constraint.NotExpr:
		return model.Not(buildCond(expr.X))
	}
	return model.Atom(model.OpVar, &model.Var{Name: "tag " + expr.String(), Type: model.BoolType}, nil)
}
