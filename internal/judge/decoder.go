package judge

import (
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A decoding is what a decoder is given.
type decoding struct {
	decoder urltext.Step
	// layer is the steps that made the outermost layer of encoding. It is nil if none is known.
	layer []urltext.Step
	// plain says that the text under the layers is known to be plain.
	plain bool
	// sometimes says that the layer is there only if the request has a RawPath.
	sometimes bool
}

// decodingOf returns what the last decoder of a trail is given.
func (o *Outcome) decodingOf(trail []template.Mark) (decoding, bool) {
	steps, state := o.steps(trail)
	var layers [][]urltext.Step
	if state > term.Plain {
		layers = append(layers, []urltext.Step{{Kind: o.senderSpelling(state)}})
	}
	if state == term.Plain && o.Reader.Quirks.Has(urltext.DecodesTwice) {
		layers = append(layers, []urltext.Step{{Kind: urltext.StrictEscape}})
	}
	var last decoding
	plain, sometimes, found := state == term.Plain, state == term.Mixed, false
	for _, step := range steps {
		top := len(layers) - 1
		switch kind := step.Kind; {
		case kind.Decodes():
			last, found = decoding{decoder: step, plain: plain, sometimes: sometimes && top == 0}, true
			if top >= 0 {
				last.layer, layers = layers[top], layers[:top]
			}
			plain, sometimes = true, false
		case kind.Encodes(), kind == urltext.Replace && top < 0 && strings.Contains(step.Text, "%"):
			layers = append(layers, []urltext.Step{step})
		case kind == urltext.Replace && top >= 0:
			layers[top] = append(layers[top], step)
		case kind.Splits() && step.Text != "/" && top < 0:
			plain = false // the pieces of plain text may be encoded in their own right
		}
	}
	return last, found
}

// senderSpelling is the spelling of encoded input, from a sender with the quirks that were claimed.
func (o *Outcome) senderSpelling(state term.State) urltext.Kind {
	switch quirks := o.Reader.Quirks; {
	case quirks.Has(urltext.FormPaths):
		return urltext.QueryEscape
	case quirks.Has(urltext.KeepsPlus):
		return urltext.StrictEscape
	}
	return o.spelling(state)
}

func (o *Outcome) replayThrough(layer []urltext.Step, decoder urltext.Step) (urltext.Witness, bool) {
	return urltext.Replay(o.Content.Probes(), append(slices.Clone(layer), decoder), urltext.Reader{Component: urltext.Verbatim})
}

// replayDecoder replays the last decoder of a trail. Text of which nothing is known is taken to suit it.
func (o *Outcome) replayDecoder(trail []template.Mark) (urltext.Witness, bool) {
	d, found := o.decodingOf(trail)
	if !found || d.layer == nil && !d.plain {
		return urltext.Witness{}, false
	}
	return o.replayThrough(d.layer, d.decoder)
}

// tryDecoder decides the operand's last decoder.
func (h hearing) tryDecoder() Status {
	d, found := h.decodingOf(h.Hole.Trail)
	// net/url itself wants a Raw field's twin decoded this way.
	makesTwin := h.Use.Attr&term.Twin != 0 && (d.layer != nil || !d.plain || h.Origin().IsURLPath())
	if !found || makesTwin {
		return Intact
	}
	if kind, witness, broken := h.misdecoding(d); broken {
		return h.broken(kind, witness)
	}
	switch {
	case h.isDecodedAfterCheck() && h.matches(decodedAfterCheck):
		const hidden = "%2e%2e%2f"
		got, _ := d.decoder.Apply(hidden)
		return h.broken(fault.DecodedAfterCheck, urltext.Witness{Sent: hidden, Got: got})
	case h.losesError():
		const malformed = "100%"
		got, _ := d.decoder.Apply(malformed)
		return h.broken(fault.DroppedError, urltext.Witness{Sent: malformed, Got: got})
	}
	return Intact
}

// misdecoding looks for a decoder that has no layer to remove, or the wrong one.
func (h hearing) misdecoding(d decoding) (fault.Kind, urltext.Witness, bool) {
	switch {
	case d.layer == nil && d.plain:
		witness, broken := h.replayThrough(nil, d.decoder)
		if h.Origin() == term.FromBase64 {
			return fault.DecodedBase64, witness, broken
		}
		return fault.DecodedTwice, witness, broken
	case d.layer == nil && h.Origin() == term.FromRoute && !h.Hole.Has(urltext.Kind.Splits):
		// Whether or not the router has decoded it, its "+" is a plus.
		d.layer = []urltext.Step{{Kind: urltext.PathEscape}}
	case d.sometimes && h.Use.Attr&term.WhenRawPath == 0:
		witness, broken := h.replayThrough(nil, urltext.Step{Kind: urltext.PathUnescape})
		return fault.DecodedSometimes, witness, broken
	case d.layer != nil && d.layer[0].Kind == urltext.Replace && d.plain:
		// A replacement shields some bytes from the decoder, which still takes the text's own "%" for an escape.
		witness, broken := h.replayThrough(d.layer, d.decoder)
		return fault.DecodedTwice, witness, broken
	case d.layer == nil, d.layer[0].Kind == urltext.Replace, h.isWholeLink():
		return 0, urltext.Witness{}, false
	}
	h.remedy = otherDecoder[d.decoder.Kind]
	witness, broken := h.replayThrough(d.layer, d.decoder)
	_, otherBroken := h.replayThrough(d.layer, urltext.Step{Kind: h.remedy})
	return fault.WrongDecoder, witness, broken && !otherBroken
}

var otherDecoder = map[urltext.Kind]urltext.Kind{urltext.QueryUnescape: urltext.PathUnescape, urltext.PathUnescape: urltext.QueryUnescape}

// isWholeLink reports whether the text is a whole URL or query. Only its parts have a decoder that suits them.
func (o *Outcome) isWholeLink() bool {
	isUncut := o.Hole.Inner != nil || o.Origin().IsLink() && o.State == term.Encoded || o.Origin() == term.FromQuery && o.Encoders() == 0 && !o.Took(urltext.Trim)
	return isUncut && !o.Hole.Has(urltext.Kind.Splits)
}

var (
	droppedError    = register(Pattern{Name: "dropped-error", Doc: "A decoder's error is dropped, on text from outside whose escapes nothing has checked."})
	anyDroppedError = register(Pattern{Name: "any-dropped-error", Doc: "A decoder's error is dropped, on text from out of view.", Strict: true})
)

// losesError reports whether a decoder whose error is dropped may fail.
func (h hearing) losesError() bool {
	if h.Use.Attr&term.ErrorDropped == 0 || h.Encoders() > 0 || h.Hole.Count(urltext.Kind.Decodes) > 1 {
		return false
	}
	return h.mayBeMalformed() && h.matches(droppedError) || h.Origin() == term.FromAnywhere && h.matches(anyDroppedError)
}

func (o *Outcome) mayBeMalformed() bool {
	switch o.Origin() {
	case term.FromHeader:
		return !o.isCookie() // the program writes those itself
	case term.FromQuery:
		return o.ParsedWhole() == nil && o.Hole.Has(urltext.Kind.Splits)
	case term.FromBody:
		return o.State == term.Unstated
	case term.FromArgument, term.FromFileName, term.FromFilePath:
		return true
	}
	return false
}

func (o *Outcome) isCookie() bool { return o.Origin() == term.FromHeader && o.Key() == "Value" }

var formDecodedBase64 = register(Pattern{Name: "form-decoded-base64", Doc: "A cookie's base64 is form-decoded, in a package that never form-encodes. The proxies that fill other headers escape its \"+\"."})

// tryBase64 decides text that is decoded as base64.
func (h hearing) tryBase64() Status {
	decoder, ok := h.onlyDecoder()
	if !ok || decoder.Kind != urltext.QueryUnescape || !h.isCookie() || h.formEncodes() || !h.matches(formDecodedBase64) {
		return Intact
	}
	h.remedy = urltext.PathUnescape
	witness, _ := h.replay([]string{"ab+c/d=="}, []urltext.Step{decoder}, urltext.Reader{Component: urltext.Verbatim})
	return h.broken(fault.DecodedBase64, witness)
}

// onlyDecoder returns the operand's decoder, if it has one, and was not escaped in view.
func (o *Outcome) onlyDecoder() (urltext.Step, bool) {
	m, found := o.LastStep(urltext.Kind.Decodes)
	escaped := o.Hole.Has(func(k urltext.Kind) bool { return k.Encodes() && k != urltext.FormEncode || k == urltext.Replace })
	if !found || escaped || o.Hole.Count(urltext.Kind.Decodes) > 1 {
		return urltext.Step{}, false
	}
	return *m.Step, true
}

// formEncodes reports whether the package writes form-encoded text, and so may well read it.
func (p *Package) formEncodes() bool {
	return slices.ContainsFunc(p.Operands, func(o *evidence.Operand) bool { return o.Sink == term.ToEncoder && o.Took(urltext.QueryEscape) })
}
