// Package analyzer lists urlenclint's checks.
package analyzer

import (
	"flag"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/engine/check"
	"github.com/urlenclint/urlenclint/passes/doubleescape"
	"github.com/urlenclint/urlenclint/passes/doubleunescape"
	"github.com/urlenclint/urlenclint/passes/escapeleak"
	"github.com/urlenclint/urlenclint/passes/lateunescape"
	"github.com/urlenclint/urlenclint/passes/urlconcat"
	"github.com/urlenclint/urlenclint/passes/urldirective"
	"github.com/urlenclint/urlenclint/passes/urlfield"
	"github.com/urlenclint/urlenclint/passes/urljoin"
	"github.com/urlenclint/urlenclint/passes/urlliteral"
	"github.com/urlenclint/urlenclint/passes/wrongescape"
	"github.com/urlenclint/urlenclint/passes/wrongunescape"
)

// Options widen what the checks report. The zero value is the default.
type Options = check.Options

// All returns every check, with the default options.
func All() []*analysis.Analyzer { return New(new(Options)) }

// New returns a fresh analyzer for every check. They read opts when they run,
// so flags may still be parsed into it.
func New(opts *Options) []*analysis.Analyzer {
	return []*analysis.Analyzer{
		wrongescape.New(opts),
		doubleescape.New(opts),
		urlconcat.New(opts),
		doubleunescape.New(opts),
		wrongunescape.New(opts),
		lateunescape.New(opts),
		urlfield.New(opts),
		urljoin.New(opts),
		urlliteral.New(opts),
		escapeleak.New(opts),
		urldirective.New(opts),
	}
}

// RegisterFlags defines a flag for each field of opts.
func RegisterFlags(flags *flag.FlagSet, opts *Options) {
	flags.BoolVar(&opts.Strict, "strict", opts.Strict, "report every unescaped value that is not provably safe")
	flags.BoolVar(&opts.IncludeTests, "include-tests", opts.IncludeTests, "report findings in _test.go files and test support")
	flags.BoolVar(&opts.IncludeGenerated, "include-generated", opts.IncludeGenerated, "report findings in generated files")
	flags.BoolVar(&opts.UnsafeFixes, "unsafe-fixes", opts.UnsafeFixes, "also offer fixes that trust code or servers out of view")
}
