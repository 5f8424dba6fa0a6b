package output

import (
	"fmt"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rulec/rulec/tests/kit"
)

// The minor versions of Go at which the output changes, and the last that is tried.
const (
	oldestGo        = 18
	goWithIterators = 23
	newestGo        = 24
)

// The "go line" of go.mod sets the version of the language, and decides which of vet's checks apply.
func TestVetPassesUnderEveryGoLine(t *testing.T) {
	t.Parallel()
	var packages []goPackage
	for minor := oldestGo; minor <= newestGo; minor++ {
		outputChanges := minor == oldestGo || minor == goWithIterators
		if outputChanges {
			packages = nil
			for _, s := range append(packs(t), everything(t)) {
				packages = append(packages, s.underGo(minor).generate(t))
			}
		}
		t.Logf("under Go 1.%d", minor)
		moduleOf(t, minor, packages).Run("go", "vet", "./...")
	}
}

// A go line limits the language to that of its release, but the compiler does not limit the library. This test does.
func TestOutputCallsNothingNewerThanItsGoLine(t *testing.T) {
	t.Parallel()
	releases := readReleases(t)
	for _, s := range slices.Concat(packs(t), extremes(t), revisions(t)) {
		for _, minor := range []int{oldestGo, goWithIterators} {
			info := s.underGo(minor).generate(t).mustCheck(t, minor)
			for _, name := range releases.newerThan(minor, info) {
				t.Errorf("%s under Go 1.%d uses %s", s.name, minor, name)
			}
		}
	}
}

// This shows that the test above can fail: it must notice newer functions, types, methods and fields.
func TestNewerCallsAreFound(t *testing.T) {
	const source = `package p
		import ("go/ast"; "reflect"; "slices"; "strings"; "sync/atomic"; "testing")
		func _(t *testing.T, tb testing.TB, v reflect.Value, f ast.File, p *atomic.Pointer[int]) {
			strings.Cut("", "")
			strings.CutPrefix("", "")
			slices.Reverse([]int{})
			_, _, _, _, _, _ = t.Context, t.Name, tb.Chdir, v.SetZero, f.GoVersion, p.Load
		}`
	p := goPackage{files: files{"p.go": source}}
	got := readReleases(t).newerThan(oldestGo, p.mustCheck(t, newestGo))
	want := []string{
		"go/ast.GoVersion", "reflect.Value.SetZero", "slices.Reverse", "strings.CutPrefix", "sync/atomic.Pointer",
		"sync/atomic.Pointer.Load", "testing.T.Context", "testing.TB.Chdir",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// releases holds the minor version of Go that first had each name of the standard library.
type releases map[string]int

// apiLine matches a line of the lists in Go's api folder. Its groups are
// the package, the type that a method belongs to, the name, and a field or a method of that.
var apiLine = regexp.MustCompile(
	`^pkg ([\w/]+)[^,]*, \w+ (?:\(\*?(\w+)[^)]*\) )?(\w+)(?:(?:\[.*?\])? (?:struct|interface), (\w+))?`)

// readReleases reads the files that list what each release of Go has added to the library.
func readReleases(t *testing.T) releases {
	goRoot := kit.NewModule(t).GoEnv("GOROOT")
	if _, err := os.Stat(filepath.Join(goRoot, "api")); err != nil {
		t.Skip("this installation of Go has no api folder")
	}
	paths, err := filepath.Glob(filepath.Join(goRoot, "api", "go1*.txt"))
	kit.Must(t, err)
	first := releases{}
	for _, path := range paths {
		minor := 0 // that of go1.txt
		fmt.Sscanf(filepath.Base(path), "go1.%d.txt", &minor)
		for line := range strings.Lines(kit.Read(t, path)) {
			name, ok := declaredName(line)
			if !ok {
				continue
			}
			if known, ok := first[name]; !ok || minor < known {
				first[name] = minor
			}
		}
	}
	return first
}

// declaredName returns the name that a line of those files declares, in the form that apiName gives it.
func declaredName(line string) (name string, ok bool) {
	groups := apiLine.FindStringSubmatch(line)
	if groups == nil {
		return "", false
	}
	if _, field, isField := strings.Cut(line, " struct, "); isField {
		pkg := groups[1]
		return pkg + "." + strings.Fields(field)[0], true
	}
	parts := slices.DeleteFunc(groups[1:], func(group string) bool { return group == "" })
	return strings.Join(parts, "."), true
}

// newerThan returns the names of the library that some code uses, and that came after a minor version of Go.
func (r releases) newerThan(minor int, info *types.Info) (names []string) {
	for _, used := range info.Uses {
		if name := apiName(used); r[name] > minor {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// apiName returns the key that releases has for an object, such as "strings.Cut" or "reflect.Value.SetZero".
// The key of a field lacks the name of its struct, since go/types does not give that.
func apiName(object types.Object) string {
	if object.Pkg() == nil {
		return ""
	}
	prefix := object.Pkg().Path() + "."
	if fn, ok := object.(*types.Func); ok && fn.Signature().Recv() != nil {
		receiver := fn.Signature().Recv().Type()
		if pointer, ok := receiver.(*types.Pointer); ok {
			receiver = pointer.Elem()
		}
		if named, ok := receiver.(*types.Named); ok {
			// The lists have the methods of testing.common under the types that embed it.
			prefix += strings.Replace(named.Obj().Name(), "common", "T", 1) + "."
		}
	}
	return prefix + object.Name()
}
