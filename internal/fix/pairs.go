package fix

import (
	"slices"

	"github.com/urlenclint/urlenclint/internal/fix/trace"
	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge"
)

// A writer and a reader that are wrong alike are a working pair, and each alone is not to be mended.

func (h *hints) hasDoubleDecoderFor(o *judge.Outcome) bool {
	own := writer(o)
	return slices.ContainsFunc(h.readers, func(p party) bool { return p.isDouble && p.mayTalkTo(own) })
}

func (h *hints) hasDoubleEncoderFor(o *judge.Outcome) bool {
	own := h.reader(o)
	return slices.ContainsFunc(h.writers, func(p party) bool { return p.isDouble && p.mayTalkTo(own) })
}

func (h *hints) hasMatchingEncoderFor(o *judge.Outcome) bool {
	own := h.reader(o)
	return slices.ContainsFunc(h.writers, func(p party) bool { return p.isUnusual() && p.mayTalkTo(own) })
}

// hasHiddenWriter reports whether the package puts text that may be encoded in any way where the finding's decoder reads.
func (t *trial) hasHiddenWriter() bool {
	own := t.hints().reader(t.finding.Outcome)
	if slices.ContainsFunc(t.hints().lostWriters(), func(p party) bool { return p.mayTalkTo(own) }) {
		return true
	}
	return t.graph().LeaksEncoded() && slices.ContainsFunc(t.Verdict.Outcomes, func(o *judge.Outcome) bool {
		first := slices.IndexFunc(o.Hole.Trail, isOperand)
		if first < 0 || o.Use.InTest || o.Sink == term.ToDecoder || !writer(o).mayTalkTo(own) {
			return false
		}
		return slices.ContainsFunc(t.origins(o.Hole.Trail[first].Site.Node), func(origin trace.Origin) bool { return origin.Kind == trace.Hidden })
	})
}

// hasEncoderLike reports whether the package writes any URL in the way that a decoder reads it.
func (h *hints) hasEncoderLike(o *judge.Outcome) bool {
	own := h.reader(o)
	return slices.ContainsFunc(h.writers, func(p party) bool {
		return p.isUnusual() && p.outcome != nil && p.side != neither && p.side == own.side
	})
}

// unroutedPair returns the parties that code a path twice, if the route of such a reader is not in view.
// Any of the writers may then be its other end.
func (h *hints) unroutedPair() []party {
	isOther := func(p party) bool { return p.outcome == nil || !p.isDouble || p.side != inPath }
	readers := slices.DeleteFunc(slices.Clone(h.readers), func(p party) bool { return isOther(p) || !slices.Equal(p.keys, []string{noKey}) })
	writers := slices.DeleteFunc(slices.Clone(h.writers), isOther)
	if len(readers) == 0 || len(writers) == 0 {
		return nil
	}
	return append(readers, writers...)
}

// keepPairs withdraws the repairs of what may be a working pair, unless both its ends have one.
func (g *gate) keepPairs(chosen map[*judge.Finding]*repair) {
	pair := g.hints().unroutedPair()
	if slices.ContainsFunc(pair, func(p party) bool { return chosen[p.outcome.Finding] == nil }) {
		for _, p := range pair {
			delete(chosen, p.outcome.Finding)
		}
	}
}
