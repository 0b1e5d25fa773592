package vettool

import (
	"os"
	"path/filepath"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/urlenclint/urlenclint/internal/engine/scope"
)

// bypassCache keeps Go 1.26 from caching findings, or the results of local packages.
//
// That release files a run for facts alone under the same key as a run for
// findings. After "go vet ./app", the packages that app imports look clean; in
// the opposite order, their findings are replayed with app's.
// The go command hands a directory on to importers as it would a file of
// facts, but cannot cache it. Nor can it hash one, so whatever imports such a
// package must stay out of the cache too.
func bypassCache(request *unitchecker.Config) error {
	const inside = "facts"
	bypass := !request.VetxOnly || kindOf(request) == scope.Local
	for path, facts := range request.PackageVetx {
		if info, err := os.Stat(facts); err == nil && info.IsDir() {
			request.PackageVetx[path] = filepath.Join(facts, inside)
			bypass = true
		}
	}
	if !bypass {
		return nil
	}
	dir := request.VetxOutput
	request.VetxOutput = filepath.Join(dir, inside)
	return os.Mkdir(dir, 0o777)
}

func kindOf(request *unitchecker.Config) scope.Kind {
	if module := request.Module; module != nil {
		return scope.Of(request.ImportPath, module.Path, module.Version)
	}
	return scope.Of(request.ImportPath, request.ModulePath, request.ModuleVersion) // all that Go 1.26 gives
}
