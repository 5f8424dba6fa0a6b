// Package cmdline is the rulec command. It parses the command line, calls package cli, and sets the exit status.
// It is not a main package, so that a test binary can act as the command too, and count its coverage.
//
// Start at [Main]. The flags and help of each subcommand are in commands.go.
package cmdline

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/alecthomas/kong"

	"github.com/rulec/rulec/internal/cli"
)

const description = `rulec compiles TOML tables into Go lookup code and its tests.

Examples:

	rulec init lex
	rulec gen ./...
	rulec check --strict --format github ./...
	rulec query rulec:clang ClassifyKeyword __noinline__ --profile cuda --explain
	rulec diff --against origin/main --format markdown ./...
	rulec import go lex keywords --test lex/import_test.go > lex/rulec.toml
	rulec import gperf keywords.gperf > rulec.toml

Exit status: 0; 1 for faults in the rules, stale output or a failed write; 2 for a wrong call.`

// The exit statuses of a failed command.
const (
	exitFault = 1
	exitUsage = 2
)

// Main runs the command that os.Args names. It returns if that succeeds, and otherwise exits the process.
func Main() {
	ballast := tuneCollector()
	defer runtime.KeepAlive(ballast)

	err := parseAndRun(os.Args[1:])
	switch {
	case errors.Is(err, cli.ErrFault):
		os.Exit(exitFault)
	case errors.Is(err, cli.ErrUsage):
		os.Exit(exitUsage)
	case err != nil: // unlike the two above, this has not been printed yet
		fmt.Fprintf(os.Stderr, "rulec: error: %v\n  fix: see `rulec --help`\n", err)
		os.Exit(exitUsage)
	}
}

func parseAndRun(args []string) error {
	var c commands
	parser := kong.Must(&c, kong.Name("rulec"), kong.Description(description), longHelp)
	parsed, err := parser.Parse(args)
	if err != nil {
		return err
	}
	name := parsed.Selected().Name
	session := cli.Session{Stdout: os.Stdout, Stderr: os.Stderr}
	return session.Run(func(s cli.Session) error { return c.run(s, name) })
}
