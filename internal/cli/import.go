package cli

import (
	"fmt"
	"os"

	"github.com/rulec/rulec/gen"
)

// ImportGperf prints the rules for a gperf input file.
func (s Session) ImportGperf(path string) error { return s.importFile(path, gen.ImportGperf) }

// ImportTblgen prints the rules for the records of some classes, given the output of `llvm-tblgen --dump-json`.
// The key of a row comes from the first of keyFields that its class has, or else is the name of its record.
func (s Session) ImportTblgen(path string, classes, keyFields []string) error {
	if len(classes) == 0 {
		return s.usageError("name one with --class", "there is no class to import")
	}
	return s.importFile(path, func(name string, data []byte) (string, gen.Diagnostics) {
		return gen.ImportTblgen(name, data, classes, keyFields)
	})
}

// ImportGo prints the rules for tables and types of the Go package in dir, and writes a test unless testFile is "".
func (s Session) ImportGo(dir string, names []string, testFile string) error {
	rules, diagnostics := gen.ImportGo(dir, names, testFile)
	fmt.Fprint(s.Stdout, rules)
	return s.report(diagnostics)
}

// A converter turns the content of another generator's file into rules.
type converter func(name string, data []byte) (rules string, _ gen.Diagnostics)

func (s Session) importFile(path string, convert converter) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return s.usageError("name a file that can be read", "%v", err)
	}
	rules, diagnostics := convert(path, data)
	fmt.Fprint(s.Stdout, rules)
	return s.report(diagnostics)
}
