package gen

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/rulec/rulec/gen/internal/diag"
	"github.com/rulec/rulec/gen/internal/emit"
	"github.com/rulec/rulec/gen/internal/lower"
	"github.com/rulec/rulec/gen/internal/model"
	"github.com/rulec/rulec/gen/internal/prove"
	"github.com/rulec/rulec/gen/internal/sat"
	"github.com/rulec/rulec/gen/internal/spec"
	"github.com/rulec/rulec/gen/internal/suite"
	"github.com/rulec/rulec/gen/internal/write"
)

// lower returns the model of the rules, or nil if errs holds an error.
// It drops the definitions from the input, so it can be called only once.
func (in *input) lower(errs *diag.List) *model.Package {
	pkg := lower.Package(in.source, in.outBase, in.host, errs)
	if errs.ErrorCount() > 0 {
		return nil
	}
	// The TOML trees of the definitions are most of a large run's memory, so let the collector have them.
	in.source.File = &spec.File{Package: in.source.Package, Templates: in.source.Templates}
	return pkg
}

// lowerAndProve is like lower, but also runs the examples and the proofs. It stops early if ctx is done.
func (in *input) lowerAndProve(ctx context.Context, errs *diag.List) *model.Package {
	pkg := in.lower(errs)
	if pkg == nil || ctx.Err() != nil {
		return nil
	}
	in.checkGoVersion(pkg, errs)
	prove.Package(ctx, pkg, errs)
	if errs.ErrorCount() > 0 {
		return nil
	}
	return pkg
}

// compile returns everything that the rules generate. The output is complete only if errs holds no error.
func (in *input) compile(errs *diag.List) write.Output {
	output := in.emptyOutput()
	pkg := in.lowerAndProve(context.Background(), errs)
	if pkg == nil {
		return output
	}

	// The pages come first: the Go code lists them in its record, and must avoid the Go names that they declare.
	in.addPages(pkg, &output, errs)
	record := write.Record{Rules: in.rulesFromOut, Pages: slices.Sorted(maps.Keys(output.Files))}
	names := in.findTemplateNames(pkg, output)
	names.reserve(pkg)

	goFiles := in.emit(pkg, record, errs)
	names.checkClashes(pkg, goFiles, errs)
	maps.Copy(output.Files, goFiles)
	return output
}

// check is like compile, for a caller that wants only the diagnostics. It skips the Go code and the text of the
// reference, which are most of the work. It returns the output so that the caller can check the regions.
func (in *input) check(ctx context.Context, errs *diag.List) write.Output {
	output := in.emptyOutput()
	pkg := in.lowerAndProve(ctx, errs)
	if pkg != nil {
		in.checkPages(pkg, &output, errs)
	}
	return output
}

func (in *input) emptyOutput() write.Output {
	return write.Output{Dir: in.outName, Files: map[string][]byte{}}
}

// emit returns the Go code and its tests, by file name.
func (in *input) emit(pkg *model.Package, record write.Record, errs *diag.List) map[string][]byte {
	// One goroutine chooses the test cases and computes their answers while this one builds the code.
	var tests *suite.Suite
	var wg sync.WaitGroup
	budget := &sat.Budget{Left: pkg.ProofBudget}
	wantsTests := in.source.Package.Tests.Or(true)
	if wantsTests {
		wg.Add(1)
		go func() {
			defer wg.Done()
			tests = suite.Of(pkg, budget)
		}()
	}
	files := emit.Code(pkg, record.Notes())
	wg.Wait()

	if budget.Spent() {
		prove.OutOfBudget(pkg, in.source.Manifest.At(0), errs)
		return nil
	}
	if tests != nil {
		files.AddTests(tests)
	}
	return files.Render(errs)
}
