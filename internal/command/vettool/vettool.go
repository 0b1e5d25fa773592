// Package vettool speaks the protocol of go vet -vettool and go fix -fixtool.
//
// unitchecker does the work. This package amends the go command's request
// first, to spare it needless work and to get round a fault in Go 1.26.
package vettool

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime/debug"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/urlenclint/urlenclint/analyzer"
	"github.com/urlenclint/urlenclint/internal/command/goversion"
	"github.com/urlenclint/urlenclint/internal/engine"
)

// Invoked reports whether args, without the program's name, come from go vet or go fix.
func Invoked(args []string) bool {
	return len(args) > 0 && (args[0] == "-V=full" || args[0] == "-flags" || isRequest(args[len(args)-1]))
}

func isRequest(path string) bool { return filepath.IsAbs(path) && filepath.Base(path) == "vet.cfg" }

// Main answers the go command's request in os.Args, and exits.
func Main() {
	var options analyzer.Options
	analyzer.RegisterFlags(flag.CommandLine, &options)
	serve(engine.Analyzer, analyzer.New(&options))
}

// serve runs checks, or on a dependency just the analyzer that gives them facts.
func serve(facts *analysis.Analyzer, checks []*analysis.Analyzer) {
	log.SetFlags(0)
	log.SetPrefix("urlenclint: ")
	// The go command exports GOVERSION. It hides an error in answer to -flags,
	// but shows one in answer to -V=full, and then stops.
	goVersion := os.Getenv("GOVERSION")
	if err := goversion.Check(goVersion); err != nil && os.Args[1] != "-flags" {
		log.Fatal(err)
	}
	if path := os.Args[len(os.Args)-1]; isRequest(path) {
		// Most packages are done before the heap is worth collecting.
		if os.Getenv("GOGC") == "" {
			debug.SetGCPercent(400)
		}
		request, err := amend(path, goVersion)
		if err != nil {
			log.Fatal(err)
		}
		if request.VetxOnly {
			unitchecker.Run(path, []*analysis.Analyzer{facts})
		}
	}
	unitchecker.Main(checks...)
}

// amend rewrites the request in the file at path.
func amend(path, goVersion string) (*unitchecker.Config, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	request := new(unitchecker.Config)
	if err := json.Unmarshal(data, request); err != nil {
		return nil, fmt.Errorf("reading %s: %w", path, err)
	}
	if goversion.Language(goVersion) == "go1.26" {
		if err := bypassCache(request); err != nil {
			return nil, err
		}
	}
	if request.VetxOnly {
		if err := useOutline(request, filepath.Dir(path)); err != nil {
			return nil, err
		}
	}
	if data, err = json.Marshal(request); err != nil {
		return nil, err
	}
	return request, os.WriteFile(path, data, 0o666)
}
