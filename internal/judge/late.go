package judge

import (
	"slices"

	"github.com/urlenclint/urlenclint/internal/evidence/names"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

func (j *judge) noteTest(use *occasion, worlds []template.World) {
	if j.decoders.tests == nil {
		j.decoders.tests = map[uint64][]test{}
	}
	for _, h := range holesOf(worlds) {
		j.decoders.tests[h.Leaf.Hash()] = append(j.decoders.tests[h.Leaf.Hash()], test{use.order, h.Count(urltext.Kind.Decodes)})
	}
}

// examineDecoded looks at text that is split, or decoded as base64, for a decoder that should not have run first.
func (j *judge) examineDecoded(use *occasion, worlds []template.World) {
	for _, h := range holesOf(worlds) {
		last := lastDecode(h)
		if last.Term == nil || h.Count(urltext.Kind.Decodes) > 1 ||
			h.Has(func(k urltext.Kind) bool { return k.Encodes() && k != urltext.FormEncode || k == urltext.Replace }) {
			continue
		}
		f := describe(fault.DecodedBeforeSplit, use, h)
		if use.Sink == term.ToBase64 {
			f.Kind, f.Remedy, f.Witness = fault.DecodedBase64, urltext.PathUnescape, urltext.Witness{Sent: "ab+c/d==", Got: "ab c/d=="}
			if last.Kind() != urltext.QueryUnescape || h.Source.State != term.Unstated {
				continue
			}
		} else if f.Witness, f.Detail = splitWitness(use.Text), use.Text; !splitsTooLate(h, use.Text) {
			continue
		}
		j.decoders.later = append(j.decoders.later, decoding{use: use, hole: h, fault: &f})
	}
}

// splitsTooLate reports whether the separator was structure in the encoded text, and had not yet been split at.
func splitsTooLate(h *template.Hole, separator string) bool {
	if slices.ContainsFunc(h.Trail, func(m template.Mark) bool { return m.Kind().Splits() && m.Step.Text != "?" && m.Step.Text != "#" }) {
		return false
	}
	switch origin := h.Source.Origin; {
	case origin.IsURLPath():
		return separator == "/" && h.Source.State.IsEncoded()
	case origin == term.FromQuery:
		return separator == "&"
	case origin.IsLink():
		return separator != "=" && (separator == "/" || stateOf(h) != term.PathEncoded)
	case h.Source.State == term.Unstated:
		return separator == "&" && !h.Has(urltext.Kind.Splits) && slices.ContainsFunc(h.Names(), names.IsQuery) &&
			!slices.ContainsFunc(h.Names(), names.IsEncoded)
	}
	return false
}

// isLate reports whether the text was checked or cleaned before its last decoding, and not after it.
func (j *judge) isLate(d decoding) bool {
	h, n := d.hole, d.hole.Count(urltext.Kind.Decodes)
	tests := j.decoders.tests[h.Leaf.Hash()]
	if slices.ContainsFunc(tests, func(t test) bool { return t.decodes >= n }) || h.Has(urltext.Kind.Encodes) {
		return false
	}
	if slices.ContainsFunc(tests, func(t test) bool { return t.order < d.use.order }) {
		return true
	}
	if !h.Has(func(k urltext.Kind) bool { return k == urltext.Clean || k == urltext.Base }) || d.step().Site == nil {
		return false
	}
	// Cleaning also serves to compare paths, and taking the last segment before decoding is the right way to split one.
	opened := slices.ContainsFunc(j.through[d.step().Site.Node], func(p *placement) bool {
		return p.use.Sink == term.ToFile ||
			p.use.Sink == term.ToObjectKey
	})
	return opened || !h.Has(urltext.Kind.Splits) && h.Leaf.Op == term.OpParam && !names.IsURL(h.Leaf.Text)
}
