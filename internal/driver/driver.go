// Package driver runs analyzers on packages without compiling anything.
package driver

import (
	"context"
	"errors"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/finding"
)

// Config says what to check, and how.
type Config struct {
	Dir        string   // where patterns are resolved; empty for the working directory
	Patterns   []string // as for go vet: packages, or the files of one; none means "."
	BuildFlags []string // for the go command, such as "-tags=a,b"
	Env        []string // the go command's whole environment; nil for this process's

	// Analyzers report on the matched packages. Those with facts, among them
	// and their requirements, also run on dependencies.
	Analyzers []*analysis.Analyzer
	// OptionsKey must differ whenever the analyzers' options do.
	OptionsKey string

	// CacheDir holds results between runs; empty turns caching off.
	// The command uses cache.DefaultDir().
	CacheDir string

	// Overlay replaces the content of existing Go files, by absolute path.
	Overlay map[string][]byte

	// Progress, if set, is told how many of the packages, dependencies
	// included, are done. Calls never overlap.
	Progress func(done, total int)
}

// Result is the outcome of a run that was able to start.
type Result struct {
	Findings []finding.Finding // sorted by finding.Compare, without duplicates
	Errors   []PackageError    // sorted by package
	Packages int               // how many the patterns matched
}

// A PackageError names a package that could not be loaded, compiled or analysed.
// A pattern that matches nothing is one too, with the pattern as Package.
type PackageError struct {
	Package  string
	Problems []Problem // at least one
}

// A Problem is one error message.
type Problem struct {
	File         string // absolute; empty if the problem has no position
	Line, Column int    // from 1; 0 if unknown
	Message      string
}

// Run checks the packages that config matches. It returns an error only if it
// could check nothing: the go command failed or is too new, or ctx ended.
func Run(ctx context.Context, config Config) (Result, error) {
	return Result{}, errors.New("the driver is not written yet")
}
