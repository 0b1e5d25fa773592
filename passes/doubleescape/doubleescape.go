// Package doubleescape defines an Analyzer that reports text that is percent-encoded twice.
package doubleescape

import (
	_ "embed" // for the manual page
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/urlenclint/urlenclint/internal/engine/check"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

//go:embed doc.txt
var doc string

// Analyzer is the check with the default options.
var Analyzer = New(new(check.Options))

// New returns the check with options of its own.
func New(opts *check.Options) *analysis.Analyzer {
	return check.Check{Name: fault.DoubleEscape, Doc: doc, Word: word}.Analyzer(opts)
}

func word(f fault.Fault) (problem, remedy string) {
	value, encoders := check.Value(f), check.Encoders(f)
	if f.Kind == fault.EscapedTwice {
		last := len(encoders) - 1
		problem = fmt.Sprintf("%s, and again by %s, in %s: %s", firstLayer(value, f, encoders[:max(last, 0)]), check.LastEncoder(f), check.Place(f), f.Witness)
		if f.Reader.Layers() > 1 {
			return problem, "escape it only twice, as its receiver is declared"
		}
		if f.Remedy == urltext.None {
			return problem, "escape it once"
		}
		return problem, "escape it once, with " + check.Encoder(f.Remedy, f)
	}
	problem = fmt.Sprintf("%s, and again by %s: %s", firstLayer(value, f, encoders), check.Consumer(f), f.Witness)
	switch f.Sink {
	case term.ToPathField:
		return problem, "give Path the plain text"
	case term.ToFragment:
		return problem, "give Fragment the plain text"
	}
	return problem, "pass the plain text"
}

// firstLayer tells how a value got the layer that it has before the last.
func firstLayer(value string, f fault.Fault, encoders []fault.Coding) string {
	switch {
	case len(encoders) > 0:
		return value + " is escaped by " + encoders[len(encoders)-1].String()
	case f.Origin == term.FromAnywhere, f.Origin == term.FromConstant, value == f.Origin.String():
		return value + " is escaped already"
	}
	return value + " is escaped already, as " + f.Origin.String()
}
