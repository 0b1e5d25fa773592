package judge

import (
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence"
	"github.com/urlenclint/urlenclint/internal/evidence/words"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// tryReader replays an operand to its reader, and says what kind of fault it has.
func (h hearing) tryReader() Status {
	isCoded := h.Hole.Has(urltext.Kind.Codes) || h.State > term.Plain
	switch h.Component {
	case urltext.Verbatim, urltext.Format, urltext.Unknown:
		if !isCoded {
			return h.tryPlain()
		}
	}
	trip := h.roundTrip(h.Hole.Trail)
	switch {
	case h.isEscapedURL() && h.matches(escapedURL):
		steps, _ := h.steps(h.Hole.Trail)
		return h.broken(fault.EscapedURL, escapedURLWitness(h.Hole.Source, steps))
	case trip.startsDecoded && h.Reader.Quirks.Has(urltext.DecodesTwice) && h.Took(urltext.FormEncode):
		return Intact // the decoder takes a spare layer off
	case h.isSignedForm() && h.matches(signedForm):
		witness, _ := h.replay([]string{"a b"}, []urltext.Step{{Kind: urltext.FormEncode}}, h.Reader)
		return h.broken(fault.WrongEncoder, witness)
	case h.isDecodedURL(trip) && h.matches(decodedURL):
		return h.broken(fault.DecodedBeforeSplit, splitWitness("&"))
	}
	witness, broken := h.replay(h.toReader(trip))
	if !broken {
		return Intact
	}
	kind, covered := h.classify(trip, witness)
	if h.broken(kind, witness); !covered {
		return Unchecked
	}
	return Broken
}

// tryPlain decides plain text that is taken as it is. Only a library that escapes its slashes, or an odd server, can spoil it.
func (h hearing) tryPlain() Status {
	if h.Sink.IsEscaped() && h.Reader.Quirks.Has(urltext.DecodesTwice) && h.receiverIsDeclared() {
		return h.tryWithoutLayer()
	}
	if h.Sink != term.ToSegment || h.Extent != evidence.Segments || !h.matches(pathAsSegment) {
		return Intact
	}
	witness, _ := h.replay([]string{"a/b"}, []urltext.Step{{Kind: urltext.PathEscape}}, urltext.Reader{Component: urltext.Path})
	return h.broken(fault.EscapedSlashes, witness)
}

var (
	pathAsSegment = register(Pattern{Name: "path-as-segment", Doc: "A path is given to a library that escapes it as one segment."})
	escapedURL    = register(Pattern{Name: "escaped-url", Doc: "A whole URL or query is escaped as if it were one value."})
	signedForm    = register(Pattern{Name: "signed-form", Doc: "What Values.Encode wrote, with \"+\" for a space, is escaped into the text of an OAuth 1 signature."})
	decodedURL    = register(Pattern{Name: "decoded-url", Doc: "A whole URL or query is decoded, and then used as one."})
)

func (o *Outcome) isSignedForm() bool {
	return o.Component == urltext.Signed && o.Took(urltext.FormEncode) && o.Encoders() == 2 && !o.Took(urltext.Replace)
}

func (h hearing) isEscapedURL() bool {
	isWhole := h.Extent == evidence.WholeURL || h.IsWholeQuery()
	if !isWhole || !h.Took(urltext.QueryEscape, urltext.PathEscape) || h.Hole.Has(urltext.Kind.Decodes) || h.Took(urltext.Replace, urltext.Split) {
		return false
	}
	// Text that leaves the program may be meant as one value, unless a path follows it.
	return h.Sink != term.ToOutside || h.Hole.Inner != nil && strings.HasPrefix(h.TextAfter(), "/")
}

// escapedURLWitness shows what the last encoder makes of a link.
func escapedURLWitness(source term.Source, steps []urltext.Step) urltext.Witness {
	sent := linkSample(source)
	for _, step := range slices.Backward(steps) {
		if step.Kind == urltext.QueryEscape || step.Kind == urltext.PathEscape {
			got, _ := step.Apply(sent)
			if got == sent {
				sent += "%20c" // the encoder spares these delimiters, but not an escape
				got, _ = step.Apply(sent)
			}
			return urltext.Witness{Sent: sent, Got: got}
		}
	}
	return urltext.Witness{Sent: sent, Lost: true}
}

func (h hearing) isDecodedURL(trip roundTrip) bool {
	isQuery := h.IsWholeQuery() || h.Component == urltext.QueryKey && h.IsAlone()
	standsAsURL := isQuery || h.Glued || h.Leading && h.Sink != term.ToOutside
	recoded := slices.ContainsFunc(trip.steps, func(s urltext.Step) bool { return s.Kind.Codes() })
	if !standsAsURL || !trip.startsDecoded || recoded || h.Hole.Has(urltext.Kind.Splits) {
		return false
	}
	if h.Origin().IsLink() {
		return h.Hole.Inner == nil && h.Encoders() <= 1 && !h.Took(urltext.QueryEscape)
	}
	return isQuery && h.isCalledQuery() && h.Encoders() == 0
}

// isCalledQuery reports whether the operand is taken for a whole query, with only its name to go by.
func (o *Outcome) isCalledQuery() bool {
	return o.Origin() == term.FromAnywhere && o.State == term.Unstated && o.IsCalled(words.Query) && !o.IsCalled(words.Encoded)
}

// splitWitness shows how decoding makes a separator of an escaped one.
func splitWitness(separator string) urltext.Witness {
	sent := "a" + separator + "b"
	decoded, _ := urltext.Run([]urltext.Step{{Kind: urltext.QueryEscape}, {Kind: urltext.QueryUnescape}}, sent)
	got, _, _ := strings.Cut(decoded, separator)
	return urltext.Witness{Sent: sent, Got: got}
}

// classify names the way in which a round trip fails, and reports whether a check covers it.
func (h hearing) classify(trip roundTrip, witness urltext.Witness) (fault.Kind, bool) {
	layers := urltext.Layers(trip.steps)
	switch {
	case h.Component == urltext.Format:
		// A constant URL may well be a format, with verbs of its own.
		mayBeFormat := h.Origin() == term.FromURL && h.Encoders() == 0 && strings.Contains(h.Pieces.Skeleton(), "%")
		return fault.LeakedIntoFormat, layers > 0 && !mayBeFormat
	case h.Component == urltext.Verbatim:
		return h.classifyPlain(trip, witness)
	case h.Component == urltext.Unknown && h.Origin().IsLink() && h.Encoders() == 1 && h.Sink != term.ToEncoder:
		return fault.EscapedTwice, false // a URL takes one more layer to be a value of another
	case layers > max(h.Reader.Layers(), 1):
		return fault.EscapedTwice, true
	case h.lacksOnlyALayer(trip):
		return fault.EscapedOnce, true
	case trip.startsEncoded:
		return fault.WrongEncoder, false // it was spelled for another place, by somebody else
	case h.Component == urltext.Host:
		return fault.EscapedHost, layers > 0
	case h.isQueryWithoutKeys() && h.Took(urltext.PathEscape):
		return fault.WrongEncoder, false // its reader takes no pairs
	case h.Component.InPath() && h.Took(urltext.FormEncode):
		return fault.WrongEncoder, false // nobody means a whole query for a segment, so that branch serves other callers
	case layers > 0 && h.Component.InPath() && h.followsLaterKey():
		return fault.WrongEncoder, false // the "?" comes on a branch that this one is seen without
	case layers > 0 && h.Component.InPath() && strings.Contains(witness.Got, "%2F") && witness.Sent != "a/b" && h.Extent != evidence.Segments:
		return fault.WrongEncoder, true
	case layers > 0 && h.Component.InPath() && strings.Contains(witness.Got, "%2F"):
		return fault.EscapedSlashes, true
	case layers > 0, h.HasHomeMadeEscaper():
		return fault.WrongEncoder, true
	}
	return h.classifyRaw()
}

// followsLaterKey reports whether the operand directly follows "&key=".
func (o *Outcome) followsLaterKey() bool {
	_, pair, isLater := strings.Cut(o.TextBefore(), "&")
	return isLater && strings.HasSuffix(pair, "=")
}

func (o *Outcome) isQueryWithoutKeys() bool {
	return o.Component == urltext.QueryKey && !strings.HasPrefix(o.TextAfter(), "=")
}

// classifyRaw names the fault of a value that nothing escaped.
func (h hearing) classifyRaw() (fault.Kind, bool) {
	switch {
	case h.isQueryWithoutKeys():
		return fault.Unescaped, false // it stands for whole pairs
	case h.Origin() == term.FromRequestPath && h.IsWholePath() && h.Component.InPath() && !h.Hole.Has(urltext.Kind.Decodes):
		return fault.DecodedPathInURL, true
	}
	return fault.Unescaped, h.Component != urltext.Signed
}

var (
	encodedFileName = register(Pattern{Name: "encoded-file-name", Doc: "Text that is still encoded is a file's name or an object's key."})
	urlAsFileName   = register(Pattern{Name: "url-as-file-name", Doc: "A whole URL, with its escapes, is a file's name or an object's key.", Strict: true})
	encodedMapKey   = register(Pattern{Name: "encoded-map-key", Doc: "A route parameter or an event's key that is still encoded is looked up in a map."})
)

// classifyPlain names the fault of encoded text that reaches something which takes plain text.
func (h hearing) classifyPlain(trip roundTrip, witness urltext.Witness) (fault.Kind, bool) {
	origin := h.Origin()
	escapedHere := h.Encoders() > 0 || h.Took(urltext.Replace) && strings.Contains(witness.Got, "%")
	if !escapedHere && !trip.startsEncoded {
		return fault.LeakedAsPlain, false
	}
	switch h.Sink {
	case term.ToFile, term.ToObjectKey:
		if origin == term.FromURL && h.State == term.Encoded && !h.Took(urltext.Trim, urltext.After) {
			return fault.LeakedAsPlain, h.matches(urlAsFileName) // it is a common key for a cache
		}
		// Embedded files have the program's own names, and a driver may take its file: name as it is.
		isPlainAnyway := strings.HasPrefix(h.Use.Text, "embed.") || h.IsCalled(words.DSN)
		return fault.LeakedAsPlain, origin != term.FromQuery && !isPlainAnyway && h.matches(encodedFileName)
	case term.ToLookup:
		return fault.LeakedAsPlain, !escapedHere && h.State != term.Mixed && (origin == term.FromRoute || origin == term.FromObjectKey) && h.matches(encodedMapKey)
	case term.ToBasicAuth:
		return fault.LeakedAsPlain, origin == term.FromUserinfo || h.Took(urltext.UserEscape)
	case term.ToDSN, term.ToOutside:
		return fault.LeakedAsPlain, escapedHere
	case term.ToHost:
		return fault.EscapedHost, escapedHere && h.IsAlone() && h.IsCalled(words.Server)
	case term.ToPathField:
		if origin == term.FromRequestURL && !escapedHere && !h.Hole.Has(urltext.Kind.Splits) {
			return fault.QueryInPath, true
		}
	}
	// Another package may take a path or a URL, and tell them apart.
	mayBeToldApart := origin == term.FromURL && h.Use.InCallee() && (h.Hole.IsStored() || h.IsAlone() && !escapedHere)
	return fault.EscapedAgainByLibrary, !mayBeToldApart
}
