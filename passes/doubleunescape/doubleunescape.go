// Package doubleunescape defines an Analyzer that reports text that is percent-decoded twice.
package doubleunescape

import (
	_ "embed" // for the manual page
	"fmt"
	"slices"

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
	return check.Check{Name: fault.DoubleUnescape, Doc: doc, Word: word}.Analyzer(opts)
}

func word(f fault.Fault) (problem, remedy string) {
	value, decoder := check.Value(f), check.LastDecoder(f)
	if f.Kind == fault.DecodedSometimes {
		return fmt.Sprintf("%s is decoded by the router unless the request has a RawPath, and again by %s: %s", value, decoder, f.Witness),
			`decode it only if URL.RawPath != ""`
	}
	return fmt.Sprintf("%s %s, and %s decodes it again: %s", value, firstDecoding(f), decoder, f.Witness), "decode it only once"
}

// firstDecoding tells why the text is plain before its last decoder.
func firstDecoding(f fault.Fault) string {
	decoders := slices.DeleteFunc(slices.Clone(f.Codings), func(c fault.Coding) bool { return !c.Kind.Decodes() })
	switch {
	case len(decoders) > 1:
		return "is decoded by " + decoders[len(decoders)-2].String()
	case f.Origin == term.FromAnywhere, f.Value == "":
		return "is decoded already"
	}
	return "is decoded already, as " + f.Origin.String()
}
