// Package driver runs analyzers on packages without compiling anything.
package driver

import (
	"context"
	"path/filepath"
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
	// and their requirements, also run on dependencies. A fact must have the methods of [packable].
	Analyzers []*analysis.Analyzer
	// OptionsKey must differ whenever the analyzers' options do.
	// Facts must not depend on options, nor those about other files on test files.
	OptionsKey string

	// Named lists packages, by directory or import path, on which ForNamed report instead of Analyzers.
	Named    []string
	ForNamed []*analysis.Analyzer

	// SkipTests says that no finding is wanted in a _test.go file, unless its package has no other files.
	// Such files are then compiled only as far as they bear on fixes, so their errors may go unnoticed.
	SkipTests bool

	// Next, if set, describes a run that is likely to follow on the same code, by its fields above from Analyzers on.
	// Its analyzers run first, on the packages that are checked whole, and it will find their findings in the cache.
	Next *Config

	// CacheDir holds results between runs; empty turns caching off.
	// The command uses cache.DefaultDir().
	CacheDir string

	// Overlay replaces or adds files, by absolute path. A nil content hides the file.
	Overlay map[string][]byte

	// Wanted, if set, narrows the report to the files that it accepts.
	// A package that has no files is asked about by its directory.
	Wanted func(path string) bool
	// WantsTemplates says that Wanted accepts some template file, which any package may read.
	WantsTemplates bool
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
	Packages int               // how many were reported on
	Files    []string          // those that were reported on, sorted
	Imports  Imports           // among the packages that the user can edit
	Overlay  map[string][]byte // what GOFLAGS=-overlay replaced
}

// A PackageError names a package that could not be loaded, compiled or analysed.
// A pattern that matches nothing is one too, with the pattern as Package.
type PackageError struct {
	Package  string
	Problems []Problem // at least one
	Kind     ErrorKind
	// Importers are the packages of the report that import this one, directly or not.
	// TestImporters are those of which only the tests do.
	Importers, TestImporters []string
}

// An ErrorKind says what became of a package with an error.
type ErrorKind uint8

// The kinds.
const (
	Unchecked   ErrorKind = iota // none of it was checked
	Unmatched                    // it is a pattern that names no code
	Missing                      // it is imported, and the go command cannot find it
	Broken                       // it does not compile, and was checked as far as it goes
	BrokenTests                  // only its tests do not compile, and it was checked without them
	Echo                         // it imports a package with an error, which may be the cause
)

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
	// Neither an analyzer nor a slow disk can be interrupted, so the work is left to end on its own.
	var result Result
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = newRun(config).checkAll(ctx)
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return Result{}, context.Cause(ctx)
	}
}

func (r *run) checkAll(ctx context.Context) (Result, error) {
	listing, err := r.list(ctx)
	if err != nil {
		return Result{}, err
	}
	var roots []*unit
	r.units, roots = newGraph(listing.Packages, r.config)
	r.await(ctx, roots)
	r.retryWithoutTests(ctx, roots)
	if ctx.Err() != nil {
		return Result{}, context.Cause(ctx)
	}
	r.cache.Trim()
	return r.result(listing, roots), nil
}

func (c Config) wants(path string) bool { return c.Wanted == nil || c.Wanted(path) }

func (c Config) names(u *unit) bool {
	return slices.Contains(c.Named, u.Dir) || slices.Contains(c.Named, u.Path())
}

func (r *run) result(listing golist.Listing, roots []*unit) Result {
	result := Result{Errors: r.errors(listing, roots), Imports: r.units.imports(), Overlay: r.flagOverlay}
	packages := map[string]bool{}
	for _, u := range roots {
		packages[u.subject()] = true
		if u.testsFailed() {
			if u = u.withoutTests; u == nil {
				continue
			}
		}
		result.Files = append(result.Files, slices.DeleteFunc(slices.Concat(u.files(), u.templates.Opened), func(file string) bool { return !r.config.wants(file) })...)
		for _, f := range u.findings {
			if r.config.wants(f.File) {
				result.Findings = append(result.Findings, f)
			}
		}
	}
	result.Packages = len(packages)
	result.Tidy()
	return result
}

// Tidy sorts the findings and files, and drops duplicates.
func (r *Result) Tidy() {
	slices.SortStableFunc(r.Findings, finding.Compare)
	r.Findings = slices.CompactFunc(r.Findings, func(a, b finding.Finding) bool {
		// Several packages may run one template, and word its fault differently.
		return finding.Compare(a, b) == 0 || a.Span == b.Span && a.Check == b.Check && filepath.Ext(a.File) != ".go"
	})
	slices.Sort(r.Files)
	r.Files = slices.Compact(r.Files)
}

// Checked reports whether a file is among r.Files.
func (r Result) Checked(file string) bool {
	_, found := slices.BinarySearch(r.Files, file)
	return found
}
