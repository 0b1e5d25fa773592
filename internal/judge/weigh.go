package judge

import (
	"go/ast"
	"slices"

	"github.com/urlenclint/urlenclint/internal/flow/term"
	"github.com/urlenclint/urlenclint/internal/judge/fault"
	"github.com/urlenclint/urlenclint/internal/urltext"
)

// A slot identifies a place in a template across the worlds of one round.
type slot struct{ round, id uint64 }

// slots returns the operand that the hole fills, and the value in its component.
func (p *placement) slots(round uint64) []slot {
	slots := []slot{{round, term.Mix(term.Mix(p.hole.Leaf.Hash(), uint64(p.Component.KeepingSlashes())), term.HashText(p.Label))}}
	for _, m := range slices.Backward(p.hole.Trail) {
		if m.Op == term.OpAt && !m.Shared {
			return append(slots, slot{round, m.Hash()})
		}
	}
	return slots
}

// weigh picks the suspects among the worlds of one use. Where a branch chooses between
// treatments of a value, one that works excuses the others: the test may know why.
func (j *judge) weigh(scenes []*scene) {
	excused := map[slot]bool{}
	for _, s := range scenes {
		works := map[slot]bool{}
		for _, p := range s.placements {
			treated := p.hole.Has(urltext.Kind.Codes) || p.hole.Source.State.IsEncoded() ||
				p.Component == urltext.Verbatim && p.hole.Source.Origin != term.FromNumber
			// Code that is out of view may well have escaped the text.
			vetted := (p.hasStep(urltext.Vet) || p.hasStep(urltext.Lose)) && !p.hole.Has(urltext.Kind.Codes) && !p.hole.Source.State.IsEncoded()
			for _, id := range p.slots(s.world.Round) {
				if so, seen := works[id]; p.broken && !vetted || (treated || vetted) && (so || !seen) {
					works[id] = !p.broken || vetted
				}
			}
			if !p.broken && p.hole.Has(urltext.Kind.Encodes) {
				j.noteSibling(p)
			}
		}
		for id, so := range works {
			excused[id] = excused[id] || so
		}
	}
	for _, s := range scenes {
		for _, p := range s.placements {
			if (p.broken || p.isMisplaced()) && !slices.ContainsFunc(p.slots(s.world.Round), func(id slot) bool { return p.broken && excused[id] }) {
				j.suspects = append(j.suspects, p)
			}
		}
	}
	j.weighShapes(scenes)
}

// weighShapes reports the faults of constant text that is at fault wherever it occurs.
func (j *judge) weighShapes(scenes []*scene) {
	sound := map[ast.Node]bool{}
	for _, s := range scenes {
		for _, site := range s.sound {
			sound[site.Node] = true
		}
	}
	for _, s := range scenes {
		for _, f := range s.shapes {
			if !s.world.Reshaped && (f.Kind != fault.AppendedAfterQuery || !sound[f.Node]) {
				f.Sink, f.Consumer = s.use.Sink, s.use.Text
				f.Trail = []fault.Stop{{Node: s.use.Site.Node, Use: true}}
				s.use.unrepaired = s.use.unrepaired || f.Repair == nil
				j.reportFor(s.use, f)
			}
		}
	}
}
