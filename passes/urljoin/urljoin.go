// Package urljoin defines an Analyzer that reports URLs joined with tools made for something else.
package urljoin

import (
	_ "embed" // for the manual page
	"fmt"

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
	return check.Check{Name: fault.URLJoin, Doc: doc, Word: word}.Analyzer(opts)
}

func word(f fault.Fault) (problem, remedy string) {
	switch f.Kind {
	case fault.FileJoinedPath:
		return fmt.Sprintf("filepath.Join makes the path of %s: on Windows %s", check.URL(f), f.Witness), "use path.Join"
	case fault.AppendedAfterQuery:
		if f.Detail == "?" {
			return fmt.Sprintf(`a second "?" follows a query, and joins its last value: %s`, f.Witness), `write "&"`
		}
		return fmt.Sprintf("a path is appended after a query, and joins its last value: %s", f.Witness), "add the path before the query"
	case fault.QueryInJoinPath:
		return fmt.Sprintf(`a query is passed to %s, which escapes its "?": %s`, check.Consumer(f), f.Witness), "put the query in RawQuery"
	case fault.QueryAfterForeignURL:
		return fmt.Sprintf(`a "?" follows a URL that the client chose, and joins the last value of any query that it has: %s`, f.Witness),
			"parse the URL, and add to its Query()"
	case fault.ForeignQueryReplaced:
		return fmt.Sprintf("this replaces the query of a URL that the client chose: its %s", f.Witness), "start from the URL's Query(), and add to it"
	case fault.DroppedSlash:
		return fmt.Sprintf("%s drops the trailing slash that is written here: %s", f.Detail, f.Witness), "use url.JoinPath to keep it, or do not write it"
	}
	return fmt.Sprintf("%s on a whole URL collapses its slashes: %s", f.Detail, f.Witness), "join only the path, or use url.JoinPath"
}
