package load

import (
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"slices"
	"strings"
)

// A reach says which builds of a package include a file. A greater reach means more builds.
type reach int

const (
	noBuild      reach = iota // none: it only lies beside the package, as a generator does
	taggedBuilds              // those that are given a tag, such as "integration"
	plainBuilds               // a build without tags, on some platform
)

// excludingTags are the tags that, by convention, keep a file out of its package.
var excludingTags = []string{"ignore", "generate", "tools"}

// platformTags are the tags that the go command sets by itself.
var platformTags = strings.Fields(`
	aix android darwin dragonfly freebsd hurd illumos ios js linux netbsd openbsd plan9 solaris wasip1 windows zos
	386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x sparc64 wasm
	unix cgo gc gccgo`)

func isPlatformTag(tag string) bool {
	family, _, _ := strings.Cut(tag, ".") // as in go1.21 and amd64.v3
	return family == "go1" || slices.Contains(platformTags, family)
}

// parseHead parses a Go file up to its package clause, which is enough to find its build constraint.
func parseHead(text string) *ast.File {
	head, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.PackageClauseOnly|parser.ParseComments)
	return head
}

// reachOf returns the reach of a file, going by its build constraint.
func reachOf(file *ast.File) reach {
	condition := buildConstraint(file)
	isSettable := func(tag string) bool { return !slices.Contains(excludingTags, tag) }
	switch {
	case condition == nil || canBe(true, condition, isPlatformTag):
		return plainBuilds
	case canBe(true, condition, isSettable):
		return taggedBuilds
	}
	return noBuild
}

// buildConstraint returns a file's go:build line, or else all of its +build lines in one, or else nil.
func buildConstraint(file *ast.File) constraint.Expr {
	var all constraint.Expr
	for _, group := range file.Comments {
		for _, comment := range group.List {
			line, err := constraint.Parse(comment.Text)
			if err != nil || comment.Pos() > file.Package {
				continue
			}
			switch {
			case constraint.IsGoBuild(comment.Text):
				return line
			case all == nil:
				all = line
			default:
				all = &constraint.AndExpr{X: all, Y: line}
			}
		}
	}
	return all
}

// canBe reports whether a condition can have the given value, if only the tags that maySet accepts may be set.
// It treats each mention of a tag as independent, so it takes `a && !a` to be possible.
// That makes no difference for any constraint that a person writes.
func canBe(value bool, condition constraint.Expr, maySet func(tag string) bool) bool {
	both := func(x, y constraint.Expr) bool { return canBe(value, x, maySet) && canBe(value, y, maySet) }
	either := func(x, y constraint.Expr) bool { return canBe(value, x, maySet) || canBe(value, y, maySet) }
	switch condition := condition.(type) {
	case *constraint.NotExpr:
		return canBe(!value, condition.X, maySet)
	case *constraint.AndExpr:
		if value {
			return both(condition.X, condition.Y)
		}
		return either(condition.X, condition.Y)
	case *constraint.OrExpr:
		if value {
			return either(condition.X, condition.Y)
		}
		return both(condition.X, condition.Y)
	}
	tag := condition.(*constraint.TagExpr).Tag
	return !value || maySet(tag) // any tag can be left unset
}

// IsAlternative reports whether the Go file with the given text is never built together with files that have
// the constraint build. A stub for "tinygo" is an alternative to "!tinygo", and so may declare the same names.
func IsAlternative(text, build string) bool {
	oneLine := strings.Join(strings.Fields(build), " ")
	ours, err := constraint.Parse("//go:build " + oneLine)
	if err != nil {
		return false
	}
	theirs := buildConstraint(parseHead(text))
	return theirs != nil && !isSatisfiable(&constraint.AndExpr{X: ours, Y: theirs})
}

// isSatisfiable reports whether some setting of its tags makes a condition true. Unlike canBe it is exact,
// as it tries every setting. If there are too many to try, it answers true.
func isSatisfiable(condition constraint.Expr) bool {
	const maxTags = 16
	tags := tagsIn(condition)
	if len(tags) > maxTags {
		return true
	}
	for setting := range 1 << len(tags) { // bit i says whether tags[i] is set
		isSet := func(tag string) bool { return setting&(1<<slices.Index(tags, tag)) != 0 }
		if condition.Eval(isSet) {
			return true
		}
	}
	return false
}

// tagsIn returns each tag of a condition once.
func tagsIn(condition constraint.Expr) (tags []string) {
	condition.Eval(func(tag string) bool { // Eval never short-circuits, so it asks for every tag
		if !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
		return false
	})
	return tags
}
