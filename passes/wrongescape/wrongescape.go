// Package wrongescape defines an Analyzer that reports an encoder that does not fit the component.
package wrongescape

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
	return check.Check{Name: fault.WrongEscape, Doc: doc, Word: word}.Analyzer(opts)
}

func word(f fault.Fault) (problem, remedy string) {
	value := check.Value(f)
	switch f.Kind {
	case fault.EscapedSlashes:
		how := check.LastStep(f)
		if len(f.Steps) == 0 {
			how = f.Consumer
		}
		return fmt.Sprintf("%s escapes the slashes of the path %s: %s", how, value, f.Witness), "escape it with " + check.Encoder(urltext.EscapedPath)
	case fault.EscapedURL:
		return fmt.Sprintf("%s escapes the delimiters of %s, which is a whole URL or query: %s", check.LastStep(f), value, f.Witness), "escape only the values in it"
	case fault.EscapedHost:
		return fmt.Sprintf("the host %s is percent-encoded: %s", value, f.Witness), "use idna.Lookup.ToASCII, since hosts take no percent-encoding"
	}
	return fmt.Sprintf("%s on %s in %s: %s", check.LastStep(f), value, f.Component, f.Witness), "use " + check.Encoder(f.Remedy)
}
