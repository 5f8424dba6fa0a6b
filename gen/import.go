package gen

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/importer"
	"github.com/rulec/rulec/gen/internal/load"
	"github.com/rulec/rulec/gen/internal/write"
)

// ImportGperf converts a gperf input file, and returns the text of a rule file. It does not read the disk: data is the
// content of the file, and name appears in messages and may name the table. If any diagnostic is an error, the text
// is empty.
func ImportGperf(name string, data []byte) (string, Diagnostics) {
	var errs diag.List
	rules := importer.Gperf(load.NewFile(name, data), &errs)
	return importResult(rules, &errs)
}

// ImportTblgen is like [ImportGperf], but data is the output of `llvm-tblgen --dump-json`. The records of each of the
// given classes become the rows of a table.
//
// The key of a row comes from the first of keyFields that its class has. If the class has none of them, the key is
// the name of the record.
func ImportTblgen(name string, data []byte, classes, keyFields []string) (string, Diagnostics) {
	var errs diag.List
	rules := importer.Tblgen(load.NewFile(name, data), classes, keyFields, &errs)
	return importResult(rules, &errs)
}

// ImportGo converts the named tables and integer types of the Go package in dir, and returns the text of a rule file.
// The package need not compile. If any diagnostic is an error, the text is empty.
//
// Unless testFile is "", ImportGo also writes a Go test to that path, which compares the generated code with the old
// code. It overwrites a file only if that is such a test from an earlier import.
func ImportGo(dir string, names []string, testFile string) (string, Diagnostics) {
	var errs diag.List
	packageDir := load.Open(dir)
	source, err := load.ReadGoPackage(packageDir)
	switch {
	case err != nil:
		errs.Errorf(diag.Pos{}, "%v", err).Fix("name the directory of a Go package")
	case len(source.Files) == 0:
		errs.Errorf(diag.Pos{}, "%s has no Go files", dir).Fix("name the directory of a Go package")
	case testFile != "" && !strings.HasSuffix(testFile, "_test.go"):
		errs.Errorf(diag.Pos{}, "%s is no name for a Go test", testFile).Fix("end it in _test.go")
	}
	if errs.ErrorCount() > 0 {
		return importResult("", &errs)
	}

	// The test from an earlier import is not part of the code to convert.
	source.Files = slices.DeleteFunc(source.Files, func(f load.GoSource) bool { return isImportTest(f.File) })
	request := importer.GoRequest{
		Source:   source,
		Imports:  func(paths []string) map[string]load.GoPackage { return load.ImportGo(packageDir, paths) },
		Names:    names,
		WantTest: testFile != "",
	}
	rules, test := importer.Go(request, &errs)
	if testFile != "" && errs.ErrorCount() == 0 {
		writeImportTest(testFile, test, &errs)
	}
	return importResult(rules, &errs)
}

// isImportTest reports whether ImportGo wrote a file.
func isImportTest(file *diag.File) bool { return strings.HasPrefix(file.Text, importer.GoTestHeader) }

func writeImportTest(path, test string, errs *diag.List) {
	dir := load.Open(filepath.Dir(path))
	existing, _ := dir.Read(filepath.Base(path)) // an unreadable file comes back empty, and so is not overwritten
	if write.Exists(path) && !isImportTest(existing) {
		errs.Errorf(existing.At(0), "this file is there already, and the importer did not write it").
			Fix("give --test another name")
		return
	}
	var plan write.Plan
	plan.AddUnchecked(path, []byte(test))
	plan.Apply(errs)
}

// importResult returns the rules and their diagnostics. After an error it withholds the rules.
func importResult(rules string, errs *diag.List) (string, Diagnostics) {
	if errs.ErrorCount() > 0 {
		rules = ""
	}
	return rules, diagnosticsOf(errs)
}
