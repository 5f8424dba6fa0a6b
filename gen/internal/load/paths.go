package load

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// isRoot reports whether a path has no parent, as is true of "/" and ".".
func isRoot(path string) bool { return path == filepath.Dir(path) }

// startsWithDotDot reports whether a relative path leaves the directory that it starts from.
func startsWithDotDot(path string) bool {
	first, _, _ := strings.Cut(filepath.Clean(path), string(filepath.Separator))
	return first == ".."
}

// relativeWithin returns path relative to dir, and whether it is dir or lies below it.
func relativeWithin(dir, path string) (relative string, isWithin bool) {
	relative, err := filepath.Rel(dir, path)
	return relative, err == nil && filepath.IsLocal(relative)
}

// workingDir returns the working directory with its symbolic links resolved.
// That is where the system starts a relative path, which matters for one that starts with "..".
func workingDir() string {
	dir, _ := os.Getwd() // if it is gone, nothing in it can be read either
	return disk{}.resolve(dir)
}

// absolute returns the absolute path of a name that the user typed.
func absolute(name string) string {
	if filepath.IsLocal(name) || startsWithDotDot(name) {
		return filepath.Join(workingDir(), name)
	}
	path, _ := filepath.Abs(name)
	return path
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// withoutPath strips the path from an error of the file system, for a message that names the file in its own way.
func withoutPath(err error) error {
	var pathError *fs.PathError
	if errors.As(err, &pathError) {
		return pathError.Err
	}
	return err
}
