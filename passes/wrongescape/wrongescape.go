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
	value, encoder := check.Value(f), check.LastEncoder(f)
	switch f.Kind {
	case fault.EscapedSlashes:
		return fmt.Sprintf("%s is a path, and %s escapes its slashes in %s: %s", value, encoder, check.URL(f), f.Witness),
			"escape it with " + check.Encoder(urltext.EscapedPath, f)
	case fault.EscapedURL:
		if check.IsEscapedByHTMLTemplate(f) {
			return fmt.Sprintf("html/template takes %s for one value, and escapes its delimiters: %s", value, f.Witness),
				"convert it to template.URL"
		}
		return fmt.Sprintf("%s is used as a whole URL or query, but %s escapes it as one value: %s", value, encoder, f.Witness),
			"escape only the values in it"
	case fault.EscapedOnce:
		return fmt.Sprintf("%s is escaped once, by %s, but its receiver is declared to decode twice: %s", value, encoder, f.Witness),
			"add a layer of " + f.Remedy.String()
	case fault.EscapedHost:
		return fmt.Sprintf("%s is percent-encoded as the host of %s: %s", value, check.URL(f), f.Witness),
			"use idna.Lookup.ToASCII, since hosts take no percent-encoding"
	}
	problem = fmt.Sprintf("%s is the wrong escaper for %s in %s: %s", encoder, value, check.Place(f), f.Witness)
	encoders := check.Encoders(f)
	if len(encoders) == 0 {
		problem = fmt.Sprintf("%s misses bytes that %s needs escaped in %s: %s", encoder, value, check.Place(f), f.Witness)
	}
	if f.Remedy == urltext.StrictEscape && len(encoders) > 0 && encoders[0].Kind == urltext.FormEncode {
		return fmt.Sprintf(`%s writes a space as "+" in %s: %s`, encoders[0], check.Place(f), f.Witness), `replace "+" by "%20" in its result`
	}
	return problem, "use " + check.Remedy(f)
}
