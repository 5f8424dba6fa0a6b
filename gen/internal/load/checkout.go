package load

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// InRepository returns the path of a file from the root of its git repository. For a file in a submodule,
// that is the root of the outermost superproject. Outside any repository it returns the name as it is.
// It does not run git, which a container in CI may lack or may not trust with the checkout.
func InRepository(name string) string {
	if strings.HasPrefix(name, PackPrefix) {
		return name
	}
	dir := Open(filepath.Dir(name)).path
	root := checkoutAround(dir)
	for root != "" && isSubmodule(root) {
		root = checkoutAround(filepath.Dir(root))
	}
	if workspace := os.Getenv("GITHUB_WORKSPACE"); root == "" && workspace != "" { // checked out without git
		root = Open(workspace).path
	}
	if relative, ok := relativeWithin(root, dir); ok {
		return filepath.Join(relative, filepath.Base(name))
	}
	return name
}

// isCheckout reports whether dir is the top of a work tree.
func isCheckout(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, ".git"))
	return err == nil
}

// checkoutAround returns the top of the nearest work tree that holds dir, or "".
func checkoutAround(dir string) string {
	for !isCheckout(dir) {
		if isRoot(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
	return dir
}

// submodulePath matches a line `path = ...` of .gitmodules.
var submodulePath = regexp.MustCompile(`(?m)^\s*path\s*=\s*"?(.*?)"?\s*$`)

// isSubmodule reports whether the work tree around a checkout lists that checkout as a submodule.
func isSubmodule(checkout string) bool {
	outer := checkoutAround(filepath.Dir(checkout))
	if outer == "" {
		return false
	}
	modules, _ := os.ReadFile(filepath.Join(outer, ".gitmodules"))
	for _, match := range submodulePath.FindAllStringSubmatch(string(modules), -1) {
		if filepath.Join(outer, match[1]) == checkout {
			return true
		}
	}
	return false
}
