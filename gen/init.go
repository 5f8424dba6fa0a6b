package gen

import (
	_ "embed"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/lower"
	"github.com/rulec/rulec/gen/internal/write"
)

// starter is the rulec.toml that Init writes, before starterRules adapts it.
//
//go:embed starter.toml
var starter string

// commandPath is the import path of the rulec command.
const commandPath = "github.com/rulec/rulec/cmd/rulec"

// A Start describes the rule package that [Init] has created.
type Start struct {
	// Files holds the paths of the new files.
	Files []string
	// Command is the command by which the go:generate line runs rulec, such as "go tool rulec".
	Command string
}

// Init creates a rule package in dir: a rulec.toml with a small table, and a Go file with the go:generate line.
// It fails rather than overwrite a file, and it does not change go.mod.
//
// The go:generate line runs rulec by the given command, such as "rulec". If go.mod lists rulec as a tool, the line
// uses "go tool rulec" instead.
func Init(dir, command string) (Start, error) {
	packageDir := load.Open(dir)
	if load.HasTool(packageDir, commandPath) {
		command = "go tool rulec"
	}
	wholeFile := func(_, text string) string { return text }
	host := load.ReadHost(packageDir, wholeFile)

	rulesPath := filepath.Join(dir, load.Manifest)
	goPath := filepath.Join(dir, "generate.go")
	if write.Exists(goPath) {
		goPath = filepath.Join(dir, "generate_rules.go")
	}
	paths := []string{rulesPath, goPath}

	var errs diag.List
	for _, path := range paths {
		if write.Exists(path) {
			file := &diag.File{Name: path}
			const fix = "choose another directory, or write %s and a `go:generate %s gen` line by hand"
			errs.Errorf(file.At(0), "this file is there already, and init overwrites nothing").
				Fix(fix, load.Manifest, command)
		}
	}
	if errs.ErrorCount() > 0 {
		return Start{}, diagnosticsOf(&errs)
	}

	var plan write.Plan
	plan.AddUnchecked(rulesPath, []byte(starterRules(packageDir, host, command)))
	plan.AddUnchecked(goPath, []byte(starterGo(packageDir, host, command)))
	plan.Apply(&errs)
	if errs.ErrorCount() > 0 {
		return Start{}, diagnosticsOf(&errs)
	}
	return Start{Files: paths, Command: command}, nil
}

// starterGo returns the Go file that holds the go:generate line.
func starterGo(dir load.Dir, host load.Host, command string) string {
	name, isValid := lower.PackageName(dir.Path(), host)
	if !isValid {
		name = "rules"
	}
	return "package " + name + "\n\n//go:generate " + command + " gen\n"
}

// starterRules returns the starter, adapted so that it compiles beside what dir already holds.
func starterRules(dir load.Dir, host load.Host, command string) string {
	rules := strings.ReplaceAll(starter, "`rulec ", "`"+command+" ")
	rules = strings.ReplaceAll(rules, "Keyword", freeTableName(host))
	// By default, every TOML file beside the manifest is read as rules.
	if others, _ := dir.Match("*.toml"); others != nil {
		rules = "[package]\nfiles = [] # the other TOML files here are no rules\n\n" + rules
	}
	return rules
}

// freeTableName returns a name for the starter's table that is not part of any Go name in the host, so that the
// generated names cannot clash. If it finds none, it returns the starter's own.
func freeTableName(host load.Host) string {
	declared := slices.Collect(maps.Keys(host.Names))
	for _, table := range []string{"Keyword", "Reserved", "SampleWord"} {
		isUsed := slices.ContainsFunc(declared, func(name string) bool { return strings.Contains(name, table) })
		if !isUsed {
			return table
		}
	}
	return "Keyword"
}
