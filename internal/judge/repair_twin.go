package judge

import (
	"slices"

	"github.com/urlenclint/urlenclint/internal/evidence/names"
	"github.com/urlenclint/urlenclint/internal/flow/template"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// repairTwin handles escaped text in URL.Path or URL.Fragment where dropping the escaper would lose
// a slash or an ampersand that it protects. It reports whether it has settled the repair.
func (j *judge) repairTwin(p *placement, f *fault.Fault) bool {
	h := p.hole
	if !p.protectsDelimiter() {
		return false
	}
	store := p.use.Site
	if store.Role == term.Result {
		return p.named(names.MayKeepSlashes)
	}
	change := fault.Change{Action: fault.SetRawTwin, Node: store.Node}
	for _, piece := range p.whole {
		switch other := piece.Hole; {
		case other == nil:
			if !urltext.Word().Union(urltext.AlphabetOf("/=&:@,")).Admits(piece.Text) {
				return true
			}
		case other.Source.Origin == term.FromNumber:
		case other.Source.Origin.IsURLPath() && other.Source.State == term.Plain && !other.Has(urltext.Kind.Codes) && other.Leaf.Site != nil &&
			within(other.Leaf.Site.Node, store.Node):
			f.Repair = append(f.Repair, fault.Change{Action: fault.UseEscapedPath, Node: other.Leaf.Site.Node})
		default:
			// The store is right as encoded text only if each hole is.
			twin := &placement{Place: template.Place{Component: urltext.Segment}, hole: other, use: p.use, whole: p.whole}
			if p.use.Sink == term.ToFragment {
				twin.Place = template.Place{Component: urltext.QueryValue, InQuery: true}
				twin.use = &occasion{}
				twin.use.Term = term.Use(term.ToRawQuery, "", 0, term.Zero, term.True, store)
			}
			if j.replay(twin, nil).broken {
				f.Repair = nil
				return other != h
			}
		}
	}
	// Other callers may store plain text there.
	for _, m := range h.Trail {
		if m.Site != nil && within(m.Site.Node, store.Node) &&
			slices.ContainsFunc(j.through[m.Site.Node], func(o *placement) bool { return o.use.Site.Node == store.Node && !o.broken }) {
			f.Repair = nil
			return p.named(names.MayKeepSlashes)
		}
	}
	f.Repair = append(f.Repair, change)
	f.Fallback = j.fallbackFor(p, f)
	return true
}

// protectsDelimiter reports whether the hole's encoding hides a slash in a path, or an ampersand in a fragment.
func (p *placement) protectsDelimiter() bool {
	h := p.hole
	switch {
	case p.layers() == 0 && h.Source.State == term.PathEncoded:
		return h.Source.Origin != term.FromRoute
	case p.use.Sink == term.ToFragment:
		return h.Source.Origin == term.FromQuery || template.StartsWithKey(p.whole.Skeleton())
	}
	mayHoldSlash := h.Source.Alphabet.Admits("/") && !p.hasStep(urltext.Base) && !p.hasStep(urltext.Split)
	isOneSegment := len(p.whole) > 1 && !p.named(names.IsPath) && !h.Slashed
	return mayHoldSlash && isOneSegment && (p.hasStep(urltext.PathEscape) || p.hasStep(urltext.QueryEscape))
}

// fallbackFor returns the repair that merely drops the escaper, for a store that cannot be rewritten.
func (j *judge) fallbackFor(p *placement, f *fault.Fault) []fault.Change {
	if p.use.Sink == term.ToFragment || p.named(names.MayKeepSlashes) {
		return nil
	}
	for _, edits := range j.recodings(p, urltext.None) {
		if trial := *f; j.adopt(p, edits, &trial) {
			return trial.Repair
		}
	}
	return nil
}
