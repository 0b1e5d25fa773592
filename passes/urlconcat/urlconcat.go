// Package urlconcat defines an Analyzer that reports free text put into a URL without escaping.
package urlconcat

import (
	_ "embed" // for the manual page
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/engine/check"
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
	problem = fmt.Sprintf("%s is not escaped in %s%s: %s", check.Value(f), check.Place(f), check.Reason("though", f), f.Witness)
	if f.Remedy == urltext.None {
		return problem, "use url.PathEscape if the server wants its slashes escaped, and otherwise " + check.Encoder(urltext.EscapedPath, f)
	}
	return problem, "escape it with " + check.Remedy(f)
}
