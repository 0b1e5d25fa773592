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
	value, decoder := check.Value(f), check.LastDecoder(f)
	switch f.Kind {
	case fault.DroppedError:
		return fmt.Sprintf("the error of %s is dropped, though nothing has checked the escapes in %s: %s", decoder, value, f.Witness), "handle the error"
	case fault.DecodedBase64:
		return fmt.Sprintf("%s is base64, whose \"+\" %s takes for a space: %s", value, decoder, f.Witness), `keep its "+", as url.PathUnescape does`
	case fault.RouterLosesPlus:
		return fmt.Sprintf("%s makes the router decode path parameters as a form: %s", f.Detail, f.Witness),
			"turn the router's decoding off, and call url.PathUnescape on the parameters"
	}
	text, rules := "a path", "a query"
	if f.Remedy == urltext.QueryUnescape {
		text, rules = rules, text
	}
	return fmt.Sprintf("%s is encoded as in %s, and %s decodes it as in %s: %s", value, text, decoder, rules, f.Witness), "use " + f.Remedy.String()
}
