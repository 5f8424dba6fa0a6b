package emit

import (
	"io/fs"
	"testing"

	"github.com/rulec/rulec/gen/internal/gofile"
	"github.com/rulec/rulec/gen/internal/harness"
	"github.com/rulec/rulec/gen/internal/kernel"
)

// EditSources has the emitter copy from edited kernels and an edited harness, until the test ends.
func EditSources(t *testing.T, edit func(fs.FS) fs.FS) {
	swap := func(source *func() *gofile.Source, files fs.FS) {
		original := *source
		edited := gofile.ParseSource(edit(files), "*.go")
		*source = func() *gofile.Source { return edited }
		t.Cleanup(func() { *source = original })
	}
	swap(&sharedKernels, kernel.Shared)
	swap(&variantKernel, kernel.Variant)
	swap(&harnessSource, harness.Source)
}
