package judge

import (
	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// receiverIsDeclared reports whether the reader's quirks come from a directive. Only then is code at
// fault for lacking what they ask for; quirks that are merely seen only excuse.
func (o *Outcome) receiverIsDeclared() bool {
	c := o.Winner(evidence.AskQuirks)
	return c != nil && c.Rule.Rank == evidence.Declared
}

// libraryComponent returns where a library that escapes the operand puts it.
func (o *Outcome) libraryComponent() urltext.Component {
	switch o.Sink {
	case term.ToValue:
		return urltext.QueryValue
	case term.ToSegment:
		return urltext.Segment
	}
	return urltext.Path
}

// throughLibrary completes a round trip with the library's own layer, for a server that decodes twice.
func (o *Outcome) throughLibrary(trip roundTrip) ([]string, []urltext.Step, urltext.Reader) {
	reader := urltext.Reader{Component: o.libraryComponent(), Quirks: o.Reader.Quirks & (urltext.DecodesTwice | urltext.FormPaths)}
	// The slashes of a value that the program has escaped are its own.
	if trip.escapesSlashes() {
		reader.Component = reader.Component.EscapingSlashes()
	}
	return trip.probes, append(trip.steps, urltext.Step{Kind: o.libraryComponent().Fit()}), reader
}

func (trip roundTrip) escapesSlashes() bool {
	wire, _ := urltext.Run(trip.steps, "/")
	return wire != "/"
}

// tryWithoutLayer decides plain text that a library escapes once, for a server that decodes twice.
func (h hearing) tryWithoutLayer() Status {
	witness, broken := h.replay(h.throughLibrary(h.roundTrip(h.Hole.Trail)))
	if !broken {
		return Intact
	}
	return h.broken(fault.EscapedOnce, witness)
}

// lacksOnlyALayer reports whether the trip would be right if the declared server did not decode twice.
func (h hearing) lacksOnlyALayer(trip roundTrip) bool {
	if urltext.Layers(trip.steps) != 1 || h.Reader.Layers() != 2 || trip.startsEncoded || !h.receiverIsDeclared() {
		return false
	}
	once := h.Reader
	once.Quirks &^= urltext.DecodesTwice
	_, broken := h.replay(trip.probes, trip.steps, once)
	return !broken
}
