package judge

import (
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A roundTrip is the text that was meant, and what is done to it on the way to its reader.
type roundTrip struct {
	probes []string
	steps  []urltext.Step
	// startsEncoded says that the first step stands for the spelling in which the text arrived.
	startsEncoded bool
	// startsDecoded says that the text is what a decoder returned.
	startsDecoded bool
}

// steps returns what a trail does to the operand's text, and the state that the text starts in.
func (o *Outcome) steps(trail []template.Mark) ([]urltext.Step, term.State) {
	state := o.State
	trail, wasLost := sinceLoss(trail)
	if wasLost {
		state = term.Unstated
	}
	var steps []urltext.Step
	for _, m := range trail {
		// HTML escaping of text that is a URL's already is for the page that the URL is in.
		forPage := m.Kind() == urltext.HTMLEscape && (m.Shared || urltext.Layers(steps) > 0 || o.Origin().IsLink() || state.IsEncoded())
		if m.Op == term.OpStep && !forPage {
			steps = append(steps, *m.Step)
		}
	}
	return steps, state
}

// roundTrip starts at the last point in a trail where the text was plain.
func (o *Outcome) roundTrip(trail []template.Mark) roundTrip {
	steps, state := o.steps(trail)
	trip := roundTrip{probes: o.probes()}
	switch {
	case o.Nests():
		trip.probes = []string{linkSample(o.Hole.Source)}
		if i := slices.IndexFunc(steps, func(s urltext.Step) bool { return s.Kind == urltext.FormEncode }); i >= 0 {
			steps = steps[i+1:]
		}
		steps = slices.DeleteFunc(steps, func(s urltext.Step) bool { return s.Kind == urltext.Keep || s.Kind.Splits() })
		if o.IsWholePath() {
			trip.probes = slices.DeleteFunc(append(trip.probes, "/a%2Fb"), func(p string) bool { return !o.Content.Alphabet.Admits(p) })
		}
	case state.IsEncoded():
		trip.steps, trip.startsEncoded = []urltext.Step{{Kind: o.spelling(state)}}, true
	case state == term.Mixed && (o.Encoders() > 0 || o.Component == urltext.Verbatim):
		// Only an escape that net/url would not have written makes a RawPath, and so leaves the text encoded.
		trip.steps, trip.startsEncoded = []urltext.Step{{Kind: urltext.QueryEscape}}, true
		trip.probes = slices.DeleteFunc(trip.probes, func(p string) bool { return !strings.ContainsAny(p, "/&@") })
	}
	for _, step := range steps {
		trip.steps = append(trip.steps, step)
		if step.Kind.Decodes() && urltext.Layers(trip.steps) <= 0 {
			trip = roundTrip{probes: o.probes(), startsDecoded: true}
		}
	}
	return trip
}

func (o *Outcome) probes() []string {
	probes := o.Content.Probes()
	if isHost := o.Component == urltext.Host || o.Sink == term.ToHost; isHost && !o.Content.Fixed && len(probes) > 0 {
		return slices.DeleteFunc([]string{"bücher.example", "h:80"}, func(p string) bool { return !o.Content.Alphabet.Admits(p) })
	}
	return probes
}

// spelling returns the encoder whose output is typical of text in an encoded state.
func (o *Outcome) spelling(state term.State) urltext.Kind {
	switch state {
	case term.PathEncoded, term.Mixed:
		if o.Reader.Component == urltext.Path {
			return urltext.EscapedPath
		}
		return urltext.PathEscape
	case term.QueryEncoded:
		return urltext.QueryEscape
	}
	return urltext.StrictEscape
}

// linkSample returns a typical value of a source that is a URL, a query or a path.
func linkSample(source term.Source) string {
	switch {
	case source.Sample != "":
		return source.Sample
	case source.Origin == term.FromQuery:
		return "a=1&b=2"
	case source.Origin == term.FromRequestURL:
		return "/p?a=1&b=2"
	case source.Origin.IsURLPath():
		return "/a+b"
	}
	return "https://example.com/?a=1&b=2"
}

// Replay sends any text that the operand is not proved free of along another trail than its own, to its reader.
func (o *Outcome) Replay(trail []template.Mark) (witness urltext.Witness, broken bool) {
	widest := *o
	if !o.ContentIsProved() {
		widest.Content = o.AnyText()
	}
	if o.Sink == term.ToDecoder {
		return widest.replayDecoder(trail)
	}
	probes, steps, reader := widest.toReader(widest.roundTrip(trail))
	return urltext.Replay(probes, steps, reader)
}

// toReader completes a round trip for the readers that are no component of a URL.
func (o *Outcome) toReader(trip roundTrip) ([]string, []urltext.Step, urltext.Reader) {
	plain := urltext.Reader{Component: urltext.Verbatim}
	spare := 0
	if o.Reader.Quirks.Has(urltext.DecodesTwice) {
		spare = 1
	}
	switch o.Reader.Component {
	case urltext.Unknown:
		// Whatever the reader, it removes one layer at the most.
		if urltext.Layers(trip.steps) < 2+spare {
			return nil, nil, plain
		}
		return trip.probes, append(trip.steps, decoderFor(trip.steps)), plain
	case urltext.Verbatim:
		if spare > 0 && o.Sink.IsEscaped() && o.receiverIsDeclared() {
			return o.throughLibrary(trip)
		}
		if spare > 0 && o.Sink.IsEscaped() {
			return trip.probes, append(trip.steps, decoderFor(trip.steps)), plain
		}
	case urltext.Format:
		// What is meant is the encoded text, and only the doubling of "%" is for fmt to undo.
		doubling := slices.IndexFunc(trip.steps, func(s urltext.Step) bool { return s.Kind == urltext.Replace && strings.HasSuffix(s.Text, "%%") })
		if doubling < 0 {
			doubling = len(trip.steps)
		}
		for i, probe := range trip.probes {
			trip.probes[i], _ = urltext.Run(trip.steps[:doubling], probe)
		}
		return trip.probes, trip.steps[doubling:], o.Reader
	}
	return trip.probes, trip.steps, o.Reader
}

// decoderFor returns the step that undoes the last encoder.
func decoderFor(steps []urltext.Step) urltext.Step {
	for _, step := range slices.Backward(steps) {
		if step.Kind == urltext.QueryEscape || step.Kind == urltext.FormEncode {
			return urltext.Step{Kind: urltext.QueryUnescape}
		}
		if step.Kind.Encodes() {
			break
		}
	}
	return urltext.Step{Kind: urltext.PathUnescape}
}

type replayed struct {
	witness urltext.Witness
	broken  bool
}

// replay is [urltext.Replay] with a memory, since most operands of a package are alike.
func (p *Package) replay(probes []string, steps []urltext.Step, reader urltext.Reader) (urltext.Witness, bool) {
	key := replayKey{reader: reader}
	for _, probe := range probes {
		key.hash = term.Mix(key.hash, term.HashText(probe))
	}
	for _, step := range steps {
		key.hash = term.Mix(key.hash, term.HashStep(step))
	}
	result, ok := p.replays[key]
	if !ok {
		result.witness, result.broken = urltext.Replay(probes, steps, reader)
		p.replays[key] = result
	}
	return result.witness, result.broken
}

type replayKey struct {
	reader urltext.Reader
	hash   uint64 // of the probes and the steps
}
