package gen

import "github.com/rulec/rulec/gen/internal/load"

// Find returns the packages on disk that the patterns match, without duplicates.
//
// A pattern is a directory in which "..." stands for any text, as for the go command: "./..." matches every package
// at or below the current directory. With no patterns, Find looks in the current directory alone.
// It fails if a pattern matches no package.
func Find(patterns ...string) ([]Source, error) {
	found, err := matchPatterns(patterns)
	if err != nil {
		return nil, err
	}
	sources := make([]Source, len(found.packages))
	for i, dir := range found.packages {
		sources[i] = Source{dir}
	}
	return sources, nil
}

// matches is what the patterns of a command have found.
type matches struct {
	packages []load.Dir // without duplicates
	searches []search   // one for each pattern
}

// A search holds the directories that one pattern matches, whether or not they are rule packages.
type search struct {
	top  load.Dir // where the search started
	dirs []load.Dir
}

// searchFor expands one pattern. The function open decides where it looks: on disk, or in a git commit.
func searchFor(pattern string, open func(name string) load.Dir) (search, error) {
	parsed := load.ParsePattern(pattern)
	top := open(parsed.Top)
	dirs, err := parsed.Find(top)
	return search{top: top, dirs: dirs}, err
}

func (s search) packages() (packages []load.Dir) {
	for _, dir := range s.dirs {
		if dir.IsPackage() {
			packages = append(packages, dir)
		}
	}
	return packages
}

// orCurrentDir returns the patterns, or "." if there are none.
func orCurrentDir(patterns []string) []string {
	if len(patterns) == 0 {
		return []string{"."}
	}
	return patterns
}

// matchPatterns expands the patterns on disk. It fails if one of them matches no package.
func matchPatterns(patterns []string) (matches, error) {
	var found matches
	seen := map[string]bool{}
	for _, pattern := range orCurrentDir(patterns) {
		searched, err := searchFor(pattern, load.Open)
		if err != nil {
			return found, unreadableError(err)
		}
		packages := searched.packages()
		if len(packages) == 0 {
			return found, noPackageError(pattern)
		}
		found.searches = append(found.searches, searched)
		for _, dir := range packages {
			if !seen[dir.ID()] {
				seen[dir.ID()] = true
				found.packages = append(found.packages, dir)
			}
		}
	}
	return found, nil
}

func unreadableError(err error) error {
	return usageError("name directories that can be read", "%v", err)
}

func noPackageError(pattern string) error {
	const fix = "name a directory that has one, use DIR/... for all below DIR, or start with `rulec init`"
	return usageError(fix, "no %s in %s", load.Manifest, pattern)
}
