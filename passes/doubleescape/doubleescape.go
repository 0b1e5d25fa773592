// Package doubleescape defines an Analyzer that reports text that is percent-encoded twice.
package doubleescape

import (
	_ "embed" // for the manual page
	"fmt"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/engine/check"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

//go:embed doc.txt
var doc string

// Analyzer is the check with the default options.
var Analyzer = New(new(check.Options))

// New returns the check with options of its own.
func New(opts *check.Options) *analysis.Analyzer {
	return check.Check{Name: fault.DoubleEscape, Doc: doc, Word: word}.Analyzer(opts)
}

func word(f fault.Fault) (problem, remedy string) {
	value := check.Value(f)
	if f.Kind == fault.EscapedTwice {
		problem = fmt.Sprintf("%s is escaped twice, the second time by %s: %s", value, check.LastStep(f), f.Witness)
		if f.Remedy == urltext.None {
			return problem, "escape it once"
		}
		return problem, fmt.Sprintf("escape it once, for %s with %s", f.Component, check.Encoder(f.Remedy))
	}
	problem = fmt.Sprintf("%s is already encoded, and %s escapes it again: %s", value, f.Consumer, f.Witness)
	if len(f.Steps) > 0 && !strings.HasSuffix(value, ".Encode()") {
		problem = fmt.Sprintf("%s is escaped by %s, and again by %s: %s", value, check.LastStep(f), f.Consumer, f.Witness)
	}
	switch f.Sink {
	case term.ToPathField:
		return problem, "store plain text in Path, and encoded text in RawPath"
	case term.ToFragment:
		return problem, "store plain text in Fragment, and encoded text in RawFragment"
	}
	return problem, "pass the plain text"
}
