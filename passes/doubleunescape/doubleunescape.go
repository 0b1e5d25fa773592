// Package doubleunescape defines an Analyzer that reports text that is percent-decoded twice.
package doubleunescape

import (
	_ "embed" // for the manual page
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/engine/check"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
)

//go:embed doc.txt
var doc string

// Analyzer is the check with the default options.
var Analyzer = New(new(check.Options))

// New returns the check with options of its own.
func New(opts *check.Options) *analysis.Analyzer {
	return check.Check{Name: fault.DoubleUnescape, Doc: doc, Word: word}.Analyzer(opts)
}

func word(f fault.Fault) (problem, remedy string) {
	if f.Kind == fault.DecodedSometimes {
		return fmt.Sprintf("%s on %s, which the router has decoded unless the request has a RawPath: %s", check.LastStep(f), check.Value(f), f.Witness),
			`decode it only if URL.RawPath != ""`
	}
	why := "which is decoded already"
	if len(f.Steps) == 1 && f.Origin != term.FromAnywhere && f.Value != nil {
		why = "which is " + check.Origin(f.Origin) + " and so decoded already"
	}
	return fmt.Sprintf("%s on %s, %s: %s", check.LastStep(f), check.Value(f), why, f.Witness), "use it as it is"
}
