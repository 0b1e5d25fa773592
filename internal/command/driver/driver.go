// Package driver runs analyzers on packages without compiling anything.
package driver

import (
	"context"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/command/finding"
	"github.com/urlenclint/urlenclint/internal/command/golist"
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
	// Facts must not depend on options.
	OptionsKey string

	// CacheDir holds results between runs; empty turns caching off.
	// The command uses cache.DefaultDir().
	CacheDir string

	// Overlay replaces the content of existing Go files, by absolute path.
	Overlay map[string][]byte

	// Changed, if set, narrows the report to the packages that an edit to these
	// files can affect: their own, and all that import those.
	Changed []string

	// Progress, if set, is told how many packages are done, out of those found
	// to be needed so far, dependencies included. Calls never overlap.
	Progress func(done, total int)
}

// Result is the outcome of a run that was able to start.
type Result struct {
	Findings []finding.Finding // sorted by finding.Compare, without duplicates
	Errors   []PackageError    // sorted by package
	Packages int               // how many the patterns matched
	Imports  Imports           // among the packages that the user can edit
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
	if err := analysis.Validate(config.Analyzers); err != nil {
		return Result{}, err
	}
	r := newRun(config)
	registerFacts(r.factAnalyzers)
	listing, err := r.list(ctx)
	if err != nil {
		return Result{}, err
	}
	var roots []*unit
	r.units, roots = newGraph(listing.Packages, config.Changed)
	r.await(ctx, roots)
	if ctx.Err() != nil {
		return Result{}, context.Cause(ctx)
	}
	r.cache.Trim()
	return r.result(listing), nil
}

func (r *run) result(listing golist.Listing) Result {
	result := Result{Imports: r.units.imports()}
	problems := map[string][]Problem{}
	for _, pattern := range listing.Unmatched {
		problems[pattern] = []Problem{{Message: "matched no packages"}}
	}
	for _, p := range listing.Packages {
		u := r.units[p.ImportPath]
		if !p.DepOnly && p.ForTest == "" {
			result.Packages++
		}
		result.Findings = append(result.Findings, u.findings...)
		found := u.problems
		if p.Error != nil {
			found = append([]Problem{listProblem(p.Error, r.config.Dir)}, found...)
		}
		// A package and its build for tests share most of their problems.
		for _, problem := range found {
			if !slices.Contains(problems[p.Path()], problem) {
				problems[p.Path()] = append(problems[p.Path()], problem)
			}
		}
	}
	slices.SortStableFunc(result.Findings, finding.Compare)
	result.Findings = slices.CompactFunc(result.Findings, func(a, b finding.Finding) bool { return finding.Compare(a, b) == 0 })
	for _, path := range slices.Sorted(maps.Keys(problems)) {
		result.Errors = append(result.Errors, PackageError{path, problems[path]})
	}
	return result
}
