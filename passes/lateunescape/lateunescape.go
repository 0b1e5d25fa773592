// Package lateunescape defines an Analyzer that reports decoding after a check, or before a split.
package lateunescape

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
	return check.Check{Name: fault.LateUnescape, Doc: doc, Word: word}.Analyzer(opts)
}

func word(f fault.Fault) (problem, remedy string) {
	value, decoder := check.Value(f), check.LastDecoder(f)
	if f.Kind == fault.DecodedAfterCheck {
		return fmt.Sprintf(`%s is decoded by %s after it was cleaned or tested for "..": %s`, value, decoder, f.Witness), "decode first, then check"
	}
	return fmt.Sprintf("%s is decoded whole by %s before it is split or parsed: %s", value, decoder, f.Witness), "parse or split it while it is encoded"
}
