package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/rulec/rulec/gen"
)

const gitAttributesHint = `To fold the generated files in reviews on GitHub, put these lines in %s:

	*_gen.go linguist-generated
	*_gen_test.go linguist-generated
`

// Init creates a rule package in dir, and tells the user what to do next.
func (s Session) Init(dir string) error {
	start, err := gen.Init(dir, ownCommand())
	if err != nil {
		return s.reportAs(ErrFault, err)
	}
	nextStep := "run `go generate ./...`"
	if start.Command == "rulec" && !isOnPath() {
		nextStep = "put this rulec on your PATH, and " + nextStep
	}
	fmt.Fprintf(s.Stdout, "wrote %s; now %s\n", strings.Join(start.Files, " and "), nextStep)
	fmt.Fprintf(s.Stdout, gitAttributesHint, filepath.Join(dir, ".gitattributes"))
	return nil
}

// ownCommand returns a command that runs this same version of rulec from any directory of the user's module.
func ownCommand() string {
	info, isKnown := debug.ReadBuildInfo()
	switch {
	case !isKnown || isOnPath():
		return "rulec"
	case info.Main.Replace != nil: // the user's go.mod has a replace directive for it
		return "go run " + info.Path
	case info.Main.Sum != "": // it was downloaded, so `go run` can download it again
		return "go run " + info.Path + "@" + info.Main.Version
	}
	return "rulec"
}

// isOnPath reports whether the command "rulec" runs this executable.
func isOnPath() bool {
	// Errors need no check: each leads to a nil FileInfo, for which SameFile returns false.
	own, _ := os.Executable()
	found, _ := exec.LookPath("rulec")
	ownFile, _ := os.Stat(own)
	foundFile, _ := os.Stat(found)
	return os.SameFile(ownFile, foundFile)
}
