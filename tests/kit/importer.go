package kit

import (
	"go/importer"
	"go/types"
	"sync"
)

// All tests share one importer, as it caches what it has loaded. It is not safe for concurrent use.
var (
	standardImporter     = importer.Default()
	standardImporterLock sync.Mutex
)

// ImportStandard returns the types of a package of the standard library. Parallel tests may call it.
func ImportStandard(path string) (*types.Package, error) {
	standardImporterLock.Lock()
	defer standardImporterLock.Unlock()
	return standardImporter.Import(path)
}
