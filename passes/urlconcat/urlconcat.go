// Package urlconcat defines an Analyzer that reports free text put into a URL without escaping.
package urlconcat

import (
	_ "embed" // for the manual page
	"fmt"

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
	return check.Check{Name: fault.URLConcat, Doc: doc, Word: word}.Analyzer(opts)
}

func word(f fault.Fault) (problem, remedy string) {
	problem = fmt.Sprintf("%s%s is not escaped in %s: %s", check.Value(f), evidence(f), f.Component, f.Witness)
	if f.Remedy == urltext.None {
		return problem, "use url.PathEscape if the server wants its slashes escaped, and otherwise " + check.Encoder(urltext.EscapedPath)
	}
	return problem, "escape it with " + check.Encoder(f.Remedy)
}

func evidence(f fault.Fault) string {
	switch {
	case f.Sign == fault.ByOrigin && len(f.Steps) > 0:
		return " (decoded text)"
	case f.Sign == fault.ByOrigin && f.Origin == term.FromAnywhere:
		return " (" + check.Origin(term.FromFileName) + ")"
	case f.Sign == fault.ByOrigin && f.Value != nil:
		return " (" + check.Origin(f.Origin) + ")"
	case f.Sign == fault.ByName:
		return fmt.Sprintf(" (free text, by the name %q)", f.Detail)
	case f.Sign == fault.BySibling:
		return " (which this file escapes elsewhere)"
	case f.Sign == fault.ByNeighbours:
		return " (unlike the values beside it)"
	case f.Sign == fault.ByPair:
		return " (the value of any key)"
	}
	return ""
}
