package cmdline

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"github.com/rulec/rulec/gen"
	"github.com/rulec/rulec/internal/cli"
	"github.com/rulec/rulec/internal/lsp"
)

// commands declares the subcommands to kong, the parser. It reads the struct tags, and fills in the arguments and
// flags of the one subcommand that is called.
type commands struct {
	Gen     buildArgs   `cmd:"" help:"Write the Go code and tests that have changed."`
	Check   buildArgs   `cmd:"" help:"Fail on errors and on stale output; write nothing."`
	Query   queryArgs   `cmd:"" help:"Answer a generated call without compiling anything."`
	Diff    diffArgs    `cmd:"" help:"Show what behaves differently, each change with a witness."`
	Doc     inspectArgs `cmd:"" help:"Print a Markdown reference."`
	Dump    inspectArgs `cmd:"" help:"Print the rules as JSON, as templates see them."`
	Schema  struct{}    `cmd:"" help:"Print the JSON Schema of a rule file, for editors."`
	Init    initArgs    `cmd:"" help:"Start a rule package: rulec.toml and the go:generate line."`
	Import  importArgs  `cmd:"" help:"Print the rules for tables in Go source, or another generator's."`
	LSP     lspArgs     `cmd:"" name:"lsp" help:"${lsp}"`
	Version struct{}    `cmd:"" help:"Print the version of rulec."`
}

// longHelp holds the help texts that are too long for a struct tag. A tag refers to one as ${name}.
var longHelp = kong.Vars{
	"buildDirs": "Directories that hold a rulec.toml; DIR/... finds all below DIR. Default: the current one.",
	"queryArgs": "TOML values, as in an example; text and rows need no quotes. " +
		"Put -- before one that starts with a dash.",
	"diffDirs": "OLD and NEW; or, with --against, the packages to compare.",
	"lsp":      "Serve an editor the Language Server Protocol, on standard input and output.",
}

type buildArgs struct {
	Dirs   []string   `arg:"" optional:"" name:"dir" help:"${buildDirs}"`
	Strict bool       `help:"Fail on warnings too."`
	Format gen.Format `enum:"text,json,github" default:"text" help:"How to print diagnostics: text, json or github."`
}

type queryArgs struct {
	Dir     string     `arg:"" help:"A directory that holds a rulec.toml, or a bundled pack."`
	Call    string     `arg:"" help:"A generated function, or Type.Method."`
	Args    []string   `arg:"" optional:"" sep:"none" name:"arg" help:"${queryArgs}"`
	Profile string     `help:"The profile to call it in."`
	Set     []string   `sep:"none" placeholder:"OPTION=VALUE" help:"Set an option, on top of the profile."`
	Explain bool       `help:"Show why, with file and line."`
	Format  gen.Format `enum:"text,json" default:"text" help:"text or json."`
}

type diffArgs struct {
	Dirs     []string   `arg:"" optional:"" name:"dir" help:"${diffDirs}"`
	Against  string     `placeholder:"REF" help:"Read the old side from git, at the merge base of REF and HEAD."`
	ExitCode bool       `help:"Fail on any change."`
	Breaking bool       `help:"Fail on a change that can break a program's build, or its stored data."`
	Format   gen.Format `enum:"text,markdown,json" default:"text" help:"text, markdown or json."`
}

type inspectArgs struct {
	Dir string `arg:"" default:"." help:"A directory that holds a rulec.toml, or a bundled pack such as rulec:clang."`
}

type initArgs struct {
	Dir string `arg:"" default:"." help:"Where to start."`
}

// importArgs has a subcommand for each source of tables that rulec reads.
type importArgs struct {
	Go struct {
		Dir   string   `arg:"" help:"The directory of a Go package, which need not build."`
		Names []string `arg:"" name:"name" help:"A map, an array, a slice, a function or an integer type."`
		Test  string   `placeholder:"FILE" help:"Also write a Go test that compares the new code with the old."`
	} `cmd:"" help:"Print the rules for tables and enums in Go source."`
	Gperf struct {
		File string `arg:"" help:"A gperf input file."`
	} `cmd:"" help:"Print the rules for a gperf file."`
	Tblgen struct {
		File  string   `arg:"" help:"The output of llvm-tblgen --dump-json."`
		Class []string `required:"" help:"A class whose records become a table. Repeat it for more."`
		Key   []string `placeholder:"FIELD" help:"A field to take the keys of rows from. Default: the records' names."`
	} `cmd:"" help:"Print the rules for TableGen classes."`
}

type lspArgs struct {
	Stdio bool `hidden:"" help:"Some editors pass this, though there is no other way to talk."`
}

// run runs the subcommand of the given name, whose arguments have been parsed into c.
// For a nested one such as `import go`, the name is the last word.
func (c *commands) run(s cli.Session, name string) error {
	switch name {
	case "gen":
		return c.Gen.configure(s).Generate(c.Gen.Dirs...)
	case "check":
		return c.Check.configure(s).Check(c.Check.Dirs...)
	case "query":
		return runQuery(s, c.Query)
	case "diff":
		return runDiff(s, c.Diff)
	case "doc":
		return s.Doc(c.Doc.Dir)
	case "dump":
		return s.Dump(c.Dump.Dir)
	case "schema":
		return s.Schema()
	case "init":
		return s.Init(c.Init.Dir)
	case "go":
		return s.ImportGo(c.Import.Go.Dir, c.Import.Go.Names, c.Import.Go.Test)
	case "gperf":
		return s.ImportGperf(c.Import.Gperf.File)
	case "tblgen":
		return s.ImportTblgen(c.Import.Tblgen.File, c.Import.Tblgen.Class, c.Import.Tblgen.Key)
	case "lsp":
		return runLSP()
	case "version":
		return printVersion(s)
	}
	panic("rulec: no case for the subcommand " + name)
}

// configure returns s with the flags applied.
func (args buildArgs) configure(s cli.Session) cli.Session {
	s.Format = args.Format
	s.Strict = args.Strict
	return s
}

func runQuery(s cli.Session, args queryArgs) error {
	s.Format = args.Format
	query := gen.Query{Call: args.Call, Args: args.Args, Profile: args.Profile, Set: args.Set}
	return s.Query(args.Dir, query, args.Explain)
}

func runDiff(s cli.Session, args diffArgs) error {
	s.Format = args.Format
	failOn := cli.FailOn{Any: args.ExitCode, Breaking: args.Breaking}
	if args.Against != "" {
		return s.DiffAgainst(args.Against, args.Dirs, failOn)
	}
	if len(args.Dirs) != 2 {
		return errors.New("diff takes OLD and NEW, or --against REF")
	}
	return s.Diff(args.Dirs[0], args.Dirs[1], failOn)
}

func runLSP() error {
	if err := lsp.Serve(os.Stdin, os.Stdout, os.Stderr); err != nil {
		fmt.Fprintf(os.Stderr, "rulec: error: %v\n", err)
		return cli.ErrFault
	}
	return nil
}

func printVersion(s cli.Session) error {
	info, _ := debug.ReadBuildInfo()
	const format = "rulec %s, rule format %d, built with %s\n"
	_, err := fmt.Fprintf(s.Stdout, format, info.Main.Version, gen.RuleFormat, info.GoVersion)
	return err
}
