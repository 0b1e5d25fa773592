package judge

import (
	"slices"
	"strings"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// decodeAtSource returns the edit that decodes text where it is read, if all its uses want it plain.
func (j *judge) decodeAtSource(p *placement) []fault.Change {
	h, change := p.hole, fault.Change{Action: fault.DecodeVariable, Step: urltext.PathUnescape, Node: p.localNode(cutsFileScheme)}
	switch origin := h.Source.Origin; {
	case change.Node != nil:
	case p.leafSite() == nil || origin != term.FromRoute && origin != term.FromRequestPath && origin != term.FromObjectKey:
		return nil
	case p.use.Sink == term.ToFile && !p.hasStep(urltext.Clean) && !strings.HasPrefix(p.use.Text, "fs."):
		return nil // decoding would let "%2e%2e%2f" out of the folder
	case origin == term.FromRequestPath && p.use.Sink == term.ToPathField:
		return nil // an escaped slash must stay one
	default:
		change.Node = p.leafSite().Node
	}
	switch h.Source.State {
	case term.Mixed:
		change.Action = fault.DecodeVariableIfRaw
	case term.QueryEncoded:
		change.Step = urltext.QueryUnescape
	}
	if j.plan[change.Node].action != 0 || slices.ContainsFunc(j.decoders.all, func(d decoding) bool { return d.hole.Leaf.Hash() == h.Leaf.Hash() }) ||
		slices.ContainsFunc(j.through[change.Node], func(o *placement) bool {
			return o.Component != urltext.Verbatim ||
				o.hole.Has(urltext.Kind.Codes)
		}) {
		return nil
	}
	return []fault.Change{change}
}

// repairEarlyDecode drops a decoder that runs before the URL is parsed.
func (j *judge) repairEarlyDecode(p *placement, f *fault.Fault) {
	for _, m := range slices.Backward(p.hole.Trail) {
		if m.Kind().Decodes() && m.Site != nil {
			f.Node = m.Site.Node
			others := j.through[f.Node]
			if m.Site.Input != nil &&
				!slices.ContainsFunc(others, func(o *placement) bool { return o.frozen || !o.isDecodedURL() }) {
				f.Repair = []fault.Change{{Action: fault.DropDecode, Node: f.Node, Input: m.Site.Input}}
			}
			return
		}
	}
}
