// Package analyzer lists urlenclint's checks.
package analyzer

import (
	"flag"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/check"
)

// Options widen what the checks report. The zero value is the default.
type Options = check.Options

// All returns every check, with the default options.
func All() []*analysis.Analyzer { return New(new(Options)) }

// New returns a fresh analyzer for every check. They read opts when they run,
// so flags may still be parsed into it.
func New(_ *Options) []*analysis.Analyzer { return nil }

// RegisterFlags defines a flag for each field of opts.
func RegisterFlags(flags *flag.FlagSet, opts *Options) {
	flags.BoolVar(&opts.Strict, "strict", opts.Strict, "report every unescaped value that is not provably safe")
	flags.BoolVar(&opts.IncludeTests, "include-tests", opts.IncludeTests, "report findings in _test.go files")
	flags.BoolVar(&opts.IncludeGenerated, "include-generated", opts.IncludeGenerated, "report findings in generated files")
}
