// Package urlliteral defines an Analyzer that reports a constant URL that is already wrong.
package urlliteral

import (
	_ "embed" // for the manual page
	"fmt"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/engine/check"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
)

//go:embed doc.txt
var doc string

// Analyzer is the check with the default options.
var Analyzer = New(new(check.Options))

// New returns the check with options of its own.
func New(opts *check.Options) *analysis.Analyzer {
	return check.Check{Name: fault.URLLiteral, Doc: doc, Word: word}.Analyzer(opts)
}

func word(f fault.Fault) (problem, remedy string) {
	detail, _, _ := strings.Cut(f.Detail, "; it is written")
	problem = "in the constant text of " + check.URL(f) + ", " + detail
	if f.Advice == "" {
		return problem, "encode the text as UTF-8, and escape it once"
	}
	return problem, fmt.Sprintf("write %q", f.Advice)
}
