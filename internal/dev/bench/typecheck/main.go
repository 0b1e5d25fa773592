// Typecheck is the least that the command could cost: its driver, with an analyzer that does nothing.
// Given a new key as its argument, it checks the module's own code again, but no dependency.
package main

import (
	"context"
	"log"
	"os"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/command/cache"
	"github.com/urlenclint/urlenclint/internal/command/driver"
)

func main() {
	nothing := &analysis.Analyzer{Name: "nothing", Doc: "do nothing", Run: func(*analysis.Pass) (any, error) { return nil, nil }}
	driver.TuneCollector()
	if _, err := driver.Run(context.Background(), driver.Config{
		Patterns: []string{"./..."}, Analyzers: []*analysis.Analyzer{nothing},
		OptionsKey: os.Args[1], SkipTests: true, CacheDir: cache.DefaultDir(),
	}); err != nil {
		log.Panic(err) // status 1 would pass for findings
	}
}
