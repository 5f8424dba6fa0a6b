package kit

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/rulec/rulec/internal/cli"
)

// Rulec runs a command of rulec in this process, and returns its standard output and standard error together.
func Rulec(command func(cli.Session) error) (string, error) {
	var out bytes.Buffer
	err := command(cli.Session{Stdout: &out, Stderr: &out})
	return out.String(), err
}

// BuildRulec builds the command into dir, and returns its path.
func BuildRulec(dir string) (string, error) {
	path := filepath.Join(dir, "rulec")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	cmd := exec.Command("go", "build", "-o", path, RulecCommand)
	cmd.Dir = Root(".")
	cmd.Stderr = os.Stderr
	return path, cmd.Run()
}

// PartKeys returns the name of every part, as the schema lists them for the `api` of [package].
func PartKeys(t testing.TB) []string {
	type node struct {
		Properties map[string]node
		AnyOf      []node
	}
	text, err := Rulec(cli.Session.Schema)
	Must(t, err)
	var schema node
	Must(t, json.Unmarshal([]byte(text), &schema))
	api := schema.Properties["package"].Properties["api"]
	asTable := api.AnyOf[0]
	return slices.Sorted(maps.Keys(asTable.Properties))
}
