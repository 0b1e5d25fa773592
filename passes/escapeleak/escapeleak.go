// Package escapeleak defines an Analyzer that reports encoded text used where plain text is expected.
package escapeleak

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
	return check.Check{Name: fault.EscapeLeak, Doc: doc, Word: word}.Analyzer(opts)
}

func word(f fault.Fault) (problem, remedy string) {
	switch {
	case f.Kind == fault.LeakedIntoFormat && f.Detail != "":
		return fmt.Sprintf("the escape %s in a printf format is read as a verb: %s", f.Detail, f.Witness), `write "%%" for its "%"`
	case f.Kind == fault.LeakedIntoFormat:
		return fmt.Sprintf("%s is percent-encoded, and is used as a printf format: %s", check.Value(f), f.Witness), `print it with "%s"`
	case f.Kind == fault.NeverDecoded:
		return fmt.Sprintf("the router leaves %s percent-encoded, and nothing here decodes it: %s", check.Value(f), f.Witness),
			"decode it once with url.PathUnescape, wherever the router has not"
	case f.Kind == fault.PairsNeverDecoded:
		return fmt.Sprintf("a query is split by hand, and nothing here decodes its keys and values: %s", f.Witness), "use url.ParseQuery"
	}
	problem = fmt.Sprintf("%s is percent-encoded, and is used as %s: %s", check.Value(f), role(f), f.Witness)
	switch {
	case f.Origin == term.FromUserinfo:
		return problem, "use Username and Password"
	case len(f.Codings) > 0:
		return problem, "pass the plain text"
	case f.Origin == term.FromObjectKey:
		return problem, "decode it with url.QueryUnescape, or use URLDecodedKey"
	}
	return problem, "decode it with url.PathUnescape, or use a parsed URL's Path"
}

func role(f fault.Fault) string {
	switch f.Sink {
	case term.ToFile:
		return "a file name"
	case term.ToObjectKey:
		return "an object key"
	case term.ToLookup:
		return "a map key"
	case term.ToBasicAuth:
		return "Basic credentials"
	}
	return "a part of a data source name that is never decoded"
}
