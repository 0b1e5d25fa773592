package judge

import (
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/evidence/names"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// isMisplaced reports whether a hole is wrong whatever its text: a whole URL that is escaped, or one that is decoded.
func (p *placement) isMisplaced() bool {
	return p.isEscapedURL() || p.isDecodedURL() ||
		p.use.Sink == term.ToSegment && p.named(names.IsPath) && !p.hole.Has(urltext.Kind.Codes) && !p.hole.Source.State.IsEncoded()
}

func (p *placement) isEscapedURL() bool {
	h := p.hole
	if !p.Leading && !p.pairsAtKey() || !p.hasStep(urltext.QueryEscape) && !p.hasStep(urltext.PathEscape) || h.Has(urltext.Kind.Decodes) ||
		p.hasStep(urltext.Replace) || p.hasStep(urltext.Split) {
		return false
	}
	if p.use.Sink == term.ToOutside {
		return h.Inner != nil && len(p.whole) > 1 && strings.HasPrefix(p.whole[1].Text, "/")
	}
	return p.use.Sink == term.ToRequest || h.Source.Origin.IsLink() || p.named(names.IsURL) ||
		p.use.Sink == term.ToRedirect && len(p.whole) == 1 && !p.named(names.IsFreeInPath)
}

func (p *placement) isDecodedURL() bool {
	h := p.hole
	if !p.Leading && !p.pairsAtKey() && (p.Component != urltext.QueryKey || len(p.whole) > 1) && !p.Glued ||
		p.use.Sink == term.ToOutside && p.Leading || h.Has(urltext.Kind.Splits) {
		return false
	}
	trip := p.journey(nil)
	if !trip.decoded || urltext.Layers(trip.steps) > 0 || len(trip.steps) > 0 && trip.steps[len(trip.steps)-1].Kind == urltext.Replace {
		return false
	}
	return h.Source.Origin.IsLink() && h.Inner == nil && p.layers() <= 1 && !p.hasStep(urltext.QueryEscape) ||
		h.Source.State == term.Unstated && h.Source.Origin == term.FromAnywhere && p.layers() == 0 && !p.named(names.IsEncoded) &&
			p.Component == urltext.QueryKey && p.named(names.IsQuery)
}

// accuse says what kind of fault a suspect is, or false if the evidence falls short.
func (j *judge) accuse(p *placement) (fault.Fault, bool) {
	h, trip := p.hole, p.journey(nil)
	f := describe(fault.Unescaped, p.use, h)
	f.Component, f.Witness, f.Remedy = p.Component, p.witness, p.Component.Fit()
	if f.Remedy == urltext.QueryEscape && p.hasStep(urltext.PathEscape) && p.use.Sink == term.ToOutside && !strings.HasPrefix(string(p.layout.Scheme), "http") {
		f.Remedy = urltext.StrictEscape // the reader is a guess, and may be why the author wanted %20
	}
	for _, m := range h.Trail {
		if m.Attr&term.Claimed != 0 {
			return f, false
		}
		f.DefaultOnly = f.DefaultOnly || m.Attr&term.ClaimedStrict != 0
	}
	if p.use.Site.Role == term.Result && p.leafSite() == nil && p.lastLocalNode() == nil {
		return f, false // it all happens in another package
	}
	if p.reshaped && (p.use.Site.Role == term.Result || !p.use.Sink.TakesPlain() && p.layers() < 2 && !p.isDecodedURL()) {
		return f, false
	}
	own := slices.ContainsFunc(trip.steps, func(s urltext.Step) bool { return s.Kind.Codes() })
	sourceIsEncoded := !trip.decoded && !p.nests() &&
		(stateOf(h).IsEncoded() || stateOf(h) == term.Mixed && len(trip.steps) > 0 && trip.steps[0].Kind.Encodes())
	layers := urltext.Layers(trip.steps)
	switch {
	case p.isEscapedURL():
		f.Kind, f.Remedy = fault.EscapedURL, urltext.None
		sent := linkProbes(term.Source{Origin: term.FromURL, Sample: h.Source.Sample})[0]
		if p.pairsAtKey() {
			sent = "a=1&b=2"
		}
		got, _ := urltext.Step{Kind: f.Steps[len(f.Steps)-1]}.Apply(sent)
		f.Witness = urltext.Witness{Sent: sent, Got: got}
	case p.isDecodedURL():
		f.Kind, f.Witness = fault.DecodedBeforeSplit, splitWitness("&")
	case !p.broken:
		f.Kind, f.Witness = fault.EscapedSlashes, urltext.Witness{Sent: "a/b", Got: "a%2Fb"}
		return f, !p.named(names.IsToken)
	case p.Component == urltext.Format:
		f.Kind = fault.LeakedIntoFormat
		return f, layers > 0 && (h.Source.Origin != term.FromURL || p.layers() > 0 || !strings.Contains(p.whole.Skeleton(), "%")) &&
			!p.isMachineMade()
	case p.Component == urltext.Verbatim:
		return f, j.accusePlain(p, &f, sourceIsEncoded)
	case layers > 1:
		f.Kind = fault.EscapedTwice
		return f, (!sourceIsEncoded || p.encodedSourceMatters()) && !p.nearestName(names.IsToken)
	case sourceIsEncoded:
		return f, false
	case p.Component == urltext.Host:
		f.Kind = fault.EscapedHost
		return f, layers > 0
	case layers == 1:
		if f.Kind = fault.WrongEncoder; p.Component.InPath() && strings.Contains(f.Witness.Got, "%2F") {
			f.Kind = fault.EscapedSlashes
		}
		return f, p.wrongEncoderMatters(f)
	case own && p.isHomeMade():
		f.Kind = fault.WrongEncoder
	default:
		accused := j.accuseRaw(p, &f)
		// The remedy is to replace a home-made escaper, not to wrap it.
		if f.Kind == fault.Unescaped && !f.StrictOnly && slices.ContainsFunc(h.Trail, func(m template.Mark) bool { return m.Kind() == urltext.Replace && !m.Shared }) {
			f.Kind = fault.WrongEncoder
		}
		return f, accused
	}
	return f, true
}

// accusePlain judges encoded text that reaches something which takes plain text.
func (j *judge) accusePlain(p *placement, f *fault.Fault, sourceIsEncoded bool) bool {
	h := p.hole
	coded := p.layers() > 0 || p.hasStep(urltext.Replace) && strings.Contains(p.witness.Got, "%")
	if !sourceIsEncoded && !coded || sourceIsEncoded && !p.encodedSourceMatters() {
		return false
	}
	f.Kind, f.Remedy = fault.LeakedAsPlain, urltext.None
	switch p.use.Sink {
	case term.ToFile, term.ToObjectKey:
		// Escaping is a common way to make a safe file name, and a URL is a common cache key.
		if h.Source.Origin == term.FromAnywhere {
			// Configuration often writes file:// before a plain path.
			return !coded && slices.ContainsFunc(h.Trail, cutsFileScheme) &&
				(p.named(names.IsURL) || !p.named(names.IsHandle) && !p.named(names.IsPath))
		}
		flattened := p.hasStep(urltext.Keep) || (p.hasStep(urltext.Vet) || p.hasStep(urltext.Lose))
		return !coded && h.Source.Origin != term.FromQuery && (!flattened || !h.Source.Origin.IsLink())
	case term.ToLookup:
		return !coded && (h.Source.Origin == term.FromRoute || h.Source.Origin == term.FromObjectKey)
	case term.ToBasicAuth:
		return h.Source.Origin == term.FromUserinfo || p.hasStep(urltext.UserEscape)
	case term.ToDSN, term.ToOutside:
		return coded
	case term.ToHost:
		f.Kind = fault.EscapedHost
		return coded && len(p.whole) == 1 && len(h.Names()) > 0 && names.IsHost(h.Names()[0])
	}
	if h.Source.Origin == term.FromURL && p.fromStores && p.use.Site.Role == term.Result {
		return false // the other package may take a path or a URL, and tell them apart
	}
	f.Kind = fault.EscapedAgainByLibrary
	if p.use.Sink == term.ToPathField && sourceIsEncoded && !coded && !h.Has(urltext.Kind.Splits) && h.Source.Origin == term.FromRequestURL {
		f.Kind, f.Witness = fault.QueryInPath, urltext.Witness{Sent: "/p?a=1", Got: "/p%3Fa=1"}
	}
	return !p.nearestName(names.IsToken) || sourceIsEncoded && !h.Has(urltext.Kind.Splits)
}

// encodedSourceMatters reports whether text that arrives encoded is likely to have anything escaped in it.
func (p *placement) encodedSourceMatters() bool {
	if p.hole.Source.Origin != term.FromRoute {
		return true
	}
	return !p.named(names.IsToken) && (p.named(isWildcard) || p.named(names.IsFreeInQuery) || p.named(names.MayKeepSlashes) ||
		p.use.Sink == term.ToFile || !p.named(names.IsHandle) && p.hole.Source.State != term.Mixed)
}

func (p *placement) isMachineMade() bool {
	return p.named(names.IsToken) || (p.hasStep(urltext.Vet) || p.hasStep(urltext.Lose))
}

// wrongEncoderMatters reports whether the value is likely to hold the bytes that the encoder gets wrong.
func (p *placement) wrongEncoderMatters(f fault.Fault) bool {
	h := p.hole
	switch {
	case p.unsure && !p.hasStep(urltext.PathEscape), (p.hasStep(urltext.Vet) || p.hasStep(urltext.Lose)) && f.Kind != fault.EscapedSlashes:
		return false
	case p.Component == urltext.ExtValue && p.hasStep(urltext.PathEscape):
		return false // browsers take the few bytes that it leaves
	case p.Component == urltext.CopySource && p.named(isBucket), p.Component == urltext.QueryKey && !p.isParameter() && h.Source.Origin == term.FromAnywhere:
		return false
	case f.Kind == fault.EscapedSlashes, p.Component == urltext.Signed, h.Source.Sample != "", h.Source.Origin == term.FromBase64:
		return true
	case f.Witness.Sent == "a b":
		return !p.nearestName(names.IsHandle)
	}
	return !p.nearestName(names.IsToken)
}

// isHomeMade reports whether a replacement is the hole's only escaper, and shows by what it
// escapes that the text is free. One that runs over a whole URL only tidies it.
func (p *placement) isHomeMade() bool {
	if p.named(names.IsURL) || p.nearestName(names.IsToken) || p.hole.Source.Origin.IsLink() ||
		p.Component == urltext.QueryKey || p.Glued || p.unsure {
		return false
	}
	return slices.ContainsFunc(p.hole.Trail, func(m template.Mark) bool {
		if m.Shared || m.Kind() != urltext.Replace && m.Kind() != urltext.HTMLEscape {
			return false
		}
		out, _ := m.Step.Apply(" #?&")
		return out != " #?&" && (m.Kind() == urltext.Replace || p.use.Sink != term.ToOutside && !p.named(names.IsHandle) || p.InQuery)
	})
}

// splitWitness shows how decoding makes a separator of an escaped one.
func splitWitness(separator string) urltext.Witness {
	return urltext.Witness{Sent: "a" + separator + "b", Got: "a"}
}
