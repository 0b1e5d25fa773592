// Package urlfield defines an Analyzer that reports url.URL's decoded and encoded fields mixed up.
package urlfield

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
	return check.Check{Name: fault.URLField, Doc: doc, Word: word}.Analyzer(opts)
}

func word(f fault.Fault) (problem, remedy string) {
	switch f.Kind {
	case fault.QueryInPath:
		if f.Origin == term.FromRequestURL {
			return fmt.Sprintf(`the request's URL is put in %s, which escapes its "%%" and its "?": "/a%%20b?c" arrives as "/a%%2520b%%3Fc"`, check.Consumer(f)),
				"parse the text as a URL"
		}
		return fmt.Sprintf(`a query is put in %s, which escapes its "?": %s`, check.Consumer(f), f.Witness), "put the query in RawQuery, or parse the text as a URL"
	case fault.MarkInRawQuery:
		return fmt.Sprintf(`the query given to %s starts with "?", which joins its first key: %s`, check.Consumer(f), f.Witness), `drop the "?"`
	case fault.QueryCopyEdited:
		return fmt.Sprintf("%s edits the copy that URL.Query returns: the change to %q does not arrive", f.Consumer, f.Detail), "store the edited query in RawQuery"
	case fault.StaleRawPath:
		return fmt.Sprintf("%s is edited but RawPath is not, so escaped slashes are lost: %s", check.Value(f), f.Witness), "make the same edit to RawPath"
	case fault.PathCopiedAlone:
		return fmt.Sprintf("a new URL takes the Path of another without its RawPath, so escaped slashes are lost: %s", f.Witness), "copy RawPath too"
	case fault.DecodedPathSplit:
		return fmt.Sprintf("a URL's decoded Path is split, so an escaped slash ends a segment too: %s", f.Witness), "split EscapedPath(), and decode each segment"
	case fault.RoutedDecoded:
		return fmt.Sprintf("this router matches the decoded path, so an escaped slash ends a route's parameter: %s", f.Witness),
			"use " + f.Detail + ", and see that each parameter is decoded once"
	case fault.RawPathRead:
		return fmt.Sprintf("%s is empty unless the path has unusual escapes: %s", check.Value(f), f.Witness), "use EscapedPath()"
	case fault.PlainCutFromRawPath:
		return fmt.Sprintf("%s is cut from Path, and as it is from RawPath, where it may be spelled with escapes: %s", f.Value, f.Witness),
			"cut as many decoded bytes from RawPath"
	case fault.RawPathAlone:
		return fmt.Sprintf("Raw%s is set without %[1]s, so net/url ignores it: %s", f.Detail, f.Witness), "set " + f.Detail + " to its decoded form"
	}
	return fmt.Sprintf("%s is the request's decoded path, and is put into %s as it is: %s", check.Value(f), check.URL(f), f.Witness),
		"use the URL's EscapedPath()"
}
