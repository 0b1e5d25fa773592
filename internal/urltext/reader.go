package urltext

import (
	"slices"
	"strings"
)

// A Reader is a component as one server reads it.
type Reader struct {
	Component Component
	Quirks    Quirks
	// Delimiters are the bytes that this reader does not take unescaped, though net/url does.
	Delimiters string
}

// Relevant returns the quirks of r that bear on its component. No server sees a
// fragment, and a library that takes a password or a format has no quirks.
func (r Reader) Relevant() Quirks {
	switch c := r.Component; {
	case c.InPath():
		return r.Quirks & (DecodesTwice | FormPaths | EscapedSlashes | PlainSlashes)
	case c == QueryKey, c == QueryValue:
		return r.Quirks & (DecodesTwice | KeepsPlus)
	case c == FormValue, c == StrictValue:
		return r.Quirks & DecodesTwice
	}
	return 0
}

// Settled returns the component, once the quirks have said whether a value's slashes separate segments.
func (r Reader) Settled() Component {
	switch {
	case r.Quirks.Has(EscapedSlashes):
		return r.Component.EscapingSlashes()
	case r.Quirks.Has(PlainSlashes):
		return r.Component.KeepingSlashes()
	}
	return r.Component
}

// Layers returns how many times the reader decodes.
func (r Reader) Layers() int {
	switch {
	case r.Component.Fit() == None:
		return 0
	case r.Relevant().Has(DecodesTwice):
		return 2
	}
	return 1
}

// Read returns what the server makes of wire, or false if it refuses or drops it.
func (r Reader) Read(wire string) (string, bool) {
	if strings.ContainsAny(wire, r.Delimiters) {
		return "", false
	}
	component, quirks := r.Settled(), r.Relevant()
	text, ok := component.Read(quirks.standardised(wire))
	if !ok || !quirks.Has(DecodesTwice) {
		return text, ok
	}
	// The URL is in pieces by now, so the second decoder sees no delimiters.
	text = quirks.standardised(text)
	switch {
	case component.InPath():
		return decodePath(text, component == component.KeepingSlashes())
	case component == StrictValue:
		return decode(PathUnescape, text)
	}
	return decode(QueryUnescape, text)
}

// standardised respells each "+" so that a standard reader takes it as a server with these quirks does.
func (q Quirks) standardised(wire string) string {
	switch {
	case q.Has(FormPaths):
		return strings.ReplaceAll(wire, "+", "%20")
	case q.Has(KeepsPlus):
		return strings.ReplaceAll(wire, "+", "%2B")
	}
	return wire
}

// Fit returns the steps that bring any text to the reader whole, in order, or nil if it takes no percent-encoding.
func (r Reader) Fit() []Step {
	component, quirks := r.Settled(), r.Relevant()
	layer := []Step{{Kind: component.Fit()}}
	switch {
	case quirks.Has(KeepsPlus):
		layer = []Step{{Kind: StrictEscape}}
	case quirks.Has(FormPaths) && component == component.KeepingSlashes():
		layer = append(layer, Replacement("+", "%2B"))
	case quirks.Has(FormPaths):
		layer = []Step{{Kind: QueryEscape}}
	}
	if r.Layers() == 0 {
		return nil
	}
	if wire, _ := Run(layer, r.Delimiters); strings.ContainsAny(wire, r.Delimiters) {
		layer = []Step{{Kind: StrictEscape}}
	}
	return slices.Repeat(layer, r.Layers())
}
