// Package wrongunescape defines an Analyzer that reports a decoder that does not fit, or whose error is dropped.
package wrongunescape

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
	return check.Check{Name: fault.WrongUnescape, Doc: doc, Word: word}.Analyzer(opts)
}

func word(f fault.Fault) (problem, remedy string) {
	value := check.Value(f)
	switch f.Kind {
	case fault.DroppedError:
		return fmt.Sprintf("the error of %s on %s is dropped, though it comes from outside: %s", check.LastStep(f), value, f.Witness), "handle the error"
	case fault.DecodedBase64:
		return fmt.Sprintf("%s on %s, which is base64: %s", check.LastStep(f), value, f.Witness), `keep its "+", as url.PathUnescape does`
	case fault.RouterLosesPlus:
		return fmt.Sprintf("%s makes the router decode path parameters as a form: %s", f.Detail, f.Witness),
			"turn the router's decoding off, and call url.PathUnescape on the parameters"
	}
	text := "path text"
	if f.Remedy == urltext.QueryUnescape {
		text = "query text"
	}
	return fmt.Sprintf("%s on %s, which is %s: %s", check.LastStep(f), value, text, f.Witness), "use " + f.Remedy.String()
}
