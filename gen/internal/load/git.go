package load

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A repository is a git repository and its work tree.
type repository struct {
	top    string // the root of the work tree, with symbolic links resolved
	gitDir string // usually top/.git

	// One `git cat-file --batch` process serves all files. It starts when the first is read.
	catFile  *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
}

// hookVariables are the environment variables that tie git to one repository. They are set when rulec
// runs in a git hook, and git would then take any directory that it runs in for the top of that repository.
var hookVariables = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_IMPLICIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX",
	"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES",
}

// gitIn returns a git command that runs in dir as it would outside a hook.
func gitIn(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command("git", args...)
	cmd.Dir = dir
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains(hookVariables, name)
	})
	return cmd
}

// output returns what a git command prints, without the last newline.
func output(cmd *exec.Cmd) (string, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git: %s", cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}

// repositoryAt returns the repository around a path, which need not exist.
func repositoryAt(path string) (*repository, error) {
	for !isDirectory(path) && !isRoot(path) {
		path = filepath.Dir(path)
	}
	query := []string{"rev-parse", "--show-toplevel", "--absolute-git-dir"}
	answer, err := output(gitIn(path, query...))
	if err != nil && os.Getenv("GIT_WORK_TREE") != "" {
		// This may be a work tree without a .git, which git finds only if the variables are left set.
		answer, err = output(exec.Command("git", query...))
	}
	if err != nil {
		return nil, err
	}
	top, gitDir, _ := strings.Cut(answer, "\n")
	return &repository{top: disk{}.resolve(filepath.Clean(top)), gitDir: gitDir}, nil
}

// command returns a git command for r.
func (r *repository) command(args ...string) *exec.Cmd {
	dir := r.top
	if !isDirectory(dir) { // a submodule that has been removed
		dir = r.gitDir
	}
	return gitIn(dir, append([]string{"--git-dir", r.gitDir, "--work-tree", dir}, args...)...)
}

// git runs a git command in r, and returns what it prints.
func (r *repository) git(args ...string) (string, error) { return output(r.command(args...)) }

// records runs a git command that has the flag -z, and splits what it prints at the NULs.
func (r *repository) records(args ...string) ([]string, error) {
	out, err := r.git(args...)
	return strings.FieldsFunc(out, func(c rune) bool { return c == 0 }), err
}

// commit returns the commit that a ref names, or "".
func (r *repository) commit(ref string) string {
	object, _ := r.git("rev-parse", "--verify", "--quiet", "--end-of-options", ref)
	commit, _ := r.git("rev-parse", "--verify", "--quiet", object+"^{commit}")
	return commit
}

// mergeBase returns the last commit that the work tree has in common with ref.
func (r *repository) mergeBase(ref string) (string, error) {
	commit := r.commit(ref)
	if commit == "" {
		return "", fmt.Errorf("the repository has no commit %s", ref)
	}
	args := []string{"merge-base", commit, "HEAD"}
	// During a merge, the work tree already has the changes of the other side too.
	if merging := r.commit("MERGE_HEAD"); merging != "" {
		args = append(args, merging)
	}
	base, err := r.git(args...)
	if err != nil {
		return "", fmt.Errorf("%s and HEAD have no commit in common in this clone", ref)
	}
	return base, nil
}

// superproject returns the repository of which r is a submodule, or nil.
func (r *repository) superproject() *repository {
	top, _ := output(gitIn(r.top, "rev-parse", "--show-superproject-working-tree"))
	if top == "" {
		return nil
	}
	outer, _ := repositoryAt(top)
	return outer
}

// submodule returns the submodule that a commit has at a path, or nil if it has not been checked out.
func (r *repository) submodule(commit, path string) *repository {
	if isCheckout(path) {
		inner, _ := repositoryAt(path)
		return inner
	}
	if isDirectory(path) && isEmpty(path) {
		return nil
	}
	// The submodule has been moved or removed since that commit. Git still has its repository in
	// .git/modules/NAME, and the commit's .gitmodules gives the name: submodule.NAME.path is the path.
	settings, _ := r.records("config", "-z", "--blob", commit+":.gitmodules", "--get-regexp", `\.path$`)
	for _, setting := range settings {
		key, relative, _ := strings.Cut(setting, "\n")
		name := strings.TrimSuffix(strings.TrimPrefix(key, "submodule."), ".path")
		gitDir := filepath.Join(r.gitDir, "modules", name)
		if filepath.Join(r.top, relative) == path && isDirectory(gitDir) {
			return &repository{top: path, gitDir: gitDir}
		}
	}
	return nil
}

func isEmpty(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return len(entries) == 0
}

// blob returns the content of an object.
func (r *repository) blob(object string) ([]byte, error) {
	if r.catFile == nil {
		if err := r.startCatFile(); err != nil {
			return nil, err
		}
	}
	// The reply is a line "OBJECT blob SIZE", the content, and a newline.
	fmt.Fprintln(r.requests, object) // if this fails, so does reading the reply
	header, _ := r.replies.ReadString('\n')
	var size int
	if _, err := fmt.Sscanf(header, object+" blob %d", &size); err != nil {
		return nil, fmt.Errorf("git cannot read the object %s", object)
	}
	content := make([]byte, size+len("\n"))
	_, err := io.ReadFull(r.replies, content)
	return content[:size], err
}

func (r *repository) startCatFile() error {
	cmd := r.command("cat-file", "--batch")
	requests, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	replies, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	r.catFile = cmd
	r.requests = requests
	r.replies = bufio.NewReader(replies)
	return nil
}

func (r *repository) close() {
	if r.catFile != nil {
		r.requests.Close()
		r.catFile.Wait()
	}
}
